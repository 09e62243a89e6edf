from dataclasses import replace

import pytest

from controller.config.variants import load_variants
from controller.decks.four_card import art
from controller.decks.four_card.art import card_name
from controller.engine.variant import Worth
from controller.games.four_card.hands import Category
from controller.games.four_card.names import (
    exchange_rule,
    special_name,
    special_recipe,
    variant_name,
)
from controller.games.four_card.ruleset import CARDS, PATTERNS
from controller.games.four_card.words import arithmetic
from controller.language import speaking
from tests.support.felt import FOUR_CARD

VARIANTS = load_variants()


def test_every_card_has_a_name_of_its_own():
    assert len({card_name(card) for card in CARDS}) == len(CARDS)
    cards = ("coins-7", "sabers-ace", "dark-jedi")
    assert [card_name(card) for card in cards] == ["7 of Coins", "Ace of Sabers", "Dark Jedi"]
    assert [art.face(card, 0).title for card in cards] == ["Coins", "Ace of Sabers", "Dark Jedi"]


@pytest.mark.parametrize(
    ("values", "category", "score", "written"),
    [
        ((11, 15, -14, 14), Category.POINTS, 3, "11 + 15 − 14 + 14 = 26; 26 − 23 = 3"),
        ((-14, -14, 0, 5), Category.POINTS, -23, "−14 − 14 + 0 + 5 = −23"),
        ((15, 15, 15, 3), Category.BUST, -2, "15 + 15 + 15 + 3 = 48; 46 − 48 = −2"),
        ((15, 15, 15, 1), Category.SABACC, 23, "15 + 15 + 15 + 1 = 46; scores 23"),
        ((0, 2, 3, 9), Category.IDIOTS_ARRAY, 23, "0 + 2 + 3 + 9 = 14; scores 23"),
    ],
)
def test_the_arithmetic_shows_each_step(values, category, score, written):
    assert arithmetic(values, Worth(category, sum(values), score)) == written


@pytest.mark.parametrize("variant", FOUR_CARD.values(), ids=FOUR_CARD)
def test_the_translatable_names_are_those_in_the_files(variant):
    with speaking("ru"):
        assert variant_name(variant) != variant.name
        assert special_name(variant) != variant.special_name
        assert variant_name(replace(variant, name="Ours")) == "Ours"


def test_a_hosts_names_stay_as_written():
    own = replace(VARIANTS["alliance"], id="mine", name="100%s", special_name="<b>")
    assert (variant_name(own), special_name(own)) == ("100%s", "<b>")


@pytest.mark.parametrize(
    ("id", "exchange", "recipe"),
    [
        (
            "old-republic",
            "Exchange up to 2 cards. With the Jedi Master in hand, up to 4.",
            "Jedi Knight + Jedi Master + a numbered Saber",
        ),
        ("cloud-city", "Exchange 2 or 4 cards, or none.", "both Smugglers + Jedi Knight"),
        ("imperial-classic", "Exchange exactly 2 cards.", "Sith Lord + Commander + Ace"),
        ("crseih-station", "Exchange up to 2 cards.", "any 4 Flasks"),
    ],
)
def test_a_variants_rules_read_as_sentences(id, exchange, recipe):
    assert (exchange_rule(VARIANTS[id]), special_recipe(VARIANTS[id])) == (exchange, recipe)


def test_whatever_a_host_can_write_has_words():
    variant = VARIANTS["old-republic"]
    recipes = {
        special_recipe(replace(variant, special=(entry,) * count))
        for entry in PATTERNS
        for count in (1, 2)
    }
    assert len(recipes) == 2 * len(PATTERNS)
    assert exchange_rule(replace(variant, exchange=(0,), privilege_exchange=(0, 3))) == (
        "No cards may be exchanged. With the Jedi Master in hand, 0 or 3."
    )
