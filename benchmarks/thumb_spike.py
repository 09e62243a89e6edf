"""A rule of thumb for Corellian Spike.

Swap if that brings the total nearer to zero and within NEAR of it. Otherwise stand if it is already
that near. Otherwise gain, first discarding the card, if any, that leaves it nearest to zero.
"""

from controller.decks.spike.cards import VALUES
from controller.engine.commands import Command, Stand
from controller.games.spike.hands import nearness
from controller.games.spike.rules import Gain, Swap
from controller.views.private import SeatView
from controller.views.public import PublicView

VARIANT = "corellian-spike"
NEAR = 2


def decide(public: PublicView, hand: SeatView) -> Command | None:
    if not (gain := hand.offers.get("gain")):
        return None
    values, top = [VALUES[card] for card in hand.held], VALUES[public.discards[0] or ""]
    total = sum(values)
    without = {(place,): total - value for place, value in enumerate(values, 1)}
    swap = max(without, key=lambda places: nearness(without[places] + top))
    if abs(swapped := without[swap] + top) <= NEAR and nearness(swapped) > nearness(total):
        return Swap(hand.seat, swap)
    if abs(total) <= NEAR:
        return Stand(hand.seat)
    left = ({(): total} if gain.takes(0) else {}) | without
    return Gain(hand.seat, min(left, key=lambda places: abs(left[places])))
