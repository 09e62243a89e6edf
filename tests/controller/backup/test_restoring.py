import errno
import json
import os
import shutil
import sqlite3
import stat
import warnings
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest
from click.testing import CliRunner

from controller.backup import archive
from controller.backup.archive import MANIFEST, BadBackup, open_backup
from controller.backup.restoring import restore
from controller.cli import main
from controller.journal.store import Journal
from tests.controller.journal.test_disk_faults import files_limited_to
from tests.support.backups import killed_after, sabacc, table_in, tree
from tests.support.journals import Sitting
from web_display.dealer.pin import read_pin, reset_pin


@pytest.fixture
def data(theirs, tmp_path):
    """Another table, which the backup is to replace."""
    return shutil.copytree(theirs, tmp_path / "data")


@pytest.fixture(scope="module")
def tables(ours, theirs, tmp_path_factory):
    """The restored table and the replaced one."""
    folder = tmp_path_factory.mktemp("tables")
    return [table_in(shutil.copytree(each, folder / each.parent.name)) for each in (ours, theirs)]


def modes(folder):
    return {str(p.relative_to(folder)): p.stat().st_mode & 0o777 for p in folder.rglob("*")}


def test_it_restores_where_there_is_no_directory(backup, ours, tables, tmp_path):
    said = sabacc("restore", backup, tmp_path / "new/data").output
    assert "`sabacc pin`" in said and "kept" not in said
    assert modes(tmp_path / "new/data") == {
        "variants": 0o755,
        **{name: modes(ours)[name] & 0o644 for name in ("table.toml", "variants/кантина.toml")},
        "cards": 0o700,
        **{f"cards/{path.name}": 0o600 for path in (ours / "cards").iterdir()},
        "journal.db": 0o600,
    }
    assert table_in(tmp_path / "new/data") == tables[0]


def test_what_it_replaces_is_kept_and_can_be_brought_back(backup, data, tables, tmp_path):
    (data / "journal.db.ready-damaged").write_bytes(b"would take the restored one's place")
    before, pin = tree(data), reset_pin(data)
    said = sabacc("restore", backup, data).output
    kept = data / "before-restore-1"

    assert f"kept in {kept}." in said and "PIN" not in said
    assert (tree(kept), modes(data)[kept.name]) == (before, 0o700)
    assert [path.name for path in data.glob("journal*")] == ["journal.db"]
    assert (table_in(data), read_pin(data).digits) == (tables[0], pin)

    (kept / "journal.db.ready-damaged").unlink()
    sabacc("backup", tmp_path / "undo.zip", kept)
    assert "before-restore-2" in sabacc("restore", tmp_path / "undo.zip", data).output
    assert [table_in(data / "before-restore-2"), table_in(data)] == tables


def test_a_part_that_the_backup_lacks_is_set_aside_and_named(data, tmp_path):
    with Sitting(tmp_path / "party") as party:
        party.step()
    sabacc("backup", tmp_path / "party.zip", party.folder)
    said = sabacc("restore", tmp_path / "party.zip", data).output
    assert "Restored the journal in" in said
    assert "without table.toml, your variants and the enrolled cards" in said
    assert table_in(data) == table_in(party.folder)


def test_it_never_writes_through_a_link(backup, theirs, tables, tmp_path):
    outside, data = shutil.copytree(theirs, tmp_path / "outside"), tmp_path / "data"
    data.mkdir()
    for path in outside.iterdir():
        (data / path.name).symlink_to(path)
    before = tree(outside)
    sabacc("restore", backup, data)
    assert (table_in(data), tree(outside)) == (tables[0], before)


def test_it_is_refused_while_a_table_runs(backup, data):
    with closing(Journal(data)):
        before = tree(data)
        result = sabacc("restore", backup, data)
        assert (result.exit_code, tree(data)) == (1, before)
    assert "A table is running" in result.output and "systemctl stop" in result.output


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_after_sudo_the_files_belong_to_their_folders_owner(backup, data, tmp_path):
    for path in (data, *data.rglob("*")):
        os.chown(path, 990, 991)
    (data / "journal.db-shm").unlink()  # which SQLite, as root, will make again
    sabacc("backup", data / "b.zip", data)
    sabacc("restore", backup, data)
    assert {(path.stat().st_uid, path.stat().st_gid) for path in data.rglob("*")} == {(990, 991)}


def test_a_full_disk_leaves_the_old_table(backup, data):
    def refused():
        with files_limited_to(4096):
            assert_refused(backup, data, "room for both tables")

    assert not killed_after(1000, refused)  # in a process of its own, for the limit's sake


def test_a_folder_that_cannot_be_moved_leaves_the_old_table(backup, data, monkeypatch):
    def rename(path, to, real=Path.replace):
        if path == data / "variants":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, to)

    before = tree(data)
    monkeypatch.setattr(Path, "replace", rename)
    result = sabacc("restore", backup, data)
    assert (result.exit_code, tree(data)) == (1, before) and "with sudo" in result.output


def test_a_kill_at_any_step_leaves_one_whole_table_and_loses_neither(
    backup, theirs, tables, tmp_path
):
    outcomes = []
    for steps in count():
        data = shutil.copytree(theirs, tmp_path / str(steps))
        if not killed_after(steps, lambda data=data: restore(data, backup)):
            break
        if missing := not (data / "table.toml").exists():
            (data / "table.toml").write_text("# made since the kill")
        outcomes.append(tables.index(table_in(data)))
        assert (data / "during-restore-table.toml-1").exists() == missing
        if outcomes[-1] == 0:
            assert tree(data / "before-restore-1") == tree(theirs)
        elif steps % 4 == 0:
            restore(data, backup)
            assert table_in(data) == tables[0] and not list(data.glob("restore*"))
    assert outcomes == sorted(outcomes, reverse=True) and min(map(outcomes.count, (0, 1))) > 10


def test_any_command_finishes_a_restore_before_it_reads_a_file(backup, theirs, ours, tmp_path):
    for steps in count(15):
        data = shutil.copytree(theirs, tmp_path / str(steps))
        assert killed_after(steps, lambda data=data: restore(data, backup))
        if not (data / "cards").exists():
            break
    said = CliRunner().invoke(main, ["pin", "--data-dir", str(data)]).output
    assert "cut short, and is now finished" in said
    assert tree(data / "cards") == tree(ours / "cards")
    assert (data / "table.toml").read_bytes() == (ours / "table.toml").read_bytes()


def repacked(backup, file, add=(), without=None, listed=None, **manifest):
    with ZipFile(backup) as old:
        first = json.loads(old.read(MANIFEST))
        entries = [(ZipInfo(name), old.read(name)) for name in first["files"] if name != without]
    entries += [(ZipInfo(name) if isinstance(name, str) else name, body) for name, body in add]
    first |= {"files": listed or [entry.filename for entry, _ in entries], **manifest}
    with ZipFile(file, "w") as new, warnings.catch_warnings(action="ignore"):
        for entry, body in [(MANIFEST, json.dumps(first)), *entries]:
            new.writestr(entry, body)
    return file


def entry(name, **attributes):
    made = ZipInfo(name)
    for key, value in attributes.items():
        setattr(made, key, value)
    return made


def assert_refused(file, data, why):
    before = tree(data.parent)
    for folder in (data, data.with_name("absent")):
        result = sabacc("restore", file, folder)
        assert result.exit_code == 1 and why in result.output
    assert tree(data.parent) == before


STRAYS = ["../x", "variants/../../x", "variants/..", "cards/a/b", "cards\\..\\x"]
STRAYS += ["dealer-pin", "journal.db-wal", "variants/\x1b[2J"]
LINK = entry("variants/a.toml", external_attr=(stat.S_IFLNK | 0o777) << 16)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        *(({"add": [(name, "x")]}, "no file of a table's") for name in STRAYS),
        ({"add": [(LINK, "../../x")]}, "as a link"),
        ({"add": [("table.toml", "")]}, '"table.toml" more than once'),
        ({"add": [("variants/a.toml", bytes(1_000_001))]}, "over 1 MB"),
        ({"add": [(f"variants/{n}", "") for n in range(500)]}, "more than 500 files"),
        ({"add": [(entry("variants/a", compress_type=ZIP_BZIP2), "")]}, "Unpack it"),
        ({"listed": ["table.toml"]}, 'that it lists: "cards/enrolled.json" was added'),
        ({"files": 7}, "the files that it lists"),
        ({"format": 2, "add": [("sounds/a.ogg", "")]}, "Upgrade sabacc"),
        ({"format": "1"}, "damaged"),
        ({"made": None}, "damaged"),
        ({"without": "journal.db", "add": [("journal.db", "")]}, "journal that does not open"),
        ({"without": "journal.db", "add": [("journal.db", "x" * 5000)]}, "does not open"),
    ],
)
def test_a_bad_backup_changes_nothing(change, why, backup, data, tmp_path):
    assert_refused(repacked(backup, tmp_path / "bad.zip", **change), data, why)


def test_an_absolute_name_is_refused(backup, data, tmp_path):
    file = repacked(backup, tmp_path / "bad.zip", add=[(str(tmp_path / "x"), "x")])
    assert_refused(file, data, "no file of a table's")


def test_a_huge_journal_or_index_is_refused_unread(backup, data, tmp_path, monkeypatch):
    padded = [(entry(f"variants/{n}", comment=bytes(60_000)), "") for n in range(20)]
    assert_refused(repacked(backup, tmp_path / "bad.zip", add=padded), data, "more than 500")
    monkeypatch.setattr(archive, "MAX_JOURNAL_BYTES", 1000)
    assert_refused(backup, data, '"journal.db", which is over')


@pytest.mark.parametrize(
    ("statement", "why"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("UPDATE events SET body = '{}' WHERE id = (SELECT min(id) FROM events)", "does not open"),
        ("DELETE FROM state", "does not open"),
        ("DROP TABLE tallies", "does not open"),
        ("CREATE TRIGGER t AFTER INSERT ON state BEGIN DELETE FROM events; END", "does not open"),
    ],
)
def test_the_journal_inside_is_checked_whole(statement, why, backup, data, tmp_path):
    with ZipFile(backup) as old:
        journal = Path(old.extract("journal.db", tmp_path))
    with closing(sqlite3.connect(journal)) as db:
        db.executescript(statement)
    change = {"without": "journal.db", "add": [("journal.db", journal.read_bytes())]}
    assert_refused(repacked(backup, tmp_path / "bad.zip", **change), data, why)


def test_the_wrong_file_is_named_for_what_it_is(backup, data, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "half.zip").write_bytes(backup.read_bytes()[:-1])
    os.mkfifo(tmp_path / "pipe")
    for name in ("empty", "pipe", "data/table.toml"):
        assert_refused(tmp_path / name, data, "is not a backup")
    assert_refused(Path(shutil.make_archive(tmp_path / "z", "zip", data)), data, "is not a backup")
    assert_refused(data, data, "run `sabacc backup` with it")
    assert_refused(tmp_path / "half.zip", data, "damaged or cut short")
    assert_refused(tmp_path / "missing.zip", data, "No such file")
    assert_refused(data / "journal.db", data, "a database, not a backup")


def test_a_changed_byte_is_refused_unless_it_changes_no_file(backup, tmp_path):
    def files(file, folder):
        with open_backup(file) as opened:
            folder.mkdir()
            opened.unpack(folder)
        return tree(folder)

    good, expected, rng = backup.read_bytes(), files(backup, tmp_path / "good"), Random(1)
    index = range(good.index(b"PK\x01\x02"), len(good))
    refused = 0
    for at in {*rng.sample(range(len(good)), 50), *rng.sample(index, 150)}:
        (tmp_path / "b").write_bytes(good[:at] + bytes([good[at] ^ 0x81]) + good[at + 1 :])
        try:
            assert files(tmp_path / "b", tmp_path / str(at)) == expected
        except BadBackup:
            refused += 1
    assert refused > 100
