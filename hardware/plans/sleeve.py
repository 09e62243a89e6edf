"""A live card's sleeve: a tray and a lid, for Elecrow's CrowPanel 2.9" out of its acrylic shell.

Millimetres, with the card face down: x runs from the rocker's end of the board, y from the long
edge by Exit, and z up from the face. The cell and the tag lie beside the board, not behind it, so
that the card is thin, no solder joint can prick the cell, and nothing shields the tag.
"""

from collections.abc import Mapping

from hardware.plans import svg
from hardware.plans.build import SEAT_COLOURS
from hardware.plans.solids import Block, Corner, Span, drawn, seen

# From the maker's board layout, V1.0.
BOARD = (0, 89), (0, 36.7)
ROCKER, MENU, EXIT = (13.5, 23.2), (27.7, 33.7), (2.9, 8.9)  # along y, at x = 0
USB, BATTERY_SOCKET = (1.8, 11.1), (29.6, 33.7)  # along y, at x = 89
PICTURE = (7.6, 74.6), (3.8, 32.9)  # scaled from the maker's photograph
# The maker's 3D model was not measured. Raise this if the shell's posts are soldered on.
DEPTH = 9  # an allowance: the panel 1.2, the board 1.6, its tallest socket 5.2, and foam

CELL = (50, 93), (39, 64)  # 43 by 25, and at most 8 thick
TAG = (3.5, 28.5), (46.5, 71.5)  # a round sticker of 25: 10 from the board, 21 from the cell
SCREWS = ((10, -2.4), (80, -2.4), (40, 62))
PLATE, PLAY = 1.2, 0.3
PILOT, CLEARANCE = 1.6, 2.2  # square holes for an M2 screw: to bite in, and to pass through

# The tab makes the outline lopsided, so a recess takes the card only with its tag over the reader.
BODY, TAB = ((-2, 97), (-4.5, 66.5)), ((-2, 31), (66.5, 73.6))
INSIDE, THICKNESS = (PLATE, PLATE + DEPTH), DEPTH + 2 * PLATE
COLOUR = SEAT_COLOURS[0]


def tray() -> list[Block]:
    tag = Block(_wider(TAG[0], 0.5), _wider(TAG[1], 0.5), INSIDE)
    return [*_outline((0, INSIDE[1])), *hollows(), tag]


def hollows() -> list[Block]:
    """What any tray has cut from it, for the board, the cell and the screws."""
    through = (0, INSIDE[1])
    (left, right), (near, far) = BOARD
    return [
        Block((left - PLAY, right + PLAY), (near - PLAY, far + PLAY), INSIDE),
        Block((BODY[0][0], left), (EXIT[0] - 1, MENU[1] + 1), through),
        Block(_wider(PICTURE[0], 1), _wider(PICTURE[1], 1), through),
        Block((CELL[0][0] - 1, 95.5), _wider(CELL[1], 0.7), INSIDE),
        Block((right + PLAY, 95.5), (BATTERY_SOCKET[0] - 1, CELL[1][0]), INSIDE),  # for its lead
        *screw_holes(PILOT, INSIDE),
    ]


def lid() -> list[Block]:
    return [*_outline((0, PLATE)), *screw_holes(CLEARANCE, (0, PLATE))]


def _outline(z: tuple[float, float]) -> list[Block]:
    return [Block(*BODY, z, COLOUR), Block(*TAB, z, COLOUR), *notches(BODY, z)]


def notches(body: tuple[Span, Span], z: Span) -> list[Block]:
    """One for a thumb at the controls, and one for a USB plug."""
    return [
        Block((body[0][0], 1), (EXIT[0] - 1, MENU[1] + 1), z),
        Block((BOARD[0][1] + PLAY, body[0][1]), (body[1][0], USB[1] + 2.4), z),
    ]


def screw_holes(size: float, z: tuple[float, float]) -> list[Block]:
    return [Block(_wider((x, x), size / 2), _wider((y, y), size / 2), z) for x, y in SCREWS]


def _wider(span: tuple[float, float], by: float) -> tuple[float, float]:
    return round(span[0] - by, 2), round(span[1] + by, 2)


def picture() -> str:
    tagged = [*tray(), Block(*TAG, (PLATE, PLATE + 0.3), "#f5c542")]
    size = f"{BODY[0][1] - BODY[0][0]:g} × {TAB[1][1] - BODY[1][0]:.0f} × {THICKNESS:g} mm"
    names = {"Tag": (19, 62, 1.5), "Menu": (-9, 31, 4), "Rocker": (-12, 19, 4), "Exit": (-8, 6, 4)}
    return opened("A live card's sleeve", size, tagged, names, lid(), "Lid: the label goes here")


def opened(
    title: str,
    caption: str,
    tray: list[Block],
    names: Mapping[str, Corner],
    lid: list[Block],
    on_lid: str,
) -> str:
    """A tray with the board and the cell in it, beside its lid."""
    top = PLATE + 2.8
    filled = [
        *tray,
        Block(*BOARD, (PLATE, top), "#f2f1ea"),
        Block((40.5, 58.5), (0, 25.5), (top, top + 3), "#9aa3ad"),
        Block((-2.1, 7), ROCKER, (top, top + 2.5), "#30343c"),
        *(Block((-0.3, 3), button, (top, top + 3.5), "#555b66") for button in (MENU, EXIT)),
        Block((81.5, 89), USB, (top, top + 3), "#9aa3ad"),
        Block((84, 88.3), BATTERY_SOCKET, (top, top + 3), "#d9c9a0"),
        Block(*CELL, (PLATE, PLATE + 8), "#c9d3e0"),
    ]
    names = {**names, "Cell": (71, 50, 9), "Board, face down": (25, 19, top), "USB": (99, 3, top)}
    labels = [svg.text(*seen(*at), words, 3.4, fill=svg.INK) for words, at in names.items()]
    scene = [
        svg.moved(36, 92, [*drawn(filled), *labels], stroke_width=0.3),
        svg.moved(163, 92, drawn(lid), stroke_width=0.3),
        svg.text(200, 57, on_lid, 3.4, fill="white"),
    ]
    body = [
        svg.text(20, 424, caption, 14, fill=svg.INK),
        svg.tag("g", scene, transform="scale(4)", text_anchor="middle", font_weight="bold"),
    ]
    return svg.titled(title, 1040, 440, body)
