"""The games with a `drawing` phase, played at the table by each of its means."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from controller.engine.events import Moved
from controller.engine.house import HouseRules
from controller.engine.refusal import Refused
from controller.journal.history import History
from tests.support import commands as c
from tests.support.evening import VARIANTS, Evening, card_id

GAMES = ("traditional", "corellian-spike", "kessel")
ACTIONS = {
    "traditional": {"stand", "draw", "trade", "call-hand"},
    "corellian-spike": {"stand", "gain", "swap"},
    "kessel": {
        *("stand", "draw-sand", "take-sand", "draw-blood", "take-blood"),
        *("keep-old", "keep-new"),
    },
}


@pytest.fixture
def sit_down(tmp_path):
    evenings = []

    def sit_down(variant, **settings):
        evenings.append(Evening(tmp_path, variant=variant, **settings))
        return evenings[-1]

    yield sit_down
    for evening in evenings:
        evening.close()


def on_buttons(evening, seat, rng):
    buttons = rng.choices(["1", "2", "3", "4", "fold"], k=rng.randrange(3))
    evening.press(*buttons * (evening.wall.phase == "drawing"), "ok", seat=seat)


def on_live_cards(evening, seat, rng):
    card, drawing = card_id(seat, 1), evening.wall.phase == "drawing"
    marks = ["menu"] * (drawing and rng.random() < 0.4)
    evening.work(card, *marks, *["up"] * (rng.randint(1, 5) if drawing else 1), "push", "menu")


def play_a_match(evening, move, rng):
    """Gives the actions that were taken."""
    actions = set()
    evening.press("next")
    while (wall := evening.wall).phase != "match_over":
        actions |= {event.action for event in wall.log if isinstance(event, Moved)}
        if wall.turn:
            move(evening, wall.turn, rng)
        else:
            evening.press("pulse" if wall.phase == "dice" else "next")
    return actions


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize(("display", "move"), [("eink", on_buttons), ("cards", on_live_cards)])
def test_a_match_is_played_with_every_move(sit_down, variant, display, move):
    evening, rng = sit_down(variant, display=display, hands=2, betting="closed"), Random(1)
    actions, matches = set(), 0
    while actions != ACTIONS[variant]:
        assert (matches := matches + 1) < 8
        actions |= play_a_match(evening, move, rng)
        wall = evening.wall
        assert wall.ending in ("hands", "broke")
        richest = max(seat.credits for seat in wall.seats)
        assert all(wall.seat(winner).credits >= richest - 1 for winner in wall.winners)
        assert wall.sabacc_pot == 0
        evening.press("next")
    assert History(evening.folder).match(matches).finished


@pytest.mark.parametrize("variant", GAMES)
def test_ok_alone_stands_and_back_undoes_it(sit_down, variant):
    evening = sit_down(variant, betting="closed")
    evening.press("next")
    cards = evening.cards(1)
    evening.press("ok", seat=1)
    assert (evening.wall.turn, evening.wall.seat(1).moved.action) == (2, "stand")
    evening.press("back")
    assert (evening.wall.turn, evening.wall.seat(1).moved, evening.cards(1)) == (1, None, cards)


@pytest.mark.parametrize("variant", GAMES)
def test_a_hand_survives_a_restart_and_a_void_gives_everything_back(sit_down, variant):
    evening = sit_down(variant, betting="closed")
    credits = [seat.credits for seat in evening.wall.seats]
    evening.press("next")
    evening.press(1, "ok", seat=1)
    evening.press(1, seat=evening.wall.turn)
    before = evening.views
    evening.restart()
    assert (evening.wall, evening.views.seats) == (before.public, before.seats)
    evening.order(c.VoidHand())
    assert [seat.credits for seat in evening.wall.seats] == credits
    assert (evening.wall.pot, evening.wall.sabacc_pot) == (0, 0)


def test_a_double_press_does_not_discard_the_card_just_drawn(sit_down):
    evening = sit_down("kessel", waits=True)
    evening.press("next")
    evening.slow_displays = True
    evening.press(1, "ok", "ok", seat=1)
    assert (evening.notice, evening.wall.turn) == ("move_too_soon", 1)
    evening.wait(1)
    evening.press("ok", seat=1)
    assert evening.wall.turn == 1
    evening.finish_refresh()
    drawn = evening.cards(1)[2]
    evening.press(1, "ok", seat=1)
    assert (evening.cards(1)[0], evening.cards(1)[2], evening.wall.turn) == (drawn, None, 2)


def test_another_game_waits_for_the_next_match_and_leaves_the_house_rules_as_they_were(sit_down):
    evening = sit_down("old-republic", credits=90)
    house = evening.wall.house
    evening.press("next")
    evening.order(c.ChangeRules(VARIANTS["kessel"], house))
    evening.order(c.VoidHand())
    evening.press("next")
    assert (evening.wall.variant.id, evening.wall.changing_game) == ("old-republic", True)
    evening.order(c.EndMatch())
    evening.press("next")
    assert (evening.wall.variant.id, evening.wall.seat(1).credits) == ("kessel", 6)
    evening.restart()
    evening.order(c.ChangeRules(VARIANTS["old-republic"], evening.wall.house))
    assert (evening.wall.rules, evening.wall.seat(1).credits) == (house, 90)


def test_a_move_of_another_game_is_refused(sit_down):
    evening = sit_down("kessel")
    evening.press("next")
    with pytest.raises(Refused) as refused:
        evening.order(c.Exchange(1, ()))
    assert refused.value.message.code == "not_this_game"


def test_the_smallest_seat_limits_every_hand(tmp_path):
    with closing(Evening(tmp_path, variant="traditional", display="none", places=5)) as evening:
        assert (evening.wall.hand_limit, evening.wall.rules.lock_limit) == (5, 5)
        evening.order(c.SetPlaces(2, 4))
        evening.press("next")
        assert evening.wall.hand_limit == 4


@pytest.mark.parametrize(("hands", "ending"), [(None, "broke"), (1, "hands")])
def test_the_four_card_game_can_be_played_for_credits(sit_down, hands, ending):
    evening = sit_down("old-republic", seats=2)
    rules = HouseRules(
        win_by="credits", credits=10, own=(("ties", "split"),), target_score=1, lock_window=0
    )
    evening.order(c.ChangeRules(VARIANTS["old-republic"], replace(rules, hands=hands)))
    evening.order(c.Correct(1, 500, "a lead"))
    evening.order(c.Correct(2, 400, "a lead"))
    play_a_match(evening, lambda evening, seat, _: evening.press("ok", seat=seat), None)
    wall = evening.wall
    assert wall.ending == ending
    assert wall.winners == (max(wall.seats, key=lambda seat: seat.credits).seat,)
    assert wall.chart[-1] == tuple(seat.credits - 10 for seat in wall.seats)
