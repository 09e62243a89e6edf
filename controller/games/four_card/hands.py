"""The totals and patterns that a hand can make."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from controller.decks.suits import NUMBERS, SUIT_VALUES
from controller.engine.variant import Card, Worth

HAND_SIZE = 4
PLACES = (1, 2, 3, 4)  # a fifth stays empty
SABACC = 23
DOUBLE_SABACC = 46


class Category(StrEnum):
    PURE_SABACC = "pure_sabacc"
    SABACC = "sabacc"
    IDIOTS_ARRAY = "idiots_array"
    SPECIAL = "special"
    POINTS = "points"
    BUST = "bust"


_RANKS: dict[str, int] = {category: rank for rank, category in enumerate(reversed(Category))}


@lru_cache(maxsize=256)
def worth_of_total(total: int) -> Worth:
    """The worth of a hand that is neither an array nor the special hand."""
    if total == SABACC:
        return Worth(Category.PURE_SABACC, total, SABACC)
    if total == DOUBLE_SABACC:
        return Worth(Category.SABACC, total, SABACC)
    if total > DOUBLE_SABACC:
        return Worth(Category.BUST, total, DOUBLE_SABACC - total)
    return Worth(Category.POINTS, total, total - SABACC if total > SABACC else total)


class Merits(NamedTuple):
    """What decides between two hands, in order. More is better, and all busts are equal."""

    kind: int
    points: int


@lru_cache(maxsize=256)
def merits(worth: Worth) -> Merits:
    return Merits(_RANKS[worth.category], worth.score if worth.category == Category.POINTS else 0)


def strength(worth: Worth) -> int:
    """The merits as one number. Points stay within 1,000."""
    kind, points = merits(worth)
    return 1000 * kind + points


@cache
def cards_fitting(pattern: str) -> frozenset[Card]:
    """The cards that one entry of a special hand stands for."""
    fitting = set()
    for card in SUIT_VALUES:
        suit, _, rank = card.partition("-")
        if pattern in (suit, rank) or (pattern == f"numbered-{suit}" and rank in NUMBERS):
            fitting.add(card)
    return frozenset(fitting or {pattern})


def fits(cards: Sequence[Card], patterns: Sequence[str]) -> bool:
    wanted = list(map(cards_fitting, patterns))
    return not any(fitting.isdisjoint(cards) for fitting in wanted) and any(
        all(card in fitting for card, fitting in zip(chosen, wanted, strict=True))
        for chosen in permutations(cards, len(wanted))
    )
