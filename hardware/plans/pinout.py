"""The Pico seen from above, with what is wired to each of its pins."""

from hardware.plans import svg
from hardware.plans.circuits import Circuit
from hardware.plans.headers import PICO

WIDTH, HEIGHT, TOP, ROW, HALF_BOARD = 800, 600, 110, 23, 100
COLOURS = {"displays": "#1f66d0", "buttons": "#14863c", "lights": "#a07a00", "pad": "#8a3fd1"}


def pinout(circuits: list[Circuit]) -> str:
    uses = {}
    for circuit in circuits:
        for pin, net in circuit.host.nets.items():
            signal = f"{circuit.title}: {net}", COLOURS[circuit.id]
            uses[pin] = signal if pin.startswith("GP") else (net, svg.INK)
    middle = WIDTH / 2
    note = "Seen from above, USB at the top. Any GND pin will do."
    body = [
        svg.text(20, 56, note, 14, fill=svg.INK),
        svg.rect(middle - HALF_BOARD, TOP - 24, 2 * HALF_BOARD, 21 * ROW + 4, rx=8, fill="#17663a"),
        svg.rect(middle - 24, TOP - 36, 48, 44, rx=4, fill="#b9c0ca"),
        svg.text(middle, TOP - 9, "USB", 13, text_anchor="middle", fill=svg.INK),
    ]
    for index, pin in enumerate(PICO.pins):
        # The numbers run down the left side and up the right.
        side, y = (-1, TOP + index * ROW) if index < 20 else (1, TOP + (39 - index) * ROW)
        inward, outward = ("start", "end")[::-side]
        x = middle + side * (HALF_BOARD - 12)
        body += [
            svg.tag("circle", cx=x, cy=y, r=9.5, fill="#e9c860"),
            svg.text(x, y + 4, str(index + 1), 11, text_anchor="middle", fill=svg.INK),
            svg.text(x - side * 14, y + 4, pin, 12, text_anchor=inward, fill="white"),
        ]
        if use := uses.get(PICO.label(pin)):
            body.append(
                svg.text(x + side * 22, y + 5, use[0], 14, text_anchor=outward, fill=use[1])
            )
    return svg.titled("The seat board's pins", WIDTH, HEIGHT, body)
