"""The chance of drawing to the Idiot's Array or the variant's special hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from controller.game.cards import CHARACTERS, DECK, SUIT_VALUES, Card
from controller.game.ranking import SABACC, cards_fitting
from controller.game.rules import HouseRules, Variant
from controller.game.worth import Category, Worth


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


def patterns_of(variant: Variant, rules: HouseRules) -> tuple[Pattern, ...]:
    values = dict(SUIT_VALUES)
    if rules.idiots_array == "by-value":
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
