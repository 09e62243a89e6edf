"""The data directory as a whole: who holds it, and how a restore takes the old table's place.

A restore is unpacked into `restore.draft`, which nothing reads. Renaming that to `restore.ready`
commits it, and whoever next holds the directory finishes it from wherever it had got to:

| In `restore.ready` | The old table is       | The restored one is    | Next                    |
|--------------------|------------------------|------------------------|-------------------------|
| `old` and `new`    | in place, or in `old`  | in `new`               | fill `old`, and keep it |
| `new` alone        | in `before-restore-N`  | in `new`, or in place  | empty `new`             |
"""

import os
import re
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from controller.journal.errors import InUse
from hardware.disk import move, sync
from hardware.folder_lock import FolderLock

DRAFT, READY, OLD, NEW = "restore.draft", "restore.ready", "old", "new"
KEPT = "before-restore"

# What a restore replaces. A journal's side files go with it, as they would corrupt another one.
TABLE_PART = re.compile(
    r"table\.toml|variants|cards|journal\.db(-wal|-shm|-journal|\.draft|\.ready.*)?"
)


def lock_folder(folder: Path) -> FolderLock:
    try:
        return FolderLock(folder)
    except BlockingIOError:
        raise InUse(folder) from None


def locked(folder: Path) -> closing[FolderLock]:
    return closing(lock_folder(folder))


def restore_pending(folder: Path) -> bool:
    return os.path.isdir(folder / READY)


def finish_restore(folder: Path) -> Path | None:
    """Call it with the folder locked. Returns where it put the old table, if there was one."""
    if not restore_pending(folder):
        return None
    ready = folder / READY
    kept = None
    if (ready / OLD).exists():
        _clear_names(ready / OLD, folder)
        kept = _keep_old_table(folder)
    if (ready / NEW).exists():
        _clear_names(ready / NEW, folder)
        _move_table(ready / NEW, folder)
    shutil.rmtree(ready)
    sync(folder)
    return kept


def _keep_old_table(folder: Path) -> Path | None:
    old = folder / READY / OLD
    kept = None
    try:
        _move_table(folder, old)
        if any(old.iterdir()):
            kept = move(old, _unused(folder, KEPT))
        else:
            old.rmdir()
    except OSError:  # every later try would fail too, so undo the restore
        _move_table(old, folder)
        shutil.rmtree(move(old.parent, folder / DRAFT))
        raise
    sync(old.parent, folder)
    return kept


def _clear_names(waiting: Path, folder: Path) -> None:
    """Set aside any file that someone made in place of a missing one, after a crash."""
    for name in filter(TABLE_PART.fullmatch, os.listdir(waiting)):
        if os.path.lexists(folder / name):
            move(folder / name, _unused(folder, f"during-restore-{name}"))


def _unused(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _move_table(source: Path, target: Path) -> None:
    for path in sorted(source.iterdir()):
        if TABLE_PART.fullmatch(path.name):
            move(path, target / path.name)
    sync(target, source)
