"""Which cards to choose, and the chance of winning, from one seat's view alone.

Before the shift it weighs every way to keep its cards, by what the best choice among the new cards
would then make. After the shift it only has to compare the hands that it could play.

The odds come from one fixed sample of draws. A set of those draws is an integer with a bit for
each, so that all of them are tried at once.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from controller.decks.spike.cards import DECK, SUITS, VALUES
from controller.engine.commands import Move
from controller.engine.limits import MAX_PLACES
from controller.games.coruscant.hands import is_suited, merits
from controller.views.private import SeatView
from controller.views.public import PublicView

DRAWS = 2048
ALL_DRAWS = (1 << DRAWS) - 1
# A rival is taken to end with the best of so many dealt hands, which fits how computers do.
RIVALS_HANDS = 2

Places = tuple[int, ...]
Sum = tuple[int, int]  # of some cards: their total, and how many are of the suit
Outcome = tuple[int, int, int]  # a hand's merits, but for its highest card


class Field(NamedTuple):
    """What a hand has to beat."""

    target: int
    rivals: int
    cards: int  # dealt to each


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    return next((offer.move for offer in hand.offers.own), None)


def chance(public: PublicView, hand: SeatView) -> float:
    if public.result:
        winners = public.result.winners
        return (hand.seat in winners) / max(len(winners), 1)
    return _chance_with(public, hand, best_locks(public, hand))


def best_locks(public: PublicView, hand: SeatView) -> Places:
    """This ignores the rivals' locks, or two computers could answer each other for ever."""
    if public.result:
        return ()
    me = public.seat(hand.seat)
    kept = [place for place in me.fixed if me.locked[place - 1]]
    free = [place for place in me.places if me.filled[place - 1] and place not in me.fixed]
    added = (each for size in range(len(free) + 1) for each in combinations(free, size))
    choices = [tuple(sorted((*kept, *each))) for each in added]
    if not public.pulses:
        return max(choices, key=lambda places: _chance_with(public, hand, places))
    return max(filter(None, choices), key=lambda places: _merits(public, hand, places))


def _cards(public: PublicView, hand: SeatView, places: Places) -> tuple[list[int], int]:
    """Their values, and how many are of the suit."""
    cards = [card for place, card in enumerate(hand.cards, 1) if card and place in places]
    return [VALUES[card] for card in cards], sum(is_suited(c, public.own.suit) for c in cards)


def _merits(public: PublicView, hand: SeatView, places: Places) -> tuple[int, ...]:
    return merits(*_cards(public, hand, places), public.own.target)


def _chance_with(public: PublicView, hand: SeatView, places: Places) -> float:
    values, suited = _cards(public, hand, places)
    field = Field(public.own.target, len(public.rivals(hand.seat)), len(hand.held))
    to_come = 0 if public.pulses else field.cards - len(places)
    outcomes = _outcomes((sum(values), suited) if places else None, to_come, field.target)
    return sum(share * _win(outcome, field) for outcome, share in outcomes.items())


@lru_cache(maxsize=4096)
def _win(outcome: Outcome, field: Field) -> float:
    """Among the hands with the same outcome, it is as likely to be the best as the worst."""
    dealt = _outcomes(None, field.cards, field.target)
    worse, level = sum(dealt[each] for each in dealt if each < outcome), dealt.get(outcome, 0)
    hands = RIVALS_HANDS * field.rivals
    if not level:
        return worse**hands
    return ((worse + level) ** (hands + 1) - worse ** (hands + 1)) / ((hands + 1) * level)


@lru_cache(maxsize=2048)
def _outcomes(kept: Sum | None, to_come: int, target: int) -> dict[Outcome, float]:
    """How likely each outcome is, when the best of so many new cards are added to those kept."""
    total, suited = kept or (0, 0)
    sums = _sums(to_come) | ({(0, 0): ALL_DRAWS} if kept else {})
    outcomes, left = {}, ALL_DRAWS
    for miss, more in _best_first(to_come):
        if draws := left & sums.get((target + miss - total, more), 0):
            outcomes[-abs(miss), suited + more, miss] = draws.bit_count() / DRAWS
            if not (left := left & ~draws):
                break
    return outcomes


def _best_first(cards: int) -> Iterator[tuple[int, int]]:
    """Every miss of the target, with every number of suited cards among so many."""
    for distance in count():
        for suited in range(cards, -1, -1):
            yield from ((distance, suited), (-distance, suited))


@cache
def _sums(cards: int) -> dict[Sum, int]:
    """For each sum, the draws in which one or more of the first so many cards make it."""
    if not cards:
        return {}
    sums = defaultdict(int, _sums(cards - 1))
    for (total, suited), draws in (_sums(cards - 1) | {(0, 0): ALL_DRAWS}).items():
        for (value, of_suit), drawn in _sample()[cards - 1].items():
            sums[total + value, suited + of_suit] |= draws & drawn
    return {each: draws for each, draws in sums.items() if draws}


@cache
def _sample() -> list[dict[Sum, int]]:
    """For the first card of a draw, the second and so on: the draws in which it is each card."""
    rng = Random(0)
    deck = [(VALUES[card], int(is_suited(card, SUITS[0]))) for card in DECK]  # suits are alike
    sample: list[dict[Sum, int]] = [defaultdict(int) for _ in range(MAX_PLACES)]
    for draw in range(DRAWS):
        if not (start := draw % (len(deck) // MAX_PLACES) * MAX_PLACES):
            rng.shuffle(deck)
        for cards, card in zip(sample, deck[start : start + MAX_PLACES], strict=True):
            cards[card] |= 1 << draw
    return sample
