"""A rule of thumb for Coruscant Shift.

At each choice, lock the cards that make the best hand as they stand, by all four of the game's
deciders. So it plays its last choice perfectly, and only gives no thought to the cards to come.
"""

from itertools import combinations

from controller.engine.commands import Command, SetLocks
from controller.games.coruscant.hands import Merits, is_suited, merits
from controller.views.private import SeatView
from controller.views.public import PublicView

VARIANT = "coruscant-shift"
SHARE = 0.27  # clearly over a quarter: the rule is a strong one, and a hand has one real decision


def decide(public: PublicView, hand: SeatView) -> Command | None:
    if public.turn != hand.seat:
        return None
    me, (target, suit) = public.seat(hand.seat), public.own
    held = {place: card for place, card in enumerate(hand.cards, 1) if card}

    def rank(places: tuple[int, ...]) -> Merits:
        cards = [held[place] for place in places]
        suited = sum(is_suited(card, suit) for card in cards)
        return merits(public.variant.values_of(cards), suited, target)

    hands = (each for size in held for each in combinations(held, size))
    best = max((each for each in hands if {*me.fixed} <= {*each}), key=rank)
    if best != tuple(place for place in held if me.locked[place - 1]):
        return SetLocks(hand.seat, best)
    return hand.offers.own[0].move
