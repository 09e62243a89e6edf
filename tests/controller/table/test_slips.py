"""A slip of the finger is not a move, and somebody else's move does not spoil yours."""

from dataclasses import replace

import pytest

from controller.engine.refusal import Refused
from controller.orders import AskToPair, Lock, Select, Unpair
from controller.table.computer_players import AFTER_A_FOLD, thoughts
from controller.words.events import word_event
from tests.support import commands


def test_a_double_press_of_next_leaves_the_showdown_and_the_winner_on_the_wall(evening):
    table = evening(waits=True, hands=1)
    table.press("next")
    table.stand_pat()
    for phase in ("showdown", "match_over", "lobby"):
        table.wait(2.1)
        assert not table.wall.settling
        table.press("next")
        table.wait(0.2)
        table.press("next")
        assert (table.wall.phase, table.notice) == (phase, "next_too_soon")
        assert table.wall.settling


def fold_to_seat_1(table):
    table.press("next")
    table.press(2, "ok", seat=1)
    table.press("fold", seat=2, held=True)


def test_fold_held_just_after_the_hand_ends_does_not_sit_out(evening):
    table = evening(waits=True, seats=2, betting="open")
    fold_to_seat_1(table)
    table.wait(1.5)
    table.press("fold", seat=2, held=True)
    assert (table.notice, table.wall.next_step) == ("fold_too_late", "deal")
    table.wait(2)
    table.press("fold", seat=2, held=True)
    assert (table.wall.seats[1].sitting_out, table.wall.ending) == (True, "too_few")


def test_back_takes_the_computers_moves_back_with_the_persons(evening):
    table = evening(seats=4, bots=3, betting="open")
    table.press("next")
    table.press(4, "ok", seat=1)
    for seat in (2, 3):
        table.order(commands.Fold(seat), computer=True)
    table.press("back")
    assert (table.wall.turn, table.wall.pot) == (1, 20)
    assert all(seat.holding for seat in table.wall.seats)


def test_a_computer_is_slow_to_make_a_fold_final_and_loses_nothing_by_it(evening):
    table = evening(seats=2, bots=1, betting="open")
    table.press("next")
    table.press("ok", seat=1)
    table.order(commands.Raise(2, 5), computer=True)
    assert thoughts(commands.Exchange(2, (1,)), table.views) == 1
    table.press("fold", seat=1, held=True)
    assert thoughts(commands.Show(2), table.views) == AFTER_A_FOLD
    assert thoughts(commands.Exchange(2, (1,)), table.views) == AFTER_A_FOLD
    points = table.views.seats[1].worth.score
    assert points > 0
    table.press("next")
    assert (table.wall.hand, table.wall.seats[1].score) == (2, points + 10)


@pytest.mark.parametrize("right", range(7))
@pytest.mark.parametrize("goes_on", [False, True])
def test_a_mistyped_sequence_dials_nothing(evening, right, goes_on):
    table = evening(betting="open")
    table.press("next")
    table.order(AskToPair(1), phone="mine")
    sequence = table.views.phones["mine"].sequence
    wrong = 3 if sequence[right] == 4 else 4
    for button in [*sequence[:right], wrong, *[4] * (6 - right) * goes_on]:
        table.press(button, seat=1)
        assert table.wall.seats[0].dialled is None
    assert table.notice == "sequence_wrong"
    table.wait(4)
    table.press("ok", seat=1)
    assert (table.wall.turn, table.wall.pot) == (2, 15)


def test_a_guests_request_never_turns_a_raise_into_a_check(evening):
    table = evening(betting="open")
    table.press("next")
    table.order(AskToPair(1), phone="guest")
    table.press(2, "ok", seat=1)
    assert (table.wall.turn, table.notice) == (1, "sequence_wrong")
    table.press(2, "ok", seat=1)
    assert (table.wall.turn, table.wall.pot) == (2, 20)


def test_pairing_by_taps_leaves_the_locks_as_they_were(evening):
    table = evening(pad="tap", display="none")
    table.press("next")
    table.tap(1, 2)
    table.tap(1, 3)
    table.order(AskToPair(1), phone="mine")
    for card in table.views.phones["mine"].sequence:
        table.tap(1, card)
    assert (table.views.phones["mine"].status, table.locked(1)) == ("paired", [2, 3])


def test_auto_pulse_waits_at_an_abandoned_hand(evening):
    table = evening(auto_pulse=True)
    table.press("next")
    table.wait(10 * 3600)
    assert table.wall.pulses == 3
    table.press("ok", seat=1)
    table.wait(46)
    assert table.wall.pulses > 3


def test_two_fold_at_once_with_real_chips(evening):
    table = evening(seats=4, betting="open", stakes="chips")
    table.press("next")
    token = table.wall.token
    table.order(commands.Fold(2), token=token)
    table.order(commands.Fold(3), token=token)
    table.order(commands.SitOut(4, True), token=token)
    assert [seat.folded for seat in table.wall.seats] == [False, True, True, False]


def test_two_answer_a_tie_at_once(evening):
    table = evening(betting="open", target_score=100_000, credits=100_000)
    while not (table.wall.result and table.wall.result.how == "replay"):
        table.stand_pat()
        table.press("next")
    token = table.wall.token
    for seat in (1, 2):
        table.order(commands.AnswerTie(seat, True), token=token)
    assert [seat.own.tie_yes for seat in table.wall.seats] == [True, True, False]


def test_a_call_is_stale_once_its_price_has_changed_but_not_after_a_rename(evening):
    table = evening(betting="open")
    table.press("next")
    table.press(2, "ok", seat=1)
    token = table.wall.token
    table.order(commands.Rename(3, "Rey"))
    table.order(commands.Call(2), token=token)
    table.press("back", "back", "back")
    table.press(4, "ok", seat=1)
    with pytest.raises(Refused, match="stale_page"):
        table.order(commands.Call(2), token=token)


def test_lock_and_select_orders_add_up(evening):
    table = evening(pad="none")
    table.pair("mine", 1)
    table.press("next")
    for place, on in ((3, True), (1, True), (4, True), (3, False)):
        table.order(Lock(1, place, on), phone="mine")
        table.order(Select(1, place, on), phone="mine")
    assert (table.locked(1), table.wall.seats[0].selected) == ([1, 4], (1, 4))


def test_a_refusal_leaves_the_wall_when_the_game_moves(evening):
    table = evening()
    table.press("next")
    table.press("ok", seat=2)
    assert table.notice == "press_out_of_turn"
    table.order(commands.Exchange(1, ()))
    assert table.notice is None


def test_a_broke_player_is_told_of_the_rebuy(evening):
    table = evening(seats=2, credits=5)
    while all(seat.credits for seat in table.wall.seats) or table.wall.phase != "showdown":
        table.stand_pat()
        table.press("next")
    [broke] = [seat.seat for seat in table.wall.seats if not seat.credits]
    table.press("ok", seat=broke)
    assert (table.notice, table.wall.ending) == ("press_when_broke", "broke")


def test_a_phone_learns_why_it_lost_its_seat(evening):
    table = evening()
    for phone, seat in (("old", 1), ("new", 1), ("lando", 2), ("leia", 3)):
        table.pair(phone, seat)
    table.order(Unpair(2))
    table.order(commands.Remove(3))
    for guest in "abcd":
        table.order(AskToPair(2), phone=guest)
    table.order(Unpair(2), phone="d")
    table.wait(181)
    table.order(AskToPair(1), phone="c")
    assert table.views.dropped == {
        "old": "replaced",
        "lando": "revoked",
        "leia": "seat_changed",
        "a": "crowded",
        "b": "expired",
    }


def test_the_log_says_what_was_undone_and_which_rules_changed(evening):
    table = evening()
    table.press("next")
    table.order(commands.Remove(2))
    table.press("back")
    rules = replace(table.wall.rules, ante=10, hands=3)
    table.order(commands.ChangeRules(table.wall.variant, rules))
    assert [word_event(event) for event in table.wall.log[-2:]] == [
        "The dealer takes back the removal of a player.",
        "New rules for the hands to come: ante 10; hands in a match: 3.",
    ]
