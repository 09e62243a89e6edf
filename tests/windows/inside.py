"""What Windows does differently with open files and names. `from_linux.py` runs these there."""

import sqlite3
import sys
from contextlib import closing

import pytest

from controller.config.paths import user_data_dir
from controller.journal.history import History
from controller.journal.store import DiskFault
from hardware import disk
from tests.support.journals import Sitting


def damage(sitting):
    with closing(sqlite3.connect(sitting.journal.path)) as db, db:
        db.execute("DELETE FROM state")


def test_this_is_windows_and_it_keeps_a_party_among_the_users_files():
    assert sys.platform == "win32"
    assert user_data_dir().parts[-3:] == ("AppData", "Local", "sabacc")


def test_a_journal_that_is_damaged_in_play_is_replaced_though_it_is_open(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.play_hands(2)
        damage(sitting)
        sitting.step()
        assert sitting.journal.recovery.code == "journal_recovered"
    with Sitting(tmp_path) as resumed:
        assert resumed.saved == sitting.saved
    assert History(tmp_path).latest_hand() == sitting.game.deals


def test_a_recovery_that_a_reader_holds_up_is_finished_by_the_next_move(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.play_hands(2)
        damage(sitting)
        with sitting.journal.path.open("rb"), pytest.raises(DiskFault):
            sitting.step()
        sitting.step()
    with Sitting(tmp_path) as resumed:
        assert resumed.saved == sitting.saved
    hands = [hand for _, hand in History(tmp_path).every_hand()]
    assert [step.event for hand in hands for step in hand.steps] == sitting.events


def test_a_file_is_replaced_once_its_reader_has_finished(tmp_path, monkeypatch):
    disk.write_whole(path := tmp_path / "a", b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(disk.time, "sleep", lambda _: reader.close())
        disk.write_whole(path, b"new\n")
        assert reader.closed
    assert path.read_bytes() == b"new\n"
