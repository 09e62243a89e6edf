import pytest

from controller.config.variants import load_variants
from controller.decks.four_card import art
from controller.decks.four_card.art import card_name
from controller.decks.four_card.cards import CHARACTERS
from controller.engine.events import Rebought
from controller.games.four_card.names import (
    exchange_rule,
    special_name,
    special_recipe,
    variant_name,
)
from controller.games.four_card.ruleset import CARDS
from controller.games.known import reference
from controller.language import _, ngettext, points, speaking
from controller.words.events import word_event
from tests.support.catalogues import catalogue
from tests.support.felt import FOUR_CARD
from tests.support.russian import english_in

VARIANTS = load_variants()


@pytest.fixture(autouse=True)
def russian():
    with speaking("ru"):
        yield


def test_points_agree_with_their_number():
    assert [points(count) for count in (0, 1, 2, 5, 11, 12, 21, 22, -1, -2, -11)] == [
        *("0 очков", "1 очко", "2 очка", "5 очков", "11 очков", "12 очков", "21 очко", "22 очка"),
        *("−1 очко", "−2 очка", "−11 очков"),
    ]


@pytest.mark.parametrize(
    ("amount", "noun"),
    [(1, "кредит"), (2, "кредита"), (5, "кредитов"), (11, "кредитов"), (21, "кредит")],
)
def test_the_log_counts_credits(amount, noun):
    rebuy = Rebought(seat=1, name="Лея", amount=amount)
    assert word_event(rebuy) == f"Лея докупает {amount} {noun}."


def test_every_counted_message_picks_one_few_or_many():
    counted = [message for message in catalogue("ru") if message.pluralizable]
    assert counted
    for message in counted:
        one, few, many = message.string
        picked = [ngettext(*message.id, count) for count in (1, 2, 5, 11, 21, 104, 112)]
        assert picked == [one, few, many, many, one, few, many], message.id


def test_the_deck_has_its_russian_names():
    assert [card_name(card) for card in CHARACTERS] == [
        *("Идиот", "Ранкор", "Рыцарь Джедай", "Мастер Джедай", "Тёмный Джедай", "Лорд Ситхов"),
        *("Контрабандист", "Охотник за головами"),
    ]
    suited = ("staves-commander", "sabers-mistress", "flasks-master", "coins-ace", "coins-1")
    assert [card_name(card) for card in suited] == [
        *("Командир Палок", "Дама Сабель", "Мастер Фляг", "Туз Монет", "Монеты 1"),
    ]
    assert art.face("sabers-7", 0).title == "Сабли"
    assert len({card_name(card) for card in CARDS}) == len(CARDS)


def test_every_built_in_variant_is_named_and_explained_in_russian():
    for variant in VARIANTS.values():
        about = reference(variant)
        texts = [
            *about[:6],
            *about[8:12],
            *about.piles,
            *(k.name + k.meaning for k in about.ranking),
        ]
        assert english_in(" ".join(texts)) == set(), variant.id
    for variant in FOUR_CARD.values():
        for word in (variant_name, special_name, special_recipe, exchange_rule):
            assert english_in(word(variant)) == set(), variant.id
    assert len(set(map(variant_name, FOUR_CARD.values()))) == len(FOUR_CARD)
    assert exchange_rule(VARIANTS["mos-eisley"]) == (
        "Можно менять только 1 карту. Если на руках Контрабандист или Охотник за головами — до 4."
    )


def test_a_language_lasts_only_as_long_as_its_block():
    with speaking("en"):
        assert _("Pot") == "Pot"
    assert _("Pot") == "Банк"
