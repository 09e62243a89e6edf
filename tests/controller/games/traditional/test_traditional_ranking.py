import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import comb

import pytest
from click.testing import CliRunner

from controller.cli.score import command
from controller.config.variants import load_variants, usable_variants
from controller.decks.traditional.cards import DECK
from controller.games.traditional.ruleset import RULESET
from tests.support.felt import VARIANTS

TRADITIONAL = VARIANTS["traditional"]
BEST_FIRST = [
    "idiot coins-2 staves-3",
    "coins-ace staves-8",
    "evil-one endurance",
    "queen queen",
    "coins-11 staves-11",
    "balance balance",
    "idiot coins-2 staves-3 flasks-1",
    "queen queen idiot",
    "coins-3 queen",
    "coins-1 queen",
    "coins-ace staves-9",
]


def rank(hand, variant=TRADITIONAL):
    return variant.rank(variant.values_of(hand.split()), variant.worth(hand.split()))


def test_the_deck_has_four_suits_and_two_of_each_character():
    values = Counter(TRADITIONAL.values_of(DECK))
    characters = (0, -2, -8, -11, -13, -14, -15, -17)
    assert values == dict.fromkeys(range(1, 16), 4) | dict.fromkeys(characters, 2)


@pytest.mark.parametrize(
    ("size", "counts"),
    [
        (3, {"idiots_array": 32, "pure_sabacc": 2_160, "points": 47_018, "bomb_out": 21_090}),
        (5, {"pure_sabacc": 407_500, "points": 8_774_840, "bomb_out": 9_292_500}),
    ],
)
def test_so_many_hands_are_of_each_kind(size, counts):
    one_of_each = {TRADITIONAL.value(card): card for card in DECK}
    copies = Counter(one_of_each[value] for value in TRADITIONAL.values_of(DECK))
    hands = [[((), 1)], *([] for _ in range(size))]  # by size, each with the ways to deal it
    for card, count in copies.items():
        for length in range(size, 0, -1):
            for taken in range(1, min(count, length) + 1):
                more, choices = (card,) * taken, comb(count, taken)
                hands[length] += [(h + more, ways * choices) for h, ways in hands[length - taken]]
    found = Counter()
    for hand, ways in hands[size]:
        found[TRADITIONAL.worth(hand).category] += ways
    assert found == counts


def test_sabacc_score_ranks_hands_in_order():
    arguments = ["--variant", "traditional", "--json", "-"]
    result = CliRunner().invoke(command, arguments, input="\n".join(BEST_FIRST))
    scored = [json.loads(line) for line in result.output.splitlines()]
    assert [hand["total"] for hand in scored] == [5, 23, -23, -4, 22, -22, 6, -4, 1, -1, 24]
    assert all(better["rank"] > worse["rank"] for better, worse in pairwise(scored))


def test_sabacc_score_explains_a_hand():
    result = CliRunner().invoke(command, ["--variant", "traditional", "evil-one", "endurance"])
    assert "−15 − 8 = −23" in result.output
    assert "Pure Sabacc: the total is exactly −23. It loses to 23." in result.output


def test_all_who_bomb_out_rank_alike():
    assert rank("coins-ace staves-9") == rank("star balance") == rank("coins-2 queen")


def test_a_key_gives_equal_distances_to_the_negative():
    variant = replace(TRADITIONAL, positive_wins=False)
    assert rank("balance balance", variant) > rank("coins-11 staves-11", variant)
    assert rank("evil-one endurance", variant) > rank("coins-ace staves-8", variant)


def test_a_host_may_change_the_target_and_the_values(tmp_path):
    text = RULESET.built_in["traditional"].read_text().replace("= 23", "= 21").replace("-17", "-10")
    (tmp_path / "ours.toml").write_text(text)
    ours = load_variants(tmp_path)["ours"]
    assert ours.worth(["star", "balance"]).category == "pure_sabacc"
    assert ours.worth(["coins-ace", "staves-8"]).category == "bomb_out"


@pytest.mark.parametrize(
    ("good", "bad"),
    [("star = -17", ""), ("rounds = 10", "rounds = 0"), ("percent = 10", "percent = 101")],
)
def test_a_mistake_in_a_variant_file_is_named(tmp_path, good, bad):
    (tmp_path / "ours.toml").write_text(
        RULESET.built_in["traditional"].read_text().replace(good, bad)
    )
    variants = usable_variants(tmp_path)
    assert "ours" not in variants
    assert good.split()[0] in str(variants.unusable).replace(str(tmp_path), "")
