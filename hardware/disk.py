"""Files on any system: writing one whole despite a power cut, and moving one.

The installer uses this before any library is installed, so it imports only Python's own.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

PRIVATE, PUBLIC = 0o600, 0o644
OPEN_ELSEWHERE = (5, 32)  # Windows' codes for a file that it will not move while it is open
MOVE_TRIES, MOVE_PAUSE = 20, 0.05


def write_whole(path: Path, content: bytes, mode: int = PRIVATE) -> None:
    with replacing(path, mode) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, mode: int = PRIVATE) -> Iterator[IO[bytes]]:
    """Yields a hidden draft, which takes the place of `path` unless the body raises.

    A link at `path` is replaced and not followed. What root writes belongs to the folder's owner,
    so that a command run with sudo leaves the service able to read its own files.
    """
    try:
        descriptor, name = mkstemp(".new", ".sabacc-", path.parent)
    except OSError as error:  # the draft's name would mean nothing to whoever reads the error
        raise OSError(error.errno, error.strerror, path.parent) from None
    draft = Path(name)
    try:
        with open(descriptor, "r+b") as file:
            if sys.platform != "win32":
                if mode != PRIVATE:  # as a draft already is; a FAT stick refuses any change
                    os.fchmod(descriptor, mode)
                if os.geteuid() == os.fstat(descriptor).st_uid == 0:
                    owner = path.parent.stat()
                    os.fchown(descriptor, owner.st_uid, owner.st_gid)
            yield file
            file.flush()
            os.fsync(descriptor)
        move(draft, path)  # only once it is closed, which Windows requires
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def move(source: Path, target: Path) -> Path:
    """Rename, over any file at `target`. On Windows, wait a second for a reader or virus scan."""
    for _ in range(MOVE_TRIES):
        try:
            return source.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in OPEN_ELSEWHERE:
                raise
        time.sleep(MOVE_PAUSE)
    return source.replace(target)


def sync(*paths: Path) -> None:
    """Wait until these files, or the names in these folders, are on the disk."""
    windows = sys.platform == "win32"  # it opens no folder, and syncs only what it may write to
    for path in paths:
        if windows and path.is_dir():
            continue
        descriptor = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
