"""The journal as the table uses it: load at the start, then commit before anything is shown.

A bad file is never repaired in place. Damage, an old format and a deleted file all have one cure:
gather what can still be read, write it to a fresh file, and move that into place. Until the disk
takes the fresh file, its contents wait in `_unwritten`, and every commit tries again.
"""

import logging
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from controller.engine.events import Event
from controller.engine.refusal import Message
from controller.journal import replacing
from controller.journal.data_dir import finish_restore, lock_folder
from controller.journal.database import FILE_NAME, open_writer, stored_format, stored_state
from controller.journal.errors import Damaged, DiskFault, JournalError, disk_fault, is_damage
from controller.journal.files import Files
from controller.journal.migrations import FORMAT
from controller.journal.opening import Salvage, check_everything, read_position, salvage
from controller.journal.saved import Saved
from controller.journal.wal import Wal
from controller.journal.writing import Position, append
from hardware.folder_lock import FolderLock

__all__ = ["DiskFault", "Journal", "JournalError"]

FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError, Damaged)

log = logging.getLogger(__name__)


class Journal:
    """Opening needs only to read, so a table comes up on a full or read-only disk.

    `recovery` is set when damage is found, whether on opening or by a later commit.
    `thorough` reads the whole file rather than only what play needs.
    """

    def __init__(self, data_dir: Path, *, thorough: bool = False) -> None:
        self.path = data_dir.absolute() / FILE_NAME
        self.recovery: Message | None = None
        self._position = Position()
        self._db: sqlite3.Connection | None = None
        self._files = Files(self.path)
        self._unwritten: Salvage | None = None  # a fresh journal that is yet to reach the disk
        self._lock: FolderLock | None = None
        try:
            self._lock = lock_folder(self.path.parent)
            self._open(thorough)
            self._files = Files(self.path)
        except OSError as error:
            self.close()
            raise JournalError(
                f"Cannot open {self.path}: {error.strerror}. "
                "Check the disk and the directory's owner, or choose another --data-dir."
            ) from None
        except BaseException:
            self.close()
            raise

    def load(self) -> tuple[Saved, tuple[Event, ...]] | None:
        """The last state committed, and the events since the last deal."""
        if self._position.saved is None:
            return None
        return self._position.saved, tuple(step.event for step in self._position.hand.steps)

    @property
    def disturbed(self) -> bool:
        """Someone has deleted or changed a file. Until the next commit, a crash may lose play."""
        return bool(self._position.saved) and (self._files.moved or self._files.overwritten)

    def commit(self, saved: Saved, events: Sequence[Event]) -> None:
        if self._lock is None:
            raise JournalError("The journal is closed.")
        try:
            try:
                self._write(saved, events)
            except FAILURES as error:
                if not is_damage(error):
                    raise
                self._recover(salvage(self.path, Wal(self.path), self._position))
                self._write(saved, events)
        except FAILURES as error:
            fault = disk_fault(error, self.path.parent)
            # Reconnect next time, since a connection made while the disk was read-only stays so.
            # But keep a connection to deleted files: it is the only way left to read them.
            if fault.message.code != "disk_full" and not (self._unwritten or self.disturbed):
                self._disconnect()
            raise fault from error

    def close(self) -> None:
        if self._db and self._position.saved and self.disturbed:
            with suppress(DiskFault):
                self.commit(self._position.saved, ())
        self._disconnect()
        if self._lock is not None:
            self._lock.close()
            self._lock = None

    def _open(self, thorough: bool) -> None:
        finish_restore(self.path.parent)
        replacing.put_in_place(self.path)
        wal = Wal(self.path)
        if not self.path.exists() and not wal.data:
            self._unwritten = Salvage()
            return
        try:
            self._position, number = read_position(self.path, wal)
            if thorough:
                check_everything(self.path)
            if number < FORMAT:
                found = salvage(self.path, wal, self._position)
                self._unwritten = replace(found, keep_as=f"format-{number}")
        except FAILURES as error:
            found = salvage(self.path, wal)
            if is_damage(error) or not found.whole or not self.path.exists():
                self._recover(found)
            else:  # SQLite needs room to index a WAL, even to read it
                self._position = found.position
        try:
            if self._unwritten:
                self._replace(self._unwritten)
        except (sqlite3.Error, OSError) as failure:  # the first commit will try again
            if thorough:
                raise JournalError(
                    f"{self.path} must be written afresh, and a new one cannot be written: "
                    f"{failure}. Make room on the disk, or make it writable."
                ) from None

    def _recover(self, found: Salvage) -> None:
        code = "journal_recovered" if found.whole else "journal_rewound"
        self.recovery = Message(
            code if found.position.saved else "journal_lost",
            {"file": replacing.aside(self.path).name, "hands": found.hands},
        )
        self._position, self._unwritten = found.position, found

    def _replace(self, found: Salvage) -> None:
        replacing.build(self.path, found, int(time.time()))
        if sys.platform == "win32":  # Windows cannot move an open file
            self._disconnect()
        replacing.put_in_place(self.path)
        self._disconnect()  # not sooner: closing writes to the file, unless it has been moved
        self._unwritten = None

    def _write(self, saved: Saved, events: Sequence[Event]) -> None:
        self._keep_folder()
        if self._unwritten:
            self._replace(self._unwritten)
        elif self._db and self._files.overwritten:
            raise Damaged
        elif self._db and self._files.moved:
            self._put_back(self._db)
        db = self._connect()
        if (number := stored_format(db)) < FORMAT:  # a full disk kept `_open` from seeing this
            found = salvage(self.path, Wal(self.path), self._position)
            self._replace(replace(found, keep_as=f"format-{number}"))
            db = self._connect()
        try:
            db.execute("BEGIN IMMEDIATE")
            with db:
                # The file must end with our last commit, unless it was swapped or a sync failed.
                if [part.commit for part in stored_state(db)[:1]] != self._expected():
                    raise Damaged
                position = append(db, self._position, saved, events, int(time.time()))
        finally:
            self._files.written()
        self._position = position

    def _put_back(self, db: sqlite3.Connection) -> None:
        """Write deleted files anew. The open connection can still read them, so nothing is lost."""
        # In case there is no room for a copy: this saves a deleted WAL, and frees its space.
        with suppress(sqlite3.Error):
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._files.written()
        replacing.copy(self.path, db)
        for path in self._files.own():
            path.unlink()
        if self.path.exists():  # someone has put another file there, so set it aside
            (hands,) = db.execute("SELECT count(*) FROM hands").fetchone()
            kept = replacing.aside(self.path).name
            self.recovery = Message("journal_recovered", {"file": kept, "hands": hands})
        replacing.put_in_place(self.path)
        self._disconnect()
        log.warning("A file of %s was deleted or replaced. It has been written anew.", self.path)

    def _keep_folder(self) -> None:
        """If the data directory has been deleted or replaced, lock the one that has its name."""
        folder, old = self.path.parent, self._lock
        if old is None or old.in_place:
            return
        try:
            self._lock = lock_folder(folder)
        except JournalError:
            raise DiskFault("disk_error") from None  # another table has taken its place
        old.close()

    def _expected(self) -> list[int]:
        return [self._position.commit] if self._position.saved else []

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            if not self.path.exists():
                raise Damaged
            self._db, self._files = open_writer(self.path), Files(self.path)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db, self._files = None, Files(self.path)
