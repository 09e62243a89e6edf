"""What a hand is worth to the computer, over its turns to come, against rivals who play simply."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from controller.decks.kessel.cards import KINDS
from controller.games.kessel.hands import Merits, Terms
from controller.games.kessel.showdown import Pair, outcomes

T = TypeVar("T")
Prospect = tuple[float, float]  # what a hand is worth in credits, and its chance of winning

COPIES = Counter(KINDS)
STOCK = {kind: count / len(KINDS) for kind, count in COPIES.items()}
PAIRS = tuple(product(COPIES, COPIES))
SIDES = (0, 1)
HORIZON = 3  # turns; looking further changes little
OUT = 1  # what being put out of the match costs, beside the credits
# How often each kind will be on top of a pile. Players keep sylops and low cards.
DISCARDED = dict(zip(COPIES, (0.08, 0.10, 0.12, 0.14, 0.17, 0.20, 0.185, 0.005), strict=True))


class Rival(NamedTuple):
    """What the room knows of another seat."""

    played: int  # rounds before this one
    move: str  # in this round: "stood", "drew", or nothing to go by
    turns: int  # from this round's on


class Odds(NamedTuple):
    """All that the prospect of a hand depends on."""

    rivals: tuple[Rival, ...]
    terms: Terms
    stake: int
    sabacc_tax: int
    win: float  # what a win is worth in credits, beside the tax that it saves
    credits: int  # the most that it can still lose


class Plan:
    """The prospect of each hand against these rivals, worked out when first wanted."""

    def __init__(self, odds: Odds) -> None:
        self.odds = odds
        self.shares = _shares([_outlook(rival, odds.terms) for rival in odds.rivals], odds.terms)
        self.holding = cache(self._holding)

    def drawn(self, pair: Pair, side: int, kind: str, turns: int, draws: int) -> Prospect:
        """Having drawn this card, and kept the better."""
        new = with_kind(pair, side, kind)
        return max(self.holding(pair, turns, draws), self.holding(new, turns, draws))

    def _end(self, result: Merits, draws: int) -> Prospect:
        odds, share = self.odds, self.shares[result]
        loss = draws * odds.stake + (result.gap or odds.sabacc_tax)
        loss = loss if loss < odds.credits else odds.credits + OUT
        return share * odds.win - (1 - share) * loss, share

    def _holding(self, pair: Pair, turns: int, draws: int = 0) -> Prospect:
        """With so many turns to come, whose discards are not known yet, and more draws paid for."""
        if not turns:
            ends = outcomes(pair, self.odds.terms).items()
            return mean((p, self._end(result, draws)) for result, p in ends)
        drawn = [
            {kind: self.drawn(pair, side, kind, turns - 1, draws + 1) for kind in COPIES}
            for side in SIDES
        ]
        blind = [mean((p, each[kind]) for kind, p in STOCK.items()) for each in drawn]
        least = max(self.holding(pair, 0, draws), *blind)
        # The best discard that turns up is taken, if it is better than standing or a stock.
        takes = [(each[k], side, k) for side, each in enumerate(drawn) for k in COPIES]
        left, ways = [1.0, 1.0], []
        for prospect, side, kind in sorted([t for t in takes if t[0] > least], reverse=True):
            ways.append((DISCARDED[kind] * left[1 - side], prospect))
            left[side] -= DISCARDED[kind]
        return mean([*ways, (left[0] * left[1], least)])


plan_for = lru_cache(64)(Plan)


def with_kind(pair: Pair, side: int, kind: str) -> Pair:
    return (pair[0], kind) if side else (kind, pair[1])


def mean(weighted: Iterable[tuple[float, Prospect]]) -> Prospect:
    worth = share = 0.0
    for weight, prospect in weighted:
        worth += weight * prospect[0]
        share += weight * prospect[1]
    return worth, share


def normal(weights: Mapping[T, float]) -> dict[T, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


@cache
def _promise(pair: Pair) -> float:
    """How a simple player orders hands: the lower the better."""
    return sum(p * (end.gap - end.sum / 20) for end, p in outcomes(pair, Terms()).items())


@cache
def _is_made(pair: Pair) -> bool:
    return not any(end.gap for end in outcomes(pair, Terms()))


@cache
def _simple_turn(pair: Pair) -> dict[Pair, float]:
    """Stand on a sabacc. Otherwise take a discard that makes one, or draw for the worse card."""
    if _is_made(pair):
        return {pair: 1.0}
    found: dict[Pair, float] = defaultdict(float)
    left = 1.0
    for side, kind in product(SIDES, COPIES):
        if _is_made(taken := with_kind(pair, side, kind)):
            found[taken] += left * DISCARDED[kind]
            left *= 1 - DISCARDED[kind]
    side = pair[1] > pair[0]  # "impostor" comes after the digits
    for kind, p in STOCK.items():
        found[min(pair, with_kind(pair, side, kind), key=_promise)] += left * p
    return found


def _spread(
    hands: Mapping[Pair, float], step: Callable[[Pair], Mapping[T, float]]
) -> dict[T, float]:
    found: dict[T, float] = defaultdict(float)
    for pair, weight in hands.items():
        for after, p in step(pair).items():
            found[after] += weight * p
    return found


@cache
def _hands_after(turns: int) -> dict[Pair, float]:
    if not turns:
        return {pair: STOCK[pair[0]] * STOCK[pair[1]] for pair in PAIRS}
    return _spread(_hands_after(turns - 1), _simple_turn)


@cache
def likely_hands(rival: Rival) -> dict[Pair, float]:
    """What a rival may hold once its turns are over."""
    hands = _hands_after(rival.played)
    if rival.move:  # most who stand hold a sabacc, and most who draw do not
        stood = rival.move == "stood"
        hands = {pair: p * (1 if _is_made(pair) == stood else 0.02) for pair, p in hands.items()}
    for _ in range(rival.turns):
        hands = _spread(hands, _simple_turn)
    return normal(hands)


@cache
def _outlook(rival: Rival, terms: Terms) -> dict[Merits, float]:
    """How a rival's hand may come out."""
    return _spread(likely_hands(rival), lambda pair: outcomes(pair, terms))


def _shares(rivals: Sequence[Mapping[Merits, float]], terms: Terms) -> dict[Merits, float]:
    """For each result, its share of the win."""
    shares, worse = {}, [1.0] * len(rivals)
    for result in sorted(_outlook(Rival(0, "", 0), terms), reverse=True):
        ties = [1.0]  # the chance that nobody is better, by how many are equal
        for at, rival in enumerate(rivals):
            equal = rival.get(result, 0.0)
            worse[at] = max(0.0, worse[at] - equal)
            ties = [a * worse[at] + b * equal for a, b in zip([*ties, 0], [0, *ties], strict=True)]
        shares[result] = sum(p / (count + 1) for count, p in enumerate(ties))
    return shares
