"""How hands rank. Only values count, and a sylop's is 0."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple


class Category(StrEnum):
    PURE_SABACC = "pure_sabacc"
    FULL_SABACC = "full_sabacc"
    FLEET = "fleet"
    YEE_HAA = "yee_haa"
    RHYLET = "rhylet"
    SQUADRON = "squadron"
    GEE_WHIZ = "gee_whiz"
    STRAIGHT_KHYRON = "straight_khyron"
    BANTHAS_WILD = "banthas_wild"
    RULE_OF_TWO = "rule_of_two"
    PAIR = "pair"
    SABACC = "sabacc"
    NULRHEK = "nulrhek"


ROWS = {category: row for row, category in enumerate(reversed(Category))}


def nearness(value: int) -> int:
    """The greater, the nearer to zero, with positive over negative."""
    return -2 * abs(value) + (value > 0)


def pattern(values: tuple[int, ...]) -> tuple[Category, int]:
    """The first row that fits, and the number of its lowest pair, set or run."""
    if sum(values):
        return Category.NULRHEK, 0
    kinds, sylop = Counter(abs(value) for value in values if value), 0 in values
    pairs, threes, fours = (sorted(n for n in kinds if kinds[n] >= size) for size in (2, 3, 4))
    runs = [n for n in sorted(kinds) if all(n + step in kinds for step in (1, 2, 3))]
    full_house = sorted(Counter(filter(None, values)).values()) == [2, 3]
    rows = {
        Category.PURE_SABACC: [0] if values == (0, 0) else [],
        Category.FULL_SABACC: fours if sylop and fours == [10] else [],
        Category.FLEET: fours if sylop else [],
        Category.YEE_HAA: pairs if sylop else [],
        Category.RHYLET: threes if full_house else [],
        Category.SQUADRON: fours,
        Category.GEE_WHIZ: [0] if kinds.keys() == {1, 2, 3, 4, 10} else [],
        Category.STRAIGHT_KHYRON: runs,
        Category.BANTHAS_WILD: threes,
        Category.RULE_OF_TWO: pairs if len(pairs) > 1 else [],
        Category.PAIR: pairs,
        Category.SABACC: [0],
    }
    return next((category, numbers[0]) for category, numbers in rows.items() if numbers)


class Merits(NamedTuple):
    """What decides between two hands, in turn. More is better, and each fits in a byte."""

    kind: int
    nearness: int
    sign: int
    lowness: int  # of the pair, set or run
    cards: int
    positive: int  # the sum of the positive cards
    highest: int


WEIGHTS = tuple(256**power for power in (5, 4, 4, 3, 2, 1, 0))


def merits(values: tuple[int, ...]) -> Merits:
    (category, lowest), positive = pattern(values), [value for value in values if value > 0]
    total, highest = sum(values), max(positive, default=0)
    near, sign = 127 - 2 * abs(total), int(total > 0)
    return Merits(ROWS[category], near, sign, 10 - lowest, len(values), sum(positive), highest)
