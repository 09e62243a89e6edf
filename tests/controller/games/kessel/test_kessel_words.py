import json
from itertools import product

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.errors import ConfigError
from controller.config.variants import load_variants
from controller.engine.house import HouseRules
from controller.games.kessel import words
from controller.games.kessel.rules import DrawSand, KeepNew
from controller.games.known import reference
from controller.views.build import public_view
from tests.support.felt import VARIANTS


def score(*arguments, given=None):
    return CliRunner().invoke(main, ["score", "--variant", "kessel", *arguments], input=given)


def test_score_ranks_every_hand_in_either_order():
    def standing(hand):
        low, high = sorted(0 if kind == "sylop" else kind for kind in hand)
        return (high - low, low + high) if low else (0, 2 * high)

    hands = list(product([1, 2, 3, 4, 5, 6, "sylop"], repeat=2))
    lines = "".join(f"sand-{a} blood-{b}\nblood-{b} sand-{a}\n" for a, b in hands)
    scored = [json.loads(line) for line in score("--json", "-", given=lines).output.splitlines()]
    assert scored[::2] == scored[1::2]
    found = list(zip(map(standing, hands), scored[::2], strict=True))
    for (one, first), (other, second) in product(found, repeat=2):
        assert (one < other) == (first["rank"] > second["rank"])
    assert all(each["total"] == difference for (difference, _), each in found)
    categories = [each["category"] for _, each in found]
    assert [*map(categories.count, ("pure_sabacc", "sabacc", "difference"))] == [1, 18, 30]


def test_score_explains_a_hand():
    output = score("blood-2", "sand-5").output
    assert "5 − 2 = 3" in output
    assert "its tax is 3" in output


@pytest.mark.parametrize(
    ("cards", "advice"),
    [
        ("sand-2 blood-impostor", "Give the value rolled, as in blood-4"),
        ("sand-2 sand-3", "one sand card and one blood card"),
        ("sand-2 blood-7", "1 to 6"),
        ("sand-2", "2 cards, not 1"),
    ],
)
def test_score_refuses_with_advice(cards, advice):
    result = score(*cards.split())
    assert result.exit_code
    assert advice in result.output


def test_a_hosts_variant_sets_the_rules_and_their_words(tmp_path):
    keys = "credits = 12\nrounds = 5\nstake = 2\nsabacc_tax = 4"
    (tmp_path / "long.toml").write_text(f'game = "kessel"\nname = "Long"\n{keys}')
    variant = load_variants(tmp_path)["long"]
    about = reference(variant)
    assert (variant.in_force(HouseRules()).credits, about.name) == (12, "Long")
    assert "stake 2" in about.turn
    assert "5 rounds" in about.turn
    assert "4 for a Sabacc" in about.stakes


@pytest.mark.parametrize("line", ["credits = 0", "rounds = 21", "stake = 0", "sabacc_tax = -1"])
def test_a_key_out_of_range_is_named(tmp_path, line):
    (tmp_path / "bad.toml").write_text(f'game = "kessel"\nname = "Bad"\n{line}')
    with pytest.raises(ConfigError, match=line.split()[0]):
        load_variants(tmp_path)


def test_each_example_is_of_its_kind():
    variant = VARIANTS["kessel"]
    for kind in reference(variant).ranking:
        worth = variant.appraise(kind.example, HouseRules())
        assert words.category_name(worth.category) == kind.name


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        (("sylop sylop", "1 1"), "The better hand wins: Pure Sabacc against Sabacc."),
        (("4 4", "sylop 2"), "The lower sum wins: 2 + 2 against 4 + 4."),
        (("2 1", "3 4"), "The lower sum wins: 1 + 2 against 3 + 4."),
        (("5 6", "1 3"), "The smaller difference wins: 1 against 2."),
    ],
)
def test_the_wall_says_what_decided_the_hand(dealt, hands, why):
    felt = dealt(*hands)
    felt.finish()
    assert felt.why() == why


def test_a_hand_with_an_impostor_has_no_sum_yet(dealt):
    worth = dealt("impostor 4", "1 1").views(1)[1].worth
    assert words.arithmetic((0, 4), worth) == "4 and ?"


def test_a_seats_offers_have_short_labels_that_differ(dealt):
    felt = dealt("1 2", "3 4", piles="impostor impostor")
    for move in (DrawSand(1), KeepNew(1)):
        offers = felt.views(1)[1].offers.own
        labels = {words.label(offer, 0) for offer in offers}
        assert len(labels) == len({words.hint(offer.move) for offer in offers}) == len(offers)
        assert max(map(len, labels)) <= 22
        felt.do(move)
    assert words.status(public_view(felt.game).seat(1)) == "Kept the new card"


def test_the_coach_asks_for_no_draw_that_cannot_be_paid_for(dealt):
    view = public_view(dealt("1 2", "3 4", keys={"stake": 7}).game)
    seat = view.seat(1)
    assert words.turn(view, seat, seat.offers.own[0]).coach == "Han: press OK to stand."
