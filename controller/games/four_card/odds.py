"""How likely each total and pattern is, and the chance of winning that goes with it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb

from controller.decks.four_card.cards import CHARACTERS, DECK
from controller.decks.suits import SUIT_VALUES
from controller.engine.house import HouseRules
from controller.engine.variant import Card, Worth
from controller.games.four_card.hands import (
    HAND_SIZE,
    SABACC,
    Category,
    cards_fitting,
    strength,
    worth_of_total,
)
from controller.games.four_card.rules import FourCard

Values = tuple[int, ...]


@lru_cache(maxsize=2)
def ways_to_total(deck: Values) -> list[dict[int, int]]:
    """For no card, one card and so on up to a hand: how many such draws give each total."""
    ways: list[Counter[int]] = [Counter() for _ in range(HAND_SIZE + 1)]
    ways[0][0] = 1
    for value in deck:
        for size in range(HAND_SIZE, 0, -1):
            for total, count in ways[size - 1].items():
                ways[size][total + value] += count
    return [dict(counts) for counts in ways]


class Memo(dict[int, float]):
    """A table that fills itself in. A plain look-up is what makes the search quick enough."""

    def __init__(self, work_out: Callable[[int], float]) -> None:
        self._work_out = work_out

    def __missing__(self, total: int) -> float:
        self[total] = self._work_out(total)
        return self[total]


class Field:
    """The rivals, each taken to end with the best of `tries` random hands."""

    def __init__(
        self, deck: Values, patterns: tuple[tuple[Worth, float], ...], rivals: int, tries: float
    ) -> None:
        self._cards = len(deck)
        ways = ways_to_total(deck)
        self._wins = _win_shares(_random_hand(ways[HAND_SIZE], patterns), rivals, tries)
        # prospects[k][t]: the chance of winning with a total of t and k cards of the deck to come.
        self.prospects = [Memo(lambda total: self.win(worth_of_total(total)))]
        self.prospects += [self._averaged(draws) for draws in ways[1:]]

    def win(self, worth: Worth) -> float:
        """The share of the wins that this hand takes at the showdown, ties divided."""
        held = strength(worth)
        return max([share for mark, share in self._wins.items() if mark <= held], default=0.0)

    def prospect(self, total: int, draws: int, gone: Values) -> float:
        """As `prospects`, but exactly: cards of the values in `gone` cannot be drawn."""
        return self._summed(total, draws, gone) / comb(self._cards - len(gone), draws)

    def _summed(self, total: int, draws: int, gone: Values) -> float:
        if not gone or not draws:
            return self.prospects[draws][total] * comb(self._cards, draws)
        # Every draw, less those that include the first card that is gone.
        with_it = self._summed(total + gone[0], draws - 1, gone)
        return self._summed(total, draws, gone[1:]) - with_it

    def _averaged(self, draws: dict[int, int]) -> Memo:
        final, every = self.prospects[0], sum(draws.values())
        return Memo(lambda total: sum([final[total + t] * n for t, n in draws.items()]) / every)


def _random_hand(
    totals: dict[int, int], patterns: tuple[tuple[Worth, float], ...]
) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    plain = max(0.0, 1 - sum(chance for _, chance in patterns)) / sum(totals.values())
    for total, count in totals.items():
        chances[strength(worth_of_total(total))] += count * plain
    for worth, chance in patterns:
        chances[strength(worth)] += chance
    return {mark: chances[mark] for mark in sorted(chances)}


def _win_shares(hand: dict[int, float], rivals: int, tries: float) -> dict[int, float]:
    shares, below = {}, 0.0
    for mark, cumulative in zip(hand, accumulate(hand.values()), strict=True):
        level = min(cumulative, 1.0) ** tries
        # Nobody is above, and those who are level draw lots with us.
        orders = [below**beaten * level ** (rivals - beaten) for beaten in range(rivals + 1)]
        shares[mark] = sum(orders) / len(orders)
        below = level
    return shares


@dataclass(frozen=True)
class Pattern:
    worth: Worth
    needs: tuple[frozenset[Card], ...]  # one card from each, the narrowest first

    def chance(self, kept: Sequence[Card], draws: int, gone: Sequence[Card]) -> float:
        """Exact unless two needs partly overlap, which they do in no built-in variant."""
        missing = list(self.needs)
        for card in kept:
            if met := [need for need in missing if card in need]:
                missing.remove(met[0])
        if len(missing) > draws:
            return 0.0
        outs = {
            need: len(need) + len(need.intersection(CHARACTERS)) - sum(c in need for c in gone)
            for need in missing
        }
        return min(1.0, _completing(missing, outs, draws, len(DECK) - len(gone)))


def patterns_of(variant: FourCard, rules: HouseRules) -> tuple[Pattern, ...]:
    values = dict(SUIT_VALUES)
    if rules["idiots_array"] == "by-value":
        values |= variant.values
    two, three = (frozenset(c for c, value in values.items() if value == n) for n in (2, 3))
    special = sorted(map(cards_fitting, variant.special), key=len)
    return (
        Pattern(Worth(Category.SPECIAL, 0, SABACC), tuple(special)),
        Pattern(Worth(Category.IDIOTS_ARRAY, 0, SABACC), (frozenset({"idiot"}), two, three)),
    )


def _completing(
    missing: list[frozenset[Card]], outs: dict[frozenset[Card], int], draws: int, unseen: int
) -> float:
    if not missing:
        return 1.0
    if len(missing) > draws:
        return 0.0
    chance, blanks = 0.0, unseen
    for need in dict.fromkeys(missing):
        if outs[need] > 0:
            rest = list(missing)
            rest.remove(need)
            fewer = outs | {need: outs[need] - 1}
            chance += outs[need] * _completing(rest, fewer, draws - 1, unseen - 1)
            blanks -= outs[need]
    return (chance + max(blanks, 0) * _completing(missing, outs, draws - 1, unseen - 1)) / unseen
