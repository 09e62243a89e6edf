"""The sealed layer: what it refuses, and that no length depends on a card."""

import hashlib
import zlib
from contextlib import closing
from random import Random

import pytest

from controller.engine.commands import Next
from controller.faces import face_png
from controller.games.known import face_of
from controller.language import speaking
from controller.orders import ApprovePhone, AskToPair
from tests.support.browsing import Browsing
from tests.support.evening import Evening
from tests.support.games import Explorer
from tests.support.phones import Visitor
from tests.support.sealed import Line, stream_address
from tests.support.stage import LONG_NAMES
from tests.support.tours import step
from web_display.server import channel, visitor
from web_display.server.limits import LATE_SECONDS
from web_display.server.sealed import SIZES


@pytest.fixture
def plain(table):
    return table.daemon.app.test_client()


def opened(plain, browser):
    line = Line(browser.http.secret)
    line.agree(plain.post("/sealed/hello", data=line.hello).data)
    return line


def pause(line, number):
    return line.seal("POST", "/dealer/pause", b'{"id": "%d", "paused": true}' % number)[0]


def test_nothing_private_is_answered_in_the_clear(table, plain, dealer, han):
    table.order(Next())
    plain.set_cookie("sabacc_phone", han.http.secret)
    for path in "/seat/events", "/seat/cards/1.png?draw=1", "/dealer/events":
        assert plain.get(path).status_code == 403
    for path in "/seat/pair", "/dealer/sign-in", "/dealer/pause":
        assert plain.post(path, json={"id": "1", "seat": 1, "pin": table.pin}).status_code == 403
    assert plain.get("/seat").data == han.http.get("/seat").data
    assert plain.get("/dealer").data == dealer.http.get("/dealer").data


def test_a_secret_that_the_first_release_sent_as_a_cookie_opens_nothing(table):
    recorded = Visitor(table)
    table.order(AskToPair(1, True), phone=hashlib.sha256(recorded.http.secret.encode()).hexdigest())
    table.order(ApprovePhone(1))
    assert table.wall.seats[0].paired
    assert "Which seat is yours?" in recorded.sees()


def test_any_route_can_learn_who_asks(table, dealer, han):
    def who():
        return {"phone": visitor.phone(), "dealer": visitor.is_dealer(visitor.phone())}

    table.daemon.app.view_functions["seat.events"] = who
    assert han.http.get("/seat/events").json == {"phone": han.http.phone, "dealer": False}
    assert dealer.http.get("/seat/events").json == {"phone": dealer.http.phone, "dealer": True}


def test_a_request_is_taken_once_in_any_order(plain, dealer):
    line = opened(plain, dealer)
    oldest, *boxes = [pause(line, n) for n in range(channel.OVERTAKEN + 1)]
    Random(1).shuffle(boxes)
    assert {plain.post("/sealed", data=box).status_code for box in boxes} == {200}
    assert {plain.post("/sealed", data=box).status_code for box in [oldest, *boxes]} == {410}


def test_a_recorded_stream_cannot_be_opened_again(plain, han):
    address = stream_address(opened(plain, han).seal("GET", "/seat/events")[0])
    with closing(plain.get(address, buffered=False)) as stream:
        assert stream.mimetype == "text/event-stream"
    assert plain.get(address).status_code == 410


def test_a_request_that_was_held_back_does_nothing(table, plain, dealer):
    line = opened(plain, dealer)
    line.opened += LATE_SECONDS + 1
    assert plain.post("/sealed", data=pause(line, 1)).status_code == 410
    assert not table.wall.paused


def test_an_altered_request_does_nothing_and_does_not_spoil_the_true_one(table, plain, dealer):
    box = pause(opened(plain, dealer), 1)
    for at in 0, 35, 36, len(box) - 1:
        altered = box[:at] + bytes([box[at] ^ 1]) + box[at + 1 :]
        assert plain.post("/sealed", data=altered).status_code == 410
    assert not table.wall.paused
    assert plain.post("/sealed", data=box).status_code == 200
    assert table.wall.paused


def test_nonsense_is_refused(plain, han):
    for key in b"", bytes(32), bytes(33):
        assert plain.post("/sealed/hello", data=key).status_code == 400
    for query in "", "box=a", "box=é", "box=AAAA":
        assert plain.get(f"/sealed?{query}").status_code in (400, 410)
    line = opened(plain, han)
    for method, path in ("PUT", "/"), ("GET", "seat"), ("GET", "/é"):
        assert plain.post("/sealed", data=line.seal(method, path)[0]).status_code == 400
    box, unseal = line.seal("POST", "/sealed", line.seal("GET", "/seat")[0])
    assert unseal(plain.post("/sealed", data=box).data).status == 400
    line.secret = ""
    assert plain.post("/sealed", data=line.seal("GET", "/seat")[0]).status_code == 400


def test_the_idlest_channel_is_forgotten_first(monkeypatch, plain, dealer):
    monkeypatch.setattr(channel, "CHANNELS", 2)
    busy, idle = opened(plain, dealer), opened(plain, dealer)
    plain.post("/sealed", data=pause(busy, 1))
    opened(plain, dealer)
    statuses = [plain.post("/sealed", data=pause(line, 2)).status_code for line in (busy, idle)]
    assert statuses == [200, 410]


def test_a_refusal_is_as_long_as_a_success(table, plain, han):
    table.order(Next())
    line, token, answers = opened(plain, han), table.wall.token.encode(), {}
    for action in "exchange", "raise", "nonsense", "call":
        body = b'{"id": "%s", "token": "%s", "seat": 1, "places": [1]}' % (action.encode(), token)
        box, unseal = line.seal("POST", f"/seat/{action}", body)
        answer = plain.post("/sealed", data=box)
        answers[unseal(answer.data).status] = (answer.status_code, len(answer.data))
    assert set(answers) == {200, 400, 404, 409}
    assert len(set(answers.values())) == 1


def test_the_fullest_page_of_a_phone_leaves_room_in_its_frame(tmp_path, each_game):
    """A frame doubles once it is full, and near that size a card could tip the balance."""
    settings = {"seats": 8, "names": LONG_NAMES, "language": "ru", "hints": True}
    with closing(
        Evening(tmp_path, variant=each_game.id, places=5, display="none", **settings)
    ) as evening:
        pages, explorer, fullest = Browsing(evening), Explorer(folds=False), 0
        while not evening.wall.result:
            phase = evening.wall.phase
            step(evening, explorer)
            if evening.wall.phase != phase:
                pages.feed.publish(evening.views)
                with closing(pages.http.get("/seat/events", buffered=False)) as stream:
                    fullest = max(fullest, len(zlib.compress(next(stream.response))))
    assert 1000 < fullest < 0.75 * SIZES["text"]


def test_every_cards_picture_is_padded_to_the_same_size(each_game):
    rules = each_game
    with speaking("ru"):  # its names are the longer
        largest = max(len(face_png(face_of(card, rules))) for card in set(rules.deck))
    assert largest < 0.9 * SIZES["image"]
