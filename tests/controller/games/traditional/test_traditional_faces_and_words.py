import zlib
from dataclasses import replace

import pytest

from controller.decks.suits import RANKS, SUITS
from controller.decks.traditional.cards import CHARACTERS, DECK
from controller.engine.commands import Stand
from controller.faces.card import eink_pixels, led_pixels
from controller.games.known import face_of, reference
from controller.games.traditional import words
from controller.games.traditional.hands import Category
from tests.support.felt import VARIANTS
from web_display.server.phrases import outcome

TRADITIONAL = VARIANTS["traditional"]


def test_every_card_has_its_own_face_and_its_own_leds():
    faces = [face_of(card, TRADITIONAL) for card in set(DECK)]
    assert len({(face.sign, face.picture) for face in faces}) == 68
    assert len(set(map(led_pixels, faces))) == 68


def test_the_busiest_faces_differ_and_are_small():
    cards = [*CHARACTERS, *(f"{suit}-11" for suit in SUITS), *map("{}-{}".format, SUITS, RANKS)]
    pixels = {eink_pixels(face_of(card, TRADITIONAL)) for card in cards}
    assert len(pixels) == len(cards)
    assert max(len(zlib.compress(each)) for each in pixels) < 2000


@pytest.mark.parametrize("target", [10, 23, 31, 46])
def test_the_reference_has_the_variants_numbers_and_true_examples(target):
    variant = replace(TRADITIONAL, target=target)
    about = reference(variant)
    assert f"{target} or −{target}" in about.aim
    assert [variant.worth(kind.example).category for kind in about.ranking] == [*Category]


def test_the_reference_leaves_out_what_a_variant_turns_off():
    keys = {"sudden_demise": False, "stasis_turns_up": False, "penalty_percent": 0, "rounds": 2}
    usual, plain = (str(reference(replace(TRADITIONAL, **each))) for each in ({}, keys))
    for phrase in ("sudden demise", "face up", "per cent", "may call the hand"):
        assert phrase in usual
        assert phrase not in plain


def test_each_offer_has_its_own_short_label_and_its_own_coaching(deal):
    felt = deal("coins-4 staves-5", "star queen", betting="closed")
    felt.stand_until(2)
    public, hand = felt.views(1)
    labels = {words.label(offer, 0) for offer in hand.offers.own}
    coaching = {words.turn(public, public.seat(1), offer).coach for offer in hand.offers.own}
    assert len(labels) == len(coaching) == 4
    assert max(map(len, labels)) <= 22
    felt.do(Stand(1))
    assert words.status(felt.views(1)[0].seat(1)) == "Stood"


@pytest.mark.parametrize(
    ("rival", "sentence"),
    [
        ("star queen", "The total farther from zero wins: 20 against −19."),
        ("star star", "The better hand wins: 20 points against Bomb-out at −34."),
        (
            "sabers-10 flasks-10",
            "In a sudden demise each takes one more card, and the better hand wins: "
            "21 points against Bomb-out at 29.",
        ),
    ],
)
def test_the_result_says_how_the_hand_was_won(deal, rival, sentence):
    felt = deal("coins-10 staves-10", rival)
    felt.on_top("coins-1", "coins-9")
    felt.finish()
    assert outcome(felt.views(1)[0]) == f"Han wins with 20 points. {sentence}"
