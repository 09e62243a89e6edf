"""Where one evening ends and the next begins, and the season that they add up to."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from controller.engine import commands as do
from controller.journal import store
from controller.journal.hand import EVENING_GAP
from controller.journal.history import History
from controller.journal.season import season
from controller.journal.store import Journal
from tests.controller.journal.test_samples import SAMPLES
from tests.support.journals import Sitting

TWO = ("Han", "Lando")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000, time=lambda: clock.now)
    monkeypatch.setattr(store, "time", clock)
    return clock


def win_a_hand(sitting, seat):
    sitting.do(do.Next())
    while sitting.game.turn != seat:
        sitting.do(do.Call(sitting.game.turn))
    sitting.do(do.Raise(seat, 5))
    while sitting.game.in_hand:
        sitting.do(do.Fold(sitting.game.turn))


def win_a_match(sitting, seat):
    win_a_hand(sitting, seat)
    sitting.do(do.EndMatch(), do.Next())


def podiums(folder):
    evenings = History(folder).evenings()
    return [[(place, tally.name) for place, tally in each.podium] for each in evenings]


@pytest.mark.parametrize(
    ("jump", "count"), [(EVENING_GAP - 1, 1), (-60, 1), (EVENING_GAP, 2), (-1_700_000_000, 2)]
)
def test_a_long_gap_begins_an_evening_and_the_clock_changes_no_order(tmp_path, clock, jump, count):
    with Sitting(tmp_path, TWO) as sitting:
        win_a_match(sitting, 1)
        clock.now += jump
        win_a_match(sitting, 2)
    expected = {1: [[(1, "Han"), (1, "Lando")]]}
    expected[2] = [[(1, "Han"), (2, "Lando")], [(1, "Lando"), (2, "Han")]]
    assert podiums(tmp_path) == expected[count]


def test_the_dealer_begins_an_evening_but_none_is_empty(tmp_path):
    with Sitting(tmp_path, TWO) as sitting:
        sitting.do(do.NewEvening())
        win_a_match(sitting, 1)
        sitting.do(do.NewEvening(), do.Undo())
        win_a_match(sitting, 1)
        sitting.do(do.NewEvening(), do.NewEvening())
        win_a_match(sitting, 2)
        sitting.do(do.NewEvening())
    assert [[*each.matches] for each in History(tmp_path).evenings()] == [[1, 2], [3]]


def test_a_match_taken_up_again_is_shared_by_two_evenings_even_after_a_recovery(tmp_path, clock):
    history = History(tmp_path)
    with Sitting(tmp_path, TWO) as sitting:
        win_a_hand(sitting, 1)
    clock.now += 7 * 24 * 60 * 60
    with Sitting(tmp_path, TWO) as sitting:
        win_a_hand(sitting, 2)
        sitting.do(do.Rename(2, "Calrissian"))
        win_a_match(sitting, 2)
    evenings = history.evenings()
    assert [(each.hands, [*each.matches]) for each in evenings] == [(1, [1]), (2, [1])]
    assert [{t.name: (t.won, t.matches_won) for t in each.tallies} for each in evenings] == [
        {"Han": (1, 0), "Calrissian": (0, 0)},
        {"Han": (0, 0), "Calrissian": (2, 1)},
    ]
    history.path.write_bytes(bytes(100) + history.path.read_bytes()[100:])
    with closing(Journal(tmp_path)) as journal:
        assert journal.recovery
    assert history.evenings() == evenings


def test_the_season_adds_up_the_podiums_and_follows_a_player_through_two_names(tmp_path):
    with Sitting(tmp_path, TWO) as sitting:
        for winner in 1, 2:
            win_a_match(sitting, winner)
            sitting.do(do.NewEvening())
        sitting.do(do.Rename(2, "Calrissian", "new"))
        win_a_match(sitting, 2)
        sitting.do(do.JoinNames("Lando", "Calrissian"))
    members = season(History(tmp_path).evenings())
    assert [(each.name, each.medals, each.progress) for each in members] == [
        ("Calrissian", (2, 1, 0), (0, 2, 5, 8)),
        ("Han", (1, 2, 0), (0, 3, 5, 7)),
    ]


@pytest.mark.parametrize("number", [1, 2])
def test_an_old_journal_has_the_same_evenings_before_and_after_its_upgrade(tmp_path, number):
    shutil.copyfile(SAMPLES / f"format-{number}.db", tmp_path / "journal.db")
    history = History(tmp_path)
    before = history.evenings()
    Journal(tmp_path).close()
    assert history.evenings() == before
    assert [(each.hands, each.tallies) for each in before] == [
        (history.size()[1], history.statistics())
    ]
