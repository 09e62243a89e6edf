import json
from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import comb, prod

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.decks.spike.cards import DECK, VALUES
from controller.engine.house import HouseRules
from controller.games.known import reference
from controller.games.spike import words
from controller.games.spike.hands import Category, merits, pattern
from tests.support.spike import SPIKE


def test_the_deck_has_three_of_each_value_and_two_sylops():
    copies = Counter(map(SPIKE.value, DECK))
    assert copies == {value: 3 if value else 2 for value in range(-10, 11)}
    assert (VALUES["circles+5"], VALUES["squares-10"], VALUES["sylop"]) == (5, -10, 0)


def test_how_many_five_card_hands_there_are_of_each_kind():
    copies, counts = Counter(map(SPIKE.value, DECK)), Counter()
    for values in combinations_with_replacement(sorted(copies), 5):
        if ways := prod([comb(copies[value], values.count(value)) for value in set(values)]):
            counts[pattern(values)[0]] += ways
    assert [counts[category] for category in Category] == [
        *(0, 18, 162, 11_412, 18, 90, 486, 12_150, 10_350, 8_154, 87_156, 59_400, 6_281_606)
    ]


@pytest.mark.parametrize(
    ("values", "category"),
    [
        ((0, 0, 3, -3), "yee_haa"),
        ((0, 0, 1, 2, -3), "sabacc"),  # sylops are no pair
        ((0, 1, 2, -3), "sabacc"),  # and start no run
        ((0, 3, 3, 3, -9), "yee_haa"),
        ((4, 4, -4, -2, -2), "banthas_wild"),  # a rhylet's three share their sign
        ((-1, -2, -3, -4, 10), "gee_whiz"),
        ((0, 1, -2, -3, 4), "straight_khyron"),
        ((5, 5, -5), "nulrhek"),
    ],
)
def test_a_hand_is_the_first_row_that_fits(values, category):
    assert pattern(values)[0] == category


@pytest.mark.parametrize(
    "best_first",
    [
        [(0, 1, 1, -1, -1), (0, 9, 9, -9, -9)],
        [(-4, -4, -4, 6, 6), (6, 6, 6, -9, -9)],
        [(1, -2, -3, 4), (7, -8, -9, 10, 0)],
        [(1, -1, 10, -10), (2, -2, 3, -3)],
        [(1, -1), (2, -2, 4, 5, -9), (2, 2, -4), (2, -2), (1, 3, 5, -9)],
        [(1, 9, -3, -7), (2, 8, -3, -7), (1, 8, -3, -6), (10, -3, -7)],
        [(1, 2, -3), (5, -3, -1), (10, -9), (9, -10), (1, 1), (-1, -1), (-10, -10, -10, -9, -9)],
    ],
)
def test_the_order_within_a_row(best_first):
    strengths = [SPIKE.strength(merits(values)) for values in best_first]
    assert all(better > worse for better, worse in pairwise(strengths))


def test_each_example_is_a_real_hand_of_its_kind():
    for category, kind in zip(Category, reference(SPIKE).ranking, strict=True):
        assert Counter(kind.example) <= Counter(DECK)
        assert SPIKE.appraise(kind.example, HouseRules()).category == category


@pytest.fixture
def score(tmp_path):
    def run(*arguments, stdin=None):
        line = ["score", "--variant", "corellian-spike", "--data-dir", str(tmp_path), *arguments]
        return CliRunner().invoke(main, line, stdin, catch_exceptions=False)

    return run


def test_score_ranks_the_kinds_in_order_with_numbers_that_javascript_can_hold(score):
    lines = score("--json", "-", stdin="\n".join(words.EXAMPLES.values())).output.splitlines()
    hands = list(map(json.loads, lines))
    assert [hand["category"] for hand in hands] == list(Category)
    ranks = [2**53, *(hand["rank"] for hand in hands)]
    assert all(better > worse for better, worse in pairwise(ranks))


def test_score_minds_neither_suit_nor_order_nor_case_nor_the_kind_of_minus(score):
    plain = score("--json", "circles+5", "squares-4").output
    assert json.loads(plain)["total"] == 1
    assert score("--json", "TRIANGLES−4,", "Squares+5").output == plain


def test_score_explains_a_hand(score):
    output = score("circles+5", "squares-7").output
    assert "5 − 7 = −2\nNulrhek −2: the total is 2 from zero." in output


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        ("circles+5", "2, 3, 4 or 5 cards"),
        ("sylop sylop sylop", "the deck has 2"),
        ("circles+11 sylop", "is not a card"),
        ("circles5 sylop", "is not a card"),
    ],
)
def test_score_refuses_what_is_no_hand(score, cards, complaint):
    result = score(*cards.split())
    assert result.exit_code and complaint in result.output
