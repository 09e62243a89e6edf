import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from controller.engine.refusal import Message
from controller.journal.history import History
from controller.journal.records import find_records
from controller.journal.store import Journal, JournalError
from tests.support.journals import Sitting, contents

PAGE = 4096
FRAME = PAGE + 24


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)


def reopen(table):
    """What was recovered, after proving that the table can play on and start again."""
    before = contents(table.folder)
    with Sitting(table.folder) as sitting:
        recovery, loaded = sitting.journal.recovery, sitting.journal.load()
        assert History(table.folder).size()[1] == recovery.args["hands"]
        sitting.play_hands(1)
    with closing(Journal(table.folder, thorough=True)) as journal:
        assert (journal.load()[0], journal.recovery) == (sitting.saved, None)
    for suffix in ("", "-wal"):
        if f"journal.db{suffix}" in before:
            kept = table.folder / (recovery.args["file"] + suffix)
            assert kept.read_bytes() == before[f"journal.db{suffix}"]
            assert kept.stat().st_mode & 0o777 == 0o600
    return recovery, loaded and loaded[0]


def test_a_ruined_header_loses_nothing(stopped):
    statistics = History(stopped.folder).statistics()
    overwrite(stopped.file, 0, Random(0).randbytes(PAGE))
    with closing(Journal(stopped.folder)) as journal:
        args = {"file": "journal-damaged-1.db", "hands": 25}
        assert journal.recovery == Message("journal_recovered", args)
        assert journal.load()[0] == stopped.saved
    history = History(stopped.folder)
    assert [s.event for _, hand in history.every_hand() for s in hand.steps] == stopped.events
    assert history.statistics() == statistics


def test_a_truncated_journal_keeps_the_game_and_the_earlier_hands(stopped):
    stopped.file.write_bytes(stopped.file.read_bytes()[:70_001])
    recovery, saved = reopen(stopped)
    assert (recovery.code, saved) == ("journal_recovered", stopped.saved)
    assert 0 < recovery.args["hands"] < 25


def test_without_its_state_the_game_goes_back_to_the_deal(stopped):
    overwrite(stopped.file, PAGE, bytes(PAGE))
    recovery, saved = reopen(stopped)
    assert (recovery.code, recovery.args["hands"]) == ("journal_rewound", 25)
    assert (saved.game.deals, saved.game.pulses, saved.game.in_hand) == (25, 0, True)


@pytest.mark.parametrize("data", [b"", b"not a journal\n", Random(0).randbytes(50_000)], ids=len)
def test_a_file_with_nothing_in_it_is_still_kept(stopped, data):
    stopped.file.write_bytes(data)
    recovery, saved = reopen(stopped)
    assert (recovery.code, recovery.args["hands"], saved) == ("journal_lost", 0, None)


def test_history_outlives_the_loss_of_every_state(stopped):
    with closing(sqlite3.connect(stopped.file)) as db:
        db.executescript("PRAGMA secure_delete = ON; DROP TABLE state; DROP TABLE snapshots")
    matches = History(stopped.folder).size()[0]
    recovery, saved = reopen(stopped)
    assert (recovery.code, recovery.args["hands"], saved) == ("journal_lost", 25, None)
    assert History(stopped.folder).size() == (matches + 1, 26)


def test_a_sealed_state_of_bad_json_is_damage(stopped):
    state = next(r for r in find_records(stopped.file.read_bytes()) if r.kind == "state")
    bad = replace(state, body=zlib.compress(b'{"game": ['))
    with closing(sqlite3.connect(stopped.file)) as db, db:
        db.execute("UPDATE state SET seal = ?, body = ?", (bad.seal, bad.body))
    assert reopen(stopped)[0].code == "journal_rewound"


def test_one_changed_letter_costs_one_step_and_the_replay_says_so(stopped):
    data = stopped.file.read_bytes()
    ante = max((r for r in find_records(data) if b'"ante","amount"' in r.body), key=lambda r: r.key)
    overwrite(stopped.file, data.index(ante.seal.encode()) + len(ante.seal) + 8, b"9")
    recovery, saved = reopen(stopped)
    assert (recovery.code, saved) == ("journal_recovered", stopped.saved)
    assert [hand.id for _, hand in History(stopped.folder).every_hand() if hand.has_gaps] == [25]


def test_any_one_page_may_be_zeroed(stopped, tmp_path):
    data = stopped.file.read_bytes()
    for start in range(0, len(data), PAGE)[:14]:
        folder = tmp_path / str(start)
        folder.mkdir()
        (folder / "journal.db").write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
        with closing(Journal(folder, thorough=True)) as journal:
            assert journal.recovery.args["hands"] >= 23
            assert journal.load()[0].game.deals == 25
            whole = journal.load()[0] == stopped.saved
            assert journal.recovery.code == ("journal_recovered" if whole else "journal_rewound")


@pytest.mark.parametrize("index_kept", [True, False])
@pytest.mark.parametrize("start", [0, 16, 32 + FRAME + 8])
def test_commits_behind_a_bad_part_of_the_wal_are_not_lost(cut, start, index_kept):
    overwrite(cut.folder / "journal.db-wal", start, b"\xff" * 8)
    if not index_kept:
        (cut.folder / "journal.db-shm").unlink()
    recovery, saved = reopen(cut)
    assert (recovery.code, recovery.args["hands"], saved) == ("journal_recovered", 25, cut.saved)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda wal: wal[: len(wal) // 2],
        lambda wal: b"",
        lambda wal: wal[: -2 * FRAME] + bytes(2 * FRAME),
        lambda wal: Random(0).randbytes(len(wal)),
    ],
    ids=["halved", "emptied", "end-zeroed", "garbage"],
)
def test_a_wal_that_has_lost_its_end_is_not_passed_off_as_whole(cut, spoil):
    wal = cut.folder / "journal.db-wal"
    wal.write_bytes(spoil(wal.read_bytes()))
    recovery, saved = reopen(cut)
    assert recovery.code == "journal_rewound"
    assert 0 < saved.game.step < cut.saved.game.step


def test_a_wal_without_its_file_still_gives_the_game(cut):
    cut.file.unlink()
    recovery, saved = reopen(cut)
    assert (recovery.code, saved) == ("journal_recovered", cut.saved)


def test_a_second_damaged_journal_does_not_replace_the_first(stopped):
    for text in (b"first", b"second"):
        stopped.file.write_bytes(text)
        Journal(stopped.folder).close()
    kept = contents(stopped.folder)
    assert (kept["journal-damaged-1.db"], kept["journal-damaged-2.db"]) == (b"first", b"second")


def test_damage_met_by_a_commit_loses_no_move(stopped):
    with Sitting(stopped.folder) as sitting:
        overwrite(stopped.file, PAGE, bytes(2 * PAGE))
        damaged = stopped.file.read_bytes()
        sitting.step()
        assert sitting.journal.recovery.code == "journal_recovered"
    assert contents(stopped.folder)["journal-damaged-1.db"] == damaged
    with closing(Journal(stopped.folder, thorough=True)) as journal:
        assert (journal.load()[0], journal.recovery) == (sitting.saved, None)


@pytest.mark.parametrize("renames", range(4))
def test_a_power_cut_during_recovery_loses_nothing(cut, monkeypatch, renames):
    overwrite(cut.folder / "journal.db-wal", 0, bytes(8))
    before, rename, left = contents(cut.folder), Path.replace, iter(range(renames))

    def failing(path, target):
        if next(left, None) is None:
            raise SystemExit
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", failing)
        Journal(cut.folder)
    with closing(Journal(cut.folder)) as journal:
        assert journal.load()[0] == cut.saved
    after = contents(cut.folder)
    assert after["journal-damaged-1.db"] == before["journal.db"]
    assert after["journal-damaged-1.db-wal"] == before["journal.db-wal"]


def test_old_history_is_not_read_at_the_start_so_its_damage_waits_for_a_repair(stopped):
    data = stopped.file.read_bytes()
    overwrite(stopped.file, data.index(b'{"match":1,"hand":1,'), b"?")
    with closing(Journal(stopped.folder)) as journal:
        assert journal.recovery is None
    with pytest.raises(JournalError, match="sabacc history repair"):
        History(stopped.folder).replay(1)
    with closing(Journal(stopped.folder, thorough=True)) as journal:
        assert journal.recovery.args["hands"] == 24
