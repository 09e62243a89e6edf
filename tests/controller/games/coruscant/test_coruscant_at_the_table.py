"""Each way to choose a card, on a fake clock."""

import re
from contextlib import ExitStack, closing
from urllib.parse import unquote

import pytest

from controller.cues.cue import cues_of
from controller.engine.refusal import Refused
from controller.games.coruscant.rules import EndChoice
from controller.orders import Lock
from controller.words.hand import hand_picture
from tests.support.evening import Evening, card_id
from tests.support.stage import staged
from web_display.wall.legend import seat_keys

BOARD = card_id(1, 1)


@pytest.fixture
def deal(tmp_path):
    def deal(**settings):
        evening = Evening(
            tmp_path, variant="coruscant-shift", seats=2, betting="closed", **settings
        )
        evenings.enter_context(closing(evening))
        if settings.get("display") == "none":
            evening.approve("phone", 1)
        evening.press("next")
        return evening

    with ExitStack() as evenings:
        yield deal


def on_the_pad(table, place):
    (table.lift if (1, place) in table.lying else table.place)(1, place)


def by_order(**sender):
    def toggle(table, place):
        try:
            table.order(Lock(1, place, place not in table.locked(1)), **sender)
        except Refused as refusal:
            assert refusal.message.code == "lock_fixed"

    return toggle


def on_the_board(table, place):
    """The cursor passes over a card that is fixed."""
    for _ in range(4):
        if table.views.cards[BOARD].cursor == place:
            table.work(BOARD, "exit")
            break
        table.work(BOARD, "up")


def with_ok(table):
    table.press("ok", seat=1)


WAYS = {
    "a resting pad": ({}, on_the_pad, with_ok),
    "a tap pad": ({"pad": "tap"}, lambda table, place: table.tap(1, place), with_ok),
    "buttons alone": ({"pad": "none"}, lambda table, place: table.press(place, seat=1), with_ok),
    "live cards": (
        {"pad": "none", "display": "cards"},
        lambda table, place: table.work(card_id(1, place), "exit"),
        lambda table: table.work(card_id(1, 1), "up", "push", "menu"),
    ),
    "one board": (
        {"pad": "none", "display": "hand"},
        on_the_board,
        lambda table: table.work(BOARD, "push", "push", "menu"),
    ),
    "a phone": (
        {"pad": "none", "display": "none"},
        by_order(phone="phone"),
        lambda table: table.order(EndChoice(1), phone="phone"),
    ),
    "the console": (
        {"pad": "none", "display": "none"},
        by_order(),
        lambda table: table.order(EndChoice(1)),
    ),
}


@pytest.mark.parametrize(("settings", "toggle", "end_choice"), WAYS.values(), ids=WAYS)
def test_what_is_shown_as_locked_is_what_stays_and_is_played(deal, settings, toggle, end_choice):
    table = deal(**settings)
    dealt = table.cards(1)
    for place in 1, 2, 1:
        toggle(table, place)
    end_choice(table)
    for place in 2, 3, 3:  # too late, either way
        toggle(table, place)
        assert table.locked(1) == [2]
    table.order(EndChoice(2))
    table.restart()
    assert table.locked(1) == [2]
    table.press("pulse")
    assert (table.cards(1)[1], table.draws(1), table.locked(1)) == (dealt[1], (2, 1, 2, 2), [2])
    toggle(table, 4)
    played = table.cards(1)[1::2]
    assert table.views.seats[0].values == table.wall.variant.values_of(played)
    end_choice(table)
    toggle(table, 1)
    table.order(EndChoice(2))
    table.press("next")
    assert table.wall.seat(1).shown.cards == played
    table.press("next")
    assert table.locked(1) == sorted(place for _, place in table.lying)


def test_buttons_lock_out_of_turn_and_say_when_it_is_too_late(deal):
    table = deal(pad="none")
    assert [key[:2] for key in seat_keys(table.wall)] == [
        ("I–IV", "Lock or free"),
        ("OK", "Done choosing"),
    ]
    table.press(3, seat=2)
    table.press("ok", 1, seat=1)
    assert (table.locked(1), table.locked(2), table.notice) == ([], [3], "lock_fixed")


def test_one_board_shows_the_running_total_against_the_target(deal):
    table = deal(pad="none", display="hand")
    game = table.table.parts.game
    game.hand.target, game.player(1).cards = -5, ("circles+7", "sylop", "squares-9", "circles+1")
    for place, total in (1, "+7→−5"), (3, "−2→−5"), (1, "−9→−5"):
        on_the_board(table, place)
        views = table.views
        assert hand_picture(views.public, views.cards[BOARD], views.seats[0]).total == total


def test_the_shift_does_not_wait_for_a_pad_that_can_change_nothing(deal):
    table = deal()
    table.place(1, 2)
    table.stand_pat()
    table.unplug(1)
    table.press("pulse")
    assert (table.wall.phase, table.draws(1)) == ("adding", (2, 1, 2, 2))


def test_the_automatic_dealer_shifts_and_calls_the_showdown_only_after_the_choices(deal):
    table = deal(auto_dealer=True, waits=True)
    for phase in "choosing", "adding":
        table.wait(15)
        assert table.wall.phase == phase
        table.stand_pat()
    table.wait(7)
    assert (len(table.wall.shown), table.wall.pulses) == (2, 1)


def test_the_room_is_cued(deal):
    table = deal()

    def cues(act, *arguments):
        before = table.wall
        act(*arguments)
        return [cue.name for cue in cues_of(before, table.wall, table.wall.log[len(before.log) :])]

    dealt, rolled = cues_of(table.wall, table.wall, table.wall.log)
    assert (dealt.name, rolled.name) == ("deal", "target")
    assert (rolled.facts["target"], rolled.facts["suit"]) == table.wall.own
    assert cues(table.place, 1, 1) == ["lock"]
    table.stand_pat()
    assert cues(table.press, "pulse") == ["pulse"]
    table.stand_pat()
    table.table.parts.game.hand.target = table.views.seats[0].worth.total
    assert cues(table.press, "next") == ["showdown", "sabacc"]


def test_the_wall_and_programs_get_the_dice_and_just_the_cards_chosen(tmp_path):
    with staged(tmp_path, variant="coruscant-shift", seats=2, betting="closed") as wall:
        table = wall.evening
        assert wall.get("/api/state").json["target"] is None
        table.press("next")
        table.place(1, 2)
        table.place(1, 4)
        chosen = list(table.cards(1)[1::2])
        for press in "pulse", "next":
            table.stand_pat()
            table.press(press)
        state, page = wall.get("/api/state").json, wall.get("/").text
    assert ((state["target"], state["suit"]), state["seats"][0]["cards"]) == (
        table.wall.own,
        chosen,
    )
    plate = re.search(r'id="seat-1".*?</article>', page, re.S)[0]
    assert list(map(unquote, re.findall(r"/pictures/en/([^/]+)/", plate))) == chosen
