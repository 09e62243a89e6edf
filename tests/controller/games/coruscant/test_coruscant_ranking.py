"""The ranking against a second one, written from the rules page and sharing no code with it."""

import json
import re
from dataclasses import replace
from functools import cmp_to_key
from itertools import combinations, pairwise
from random import Random

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.engine.house import HouseRules
from tests.support.felt import VARIANTS

SUITS = "circles", "squares", "triangles"
CARDS = [f"{suit}{n:+}" for suit in SUITS for n in range(-10, 11) if n] + ["sylop"] * 2


def numbers(hand):
    return [int(number) for number in re.findall(r"[+-]\d+", " ".join(hand))]


def compare(one, other, target, suit):
    """Positive if the first hand wins, and negative if it loses."""
    for measure in (
        lambda hand: -abs(sum(numbers(hand)) - target),
        lambda hand: len([card for card in hand if card == "sylop" or suit in card]),
        lambda hand: sum(numbers(hand)),
        lambda hand: max([n for n in numbers(hand) if n > 0], default=0),
    ):
        if lead := measure(one) - measure(other):
            return lead
    return 0


@pytest.mark.parametrize(
    ("target", "suit"), list(zip((0, 5, -5, 10, -10), SUITS * 2, strict=False))
)
def test_hands_come_in_the_same_order_by_both_rankings(target, suit):
    """Every hand of one or two cards, the most extreme ones, and a sample of the rest."""
    variant, rng = replace(VARIANTS["coruscant-shift"], target=target, suit=suit), Random(target)
    by_value = sorted(CARDS, key=lambda card: sum(numbers([card])))
    hands = [*combinations(CARDS, 1), *combinations(CARDS, 2), by_value[:5], by_value[-5:]]
    hands += [rng.sample(CARDS, size) for size in (3, 4, 5) for _ in range(1000)]

    def strength(hand):
        worth = variant.appraise(hand, HouseRules())
        assert worth.category == ("on_target" if sum(numbers(hand)) == target else "off_target")
        return variant.strength(variant.rank(variant.values_of(hand), worth, hand))

    sign = cmp_to_key(lambda one, other: compare(one, other, target, suit))
    for (low, worse), (high, better) in pairwise(sorted((strength(h), list(h)) for h in hands)):
        assert sign(better) > sign(worse) if high > low else sign(better) == sign(worse)


@pytest.fixture
def score(tmp_path):
    def run(line, variant="coruscant-shift"):
        arguments = ["score", "--variant", variant, "--data-dir", str(tmp_path), *line.split()]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_score_judges_by_the_dice_that_it_is_given(score):
    def worth(dice):
        return json.loads(score(f"{dice} --json circles-7 squares+2").output)

    hit, miss = worth("--target=-5 --suit circles"), worth("--target +5 --suit circles")
    assert (hit["category"], hit["total"], miss["category"]) == ("on_target", -5, "off_target")
    assert hit["rank"] > worth("--target −5 --suit Triangles")["rank"] > miss["rank"]
    assert (
        "−7 + 2 = −5 (target +10)" in score("--target 10 --suit circles circles-7 squares+2").output
    )


@pytest.mark.parametrize(
    ("line", "variant", "advice"),
    [
        ("--suit circles sylop", "coruscant-shift", "needs --target: -10, -5, 0, 5 or 10."),
        ("--suit circles --target 7 sylop", "coruscant-shift", "needs --target"),
        ("--target 0 sylop", "coruscant-shift", "needs --suit: circles, squares or triangles."),
        ("--target 0 --suit circles", "coruscant-shift", "A hand is 1, 2, 3, 4 or 5 cards"),
        ("--target 20 idiot star", "traditional", "has no --target"),
    ],
)
def test_score_says_what_is_wrong_with_the_dice(score, line, variant, advice):
    answer = score(line, variant)
    assert answer.exit_code and advice in answer.output


def test_a_variant_file_may_change_the_gold_die(score, tmp_path):
    (tmp_path / "variants").mkdir()
    text = 'game = "coruscant"\nname = "Sevens"\ngold_die = [7, -7]\n'
    (tmp_path / "variants" / "sevens.toml").write_text(text, encoding="utf-8")
    assert "On target of +7" in score("--target 7 --suit circles squares+7", "sevens").output
    assert "-7 or 7" in score("--target 0 --suit circles sylop", "sevens").output
