"""The SQLite file: its tables, and the two ways to open it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from controller.journal.errors import Damaged, NewerFormat
from controller.journal.hand import STEPS
from controller.journal.migrations import FORMAT
from controller.journal.records import Record, unseal

FILE_NAME = "journal.db"
APPLICATION_ID = int.from_bytes(b"SBCC")
PAGE = 4096
WAL_PAGES = 1000
SEALED = "CAST(seal || body AS BLOB)"

SCHEMA = Path(__file__).with_name("schema.sql")


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _uri(path: Path, mode: str) -> str:
    """`Path.as_uri` would turn a Windows share into a host name, which SQLite refuses."""
    return f"file:{quote(bytes(path), safe='')}?{mode}"


def open_writer(path: Path) -> sqlite3.Connection:
    if path.stat().st_mode & 0o077:  # copied in by hand; SQLite gives the WAL the same mode
        path.chmod(0o600)
    db = sqlite3.connect(
        _uri(path, "mode=rw"), uri=True, timeout=1, isolation_level=None, check_same_thread=False
    )
    try:
        db.executescript(f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA secure_delete = ON;
            PRAGMA cache_size = 64;
            PRAGMA wal_autocheckpoint = {WAL_PAGES};
            PRAGMA journal_size_limit = {2 * WAL_PAGES * PAGE};
        """)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only snapshot. Keep it brief, because the WAL grows for as long as it is open."""
    # Even "ro" would create a WAL. If there is none yet, "immutable" reads the file without one.
    mode = "mode=ro" if has_wal(path) else "immutable=1"
    with closing(sqlite3.connect(_uri(path, mode), uri=True, isolation_level=None)) as db:
        db.executescript("PRAGMA temp_store = MEMORY; BEGIN")
        (application,) = db.execute("PRAGMA application_id").fetchone()
        version = stored_format(db)
        if application != APPLICATION_ID or version < 1:
            raise Damaged
        if version > FORMAT:
            raise NewerFormat(path, version, FORMAT)
        yield db


def stored_format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def stored_state(db: sqlite3.Connection) -> list[Record]:
    return [unseal(row) for (row,) in db.execute(f"SELECT {SEALED} FROM state ORDER BY part")]


def stored_events(db: sqlite3.Connection, hand_id: int) -> list[Record]:
    rows = db.execute(
        f"SELECT {SEALED} FROM events WHERE id >= ? AND id < ? ORDER BY id",
        (hand_id * STEPS, (hand_id + 1) * STEPS),
    )
    return [unseal(row) for (row,) in rows]


def has_wal(path: Path) -> bool:
    try:
        return beside(path, "-wal").stat().st_size > 0
    except FileNotFoundError:
        return False
