"""A rule of thumb for Traditional Sabacc.

With a named hand, or a total at least 19 from zero, lock every card and stand, or call the hand
once that is allowed. Otherwise lock nothing, and draw or trade so that the new card joins a total
as near to 9 as can be.
"""

from random import Random

from controller.engine.commands import Command, SetLocks
from controller.games.traditional.hands import Category
from controller.games.traditional.rules import Draw, Trade
from controller.views.private import SeatView
from controller.views.public import PublicView

VARIANT = "traditional"
GOOD = 19
DRAW_TO = 9


def decide(public: PublicView, hand: SeatView) -> Command | None:
    worth = public.variant.appraise(hand.held, public.rules)
    category, total = worth.category, worth.total
    good = abs(total) >= GOOD if category == Category.POINTS else category != Category.BOMB_OUT
    held = {place: card for place, card in enumerate(hand.cards, 1) if card}
    me, wanted = public.seat(hand.seat), tuple(held) if good else ()
    if public.pulse_may_come and wanted != tuple(p for p in me.places if me.locked[p - 1]):
        return SetLocks(hand.seat, wanted)
    if public.turn != hand.seat:
        return None
    if good:
        return (hand.offers.get("call-hand") or hand.offers.own[0]).move
    kept: dict[Command, int] = {Draw(hand.seat): total} if hand.offers.get("draw") else {}
    kept |= {Trade(hand.seat, (p,)): total - public.variant.value(card) for p, card in held.items()}
    return min(kept, key=lambda move: abs(kept[move] - DRAW_TO))


def pulse(public: PublicView, rng: Random) -> bool:
    """Once, before any one turn of the two rounds that every hand has."""
    if public.pulses:
        return False
    turns_left = (3 - public.round) * len(public.seats) - sum(bool(s.moved) for s in public.seats)
    return rng.randrange(turns_left) == 0
