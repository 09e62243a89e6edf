"""What to do with the cards, what to lock, and the chance of winning, from one seat's view alone.

Only values count, so a hand here is a sorted tuple of them. It looks two turns ahead, over every
card that it could draw and every card that could be the top discard by then.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from math import prod, sqrt
from operator import mul
from typing import NamedTuple

from controller.decks.spike.cards import DECK, VALUES
from controller.engine.commands import Move, Stand
from controller.engine.variant import Phase
from controller.games.spike.hands import ROWS, Category, pattern
from controller.games.spike.rules import Gain, Swap
from controller.views.private import SeatView
from controller.views.public import PublicSeat, PublicView

Values = tuple[int, ...]

COPIES = Counter(VALUES[card] for card in DECK)
DRAWS = sorted(COPIES)
DRAW_CHANCES = [COPIES[value] / len(DECK) for value in DRAWS]
# People discard their large cards, so those are the likelier to be on offer.
_DISCARDED = [COPIES[value] * (2 + abs(value)) for value in DRAWS]
DISCARD_CHANCES = [weight / sum(_DISCARDED) for weight in _DISCARDED]
DOUBLE = 1 / 6

# How likely a rival is to end on zero, by what it last did. Between what computers and
# players of a rule of thumb were seen to do.
ZERO_IF_UNKNOWN, ZERO_IF_STOOD, ZERO_IF_SWAPPED, ZERO_IF_GAINED = 0.3, 0.45, 0.35, 0.06
ZERO_IF_DEALT = 0.05
# The share of zeros that are no better than a plain Sabacc, and than a pair.
PLAIN_ZEROS, PAIRS_OR_PLAIN = 0.4, 0.88


class Field(NamedTuple):
    """The rivals, and the most cards that a hand may hold."""

    zeros: tuple[float, ...]  # each one's chance of ending on zero
    limit: int


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    if not hand.offers.get("stand"):
        return None
    chances = _moves(public, hand)
    return max(chances, key=chances.__getitem__)


def chance(public: PublicView, hand: SeatView) -> float:
    if public.result:
        winners = public.result.winners
        return (hand.seat in winners) / max(len(winners), 1)
    values, field, turns = _values(hand), _field(public, hand.seat), _turns_left(public, hand.seat)
    if hand.offers.get("stand"):
        return max(_moves(public, hand).values())
    return _with_dice(public, hand.seat, len(values), _prospect(values, field, turns))


def best_locks(public: PublicView, hand: SeatView) -> tuple[int, ...]:
    """This ignores what the rivals do, or two computers could answer each other for ever."""
    if not public.rules.lock_limit or not public.pulse_may_come:
        return ()
    held = {place: VALUES[card] for place, card in enumerate(hand.cards, 1) if card}
    field = Field((ZERO_IF_UNKNOWN,) * len(public.rivals(hand.seat)), public.hand_limit)

    def after_a_double(places: tuple[int, ...]) -> float:
        kept = tuple(sorted(held[place] for place in places))
        if len(kept) == len(held):
            return _win(kept, field)
        totals, wins = _totals(len(held) - len(kept)), _wins_by_total(field, len(held))
        return sum(share * wins[sum(kept) + total] for total, share in totals.items())

    sizes = range(min(public.rules.lock_limit, len(held)), -1, -1)
    return max((each for size in sizes for each in combinations(held, size)), key=after_a_double)


def _values(hand: SeatView) -> Values:
    return tuple(sorted(VALUES[card] for card in hand.held))


def _turns_left(public: PublicView, seat: int) -> int:
    to_move = public.awaits == "moves" and not public.seat(seat).moved
    return public.last_round - public.round + to_move


def _field(public: PublicView, seat: int) -> Field:
    zeros = sorted(_zero_chance(public, rival) for rival in public.rivals(seat))
    return Field(tuple(zeros), public.hand_limit)


def _zero_chance(public: PublicView, rival: PublicSeat) -> float:
    if public.phase == Phase.READY and len({*public.dice}) == 1 and not any(rival.locked):
        return ZERO_IF_DEALT
    # Early moves say little, and heeding them would only spoil the caches.
    if not rival.moved or public.round < public.last_round:
        return ZERO_IF_UNKNOWN
    return {"stand": ZERO_IF_STOOD, "swap": ZERO_IF_SWAPPED}.get(rival.moved.action, ZERO_IF_GAINED)


def _moves(public: PublicView, hand: SeatView) -> dict[Move, float]:
    """The chance of winning after each move, the one that does least first."""
    seat, values, top = hand.seat, _values(hand), VALUES[public.discards[0] or ""]
    field, turns = _field(public, seat), _turns_left(public, seat) - 1
    unseen = [COPIES[value] - values.count(value) - (value == top) for value in DRAWS]

    def gaining(kept: Values) -> float:
        return _weighted(unseen, _with_each_card(kept, field, turns)) / sum(unseen)

    chances: dict[Move, float] = {Stand(seat): _prospect(values, field, turns)}
    for place, card in enumerate(hand.cards, 1):
        if card:
            kept = _without(values, VALUES[card])
            chances[Swap(seat, (place,))] = _prospect(_with(kept, top), field, turns)
            chances[Gain(seat, (place,))] = gaining(kept)
    chances = {move: _with_dice(public, seat, len(values), c) for move, c in chances.items()}
    if len(values) < field.limit:
        chances[Gain(seat)] = _with_dice(public, seat, len(values) + 1, gaining(values))
    return chances


def _with_dice(public: PublicView, seat: int, size: int, undisturbed: float) -> float:
    """A double deals every hand afresh. After the last turn, that favours the small hands."""
    rolls, rivals = public.last_round - public.pulses, public.rivals(seat)
    if not rolls:
        return undisturbed
    early = 1 / (1 + len(rivals))
    late = 1 / (1 + sum(sqrt(size / sum(rival.filled)) for rival in rivals))
    if public.rules.lock_limit >= size:
        early, late = max(early, undisturbed), max(late, undisturbed)
    before_last_roll = early + (1 - DOUBLE) ** (rolls - 1) * (undisturbed - early)
    return before_last_roll + DOUBLE * (late - before_last_roll)


def _prospect(values: Values, field: Field, turns: int) -> float:
    """Turns after the next are not counted: they cost much time, and change few choices."""
    return _before_a_turn(values, field) if turns else _win(values, field)


@lru_cache(maxsize=8192)
def _before_a_turn(values: Values, field: Field) -> float:
    swaps = [_with_each_card(_without(values, value), field, 0) for value in {*values}]
    gains = [*swaps, _with_each_card(values, field, 0)] if len(values) < field.limit else swaps
    without_swapping = max(_win(values, field), *(_weighted(DRAW_CHANCES, each) for each in gains))
    return _weighted(DISCARD_CHANCES, map(max, [without_swapping] * len(DRAWS), *swaps))


@lru_cache(maxsize=4096)
def _with_each_card(kept: Values, field: Field, turns: int) -> list[float]:
    if turns:
        return [_before_a_turn(_with(kept, value), field) for value in DRAWS]
    total, wins = sum(kept), _wins_by_total(field, len(kept) + 1)
    return [
        wins[total + value] if total + value else _win(_with(kept, value), field) for value in DRAWS
    ]


def _win(values: Values, field: Field) -> float:
    if total := sum(values):
        return _wins_by_total(field, len(values))[total]
    return _zero_wins(field, _zeros_beaten(values))


@lru_cache(maxsize=1024)
def _zeros_beaten(values: Values) -> float:
    category, lowest = pattern(values)
    if category is Category.SABACC:
        return PLAIN_ZEROS * (len(values) - 2) / 3
    if category is Category.PAIR:
        return PLAIN_ZEROS + (PAIRS_OR_PLAIN - PLAIN_ZEROS) * (10.5 - lowest) / 10
    return 1 - (1 - PAIRS_OR_PLAIN) * 0.7 ** (ROWS[category] - ROWS[Category.PAIR])


def _zero_wins(field: Field, zeros_beaten: float) -> float:
    return prod([1 - zero * (1 - zeros_beaten) for zero in field.zeros])


@lru_cache(maxsize=128)
def _wins_by_total(field: Field, size: int) -> dict[int, float]:
    """A rival that misses zero misses it by less, the likelier it was to get there."""
    wins = {0: _zero_wins(field, 0.5)}
    farther = [max(0.88 - 1.2 * zero, 0.3) for zero in field.zeros]
    for distance in range(1, DRAWS[-1] * size + 1):
        for total in (distance, -distance):
            # Half a step for the sign, and a part of the other half for having fewer cards.
            steps = distance - 1 + (total < 0) / 2 + max(4.5 - size, 0) / 6
            beaten = zip(field.zeros, farther, strict=True)
            wins[total] = prod([(1 - zero) * ratio**steps for zero, ratio in beaten])
    return wins


@cache
def _totals(count: int) -> dict[int, float]:
    """How likely each total of so many fresh cards is."""
    if not count:
        return {0: 1.0}
    totals: dict[int, float] = {}
    for total, share in _totals(count - 1).items():
        for value, likelihood in zip(DRAWS, DRAW_CHANCES, strict=True):
            totals[total + value] = totals.get(total + value, 0) + share * likelihood
    return totals


def _with(values: Values, value: int) -> Values:
    return tuple(sorted((*values, value)))


def _without(values: Values, value: int) -> Values:
    at = values.index(value)
    return values[:at] + values[at + 1 :]


def _weighted(weights: Iterable[float], chances: Iterable[float]) -> float:
    return float(sum(map(mul, weights, chances)))
