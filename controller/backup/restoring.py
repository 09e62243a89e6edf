"""Restore a table. Nothing of the old one moves until the new one is checked and on the disk."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from controller.backup.archive import JOURNAL, Backup, BadBackup, open_backup
from controller.backup.revocations import ShutOut, keep_revocations
from controller.config.errors import ConfigError
from controller.journal.copying import check_copy
from controller.journal.data_dir import DRAFT, NEW, OLD, READY, finish_restore, locked
from controller.journal.errors import Damaged, DiskFault, InUse, NewerFormat, Unreadable
from controller.maker.service import give_to_service
from hardware.disk import move, sync

NEEDS_ROOM = "The disk needs room for both tables."
ODD_NAME = (
    "This disk refuses a file's name, such as one with a ? in it, or two that differ only in "
    "case. Rename it at the table that it came from, and make another backup."
)


class Restored(NamedTuple):
    names: list[str]
    made: datetime
    kept: Path | None  # the folder with what was there before
    shut_out: ShutOut


def restore(data_dir: Path, file: Path) -> Restored:
    with open_backup(file) as backup, _holding(data_dir):
        finish_restore(data_dir)
        draft = data_dir / DRAFT
        if draft.exists():  # left by a kill
            shutil.rmtree(draft)
        try:
            shut_out = _prepare(draft, backup, file)
            move(draft, data_dir / READY)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        sync(data_dir)
        return Restored(backup.names, backup.made, finish_restore(data_dir), shut_out)


@contextmanager
def _holding(data_dir: Path) -> Iterator[None]:
    existed = data_dir.exists()
    try:
        with locked(data_dir):
            try:
                yield
            finally:
                if not existed:
                    with suppress(OSError):
                        data_dir.rmdir()  # only if it has stayed empty
    except InUse:
        raise ConfigError(
            f"A table is running on {data_dir}. Nothing has been changed. "
            "Stop it first: with Ctrl-C, or `sudo systemctl stop sabacc` if it is installed."
        ) from None


def _prepare(draft: Path, backup: Backup, file: Path) -> ShutOut:
    for folder in (draft, draft / OLD, draft / NEW):
        folder.mkdir(0o700)
    try:
        backup.unpack(draft / NEW)
    except OSError as error:
        why = f"cannot be unpacked in {draft.parent}: {error.strerror}"
        named = error.errno in (errno.EEXIST, errno.EINVAL)
        raise BadBackup(file, why, ODD_NAME if named else NEEDS_ROOM) from None
    if JOURNAL in backup.names:
        try:
            check_copy(draft / NEW / JOURNAL)
        except Damaged:
            raise BadBackup(file, "holds a journal that does not open") from None
        except (NewerFormat, Unreadable):
            why = "holds a journal from a newer release"
            raise BadBackup(file, why, "Upgrade sabacc, and restore it then.") from None
    try:
        shut_out = keep_revocations(draft.parent, draft / NEW)
    except DiskFault:
        raise BadBackup(file, f"cannot be unpacked in {draft.parent}", NEEDS_ROOM) from None
    give_to_service(draft)
    sync(*draft.rglob("*"), draft)
    return shut_out
