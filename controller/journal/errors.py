"""What can go wrong with the journal. No message here quotes its contents."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path

from controller.engine.refusal import Message

# Our statements are right for our schema, so each of these means that the file is damaged.
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class JournalError(Exception):
    """The journal cannot be used; str() gives the cause and the remedy."""


class InUse(JournalError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another table is already running on {folder}. "
            "Stop it first, or choose another --data-dir."
        )


class Damaged(JournalError):
    def __init__(self) -> None:
        super().__init__(
            "Part of the journal is damaged. Stop the table and run `sabacc history repair`, "
            "which keeps the damaged file and saves all that can be read."
        )


class Unreadable(JournalError):
    """A record with a good checksum that cannot be parsed. The file is left as it is."""

    def __init__(self, kind: str) -> None:
        super().__init__(
            f"The journal is sound, but this release cannot read a {kind} record in it. It has "
            "not been touched. Use the release that wrote it, or choose another --data-dir."
        )


class NewerFormat(JournalError):
    def __init__(self, path: Path, found: int, known: int) -> None:
        super().__init__(
            f"{path} was written by a newer release: it has format {found}, and this release "
            f"reads up to format {known}. It has not been touched. "
            "Upgrade sabacc, or choose another --data-dir."
        )


class DiskFault(Exception):
    """A commit that changed nothing, and that may be tried again."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.message = Message(code)


def is_damage(error: Exception) -> bool:
    # SQLite's complaint about a garbled schema quotes it, and so may not be valid text.
    return isinstance(error, Damaged | UnicodeDecodeError) or _result(error) in DAMAGE


def disk_fault(error: Exception, folder: Path) -> DiskFault:
    number = error.errno if isinstance(error, OSError) else None
    if _result(error) == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return DiskFault("disk_full")
    if _result(error) == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES):
        return DiskFault("disk_read_only")
    # SQLite reports much of either as a plain I/O error, so ask the disk itself.
    try:
        free = shutil.disk_usage(folder).free
    except OSError:
        return DiskFault("disk_error")
    if not os.access(folder, os.W_OK):
        return DiskFault("disk_read_only")
    return DiskFault("disk_error" if free else "disk_full")


def _result(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
