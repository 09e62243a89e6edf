"""A case as it stands when glued, drawn from the very pieces that are cut."""

from collections.abc import Sequence

from hardware.plans import svg
from hardware.plans.joinery import RIM, Case, Mount, Plate
from hardware.plans.shapes import Piece, Polygon, box
from hardware.plans.view import Plane, View, sloping

WOOD, RECESS, EDGE, BURN, HOLE = "#f0d8aa", "#cfae78", "#7a5430", "#5a3a1a", "#241a12"
WIDTH, HEIGHT = 520, 440
RIGHT, TOWARDS_PLAYER = (1, 0, 0), (0, -1, 0)

METAL, PLASTIC, GREEN = "#c9ced6", "#2a2c31", "#1f8a4c"
# What shows which way round a board lies: its middle, width, depth and height, from far to near.
LANDMARKS = {
    "Raspberry Pi": (
        (31.3, 25, 9, 7.5, 3.2, METAL),
        (16.5, 25.5, 7, 7, 3, METAL),
        (3, 25.5, 7, 7, 3, METAL),
        (-36, 19, 17, 13, 16, METAL),
        (-36, 1, 17, 13, 16, METAL),
        (13, -4, 15, 15, 2.4, METAL),
        (-34, -17.7, 21, 16, 13.5, METAL),
        (10, -24.5, 51, 5, 8.5, PLASTIC),
    ),
    "seat board": (
        (-23, 9, 51, 2.5, 11, PLASTIC),
        (-23, -9, 51, 2.5, 11, PLASTIC),
    ),
}


def face_of(plate: Plate) -> Plane:
    return sloping((0, *plate.start), plate.degrees)


def standing(
    view: View, case: Case, on_top: Sequence[str] = (), inside: Sequence[str] = ()
) -> list[str]:
    """`inside` stands in front of the back, and `on_top` is what is fitted to the top."""
    *lower, top = case.plates
    layers = [_plate(view, case, plate) for plate in lower]
    between = view.far_to_near(TOWARDS_PLAYER, [*layers, list(inside)])
    between += _plate(view, case, top, RECESS if case.overlay else WOOD)
    if case.overlay:
        between += _overlay(view, face_of(top), case.overlay, case.thickness)
    left, right = _cheeks(view, case)
    return view.far_to_near(RIGHT, [left, [*between, *on_top], right])


def _cheeks(view: View, case: Case) -> list[list[str]]:
    faces = -case.width / 2, case.width / 2 + case.thickness
    planes = [Plane((x, 0, 0), (0, 1, 0), (0, 0, 1)) for x in faces]
    return [_piece(view, plane, case.cheek(), case.thickness, WOOD) for plane in planes]


def _plate(view: View, case: Case, plate: Plate, colour: str = WOOD) -> list[str]:
    # Its tabs are inside the cheeks.
    piece = case.piece(plate)
    body = Polygon([(x, y) for x, y in piece.outline.corners if abs(x) <= case.width / 2])
    return _piece(view, face_of(plate), piece._replace(outline=body), case.thickness, colour)


def _piece(view: View, plane: Plane, piece: Piece, thickness: float, colour: str) -> list[str]:
    face = [piece.outline.drawn(), svg.tag("g", [hole.drawn() for hole in piece.holes], fill=HOLE)]
    if view.faces(normal := plane.normal):
        shown, face = plane, face + _marks(piece)
    else:
        shown, normal = plane.moved(0, 0, -thickness), plane.reverse(0).normal
    edges = view.edges(plane, piece.outline, thickness, EDGE)
    return [edges, view.flat(shown, face, fill=view.lit(colour, normal), stroke=EDGE)]


def _overlay(view: View, deck: Plane, piece: Piece, thickness: float) -> list[str]:
    """The deck shows through it. Its shape, repeated under it, makes the recesses' walls."""
    rings = [shape.corners for shape in (piece.outline, *piece.holes) if isinstance(shape, Polygon)]
    path = "".join(f"M{svg.points((x, -y) for x, y in ring)}Z" for ring in rings)
    shape, top = [svg.tag("path", d=path, fill_rule="evenodd")], deck.moved(0, 0, thickness)
    return [
        view.flat(deck, shape, fill=EDGE),
        view.edges(top, piece.outline, thickness, EDGE),
        view.flat(top, shape, fill=view.lit(WOOD, top.normal), stroke=EDGE),
        view.flat(top, _marks(piece)),
    ]


def _marks(piece: Piece) -> list[str]:
    scored = [shape.drawn() for shape in piece.scored]
    return [
        svg.tag("g", scored, fill="none", stroke=BURN, stroke_width=0.4),
        svg.tag("g", [label.drawn() for label in piece.labels], fill=BURN, stroke="none"),
    ]


def assembled(case: Case) -> str:
    view = View(24, 32)
    size = "{:.0f} mm wide, {:.0f} deep, {:.0f} high".format(*case.size())
    return _picture(view, standing(view, case), case.title, size)


def opened(case: Case, mount: Mount) -> str:
    """Without its top, front and right cheek, to show where its board goes."""
    view = View(28, 38)
    plates = [each for plate in case.plates[:-2] for each in _plate(view, case, plate)]
    drawn = [*_cheeks(view, case)[0], *plates, *_board(view, mount, RIM + case.thickness)]
    how = f"The {mount.name} on {mount.spacer:g} mm spacers, with its USB to the left"
    return _picture(view, drawn, f"Inside the {case.title.lower()}", how)


def _board(view: View, mount: Mount, shelf: float) -> list[str]:
    spacers = Plane((0, 0, shelf + mount.spacer))
    board = spacers.moved(*mount.middle, 1.6)
    drawn = []
    for screw in mount.screws:
        drawn += view.block(spacers, box(*screw, 5, 5), mount.spacer, "#f4f4ee")
    drawn += view.block(board, box(0, 0, *mount.size), 1.6, GREEN)
    heads = [svg.tag("circle", cx=x, cy=-y, r=2.5) for x, y in mount.screws]
    drawn.append(view.flat(spacers.moved(0, 0, 1.6), heads, fill="#f4f4ee"))
    for x, y, width, depth, height, colour in LANDMARKS[mount.name]:
        drawn += view.block(board.moved(0, 0, height), box(x, y, width, depth), height, colour)
    if mount.name == "seat board":
        drawn += view.block(board.moved(0, 0, 12), box(-23, 0, 51, 21), 1, "#2fb065")
        drawn += view.block(board.moved(0, 0, 15), box(-47, 0, 6, 8), 3, METAL)
    return drawn


def _picture(view: View, drawn: list[str], title: str, caption: str) -> str:
    below = svg.text(20, HEIGHT - 16, caption, 14, fill=svg.INK)
    framed = view.framed(drawn, (25, 50, WIDTH - 25, HEIGHT - 45))
    return svg.titled(title, WIDTH, HEIGHT, [below, *framed.body])
