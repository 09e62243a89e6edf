"""What a hand is worth, and which hand beats which."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations

from controller.game.cards import NUMBERS, SUIT_VALUES, Card
from controller.game.rules import HouseRules, Variant
from controller.game.worth import Category, Worth

SABACC = 23
DOUBLE_SABACC = 46

_RANKS = {category: rank for rank, category in enumerate(reversed(Category))}


def appraise(cards: Sequence[Card], variant: Variant, rules: HouseRules) -> Worth:
    total = sum([variant.value(card) for card in cards])
    if total in (SABACC, DOUBLE_SABACC):
        return worth_of_total(total)
    if _is_array(cards, variant, rules):
        return Worth(Category.IDIOTS_ARRAY, total, SABACC)
    if _is_special(cards, variant):
        return Worth(Category.SPECIAL, total, SABACC)
    return worth_of_total(total)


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


def strength(worth: Worth) -> tuple[int, int]:
    """The greater wins and equals tie. All busts are equal."""
    return _RANKS[worth.category], worth.score if worth.category is Category.POINTS else 0


@cache
def cards_fitting(pattern: str) -> frozenset[Card]:
    """The cards that one entry of a special hand stands for."""
    fitting = set()
    for card in SUIT_VALUES:
        suit, _, rank = card.partition("-")
        if pattern in (suit, rank) or (pattern == f"numbered-{suit}" and rank in NUMBERS):
            fitting.add(card)
    return frozenset(fitting or {pattern})


def _is_array(cards: Sequence[Card], variant: Variant, rules: HouseRules) -> bool:
    if "idiot" not in cards:
        return False
    others = list(cards)
    others.remove("idiot")
    value = variant.value if rules.idiots_array == "by-value" else SUIT_VALUES.get
    return {2, 3} <= {value(card) for card in others}


def _is_special(cards: Sequence[Card], variant: Variant) -> bool:
    wanted = []
    for fitting in map(cards_fitting, variant.special):
        if fitting.isdisjoint(cards):
            return False
        wanted.append(fitting)
    return any(
        all(card in fitting for card, fitting in zip(chosen, wanted, strict=True))
        for chosen in permutations(cards, len(wanted))
    )
