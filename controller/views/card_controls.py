"""What a live card's controls do now.

Cards are held in a fist, so a move takes three short presses, in order, on one card:

    stage      rocker up or down     rocker pushed      Menu               Exit
    at rest    show a move           a phone's step     mark the card      lock or free the card
    shown      show the next one     ask                at rest, and mark  at rest
    asked      dial, or the next     at rest            make the move      at rest

A push on a move that has choices, such as of a rival, shows the first of those instead of asking.
Menu makes the move only if the question was at rest on the glass when it was pressed.
Any control held down puts its card at rest. The table acts on this, and the cards' captions and
the wall's legend put it into words.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from controller.engine.commands import Move, Raise
from controller.engine.offers import Offer, Offers
from controller.views.public import PublicSeat, PublicView

ROCKER = {"up": 1, "down": -1}
LAST = ("sit_out", "fold")  # so that rocking down from rest finds them first


class Choice(NamedTuple):
    """A move that a card shows. Only its holder sees it."""

    offer: Offer
    move: Move
    asked: bool = False  # Menu would make it
    among: tuple[Offer, ...] = ()  # the choices of the move that has been opened, if one has


def choices(view: PublicView, seat: PublicSeat, offers: Offers) -> list[Choice]:
    """The moves that the rocker goes through, upward from rest."""
    found: list[Choice] = []
    chosen: dict[str, Any] = {"places": seat.selected}
    for offer in sorted(offers, key=lambda offer: offer.action in LAST):
        if offer.amounts:
            found += [Choice(offer, Raise(seat.seat, to)) for to in dict.fromkeys(offer.amounts)]
        elif offer.counts:
            if len(seat.selected) in offer.counts:
                found.append(Choice(offer, replace(offer.move, **chosen)))
        elif not (offer.action == "sit_out" and view.in_hand and seat.holding):
            found.append(Choice(offer, offer.move))
    return [] if seat.bot or view.paused else found


def marked_first(among: list[Choice], seat: PublicSeat) -> list[Choice]:
    """Whoever has marked cards most likely wants a move that uses them."""
    return sorted(among, key=lambda choice: not (seat.selected and choice.offer.counts))


def rocked(among: list[Choice], choice: Choice | None, way: int, step: int) -> Choice | None:
    """What the card shows after its rocker has gone up (1) or down (-1)."""
    if not among:
        return None
    if choice is None:
        return among[0 if way > 0 else -1]
    among = [Choice(each, each.move, among=choice.among) for each in choice.among] or among
    if choice.asked and isinstance(choice.move, Raise):
        least, _, most = choice.offer.amounts
        to = min(most, max(least, choice.move.to + way * step))
        return choice._replace(move=replace(choice.move, to=to))
    return among[(among.index(choice._replace(asked=False)) + way) % len(among)]


def pushed(choice: Choice) -> Choice:
    """A push opens a move that has choices, and asks about any other."""
    if opened := choice.offer.choices:
        return Choice(opened[0], opened[0].move, among=opened)
    return choice._replace(asked=True)


def may_mark(seat: PublicSeat, place: int) -> bool:
    return bool(seat.offers.with_cards) and _holds(seat, place)


def may_lock(view: PublicView, seat: PublicSeat, place: int) -> bool:
    """Whether Exit locks the card, or frees it."""
    if seat.pad != "none" or not view.in_hand or not _holds(seat, place):
        return False
    if place in seat.fixed:
        return False
    return seat.locked[place - 1] or (view.locks_matter and view.rules.lock_limit > 0)


def _holds(seat: PublicSeat, place: int) -> bool:
    return place in seat.places and seat.filled[place - 1]
