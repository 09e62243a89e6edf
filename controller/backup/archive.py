"""The backup file: a ZIP archive that begins with a list of what it holds.

On its way back it may have been unpacked, or unpacked and zipped again by any program. So the list
is looked for at any depth, and the files are taken from beside it.
"""

import io
import json
import re
import shutil
import stat
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from controller.config.errors import ConfigError, quoted
from controller.journal.database import FILE_NAME

FORMAT = 1
MANIFEST = "sabacc-backup.json"
CONFIG, VARIANTS, CARDS, JOURNAL = "table.toml", "variants", "cards", FILE_NAME
IN_A_FOLDER = re.compile(rf"({VARIANTS}|{CARDS})/[^./\\][^/\\]*")
# What file managers and editors add to a folder.
CLUTTER = re.compile(r"(^|/)(__MACOSX/|(\.[^./][^/]*|Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)

MAX_FILES = 500
MAX_BYTES = 1_000_000
MAX_JOURNAL_BYTES = 1_000_000_000
CHUNK = 1 << 20

ZIP_START, FIRST_NAME_AT = b"PK\x03\x04", 30
ENCRYPTED = 1  # among an entry's flags
SQLITE_START = b"SQLite format 3"
FIRST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)  # a Pi with no clock may think that it is earlier
# What zipfile and json raise on bytes that are not as they were written.
GARBLED = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class BadBackup(ConfigError):
    def __init__(self, file: Path, why: str, remedy: str = "Use another copy of it.") -> None:
        super().__init__(f"{file} {why}. Nothing has been changed. {remedy}")


def may_hold(name: str) -> bool:
    return name in (CONFIG, JOURNAL) or (name.isprintable() and bool(IN_A_FOLDER.fullmatch(name)))


def size_limit(name: str) -> int:
    return MAX_JOURNAL_BYTES if name == JOURNAL else MAX_BYTES


def is_backup(file: Path) -> bool:
    """Judged by the first bytes alone, so a damaged backup counts too."""
    if not file.is_file():
        return False
    start = _start_of(file)
    return start.startswith(ZIP_START) and start[FIRST_NAME_AT:] == MANIFEST.encode()


def write_backup(out: IO[bytes], files: Mapping[str, Path]) -> None:
    made = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    manifest = {"format": FORMAT, "made": made, "files": list(files)}
    with ZipFile(out, "w") as archive:
        archive.writestr(_entry(MANIFEST, 0o600), json.dumps(manifest, indent=1))
        for name, path in files.items():
            entry = _entry(name, _mode(name, path.stat().st_mode))
            with path.open("rb") as source, archive.open(entry, "w") as target:
                shutil.copyfileobj(source, target, CHUNK)


class Member(NamedTuple):
    """A file in the archive, or in the folder that it was unpacked into."""

    name: str
    size: int
    mode: int
    open: Callable[[], IO[bytes]]


class Backup:
    """A backup whose files' names and sizes have been checked."""

    def __init__(self, file: Path, members: Sequence[Member]) -> None:
        self._file = file
        manifests = [each for each in members if each.name.rpartition("/")[2] == MANIFEST]
        if not manifests:
            raise _not_a_backup(file)
        if len({each.name for each in manifests}) > 1:
            raise BadBackup(file, "holds several backups", "Name the folder of one of them.")
        top = manifests[0].name.removesuffix(MANIFEST)
        manifest = self._read_manifest(manifests[0])  # first: a newer format may hold other things
        files = manifest.get("files")
        self.names = list(map(str, files)) if isinstance(files, list) else []
        self._members = self._as_listed([m for m in members if m is not manifests[0]], top)
        self.made = datetime.fromisoformat(str(manifest.get("made")))

    def read_through(self) -> None:
        """zipfile tests a file's checksum once it has read to the end."""
        for member in self._members.values():
            with member.open() as source:
                while source.read(CHUNK):
                    pass

    def unpack(self, folder: Path) -> None:
        for name, member in self._members.items():
            path = folder / name
            if not path.parent.exists():
                path.parent.mkdir()
                path.parent.chmod(0o755 if path.parent.name == VARIANTS else 0o700)
            path.touch(0o600, exist_ok=False)
            with _damage_named(self._file), member.open() as read, path.open("wb") as to:
                shutil.copyfileobj(read, to, CHUNK)
            path.chmod(_mode(name, member.mode))

    def _read_manifest(self, member: Member) -> dict[str, Any]:
        self._check_member(MANIFEST, member)
        with member.open() as source:
            manifest = json.loads(source.read(MAX_BYTES))
        number = manifest.get("format") if isinstance(manifest, dict) else None
        if type(number) is not int or number < 1:
            raise BadZipFile
        if number > FORMAT:
            why = f"has format {quoted(number)}, and this release reads up to format {FORMAT}"
            raise BadBackup(self._file, why, "Upgrade sabacc, and restore it then.")
        return dict(manifest)

    def _as_listed(self, members: Sequence[Member], top: str) -> dict[str, Member]:
        """Each member by its name in the manifest, which must list them all and no others."""
        if len(self.names) > MAX_FILES:
            raise _too_many(self._file)
        listed = {spelt: name for name in self.names for spelt in _spellings(name)}
        listed |= {name: name for name in self.names}
        found: dict[str, Member] = {}
        for member in members:
            spelt = member.name.removeprefix(top)
            if spelt not in listed and CLUTTER.search(member.name):
                continue
            name = listed.get(spelt, spelt)
            if not may_hold(name):
                raise BadBackup(self._file, f"holds {quoted(name)}, which is no file of a table's")
            if name in found:
                raise BadBackup(self._file, f"holds {quoted(name)} more than once")
            self._check_member(name, member)
            found[name] = member
        odd = sorted(found.keys() ^ set(self.names))
        if odd or not found:
            why = "does not hold the files that it lists"
            if odd:
                why += f": {quoted(odd[0])} {'was added' if odd[0] in found else 'is missing'}"
            raise BadBackup(self._file, why)
        return found

    def _check_member(self, name: str, member: Member) -> None:
        if stat.S_IFMT(member.mode) not in (0, stat.S_IFREG):
            why = f"holds {quoted(name)} as a link or a device, not as a file"
            raise BadBackup(self._file, why)
        if member.size > (limit := size_limit(name)):
            why = f"holds {quoted(name)}, which is over {limit // 10**6:,} MB"
            raise BadBackup(self._file, why)


@contextmanager
def open_backup(file: Path) -> Iterator[Backup]:
    """`file` is the archive, the folder that it was unpacked into, or the manifest in that."""
    if file.name == MANIFEST and file.is_file():
        file = file.parent
    if file.is_dir():
        with _damage_named(file):
            backup = Backup(file, _in_folder(file))
        yield backup
        return
    if file.exists() and not file.is_file():
        raise _not_a_backup(file)
    if _start_of(file).startswith(SQLITE_START):
        remedy = f"Put it in an empty folder as {JOURNAL}, and make a backup of that folder."
        raise BadBackup(file, "is a database, not a backup", remedy)
    with _ShortReads(file) as source:
        yield check_archive(file, source)


def check_archive(file: Path, source: IO[bytes]) -> Backup:
    with _damage_named(file, surely_one=is_backup(file)):
        archive = ZipFile(source)
    with _damage_named(file):
        backup = Backup(file, _in_archive(file, archive))
        backup.read_through()
    return backup


def _in_archive(file: Path, archive: ZipFile) -> list[Member]:
    def read(entry: ZipInfo) -> IO[bytes]:
        # zipfile inflates the other kinds with no regard for the size that is declared.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & ENCRYPTED:
            why = "has a password, or a kind of compression that is not read here"
            raise BadBackup(file, why, "Unpack it, and name the folder instead.")
        if entry.header_offset < 0:
            raise BadZipFile
        return archive.open(entry)

    # PowerShell separates folders with backslashes.
    named = ((entry.filename.replace("\\", "/"), entry) for entry in archive.infolist())
    return [
        Member(name, entry.file_size, entry.external_attr >> 16, partial(read, entry))
        for name, entry in named
        if not name.endswith("/")
    ]


def _in_folder(folder: Path) -> list[Member]:
    """Lists only a table's files, since the backup may have been unpacked among others."""
    manifests = list(folder.glob(MANIFEST)) or list(folder.glob(f"*/{MANIFEST}"))
    if not manifests:
        remedy = "If it is a table's own folder, run `sabacc backup` with it as --data-dir first."
        raise BadBackup(folder, f"is not a backup: it has no {MANIFEST}", remedy)
    parts = (CONFIG, JOURNAL, f"{VARIANTS}/*", f"{CARDS}/*")
    paths = [*manifests, *(path for part in parts for path in manifests[0].parent.glob(part))]
    members = []
    for path in paths:
        name, found = path.relative_to(folder).as_posix(), path.lstat()
        members.append(Member(name, found.st_size, found.st_mode, partial(io.FileIO, path)))
    return members


def _spellings(name: str) -> Iterator[str]:
    """How a name may read once another program has zipped it.

    A Mac may decompose its letters. Many programs do not say how they encode names, and zipfile
    then reads them as code page 437.
    """
    for form in (normalize("NFC", name), normalize("NFD", name)):
        yield form
        for encoding in ("utf-8", "cp850", "cp866"):
            with suppress(UnicodeError):
                yield form.encode(encoding).decode("cp437")


class _ShortReads(io.FileIO):
    """Refuses a huge index, which zipfile would read into memory in one piece."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > CHUNK:
            raise _too_many(Path(str(self.name)))
        return super().read(size)


@contextmanager
def _damage_named(file: Path, *, surely_one: bool = True) -> Iterator[None]:
    try:
        yield
    except GARBLED:
        if not surely_one:
            raise _not_a_backup(file) from None
        raise BadBackup(file, "is damaged or cut short") from None


def _not_a_backup(file: Path) -> BadBackup:
    return BadBackup(file, "is not a backup", "Name a file that `sabacc backup` wrote.")


def _too_many(file: Path) -> BadBackup:
    return BadBackup(file, f"holds more than {MAX_FILES} files")


def _start_of(file: Path) -> bytes:
    with file.open("rb") as source:
        return source.read(FIRST_NAME_AT + len(MANIFEST))


def _mode(name: str, was: int) -> int:
    """Others may go on reading the settings, but never the journal or the cards' key."""
    return 0o600 | (was & 0o044 if name.partition("/")[0] in (CONFIG, VARIANTS) else 0)


def _entry(name: str, mode: int) -> ZipInfo:
    entry = ZipInfo(name, max(time.localtime()[:6], FIRST_ZIP_DATE))
    entry.compress_type, entry.external_attr = ZIP_DEFLATED, (stat.S_IFREG | mode) << 16
    return entry
