"""A circuit as a diagram and as a pin table."""

from collections import defaultdict
from itertools import cycle

from hardware.plans import svg
from hardware.plans.circuits import Block, Circuit
from hardware.plans.markdown import table

WIDTH, MARGIN, TOP = 800, 20, 76
BLOCK_WIDTH, ROW, LANE = 230, 18, 15
HOST_EDGE, BLOCK_EDGE = MARGIN + 150, WIDTH - MARGIN - BLOCK_WIDTH
FIRST_LANE = HOST_EDGE + 100

RAILS = {"GND": svg.INK, "5 V": "#d21f2b", "Supply": "#d21f2b", "3.3 V": "#e07000"}
SIGNALS = ("#1f66d0", "#14863c", "#8a3fd1", "#a07a00", "#008c96", "#c92f8a", "#7a4a24", "#5b6b80")


def pin_table(circuit: Circuit) -> str:
    ends = defaultdict(list)
    for block in circuit.blocks:
        for pin, net in block.nets.items():
            ends[net].append(f"{block.name}: {pin}")
    host = {net: pin for pin, net in circuit.host.nets.items()}
    rows = [(net, host.get(net, ""), "; ".join(ends[net])) for net in host | ends]
    return table(("Wire", circuit.host.name, "Goes to"), rows)


def diagram(circuit: Circuit) -> str:
    """The host on the left, its parts on the right, and an upright lane for each net between."""
    ends: dict[str, list[svg.Point]] = defaultdict(list)
    boxes = [_box(circuit.host, MARGIN, TOP, HOST_EDGE - MARGIN, "#17663a")]
    for row, net in enumerate(circuit.host.nets.values()):
        ends[net].append((HOST_EDGE, _pin_y(TOP, row)))
    # Half a row down, so that no wire from the left lines up with one from the right.
    top = TOP + ROW // 2
    for block in circuit.blocks:
        boxes.append(_box(block, BLOCK_EDGE, top, BLOCK_WIDTH, "#333c4d"))
        for row, net in enumerate(block.nets.values()):
            ends[net].append((BLOCK_EDGE, _pin_y(top, row)))
        top += ROW * (len(block.nets) + 2)

    lanes, signals = _lanes(ends), cycle(SIGNALS)
    spacing = min(2 * LANE, (BLOCK_EDGE - 30 - FIRST_LANE) // max(lanes.values()))
    wires = [
        _wire(net, ends[net], FIRST_LANE + lane * spacing, _rail(net) or next(signals))
        for net, lane in lanes.items()
    ]
    height = max(top, _pin_y(TOP, len(circuit.host.nets))) + 2 * MARGIN
    key = "Wires join only at dots."
    body = [
        svg.text(MARGIN, 56, circuit.note, 14, fill=svg.INK),
        *wires,
        *boxes,
        svg.text(MARGIN, height - 14, key, 12, fill="#5b6b80"),
    ]
    return svg.titled(circuit.title, WIDTH, height, body)


def _rail(net: str) -> str | None:
    return next((colour for rail, colour in RAILS.items() if net.startswith(rail)), None)


def _pin_y(top: float, row: int) -> float:
    return top + ROW * (row + 1) + 13


def _lanes(ends: dict[str, list[svg.Point]]) -> dict[str, int]:
    """Nets share a lane when one has ended above where the other starts."""
    lanes, bottoms = {}, list[float]()
    for net in sorted(ends, key=lambda net: min(y for _, y in ends[net])):
        heights = [y for _, y in ends[net]]
        free = [lane for lane, bottom in enumerate(bottoms) if bottom + ROW < min(heights)]
        lanes[net] = free[-1] if free else len(bottoms)
        bottoms[lanes[net] : lanes[net] + 1] = [max(heights)]
    return lanes


def _wire(net: str, ends: list[svg.Point], lane: float, colour: str) -> str:
    top, bottom = min(y for _, y in ends), max(y for _, y in ends)
    path = f"M{lane} {top}V{bottom}" + "".join(f"M{x} {y}H{lane}" for x, y in ends)
    drawn = [svg.tag("path", d=path, stroke=colour, stroke_width=2, stroke_linecap="round")]
    drawn += [svg.tag("circle", cx=lane, cy=y, r=4) for _, y in ends if top < y < bottom]
    drawn += [svg.text(x + 8, y - 4, net, 12) for x, y in ends if x == HOST_EDGE]
    return svg.tag("g", drawn, fill=colour)


def _box(block: Block, x: float, top: float, width: float, colour: str) -> str:
    height = ROW * (len(block.nets) + 1) + 8
    drawn = [
        svg.rect(0, 0, width, height, rx=4, fill="#f4f5f7", stroke=colour, stroke_width=1.5),
        svg.rect(0, 0, width, ROW + 2, rx=4, fill=colour),
        svg.text(8, 15, block.name, 13, fill="white", font_weight="bold"),
    ]
    inset, anchor = (width - 8, "end") if x == MARGIN else (8, "start")
    drawn += [
        svg.text(inset, _pin_y(0, row) + 4, pin, 13, text_anchor=anchor)
        for row, pin in enumerate(block.nets)
    ]
    return svg.moved(x, top, drawn, fill=svg.INK)
