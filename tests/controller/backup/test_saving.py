import errno
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import contextmanager
from itertools import count
from zipfile import ZipFile

import pytest

from controller.backup import saving
from controller.journal import copying, replacing
from controller.journal.wal import FRAME, HEADER
from tests.released.record import GOLDEN
from tests.support.backups import killed_after, sabacc, table_in, tree
from tests.support.journals import Sitting
from tests.support.processes import SABACC
from web_display.dealer.pin import reset_pin


@pytest.fixture
def data(ours, tmp_path):
    return shutil.copytree(ours, tmp_path / "data")


@pytest.fixture
def earlier(backup, tmp_path):
    """A good backup, alone in its folder."""
    (tmp_path / "stick").mkdir()
    return shutil.copy(backup, tmp_path / "stick" / "table.zip")


def restored(file):
    assert sabacc("restore", file, file.with_suffix(".restored")).exit_code == 0
    return table_in(file.with_suffix(".restored"))


def test_it_holds_the_table_and_neither_the_pin_nor_old_files(data, tmp_path):
    reset_pin(data)
    for name in ("journal-damaged-1.db", "variants/._mine.toml", "cards/enrolled.json.new"):
        (data / name).write_text("not wanted")
    before = tree(data)
    said = sabacc("backup", tmp_path / "b.zip", data).output

    assert "Saved table.toml, your variants, the enrolled cards and the journal" in said
    assert "hidden cards" in said and "Left out" not in said
    with ZipFile(tmp_path / "b.zip") as archive:
        first, *names = archive.namelist()
        manifest = json.loads(archive.read("sabacc-backup.json"))
    assert (first, manifest["format"], manifest["files"]) == ("sabacc-backup.json", 1, names)
    assert names == [
        *("table.toml", "variants/кантина.toml"),
        *("cards/enrolled.json", "cards/revoked", "cards/table.crt", "cards/table.key"),
        "journal.db",
    ]
    assert tree(data) == before


def test_it_is_private_from_its_first_byte(data, earlier, monkeypatch):
    def write(out, files, real=saving.write_backup):
        modes.extend([os.fstat(out.fileno()).st_mode, files["journal.db"].stat().st_mode])
        real(out, files)

    modes, umask = [], os.umask(0)
    earlier.chmod(0o666)
    monkeypatch.setattr(saving, "write_backup", write)
    try:
        sabacc("backup", earlier, data)
    finally:
        os.umask(umask)
    assert [mode & 0o777 for mode in (*modes, earlier.stat().st_mode)] == [0o600] * 3


def test_a_released_journal_is_left_as_it_is_and_restores(tmp_path):
    shutil.unpack_archive(GOLDEN / "data-dir.zip", tmp_path / "data")
    before = tree(tmp_path / "data")
    assert sabacc("backup", tmp_path / "b.zip", tmp_path / "data").exit_code == 0
    assert tree(tmp_path / "data") == before
    assert restored(tmp_path / "b.zip") == table_in(tmp_path / "data")
    assert (tmp_path / "b.restored" / "journal-format-1.db").exists()


def test_a_table_that_never_stops_committing_is_caught_at_one_commit(tmp_path):
    with Sitting(tmp_path / "data") as sitting:
        sitting.play_hands(1)
        states, command = [sitting.saved], ["backup", tmp_path / "b.zip", "--data-dir"]
        with subprocess.Popen([*SABACC, *command, sitting.folder]) as process:
            while process.poll() is None:
                sitting.do(sitting.any_move())
                states.append(sitting.saved)
        assert (process.returncode, sitting.journal.disturbed) == (0, False)
    (saved, _), _ = restored(tmp_path / "b.zip")
    assert saved in states


def test_a_stopped_table_that_plays_during_the_copy_is_copied_again(data, tmp_path, monkeypatch):
    @contextmanager
    def reading(path, real=copying.reading):
        monkeypatch.undo()
        with real(path) as db:
            yield db
            with Sitting(data) as sitting:
                sitting.step()

    with Sitting(data) as sitting:  # which leaves no log
        sitting.step()
    os.utime(data / "journal.db", (0, 0))
    monkeypatch.setattr(copying, "reading", reading)
    sabacc("backup", tmp_path / "b.zip", data)
    assert restored(tmp_path / "b.zip") == table_in(data)


def test_a_fresh_journal_that_is_not_yet_in_place_is_the_one_taken(data, tmp_path):
    expected = table_in(shutil.copytree(data, tmp_path / "copy"))
    with copying.reading(data / "journal.db") as db:
        replacing.copy(data / "journal.db", db)
    (data / "journal.db").unlink()
    sabacc("backup", tmp_path / "b.zip", data)
    assert restored(tmp_path / "b.zip") == expected


def test_a_table_where_nothing_has_been_played_backs_up(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/table.toml").write_text("# set up")
    sabacc("backup", tmp_path / "b.zip", tmp_path / "data")
    assert restored(tmp_path / "b.zip") == (None, {"table.toml": b"# set up"})


def test_links_are_followed_and_what_cannot_be_taken_is_named(data, tmp_path):
    (data / "table.toml").rename(tmp_path / "elsewhere.toml")
    (data / "table.toml").symlink_to(tmp_path / "elsewhere.toml")
    (data / "variants/drafts").mkdir()
    (data / "variants/rules.pdf").write_bytes(bytes(1_000_001))
    (data / "variants/two\nlines.toml").touch()
    os.mkfifo(data / "variants/pipe")
    said = sabacc("backup", tmp_path / "b.zip", data).output
    for name in ("drafts", "rules.pdf", "two?lines.toml", "pipe"):
        assert f"Left out variants/{name}:" in said
    assert restored(tmp_path / "b.zip")[1]["table.toml"] == (data / "table.toml").read_bytes()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("notes.txt", "is not a backup"),
        ("photos.zip", "is not a backup"),
        ("dangling", "is not a backup"),
        ("pipe", "is not a backup"),
        ("data/journal.db", "is not a backup"),
        ("data/journal.db-journal", "the table's own files"),
        ("data/variants/b.zip", "the table's own files"),
        ("unplugged/b.zip", "There is no folder"),
    ],
)
def test_nothing_but_a_backup_is_overwritten(name, why, data, tmp_path):
    (tmp_path / "notes.txt").write_text("Han owes 40")
    (tmp_path / "dangling").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe")
    with ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("falcon.jpg", "")
    before = tree(tmp_path)
    result = sabacc("backup", tmp_path / name, data)
    assert (result.exit_code, tree(tmp_path)) == (1, before) and why in result.output


def no_table(data, monkeypatch):
    shutil.rmtree(data)


def ruined_journal(data, monkeypatch):
    (data / "journal.db-wal").unlink()
    (data / "journal.db").write_bytes(b"ruined" * 1000)


def ruined_log(data, monkeypatch):
    with (data / "journal.db-wal").open("r+b") as log:
        log.seek(HEADER + 10 * FRAME + 100)
        log.write(b"ruined")


def log_alone(data, monkeypatch):
    (data / "journal.db").unlink()


def crowded(data, monkeypatch):
    for number in range(500):
        (data / "variants" / f"{number}.toml").touch()


def full_stick(data, monkeypatch):
    def write(out, files):
        out.write(b"PK")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(saving, "write_backup", write)


def full_scratch(data, monkeypatch):
    def reading(path):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(copying, "reading", reading)


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (no_table, "nothing to back up"),
        (ruined_journal, "sabacc history repair"),
        (ruined_log, "sabacc history repair"),
        (log_alone, "sabacc history repair"),
        (crowded, "up to 500 files"),
        (full_stick, "table.zip: No space left"),
        (full_scratch, "disk is full"),
    ],
)
def test_a_failure_leaves_the_earlier_backup(mishap, why, data, earlier, monkeypatch):
    before = tree(earlier.parent)
    mishap(data, monkeypatch)
    result = sabacc("backup", earlier, data)
    assert (result.exit_code, tree(earlier.parent)) == (1, before) and why in result.output


def test_a_kill_leaves_the_earlier_backup_or_the_new_one(data, earlier, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (data / "table.toml").write_text("# new")
    found = set()
    for steps in count():
        if not killed_after(steps, lambda: saving.back_up(data, earlier)):
            break
        with ZipFile(earlier) as archive:
            assert archive.testzip() is None
            found.add(archive.read("table.toml").decode())
    assert found == {"# кантина\n", "# new"}
