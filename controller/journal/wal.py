"""Damage to the write-ahead log, which SQLite passes over in silence.

SQLite takes the first bad frame for the torn end of a commit and drops all that follows. That is
right after a power cut, but not when finished commits follow. The offsets are those of SQLite's
WAL and WAL-index formats.
"""

import struct
from contextlib import suppress
from pathlib import Path

from controller.journal.database import PAGE, beside
from controller.journal.records import STATE, find_records

HEADER = 32
INDEX_HEADER = 96
FRAME = 24 + PAGE
MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


class Wal:
    """Read this before SQLite opens the file, and so rebuilds the index."""

    def __init__(self, journal: Path) -> None:
        self._index = beside(journal, "-shm")
        self.data = b""
        with suppress(FileNotFoundError):
            self.data = beside(journal, "-wal").read_bytes()
        self._committed = self._indexed_frames()

    def lost_commits(self, last_read: int) -> bool:
        """Whether more was committed than SQLite has now read."""
        if self._unreadable() or self._indexed_frames() < self._committed:
            return True
        # A power cut may tear the next commit. But a later one proves that the next was finished.
        return any(record.commit > last_read + 1 for record in find_records(self.data))

    def lost_its_end(self) -> bool:
        """Whether the state that the last commit wrote can no longer be found in the log."""
        if not self._committed:
            return self._unreadable() and not _holds_state(self.data)
        first = self._committed - 1
        while first and not self._ends_commit(first - 1):
            first -= 1
        last_commit = self.data[_offset(first) : _offset(self._committed)]
        return len(self.data) < _offset(self._committed) or not _holds_state(last_commit)

    def _unreadable(self) -> bool:
        if len(self.data) < HEADER:
            return self._committed > 0
        return not self.data.startswith(MAGIC)

    def _ends_commit(self, frame: int) -> bool:
        """A blanked frame counts too, since it may have ended one."""
        header = self.data[_offset(frame) : _offset(frame) + 8]
        return any(header[4:]) or not any(header[:4])

    def _indexed_frames(self) -> int:
        """How many frames the index says were committed. It may say too few, but never too many."""
        try:
            # No further than its header: Windows refuses to read the bytes that SQLite locks.
            with self._index.open("rb", buffering=0) as file:
                index = file.read(INDEX_HEADER)
        except FileNotFoundError:
            return 0
        if len(index) < INDEX_HEADER or index[:48] != index[48:]:
            return 0
        if (
            self.data.startswith(MAGIC)
            and len(self.data) >= HEADER
            and index[32:40] != self.data[16:24]
        ):
            return 0  # the salts differ, so the index is from before the log was restarted
        frames: int = struct.unpack_from("=I", index, 16)[0]
        return frames


def _offset(frame: int) -> int:
    return HEADER + frame * FRAME


def _holds_state(data: bytes) -> bool:
    return any(record.kind == STATE for record in find_records(data))
