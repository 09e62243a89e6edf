import pytest

from controller.engine.commands import Pulse, SetLocks, VoidHand
from controller.engine.refusal import Refused
from controller.orders import Pause
from controller.table.inputs import Displayed, FaultsChanged
from controller.views.public import Fault
from controller.words.messages import word


def shifted(table, seat, before):
    return [place for place in range(1, 5) if table.draws(seat)[place - 1] != before[place - 1]]


def test_a_card_on_the_pad_survives_the_pulse(evening):
    table = evening()
    table.press("next")
    cards, draws = table.cards(1), table.draws(1)
    table.place(1, 2)
    table.press("pulse")
    assert table.cards(1)[1] == cards[1]
    assert shifted(table, 1, draws) == [1, 3, 4]


def test_the_scan_adds_a_lock_but_never_removes_one(evening):
    table = evening()
    table.press("next")
    draws = table.draws(1)
    table.place(1, 1)
    table.mute = {1}
    table.press("pulse")
    assert table.wall.pulse == "pending"
    table.lift(1, 1)
    assert table.locked(1) == [1]
    table.lying[1, 3] = table.config.seats[0].cards[2]
    table.answer_scan(1, 1)
    assert shifted(table, 1, draws) == [2, 4]
    assert table.locked(1) == [3]


def test_an_answer_to_an_older_scan_does_not_count(evening):
    table = evening()
    table.mute = {1}
    table.press("next", "pulse", "back", "pulse")
    table.answer_scan(1, 1)
    assert (table.wall.pulse, table.wall.pulses) == ("pending", 0)
    table.answer_scan(1, 2)
    assert (table.wall.pulse, table.wall.pulses) == ("idle", 1)


def test_a_dead_pad_holds_the_pulse_and_a_second_press_uses_its_last_locks(evening):
    table = evening()
    table.press("next")
    draws = table.draws(2)
    table.place(2, 4)
    table.unplug(2)
    table.press("pulse")
    assert (table.wall.pulse, table.wall.held_by) == ("held", (2,))
    table.wait(1.9)
    assert table.wall.pulse == "held"
    table.wait(0.2)
    assert (table.wall.pulse, table.wall.pulses) == ("idle", 0)
    assert "seat 2" in word(table.wall.notice.message)
    table.press("pulse")
    assert shifted(table, 2, draws) == [1, 2, 3]
    assert table.wall.log[-1].unheard == (2,)


def test_a_pad_that_only_seems_well_cannot_veto_the_pulse(evening):
    table = evening()
    table.mute = {2}
    table.press("next", "pulse")
    table.wait(3)
    table.press("pulse")
    table.wait(3)
    assert table.wall.pulses == 1


def test_a_held_pulse_goes_ahead_when_the_pad_answers(evening):
    table = evening()
    table.mute = {2}
    table.press("next", "pulse")
    table.wait(1)
    assert table.wall.pulse == "held"
    table.answer_scan(2, 1)
    assert table.wall.pulses == 1


def test_the_pad_of_a_computer_or_a_folded_player_holds_nothing(evening):
    table = evening(seats=4, bots=1, betting="open")
    table.press("next")
    table.press(2, "ok", seat=1)
    table.press("fold", seat=2, held=True)
    table.unplug(2)
    table.unplug(4)
    table.press("pulse")
    assert table.wall.pulses == 1


def test_the_dealer_sets_locks_by_hand_only_for_a_dead_pad(evening):
    table = evening()
    table.press("next")
    table.place(1, 1)
    with pytest.raises(Refused, match="locks_by_pad"):
        table.order(SetLocks(1, (2,)))
    table.unplug(1)
    table.order(SetLocks(1, (2, 3)))
    draws = table.draws(1)
    table.press("pulse")
    table.wait(2.1)
    table.press("pulse")
    assert shifted(table, 1, draws) == [1, 4]
    table.plug(1)
    assert table.locked(1) == [1]


@pytest.mark.parametrize("button", ["pulse", "next"])
def test_presses_during_a_countdown_are_refused_and_not_queued(evening, button):
    table = evening(pulse_countdown=3)
    table.press("next")
    table.stand_pat()
    table.press("pulse", button)
    assert (table.notice, table.wall.countdown) == ("pulse_pending", 3)
    table.wait(2.5)
    assert table.wall.countdown == 1
    table.wait(10)
    assert (table.wall.phase, table.wall.pulses) == ("ready", 1)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: table.press("back"),
        lambda table: table.restart(),
        lambda table: table.order(Pause(True)),
        lambda table: (table.order(VoidHand()), table.press("next")),
    ],
    ids=["back", "restart", "pause", "void"],
)
def test_a_pending_pulse_is_dropped(evening, interrupt):
    table = evening(pulse_countdown=3)
    table.press("next", "pulse")
    interrupt(table)
    table.wait(10)
    assert (table.wall.pulse, table.wall.pulses) == ("idle", 0)


def test_no_card_is_drawn_into_a_pending_pulse(evening):
    table = evening(pulse_countdown=3)
    table.press("next", "pulse")
    table.press(1, "ok", seat=1)
    assert (table.notice, table.wall.turn) == ("pulse_pending", 1)


def test_the_pulse_waits_for_the_displays_and_then_the_lock_window(evening):
    table = evening(lock_window=2)
    table.slow_displays = True
    table.press("next")
    table.wait(3)
    table.press("pulse")
    assert table.notice == "displays_settling"
    table.finish_refresh()
    table.wait(1.9)
    table.press("pulse")
    assert table.notice == "lock_window"
    table.wait(0.2)
    assert (table.wall.pulses, table.wall.can_pulse) == (0, True)
    table.press("pulse")
    assert (table.wall.pulses, table.notice) == (1, None)


def test_the_showdown_waits_for_the_lock_window_after_an_exchange(evening):
    table = evening(seats=2, lock_window=2)
    table.press("next")
    table.wait(5)
    table.press("ok", seat=1)
    table.press(1, "ok", seat=2)
    table.press("next")
    assert (table.wall.phase, table.notice) == ("ready", "lock_window")
    table.wait(2.1)
    table.press("next")
    assert table.wall.phase == "showdown"


def test_a_faulty_board_does_not_hold_up_the_table(evening):
    table = evening(seats=2)
    table.slow_displays = True
    table.press("next")
    for seat in (1, 2):
        table.send(FaultsChanged(f"board {seat}", (Fault(seat, "board", None),)))
    table.press("pulse")
    assert table.wall.pulses == 1


def test_auto_pulse_keeps_to_the_limit_and_to_the_hand(evening):
    table = evening(auto_pulse=True, pulses_per_hand=2)
    table.wait(500)
    table.press("next")
    assert table.wall.pulses == 0
    table.wait(500)
    assert table.wall.pulses == 2


def test_a_press_that_cannot_act_says_why_for_a_while(evening):
    table = evening()
    table.press("pulse")
    assert table.notice == "no_hand_to_pulse"
    table.wait(7)
    assert table.notice is None


def test_a_board_that_comes_back_with_old_faces_is_waited_for_once(evening):
    table = evening(seats=2)
    unplugged = FaultsChanged("board 2", (Fault(2, "board", None),))
    table.slow_displays = True
    table.send(unplugged)
    table.press("next")
    table.send(Displayed(1, table.views.edition))
    waits = []
    for given in (FaultsChanged("board 2", ()), unplugged, FaultsChanged("board 2", ())):
        table.send(given)
        waits.append(table.wall.settling)
    assert waits == [True, False, False]


def test_a_press_long_after_a_lapse_is_held_again(evening):
    table = evening()
    table.unplug(2)
    table.press("next", "pulse")
    table.wait(300)
    table.press("pulse")
    assert table.wall.pulse == "held"


def test_a_players_move_does_not_make_the_consoles_pulse_stale_but_a_pulse_does(evening):
    table = evening()
    table.press("next")
    token = table.wall.token
    table.press("ok", seat=1)
    table.order(Pulse(), token=token)
    with pytest.raises(Refused, match="stale_page"):
        table.order(Pulse(), token=token)
    assert table.wall.pulses == 1
