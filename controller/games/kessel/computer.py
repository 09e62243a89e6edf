"""The computer player. It looks ahead over its own turns, against rivals who play simply.

A hand here is a pair of kinds, sand's and then blood's, such as ("3", "sylop").
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeVar, cast

from controller.decks.kessel.cards import FAMILIES, IMPOSTOR, KINDS, SYLOP, family_of, kind_of
from controller.engine.commands import Move
from controller.engine.offers import Offer
from controller.games.kessel.hands import DRAWN
from controller.games.kessel.rules import SOURCES, KeepNew, Kessel
from controller.views.private import SeatView
from controller.views.public import PublicSeat, PublicView

T = TypeVar("T")
Pair = tuple[str, str]
Result = tuple[int, int]  # the difference and the sum, so that the lower wins
Prospect = tuple[float, float]  # what a hand is worth in credits, and its chance of winning

COPIES = Counter(KINDS)
STOCK = {kind: count / len(KINDS) for kind, count in COPIES.items()}
PAIRS = tuple(product(COPIES, COPIES))
SIDES = (0, 1)
HORIZON = 3  # turns; looking further changes little
# What a win is worth in credits, beside the tax that it saves. More wins more hands, and less
# keeps more credits.
WIN = 10.0
# How often each kind will be on top of a pile. Players keep sylops and low cards.
DISCARDED = dict(zip(COPIES, (0.08, 0.10, 0.12, 0.14, 0.17, 0.20, 0.185, 0.005), strict=True))


class Rival(NamedTuple):
    """What the room knows of another seat."""

    played: int  # rounds before this one
    move: str  # in this round: "stood", "drew", or nothing to go by
    turns: int  # from this round's on


def chance(public: PublicView, hand: SeatView) -> float:
    if public.result:
        return (hand.seat in public.result.winners) / max(1, len(public.result.winners))
    return _best(public, hand)[0][1]


def best_locks(public: PublicView, hand: SeatView) -> tuple[int, ...]:
    return ()


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    return _best(public, hand)[1] if hand.offers.own else None


def _best(public: PublicView, hand: SeatView) -> tuple[Prospect, Move | None]:
    variant, me = cast(Kessel, public.variant), public.seat(hand.seat)
    rivals = sorted(_rival(public, seat) for seat in public.rivals(hand.seat))
    plan = _plan(tuple(rivals), variant.stake, variant.sabacc_tax)
    pair = kind_of(hand.held[0]), kind_of(hand.held[1])
    turns, draws = min(_turns_left(public, me), HORIZON), me.credits // variant.stake
    seen = Counter([*hand.held, *public.discards])

    def after(offer: Offer) -> Prospect:
        later = min(turns - 1, draws - bool(offer.cost))
        if source := SOURCES.get(type(offer.move)):
            family, side = source[0], FAMILIES.index(source[0])
            unseen = {kind: count - seen[f"{family}-{kind}"] for kind, count in COPIES.items()}
            kinds = {kind_of(offer.card): 1.0} if offer.card else _normal(unseen)
            return _mean((p, plan.drawn(pair, side, kind, later)) for kind, p in kinds.items())
        if isinstance(offer.move, KeepNew):
            new = hand.held[DRAWN - 1]
            return plan.holding(_with(pair, FAMILIES.index(family_of(new)), kind_of(new)), later)
        # If the others stand too, there is no later turn.
        return plan.holding(pair, 0 if offer.action == "stand" else later)

    choices = [(after(offer), offer.move) for offer in hand.offers.own]
    if not choices:
        return plan.holding(pair, min(turns, draws)), None
    return max(choices, key=lambda choice: choice[0][0])


class _Plan:
    """The prospect of each hand against these rivals, worked out when first wanted."""

    def __init__(self, rivals: tuple[Rival, ...], stake: int, sabacc_tax: int) -> None:
        self.stake = stake
        self.ends = {
            result: (share * WIN - (1 - share) * (result[0] or sabacc_tax), share)
            for result, share in _shares([*map(_outlook, rivals)]).items()
        }
        self.holding = cache(self._holding)

    def drawn(self, pair: Pair, side: int, kind: str, turns: int) -> Prospect:
        """Having paid for this card, and kept the better."""
        worth, share = max(self.holding(pair, turns), self.holding(_with(pair, side, kind), turns))
        return worth - (1 - share) * self.stake, share

    def _holding(self, pair: Pair, turns: int) -> Prospect:
        """With so many turns to come, whose discards are not known yet."""
        if not turns:
            return _mean((p, self.ends[result]) for result, p in _results(pair).items())
        drawn = [{k: self.drawn(pair, side, k, turns - 1) for k in COPIES} for side in SIDES]
        blind = [_mean((p, each[kind]) for kind, p in STOCK.items()) for each in drawn]
        least = max(self.holding(pair, 0), *blind)
        # The best discard that turns up is taken, if it is better than standing or a stock.
        takes = [(each[k], side, k) for side, each in enumerate(drawn) for k in COPIES]
        left, ways = [1.0, 1.0], []
        for prospect, side, kind in sorted([t for t in takes if t[0] > least], reverse=True):
            ways.append((DISCARDED[kind] * left[1 - side], prospect))
            left[side] -= DISCARDED[kind]
        return _mean([*ways, (left[0] * left[1], least)])


_plan = lru_cache(32)(_Plan)


def _turns_left(public: PublicView, seat: PublicSeat) -> int:
    if public.awaits != "moves":
        return 0
    return public.last_round - public.round + (not seat.moved or seat.seat == public.turn)


def _with(pair: Pair, side: int, kind: str) -> Pair:
    return (pair[0], kind) if side else (kind, pair[1])


def _mean(weighted: Iterable[tuple[float, Prospect]]) -> Prospect:
    worth = share = 0.0
    for weight, prospect in weighted:
        worth += weight * prospect[0]
        share += weight * prospect[1]
    return worth, share


def _normal(weights: Mapping[T, float]) -> dict[T, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


@cache
def _results(pair: Pair) -> dict[Result, float]:
    """How the hand may come out at the showdown, and how likely each is."""
    dice = list(product(range(1, 7), repeat=2))
    rolls = [
        Counter(frozenset(roll) for roll in dice)
        if kind == IMPOSTOR
        else {frozenset([0 if kind == SYLOP else int(kind)]): 1}
        for kind in pair
    ]
    found: dict[Result, float] = defaultdict(float)
    for (sands, one), (bloods, other) in product(rolls[0].items(), rolls[1].items()):
        values = ((sand or blood, blood or sand) for sand in sands for blood in bloods)
        found[min((abs(a - b), a + b) for a, b in values)] += one * other
    return _normal(found)


@cache
def _promise(pair: Pair) -> float:
    """How a simple player orders hands: the lower the better."""
    return sum(p * (gap + total / 20) for (gap, total), p in _results(pair).items())


@cache
def _is_made(pair: Pair) -> bool:
    return all(gap == 0 for gap, _total in _results(pair))


@cache
def _simple_turn(pair: Pair) -> dict[Pair, float]:
    """Stand on a sabacc. Otherwise take a discard that makes one, or draw for the worse card."""
    if _is_made(pair):
        return {pair: 1.0}
    found: dict[Pair, float] = defaultdict(float)
    left = 1.0
    for side, kind in product(SIDES, COPIES):
        if _is_made(taken := _with(pair, side, kind)):
            found[taken] += left * DISCARDED[kind]
            left *= 1 - DISCARDED[kind]
    side = pair[1] > pair[0]  # "impostor" comes after the digits
    for kind, p in STOCK.items():
        found[min(pair, _with(pair, side, kind), key=_promise)] += left * p
    return found


def _spread(
    hands: Mapping[Pair, float], step: Callable[[Pair], Mapping[T, float]]
) -> dict[T, float]:
    found: dict[T, float] = defaultdict(float)
    for pair, weight in hands.items():
        for after, p in step(pair).items():
            found[after] += weight * p
    return found


def _rival(public: PublicView, seat: PublicSeat) -> Rival:
    move = "" if not seat.moved else "stood" if seat.moved.action == "stand" else "drew"
    played = min(public.round - 1, HORIZON)
    if seat.credits < cast(Kessel, public.variant).stake:  # it cannot help standing
        return Rival(played, "", int(move == "drew"))
    return Rival(played, move, min(public.last_round - public.round + 1, HORIZON))


@cache
def _hands_after(turns: int) -> dict[Pair, float]:
    if not turns:
        return {pair: STOCK[pair[0]] * STOCK[pair[1]] for pair in PAIRS}
    return _spread(_hands_after(turns - 1), _simple_turn)


@cache
def _outlook(rival: Rival) -> dict[Result, float]:
    """How a rival's hand may come out."""
    hands = _hands_after(rival.played)
    if rival.move:  # most who stand hold a sabacc, and most who draw do not
        stood = rival.move == "stood"
        hands = {pair: p * (1 if _is_made(pair) == stood else 0.02) for pair, p in hands.items()}
    for _ in range(rival.turns):
        hands = _spread(hands, _simple_turn)
    return _normal(_spread(hands, _results))


def _shares(rivals: list[Mapping[Result, float]]) -> dict[Result, float]:
    """For each result, its share of the win."""
    shares, worse = {}, [1.0] * len(rivals)
    for result in sorted(_outlook(Rival(0, "", 0))):
        ties = [1.0]  # the chance that nobody is better, by how many are equal
        for at, rival in enumerate(rivals):
            equal = rival.get(result, 0.0)
            worse[at] = max(0.0, worse[at] - equal)
            ties = [a * worse[at] + b * equal for a, b in zip([*ties, 0], [0, *ties], strict=True)]
        shares[result] = sum(p / (count + 1) for count, p in enumerate(ties))
    return shares
