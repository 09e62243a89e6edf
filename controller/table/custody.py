"""Which devices may be shown a hidden card.

A card goes to the devices that were its holder's when it was drawn. The dealer can approve a
phone, swap in a live card or bind a tag, and could keep any of them. So each counts as the
holder's only from the next deal. That is measured in `Game.deals`, which no undo, void or restart
takes back.

There are three exceptions. A spare takes the place of a live card that is really out of contact at
once, as does an approved phone if that card showed the whole hand. A phone counts at once if its
sequence is entered on the seat's own devices, or if another player in the hand vouches for it.
"""

from dataclasses import replace
from typing import Literal

from controller.journal.saved import Refit, Saved
from controller.table.transactions import Transaction
from controller.views.build import seat_view
from controller.views.private import SeatView


def refit(change: Transaction, seat: int, place: int, device: Literal["card", "tag"]) -> None:
    """The dealer has put another device at this place."""
    standing = [each for each in change.state.refits if change.game.deals < each.from_deal]
    new = Refit(seat, place, device, change.game.deals + 1)
    change.set_state(refits=tuple(dict.fromkeys([*standing, new])))


def refit_board(change: Transaction, seat: int) -> None:
    """The same, for a live card that shows every place."""
    for place in change.player(seat).places:
        refit(change, seat, place, "card")


def refitted(at: Saved | Transaction, seat: int, device: str | None = None) -> set[int]:
    """The seat's places that have a device which is not yet its holder's."""
    return {
        each.place
        for each in at.state.refits
        if each.seat == seat and at.game.deals < each.from_deal and device in (None, each.device)
    }


def phone_sees(at: Saved | Transaction, seat: int) -> bool:
    return at.game.deals >= at.state.pairings[seat].from_deal


def for_displays(at: Saved | Transaction, seat: int) -> SeatView:
    """The hand, without what a live card that is not yet its holder's could learn of it."""
    hand = seat_view(at.game, seat)
    if not (hidden := refitted(at, seat, "card")):
        return hand
    cards = tuple(None if place in hidden else card for place, card in enumerate(hand.cards, 1))
    return replace(seat_view(at.game, seat, blind=True), cards=cards)
