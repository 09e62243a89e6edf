"""A case as it stands when glued, drawn from the very pieces that are cut."""

import math
from collections.abc import Callable

from hardware.plans import svg
from hardware.plans.joinery import Case, Plate
from hardware.plans.shapes import Piece, Polygon

TURN, TILT = math.radians(24), math.radians(32)
FACE, CHEEK, EDGE, HOLE = "#ecd3a5", "#d9b982", "#6b4a26", "#33261a"
WIDTH, HEIGHT = 520, 440

Placing = Callable[[float, float, float], svg.Point]  # a piece's x, y and depth, to the picture


def assembled(case: Case) -> str:
    half, thickness = case.width / 2, case.thickness
    drawn = [_solid(case.cheek(), _upright(-half), thickness, CHEEK)]
    for plate in case.plates:
        # Its tabs are inside the cheeks.
        piece = case.piece(plate)
        body = Polygon([(x, y) for x, y in piece.outline.corners if abs(x) <= half])
        drawn.append(_solid(piece._replace(outline=body), _across(plate, 0), thickness, FACE))
    if case.overlay:
        drawn.append(_solid(case.overlay, _across(case.plates[-1], thickness), thickness, CHEEK))
    drawn.append(_solid(case.cheek(), _upright(half + thickness), thickness, CHEEK))

    corners = [_seen(x, *corner) for x in (-half, half) for corner in case.profile.corners]
    xs, ys = zip(*corners, strict=True)
    zoom = min((WIDTH - 50) / (max(xs) - min(xs)), (HEIGHT - 100) / (max(ys) - min(ys)))
    x, y = WIDTH / 2 - zoom * (min(xs) + max(xs)) / 2, HEIGHT / 2 - zoom * (min(ys) + max(ys)) / 2
    size = "{:.0f} mm wide, {:.0f} deep, {:.0f} high".format(*case.size())
    picture = [
        svg.rect(0, 0, WIDTH, HEIGHT, fill="white"),
        svg.text(20, 34, case.title, 22, font_weight="bold", fill=svg.INK),
        svg.text(20, HEIGHT - 16, size, 14, fill=svg.INK),
        svg.moved(x, y, [svg.tag("g", drawn, transform=f"scale({svg.number(zoom)})")]),
    ]
    return svg.document(case.title, WIDTH, HEIGHT, picture)


def _seen(right: float, away: float, up: float) -> svg.Point:
    depth = away * math.cos(TURN) - right * math.sin(TURN)
    across = right * math.cos(TURN) + away * math.sin(TURN)
    return across, -up * math.cos(TILT) - depth * math.sin(TILT)


def _upright(right: float) -> Placing:
    return lambda x, y, under: _seen(right - under, x, y)


def _across(plate: Plate, raised: float) -> Placing:
    return lambda x, y, under: _seen(x, *plate.at(y, under - raised))


def _solid(piece: Piece, place: Placing, thickness: float, colour: str) -> str:
    corners = piece.outline.corners
    edges = [
        svg.points([place(*a, 0), place(*b, 0), place(*b, thickness), place(*a, thickness)])
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
    ]
    (x, y), (ax, ay), (bx, by) = place(0, 0, 0), place(1, 0, 0), place(0, -1, 0)
    matrix = " ".join(f"{round(n, 4) + 0.0:g}" for n in (ax - x, ay - y, bx - x, by - y, x, y))
    holes = [hole.drawn() for hole in piece.holes]
    if piece.name == "overlay":  # the deck shows through it
        rings = [
            shape.corners for shape in (piece.outline, *piece.holes) if isinstance(shape, Polygon)
        ]
        path = "".join(f"M{svg.points((x, -y) for x, y in ring)}Z" for ring in rings)
        face = [svg.tag("path", d=path, fill=colour, fill_rule="evenodd")]
    else:
        face = [svg.tag("g", [piece.outline.drawn()], fill=colour), svg.tag("g", holes, fill=HOLE)]
    face += [
        svg.tag("g", [shape.drawn() for shape in piece.scored], fill="none"),
        svg.tag("g", [label.drawn() for label in piece.labels], fill=EDGE, stroke="none"),
    ]
    sides = [svg.tag("polygon", points=edge, fill=EDGE) for edge in edges]
    front = svg.tag("g", face, transform=f"matrix({matrix})")
    return svg.tag("g", [*sides, front], stroke=EDGE, stroke_width=0.6, stroke_linejoin="round")
