"""Notice when someone deletes, replaces or overwrites the journal's files under a running table.

SQLite does not: it goes on writing to files that no restart would find.
"""

import sys
from contextlib import suppress
from os import stat_result
from os.path import samestat
from pathlib import Path

from controller.journal.database import beside


class Files:
    """The files as the journal last left them. While SQLite holds one, its inode is not reused."""

    def __init__(self, journal: Path) -> None:
        self._index = beside(journal, "-shm")
        self._paths = (journal, beside(journal, "-wal"), self._index)
        self._known = self._look()

    def written(self) -> None:
        """Call after each write of our own, so that it is not taken for someone else's."""
        self._known |= self._in_place()

    def own(self) -> list[Path]:
        return list(self._in_place())

    @property
    def moved(self) -> bool:
        return len(self._in_place()) < len(self._known)

    @property
    def overwritten(self) -> bool:
        return any(
            _writing(now) != _writing(self._known[path])
            for path, now in self._in_place().items()
            if path != self._index  # readers write to the index
        )

    def _in_place(self) -> dict[Path, stat_result]:
        found, known = self._look(), self._known
        return {p: now for p, now in found.items() if p in known and samestat(now, known[p])}

    def _look(self) -> dict[Path, stat_result]:
        found = {}
        for path in self._paths:
            with suppress(OSError):
                found[path] = path.stat()
        return found


def _writing(file: stat_result) -> tuple[int, ...]:
    """What a write changes. Windows may put off setting an open file's time until any moment."""
    return (file.st_size,) if sys.platform == "win32" else (file.st_size, file.st_mtime_ns)
