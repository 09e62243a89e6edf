import json
import re

import pytest

from controller.decks.four_card.art import card_name
from controller.games.four_card.ruleset import CARDS
from tests.support.stage import scenes, staged
from tests.support.table import DIRECT


def cards_in(text, name=str):
    return {card for card in CARDS if re.search(rf"(?<!\w){name(card)}(?!\d)", text)}


def shown(evening):
    return {card for seat in evening.wall.seats if seat.shown for card in seat.shown.cards}


def next_message(stream):
    lines = list(iter(stream.readline, b"\n"))
    if lines[0].startswith(b":"):
        return next_message(stream)
    (line,) = lines
    return json.loads(line.removeprefix(b"data: "))


def test_the_state_has_the_promised_fields(stage):
    wall = stage(seats=2, betting="closed")
    wall.evening.press("next")
    wall.evening.place(2, 3)
    wall.evening.press("pulse")
    wall.evening.press(1, 4, seat=1)
    state = wall.get("/api/state").json
    promised = {
        "phase": "exchange",
        "variant": "old-republic",
        "hand": 1,
        "turn": 1,
        "pulse": "idle",
        "pulses": 1,
        "pot": 10,
        "winners": [],
        "faults": [],
    }
    assert state.items() >= promised.items()
    han, lando = state["seats"]
    assert han.items() >= {"seat": 1, "name": "Han", "score": 0, "credits": 195}.items()
    assert (han["cards"], han["selected"]) == (None, [1, 4])
    assert lando["locked"] == [False, False, True, False]


def test_the_showdown_gives_cards_worth_and_winners(stage):
    wall = stage(seats=2, betting="closed")
    wall.evening.press("next")
    wall.evening.stand_pat()
    held = [list(wall.evening.cards(seat)) for seat in (1, 2)]
    wall.evening.press("next")
    state = wall.get("/api/state").json
    assert [seat["cards"] for seat in state["seats"]] == held
    (winner,) = state["winners"]
    best = state["seats"][winner - 1]
    assert best["score"] == best["worth"]["score"] + 10


def test_a_fault_is_worded(stage):
    wall = stage()
    wall.evening.unplug(2)
    (fault,) = wall.get("/api/state").json["faults"]
    assert (fault["seat"], fault["device"]) == (2, "pad")
    assert "Seat 2" in fault["message"]


def test_the_event_stream_sends_the_same_json_in_unnamed_messages(stage):
    wall = stage()
    with DIRECT.open(f"{wall.url}/api/events", timeout=30) as stream:
        assert stream.headers.get_content_type() == "text/event-stream"
        assert next_message(stream) == wall.get("/api/state").json
        wall.evening.press("next")
        state = wall.get("/api/state").json
        assert next_message(stream) == state
        assert state["phase"] == "betting"


@pytest.mark.parametrize("variant", ["old-republic", "corellian", "mos-eisley"])
def test_only_shown_cards_are_named_in_any_scene(stage, variant):
    wall = stage(seats=4, variant=variant, pulse_countdown=3)
    for scene in scenes(wall.evening):
        state, html = wall.get("/api/state").text, wall.get("/").text
        assert cards_in(state) == shown(wall.evening) >= cards_in(html), scene
        assert cards_in(state, card_name) <= shown(wall.evening), scene


@pytest.mark.parametrize("variant", ["old-republic", "imperial-classic"])
def test_the_wall_is_the_same_whatever_the_cards(tmp_path, variant):
    pages, hands = set(), set()
    for seed in (1, 2):
        (folder := tmp_path / str(seed)).mkdir()
        with staged(folder, seed=seed, variant=variant, betting="closed") as wall:
            wall.evening.press("next", "pulse")
            wall.evening.press(1, 2, 3, seat=1)
            hands.add(wall.evening.cards(1))
            pages.add((wall.get("/").text, wall.get("/api/state").text))
    assert (len(hands), len(pages)) == (2, 1)
