"""A copy of the journal in one file, taken while the table plays or not."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from controller.journal.database import has_wal, reading
from controller.journal.errors import Damaged, JournalError, is_damage
from controller.journal.opening import check_everything, read_position
from controller.journal.replacing import ready_file
from controller.journal.wal import Wal

TRIES = 3  # SQLite may restart or delete its log during a copy, which looks like damage


def has_journal(path: Path) -> bool:
    return path.exists() or has_wal(path) or ready_file(path) is not None


def copy_journal(path: Path, copy: Path) -> None:
    """The copy is sound and has the journal's own format. The journal is only read."""
    for _ in range(TRIES - 1):
        try:
            return _copy(path, copy)
        except JournalError:
            copy.unlink(missing_ok=True)
    return _copy(path, copy)


def check_copy(copy: Path) -> int:
    """Return the copy's last commit. Raises unless a table could start on it, history and all."""
    with _explained(copy):
        with reading(copy) as db:
            # No journal has a view or a trigger, and either could run code from the backup.
            kinds = {kind for (kind,) in db.execute("SELECT type FROM sqlite_master")}
            if kinds != {"table", "index"}:
                raise Damaged
        check_everything(copy)
        return read_position(copy, Wal(copy))[0].commit


def _copy(path: Path, copy: Path) -> None:
    path = ready_file(path) or path
    if not path.exists():
        raise Damaged
    # With no log, SQLite takes no lock, and a table that starts to play may write to the file.
    unguarded, written = not has_wal(path), path.stat().st_mtime_ns
    wal = Wal(path)
    copy.touch(0o600)
    with _explained(path), reading(path) as source, closing(sqlite3.connect(copy)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        source.backup(db)
    if unguarded and path.stat().st_mtime_ns != written:
        raise JournalError(f"{path} kept changing while it was read. Try again.")
    if wal.lost_commits(check_copy(copy)):
        raise Damaged


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            raise Damaged from None
        raise JournalError(
            f"Cannot copy {path}: {error}. Check that there is room, and try it with sudo."
        ) from None
