import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from controller.engine.commands import Next, Raise
from controller.engine.events import Dealt
from controller.journal import records
from controller.journal.history import History
from controller.journal.store import Journal, JournalError
from tests.support.journals import Sitting, contents


def test_a_new_directory_has_nothing_to_load_and_stays_empty(tmp_path):
    with closing(Journal(tmp_path / "new")) as journal:
        assert journal.load() is None
        assert journal.recovery is None
    assert contents(tmp_path / "new") == {}


@pytest.mark.parametrize("how", ["stopped", "cut"])
def test_a_restart_finds_the_state_and_the_events_of_the_hand(how, request):
    table = request.getfixturevalue(how)
    deal = max(i for i, event in enumerate(table.events) if isinstance(event, Dealt))
    with closing(Journal(table.folder)) as journal:
        assert journal.load() == (table.saved, tuple(table.events[deal:]))
        assert journal.recovery is None


def test_a_power_cut_after_any_commit_keeps_that_commit(tmp_path):
    with Sitting(tmp_path / "live") as sitting:
        for step in range(30):
            sitting.step()
            with closing(Journal(sitting.pull_the_plug(tmp_path / str(step)))) as journal:
                assert (journal.load()[0], journal.recovery) == (sitting.saved, None)


def test_a_commit_torn_by_a_power_cut_is_dropped_and_is_no_damage(tmp_path):
    with Sitting(tmp_path / "live") as sitting:
        sitting.stop_mid_hand()
        saved, before = sitting.saved, contents(sitting.folder)
        sitting.do(sitting.any_move())
        wal = contents(sitting.folder)["journal.db-wal"]
    for end in range(len(before["journal.db-wal"]), len(wal), 1500):
        folder = tmp_path / str(end)
        folder.mkdir()
        for name, data in (before | {"journal.db-wal": wal[:end]}).items():
            (folder / name).write_bytes(data)
        with closing(Journal(folder)) as journal:
            assert (journal.load()[0], journal.recovery) == (saved, None)


def test_the_undo_history_is_not_kept(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.do(Next(), Raise(1, 20))
        assert sitting.game.undo
    with Sitting(tmp_path) as sitting:
        assert (sitting.game.undo, sitting.game.player(1).bet) == ((), 20)


def test_only_the_owner_may_read_the_files_even_of_a_restored_backup(stopped):
    stopped.file.chmod(0o644)
    with Sitting(stopped.folder) as sitting:
        sitting.step()
        modes = {path.name: path.stat().st_mode & 0o777 for path in stopped.folder.iterdir()}
    assert modes == dict.fromkeys(["journal.db", "journal.db-wal", "journal.db-shm"], 0o600)


def test_commits_are_synced_to_a_wal(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.step()
        assert sitting.journal._db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert sitting.journal._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_opening_and_reading_write_nothing(stopped):
    before = contents(stopped.folder), stopped.folder.stat().st_mtime_ns
    with closing(Journal(stopped.folder)):
        assert len(list(History(stopped.folder).every_hand())) == 25
    assert (contents(stopped.folder), stopped.folder.stat().st_mtime_ns) == before


def test_committing_an_unchanged_state_is_a_real_write(stopped):
    with closing(Journal(stopped.folder)) as journal:
        journal.commit(stopped.saved, ())
        before = contents(stopped.folder)["journal.db-wal"]
        journal.commit(stopped.saved, ())
        assert len(contents(stopped.folder)["journal.db-wal"]) > len(before)


def test_hidden_cards_of_old_hands_do_not_stay_in_the_file(stopped):
    found = records.find_records(stopped.file.read_bytes())
    states = [records.read_state([r]) for r in found if r.kind in ("state", "snapshot")]
    assert sorted(saved.game.deals for saved in states) == [24, 25, 25]


def test_a_state_larger_than_a_page_is_kept_and_can_be_salvaged(stopped):
    rng = Random(0)
    spares = {rng.randbytes(7).hex(): rng.randbytes(7).hex() for _ in range(600)}
    saved = replace(stopped.saved, state=replace(stopped.saved.state, spares=spares))
    with closing(Journal(stopped.folder)) as journal:
        journal.commit(saved, ())
    stopped.file.write_bytes(bytes(100) + stopped.file.read_bytes()[100:])
    with closing(Journal(stopped.folder)) as journal:
        assert (journal.load()[0], journal.recovery.code) == (saved, "journal_recovered")


def test_a_clock_that_runs_backward_changes_no_order(tmp_path, monkeypatch):
    clock = iter(range(2_000_000_000, 0, -100_000))
    monkeypatch.setattr(
        "controller.journal.store.time", type("Clock", (), {"time": clock.__next__})
    )
    with Sitting(tmp_path) as sitting:
        sitting.play_hands(3)
    told = [step.event for _, hand in History(tmp_path).every_hand() for step in hand.steps]
    assert told == sitting.events


def test_a_second_table_on_the_directory_is_refused_until_the_first_stops(stopped):
    with closing(Journal(stopped.folder)), pytest.raises(JournalError, match="already running"):
        Journal(stopped.folder)
    with closing(Journal(stopped.folder)) as journal:
        assert journal.load()[0] == stopped.saved


def test_a_newer_format_is_refused_untouched(stopped):
    with closing(sqlite3.connect(stopped.file)) as db:
        db.executescript("PRAGMA user_version = 99; DROP TABLE state")
    before = contents(stopped.folder)
    for attempt in (Journal, Journal, lambda folder: History(folder).size()):
        with pytest.raises(JournalError, match=r"newer release.*format 99"):
            attempt(stopped.folder)
    assert contents(stopped.folder) == before


def test_a_damaged_journal_of_a_newer_format_is_refused_too(tmp_path):
    record = records.Record("state", 1, 1, 0, b"who knows", format=99)
    (tmp_path / "journal.db").write_bytes(bytes(4096) + record.seal.encode() + record.body)
    with pytest.raises(JournalError, match="newer release"):
        Journal(tmp_path)
    assert list(contents(tmp_path)) == ["journal.db"]


def test_a_file_in_place_of_the_directory_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(JournalError, match="another --data-dir"):
        Journal(tmp_path / "file")


def test_a_directory_may_have_any_name(tmp_path):
    folder = tmp_path / "стол #1?mode=ro 100%"
    with Sitting(folder) as sitting:
        sitting.play_hands(1)
        assert History(folder).size() == (1, 1)
