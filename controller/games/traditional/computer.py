"""The computer player's choices with the cards.

It takes the move with the best chance of winning, over this turn and the next. `odds.py` puts
that chance on each total.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import cast

from controller.engine.commands import Move
from controller.games.traditional.odds import (
    Field,
    Rival,
    chances,
    field_against,
    has_turn,
    named_chances,
)
from controller.games.traditional.rules import Trade, Traditional
from controller.views.private import SeatView
from controller.views.public import PublicView

CALLS = 0.4  # the chance that a rival who may call the hand does
USUAL_RIVAL = Rival(settled=0.6)

Values = tuple[int, ...]


def chance(public: PublicView, hand: SeatView) -> float:
    plan = Plan(public, hand)
    to_move = has_turn(public, public.seat(hand.seat))
    best = max(plan.moves().values()) if to_move else plan.standing()
    if public.pulse_may_come and public.rules.lock_limit < len(hand.held):
        return (best + 1 / (len(public.rivals(hand.seat)) + 1)) / 2  # the hand may not last
    return best


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    if not hand.offers.own:
        return None
    moves = Plan(public, hand).moves()
    action, place = max(moves, key=moves.__getitem__)
    if place:
        return Trade(hand.seat, (place,))
    return (hand.offers.get(action) or hand.offers.own[0]).move


def best_locks(public: PublicView, hand: SeatView) -> tuple[int, ...]:
    """Nobody's locks bear on the choice, so that computers cannot unsettle one another."""
    variant, limit = cast(Traditional, public.variant), public.rules.lock_limit
    places = tuple(place for place, card in enumerate(hand.cards, 1) if card)
    rivals = (USUAL_RIVAL,) * len(public.rivals(hand.seat))
    field = Field(variant.target, variant.positive_wins, rivals)
    if hand.worth and hand.worth.category in named_chances(field) and len(places) <= limit:
        return places
    to_move = has_turn(public, public.seat(hand.seat)) or public.round < public.last_round
    values = variant.values_of(hand.held)
    return tuple(places[at] for at in _to_keep(values, limit, field, _deck(variant), to_move))


class Plan:
    """One seat's prospects `now`, if this round is the last, and `later`, if there is another."""

    def __init__(self, public: PublicView, hand: SeatView) -> None:
        variant, rivals = cast(Traditional, public.variant), public.rivals(hand.seat)
        self.hand, self.limit = hand, public.hand_limit
        self.values = variant.values_of(hand.held)
        fields = [field_against(public, rivals, more_rounds) for more_rounds in (0, 1)]
        self.now, self.later = map(chances, fields)
        self.named = named_chances(fields[0])
        self.recipes = {
            tuple(sorted(variant.values_of(cards))): self.named.get(variant.worth(cards).category)
            for cards in (("idiot", "coins-2", "coins-3"), ("queen", "queen"))
        }

        unseen = Counter(_deck(variant))
        unseen.subtract(variant.value(card) for seat in rivals for card in seat.face_up if card)
        unseen.subtract(self.values)
        count = unseen.total()
        self.deck = {value: copies / count for value, copies in unseen.items() if copies > 0}

        self.may_call = variant.call_from_round <= public.round < public.last_round
        callers = sum(has_turn(public, seat) for seat in rivals) * self.may_call
        self.goes_on = (1 - CALLS) ** callers * (public.round < public.last_round)
        self._last_draws: dict[int, float] = {}

    def moves(self) -> dict[tuple[str, int], float]:
        """The chance after each action, with the place that it trades. Equals go to the first."""
        moves = {}
        if self.may_call:
            moves["call-hand", 0] = self._named() or self.now.get(sum(self.values), 0)
        moves["stand", 0] = self.standing()
        if len(self.values) < self.limit:
            moves["draw", 0] = self._with_a_card(self.values)
        places = [place for place, card in enumerate(self.hand.cards, 1) if card]
        for at, place in enumerate(places):
            moves["trade", place] = self._with_a_card(self.values[:at] + self.values[at + 1 :])
        return moves

    def standing(self) -> float:
        return self._named() or self._after_turn(self.values)

    def _named(self) -> float | None:
        return self.named.get(self.hand.worth.category) if self.hand.worth else None

    def _with_a_card(self, kept: Values) -> float:
        hands = ((tuple(sorted((*kept, value))), share) for value, share in self.deck.items())
        return sum(share * (self.recipes.get(h) or self._after_turn(h)) for h, share in hands)

    def _after_turn(self, values: Values) -> float:
        total = sum(values)
        now = self.now.get(total, 0)
        if not self.goes_on:
            return now
        kept = [total - value for value in values] + [total] * (len(values) < self.limit)
        later = max(self.later.get(total, 0), *map(self._last_draw, kept))
        return now + self.goes_on * (later - now)

    def _last_draw(self, kept: int) -> float:
        if kept not in self._last_draws:
            self._last_draws[kept] = _mean(self.later, kept, self.deck)
        return self._last_draws[kept]


def _mean(by_total: dict[int, float], kept: int, added: dict[int, float]) -> float:
    return sum([share * by_total.get(kept + value, 0) for value, share in added.items()])


def _deck(variant: Traditional) -> Values:
    return variant.values_of(variant.deck)


@lru_cache(maxsize=256)
def _to_keep(values: Values, limit: int, field: Field, deck: Values, to_move: bool) -> Values:
    """The positions of the cards that leave the best chance once the others have shifted."""
    gains = _gains(field, deck, to_move)

    def prospects(kept: Values) -> float:
        total, shifted = sum(values[at] for at in kept), _totals(deck, len(values) - len(kept))
        return sum([gain * shifted.get(good - total, 0) for good, gain in gains.items()])

    sizes = range(min(limit, len(values)) + 1)
    return max((kept for n in sizes for kept in combinations(range(len(values)), n)), key=prospects)


@lru_cache(maxsize=32)
def _gains(field: Field, deck: Values, to_move: bool) -> dict[int, float]:
    """How much better each total is than what a turn could make of a poor hand."""
    by_total = chances(field)
    mended = max(_mean(by_total, kept, _totals(deck, 1)) for kept in by_total) if to_move else 0
    return {total: each - mended for total, each in by_total.items() if each > mended}


@lru_cache(maxsize=32)
def _totals(deck: Values, cards: int) -> dict[int, float]:
    """The chance of each total of so many cards, each drawn from the whole deck."""
    if not cards:
        return {0: 1.0}
    totals: dict[int, float] = {}
    for value, copies in Counter(deck).items():
        for total, share in _totals(deck, cards - 1).items():
            totals[total + value] = totals.get(total + value, 0) + share * copies / len(deck)
    return totals
