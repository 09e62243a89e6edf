"""Back a table up. The data directory is only read, and the file appears whole or not at all."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from controller.backup.archive import (
    CARDS,
    CONFIG,
    JOURNAL,
    MAX_FILES,
    MAX_JOURNAL_BYTES,
    VARIANTS,
    check_archive,
    is_backup,
    may_hold,
    size_limit,
    write_backup,
)
from controller.config.errors import ConfigError
from controller.journal.copying import copy_journal, has_journal
from controller.journal.data_dir import TABLE_PART
from hardware.disk import replacing


class Written(NamedTuple):
    names: list[str]
    left_out: list[str]


def back_up(data_dir: Path, file: Path) -> Written:
    _check_target(data_dir, file)
    found = _settings_and_cards(data_dir)
    files = {name: path for name, path in found.items() if _fits(name, path)}
    left_out = [name for name in found if name not in files]
    with TemporaryDirectory(prefix="sabacc-") as scratch:
        if has_journal(data_dir / JOURNAL):
            files[JOURNAL] = Path(scratch, JOURNAL)
            copy_journal(data_dir / JOURNAL, files[JOURNAL])
        _check_amount(data_dir, files)
        try:
            _write(file.resolve(), files)
        except OSError as error:
            if error.filename:
                raise
            raise ConfigError(
                f"Cannot write {file}: {error.strerror}. Make room, or choose another place."
            ) from None
    return Written(list(files), left_out)


def _check_target(data_dir: Path, file: Path) -> None:
    if os.path.lexists(file) and not is_backup(file):
        raise ConfigError(f"{file} is there already, and is not a backup. Choose another name.")
    target, table = file.resolve(), data_dir.resolve()
    if table in target.parents and TABLE_PART.fullmatch(target.relative_to(table).parts[0]):
        raise ConfigError(f"{file} would be among the table's own files. Choose another place.")
    if not target.parent.is_dir():
        raise ConfigError(f"There is no folder {target.parent}. Make it, or choose another place.")


def _settings_and_cards(data_dir: Path) -> dict[str, Path]:
    paths = [data_dir / CONFIG] if os.path.lexists(data_dir / CONFIG) else []
    for folder in (data_dir / VARIANTS, data_dir / CARDS):
        paths += sorted(folder.iterdir()) if folder.is_dir() else []
    # Skip editors' hidden files, and drafts that `sabacc flash` is still writing.
    wanted = (path for path in paths if path.name[0] != "." and path.suffix != ".new")
    return {path.relative_to(data_dir).as_posix(): path for path in wanted}


def _fits(name: str, path: Path) -> bool:
    return may_hold(name) and path.is_file() and path.stat().st_size <= size_limit(name)


def _check_amount(data_dir: Path, files: dict[str, Path]) -> None:
    if not files:
        raise ConfigError(
            f"There is nothing to back up in {data_dir}: no table has been set up or played "
            "there. Name the table's directory with --data-dir."
        )
    if len(files) > MAX_FILES:
        raise ConfigError(
            f"A backup holds up to {MAX_FILES} files. Move some out of {data_dir / VARIANTS}."
        )
    if JOURNAL in files and not _fits(JOURNAL, files[JOURNAL]):
        raise ConfigError(
            f"A backup holds a journal of up to {MAX_JOURNAL_BYTES // 10**6:,} MB. "
            f"Stop the table, and copy {data_dir} instead."
        )


def _write(file: Path, files: dict[str, Path]) -> None:
    with replacing(file) as draft:
        write_backup(draft, files)
        check_archive(file, draft)
