import json
import zlib
from contextlib import closing
from dataclasses import replace

from flask import url_for

from controller.engine.commands import ChangeRules, Next, Pulse, Stand
from controller.engine.house import HouseRules
from controller.faces.card import eink_pixels, face_png, led_pixels
from controller.games.known import face_of
from controller.games.spike import words
from controller.journal.export import hands_csv, history_json
from controller.journal.history import History
from controller.language import LANGUAGES, speaking
from controller.views.feed import Feed
from tests.support.contact_sheet import faces
from tests.support.evening import Evening
from tests.support.journals import Sitting, rows_of
from tests.support.spike import SPIKE, SpikeFelt
from web_display.server.app import BaseApp


def test_the_faces_are_all_different_and_small():
    deck = faces(SPIKE)
    assert len({*map(eink_pixels, deck)}) == len({*map(led_pixels, deck)}) == 61
    assert max(len(zlib.compress(eink_pixels(face))) for face in deck) < 2000


def test_a_positive_card_is_mostly_white_and_a_negative_one_mostly_black():
    for face in filter(lambda face: face.value, faces(SPIKE)):
        pixels = eink_pixels(face)
        assert (int.from_bytes(pixels).bit_count() > 4 * len(pixels)) == (face.value > 0)
        assert face.text[0] in "+-"


def test_a_seats_offers_have_short_labels_that_differ():
    felt = SpikeFelt()
    felt.give((1, 2), (3, 4), top=-10)
    stand, gain, swap = felt.views(1)[1].offers.own
    for language in LANGUAGES:
        with speaking(language):
            labels = {words.label(*each) for each in [(stand, 0), (gain, 0), (gain, 1), (swap, 1)]}
        assert len(labels) == 4 and max(map(len, labels)) <= 22


def test_a_plus_in_a_cards_id_survives_its_address(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        app = BaseApp(Feed(evening.views))
    with app.test_request_context():
        built = url_for("pictures.face", language="en", card="circles+5", value=5, game="spike")
    for address in built, built.replace("+", "%2B"):
        assert app.test_client().get(address).data == face_png(face_of("circles+5", SPIKE))


def test_a_plus_in_a_cards_id_survives_the_exports(tmp_path):
    hand = "circles+5", "squares-5"
    with Sitting(tmp_path, names=("Han", "Leia")) as sitting:
        sitting.do(ChangeRules(replace(SPIKE, rounds=1), HouseRules(betting="closed")), Next())
        sitting.do(Stand(1), Stand(2), Pulse())
        sitting.game.player(1).cards = (*hand, None, None)
        sitting.do(Next())
        history = History(tmp_path)
        assert rows_of(hands_csv(history, None))[0]["cards"] == " ".join(hand)
        [record] = json.loads("".join(history_json(history, None)))["hands"]
    assert list(hand) in [step.get("cards") for step in record["steps"]]
