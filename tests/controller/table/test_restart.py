from dataclasses import replace

from controller.devices.faces import displayed_cards
from controller.engine.commands import ChangeRules, Correct, Rename
from controller.games.four_card.rules import Exchange
from controller.journal.store import DiskFault
from tests.support.evening import VARIANTS


def test_a_restart_resumes_the_hand_as_it_was_shown(evening):
    table = evening(pad="tap", betting="open")
    table.press("next")
    table.tap(2, 3)
    table.press("pulse")
    table.press(2, "ok", seat=1)
    table.press(3, seat=2)
    before = table.views
    table.restart()
    assert (table.wall, table.views.seats) == (before.public, before.seats)


def test_locks_outlast_a_restart_with_the_pad_gone(evening):
    table = evening()
    table.press("next")
    table.place(1, 2)
    table.unplug(1)
    table.restart()
    assert table.locked(1) == [2]
    table.lift(1, 2)
    table.plug(1)
    assert table.locked(1) == []


def test_an_edit_to_the_config_waits_for_the_next_deal(evening):
    table = evening()
    table.press("next")
    before = table.wall
    table.restart(variant="imperial", ante=20, seats=4, names=("Lando", "Han", "Leia", "Maz"))
    assert (table.wall.variant, table.wall.rules) == (before.variant, before.rules)
    table.stand_pat()
    table.press("next")
    assert table.wall.variant == before.variant
    table.press("next")
    assert (table.wall.variant.id, table.wall.pot) == ("imperial", 80)
    assert [seat.name for seat in table.wall.seats] == ["Lando", "Han", "Leia", "Maz"]


def test_a_seat_taken_out_of_the_config_leaves_the_table(evening):
    table = evening()
    table.press("next")
    table.restart(seats=2)
    table.stand_pat()
    table.press("next", "next")
    assert [len(table.cards(seat.seat)) for seat in table.wall.seats] == [4, 4]


def test_the_consoles_choices_outlast_a_restart(evening):
    table = evening()
    table.order(ChangeRules(VARIANTS["corellian"], replace(table.wall.rules, ante=7)))
    table.order(Rename(1, "Solo"))
    table.restart()
    table.press("next")
    wall = table.wall
    assert (wall.variant.id, wall.rules.ante, wall.seats[0].name) == ("corellian", 7, "Solo")


def test_a_full_disk_pauses_the_game_and_it_resumes_by_itself(evening, monkeypatch):
    def full(saved, events):
        raise DiskFault("disk_full")

    table = evening()
    table.press("next")
    cards = table.cards(1)
    with monkeypatch.context() as patch:
        patch.setattr(table.journal, "commit", full)
        table.press("pulse")
        table.place(1, 1)
        table.wait(5)
        assert (table.cards(1), table.locked(1), table.wall.paused) == (cards, [], True)
        assert [fault.message.code for fault in table.wall.faults] == ["disk_full"]
    table.wait(1.1)
    assert (table.wall.paused, table.wall.faults, table.wall.pulses) == (False, (), 0)
    assert table.locked(1) == [1]


def test_an_idle_table_writes_nothing(evening, monkeypatch):
    table = evening()
    table.press("next")
    table.place(1, 1)
    commits = []
    monkeypatch.setattr(table.journal, "commit", lambda *written: commits.append(written))
    table.wait(3600)
    table.answer_scan(1, None)
    table.press("next")
    assert commits == []


def test_seats_moved_in_mid_hand_send_no_cards_to_the_wrong_board(evening):
    table = evening()
    table.press("next")
    table.pair("lando", 2)
    hands = [table.cards(seat) for seat in (1, 2, 3)]
    table.restart(order=(1, 3))
    assert [table.cards(seat) for seat in (1, 2, 3)] == hands
    assert [displayed_cards(table.views, seat, 4) for seat in (1, 2)] == [hands[0], (None,) * 4]
    table.press("ok", seat=1)
    table.press("ok", seat=2)
    assert (table.notice, table.wall.turn) == ("seats_moved", 2)
    for seat in (2, 3):
        table.order(Exchange(seat, ()))
    table.press("next", "next")
    assert [seat.name for seat in table.wall.seats] == ["Han", "Leia"]
    assert (table.views.phones, table.wall.faults) == ({}, ())
    assert displayed_cards(table.views, 2, 4) == table.cards(2) != ()


def test_a_new_name_in_the_config_ends_the_seats_pairing(evening):
    table = evening()
    table.pair("han", 1)
    table.restart(names=("Maz", "Lando", "Leia"))
    assert not table.views.phones


def test_an_edit_changes_only_the_rule_edited_and_cannot_be_undone(evening):
    table = evening()
    table.order(
        ChangeRules(VARIANTS["corellian"], replace(table.wall.rules, own=(("ties", "split"),)))
    )
    table.restart(ante=9)
    table.press("back", "next")
    wall = table.wall
    assert (wall.variant.id, wall.rules["ties"], wall.rules.ante) == ("corellian", "split", 9)


def test_a_player_with_no_hardware_does_not_inherit_the_score_of_a_removed_seat(evening):
    table = evening(pad="none", display="none")
    table.order(Correct(2, 30, "a side bet"))
    table.restart(order=(1, 3))
    assert [(seat.name, seat.score) for seat in table.wall.seats] == [("Han", 0), ("Leia", 0)]
