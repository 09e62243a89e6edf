"""The sleeve of a board that shows a whole hand, with the axes and the insides of `sleeve.py`.

It is held sideways, with the cell above the glass and the controls at the right. They lie at the
back of a bay, which is wide enough for a thumb and too narrow for the heel of a hand.
"""

from hardware.plans import sleeve
from hardware.plans.sleeve import CLEARANCE, COLOUR, EXIT, INSIDE, MENU, PLATE, THICKNESS
from hardware.plans.solids import Block, Span

THUMB = 16  # across its tip
BODY = (-9, sleeve.BODY[0][1]), (-7, sleeve.BODY[1][1])
# The bay stops short of the board, which leaves a stop at each of the board's corners.
BAY = (BODY[0][0], -1.3), (round((sum(EXIT) - THUMB) / 2, 1), round((sum(MENU) + THUMB) / 2, 1))


def tray() -> list[Block]:
    return [*_outline((0, INSIDE[1])), *sleeve.hollows()]


def lid() -> list[Block]:
    return [*_outline((0, PLATE)), *sleeve.screw_holes(CLEARANCE, (0, PLATE))]


def _outline(z: Span) -> list[Block]:
    return [Block(*BODY, z, COLOUR), Block(*BAY, z), *sleeve.notches(BODY, z)]


def picture() -> str:
    size = "{:g} × {:g} × {:g} mm".format(*(high - low for low, high in BODY), THICKNESS)
    names = {"Menu": (-8, 28, 0), "Rocker": (-10, 19, 0), "Exit": (-9, 10, 0)}
    return sleeve.opened("The sleeve for a whole hand", size, tray(), names, lid(), "Lid")
