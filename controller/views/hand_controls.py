"""What the controls do now, on a board that shows a whole hand.

    stage      rocker up or down     rocker pushed      Menu                 Exit
    at rest    point at a card       show a move        mark that card       lock or free it
    shown      show the next move    ask                                     at rest
    asked      dial, or the next                        make the move        at rest
    pairing    II or III             at rest            I                    IV

Showing a move takes the cursor away. So a yes or a no that comes after the question has lapsed
marks and frees nothing. With no card to mark, Menu starts pairing if a phone has asked.

The table acts on these meanings, and the board's picture puts them into words.
"""

from typing import Literal

from controller.engine.commands import Raise
from controller.engine.offers import Offers
from controller.views.card_controls import ROCKER, choices, may_lock, may_mark
from controller.views.private import CardView
from controller.views.public import PublicSeat, PublicView

Does = Literal[
    "point",
    "mark",
    "unmark",
    "lock",
    "free",
    "moves",
    "next",
    "amount",
    "choose",
    "yes",
    "no",
    "back",
    "pair",
    "numeral",
]
SEQUENCE_CONTROLS = ("menu", "up", "down", "exit")  # for I to IV, from the top of the board down
SIT = "push"  # on a board that has no seat


def meanings(view: PublicView, card: CardView, offers: Offers) -> dict[str, Does]:
    """A control that does nothing is left out."""
    seat, choice = view.seat(card.seat), card.choice
    if seat.bot or not seat.seated:
        return {}
    if card.pairing:
        return {**dict.fromkeys(SEQUENCE_CONTROLS, "numeral"), "push": "back"}
    if choice and choice.asked:
        rocker: Does = "amount" if isinstance(choice.move, Raise) else "next"
        return {"up": rocker, "down": rocker, "menu": "yes", "exit": "no"}
    if choice:
        return {"up": "next", "down": "next", "push": "choose", "exit": "back"}
    does: dict[str, Does] = {}
    if pointable(view, seat):
        does["up"] = does["down"] = "point"
    if choices(view, seat, offers):
        does["push"] = "moves"
    if may_mark(seat, card.cursor):
        does["menu"] = "unmark" if card.cursor in seat.selected else "mark"
    elif card.phone_asks:
        does["menu"] = "pair"
    if may_lock(view, seat, card.cursor):
        does["exit"] = "free" if seat.locked[card.cursor - 1] else "lock"
    return does


def pointable(view: PublicView, seat: PublicSeat) -> list[int]:
    return [at for at in seat.places if may_mark(seat, at) or may_lock(view, seat, at)]


def pointed(view: PublicView, seat: PublicSeat, cursor: int, control: str) -> int:
    """Up goes from I towards V, and both ways go round."""
    places = pointable(view, seat)[:: ROCKER[control]]
    beyond = (at for at in places if (at - cursor) * ROCKER[control] > 0)
    return next(beyond, places[0])
