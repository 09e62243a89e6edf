"""A lock on a folder, on any system."""

import os
import sys
from pathlib import Path

from filelock import lock_descriptor


class FolderLock:
    """Held until it is closed or the process dies. Raises BlockingIOError if another holds it.

    The lock is on the folder itself, so it needs no room on the disk and cannot be deleted.
    Windows opens no folder, so there it is on a file inside, which Windows keeps from deletion.
    """

    def __init__(self, folder: Path, *, wait: bool = False) -> None:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if sys.platform == "win32":
            self._descriptor = os.open(folder / ".lock", os.O_RDWR | os.O_CREAT)
        else:
            self._descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            self._folder, self._locked = folder, folder.stat()
            if not lock_descriptor(self._descriptor, blocking=wait):
                raise BlockingIOError
        except BaseException:
            self.close()
            raise

    @property
    def in_place(self) -> bool:
        """False once the folder has been deleted, or another has been given its name."""
        return self._folder.exists() and os.path.samestat(self._folder.stat(), self._locked)

    def close(self) -> None:
        os.close(self._descriptor)
