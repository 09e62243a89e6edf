"""Make a fresh journal and put it in place, so that a power cut at any point loses nothing."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, count
from pathlib import Path

from controller.journal.database import SCHEMA, SEALED, beside, stored_events
from controller.journal.hand import STEPS, Hand, read_hand
from controller.journal.opening import Salvage, supersedes
from controller.journal.records import SNAPSHOT, STATE, state_records, unseal
from controller.journal.writing import file_deal, put_events, put_snapshot, put_state, recount
from hardware.disk import move, sync

READY = ".ready-"


def build(path: Path, found: Salvage, at: int) -> None:
    with _drafting(path, found.keep_as) as db:
        db.executescript(f"{SCHEMA.read_text('utf-8')} BEGIN")
        _fill(db, found, at)
        db.execute("COMMIT")


def copy(path: Path, source: sqlite3.Connection) -> None:
    with _drafting(path, "damaged") as db:
        source.backup(db)


@contextmanager
def _drafting(path: Path, keep_as: str) -> Iterator[sqlite3.Connection]:
    """Write the new journal beside `path`. Once it is whole, its name says so."""
    draft = beside(path, ".draft")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            yield db
            db.execute("PRAGMA journal_mode = WAL")
        # A repair under sudo must leave the file to the service.
        if sys.platform != "win32" and os.geteuid() == 0:
            folder = path.parent.stat()
            os.chown(draft, folder.st_uid, folder.st_gid)
        sync(draft)
        move(draft, beside(path, f"{READY}{keep_as}"))
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def ready_file(path: Path) -> Path | None:
    """A fresh journal that has yet to take its place."""
    return next(path.parent.glob(f"{path.name}.ready*"), None)


def put_in_place(path: Path) -> None:
    """Move any old journal aside and a ready one in. A second call finishes a broken first."""
    ready = ready_file(path)
    if ready is None:
        return
    kept = aside(path, ready.name.partition(READY)[2] or "damaged")
    for suffix in ("-wal", ""):
        if beside(path, suffix).exists():
            beside(path, suffix).chmod(0o600)
            move(beside(path, suffix), beside(kept, suffix))
    beside(path, "-shm").unlink(missing_ok=True)
    sync(path.parent)  # the old WAL must never meet the new file
    move(ready, path)
    sync(path.parent)


def aside(path: Path, why: str = "damaged") -> Path:
    """The first name for an old journal that would overwrite nothing."""
    suffixes = ("", "-wal") if beside(path, "-wal").exists() else ("",)
    endings = chain([] if why == "damaged" else [""], (f"-{number}" for number in count(1)))
    names = (path.with_stem(f"{path.stem}-{why}{ending}") for ending in endings)
    return next(name for name in names if not any(beside(name, s).exists() for s in suffixes))


def _fill(db: sqlite3.Connection, found: Salvage, at: int) -> None:
    for record in found.events():
        row = db.execute(f"SELECT {SEALED} FROM events WHERE id = ?", [record.key]).fetchone()
        if supersedes(record, row and unseal(row[0])):
            put_events(db, [record])
    previous, hand_id = Hand(0), -1
    next_hand = f"SELECT id / {STEPS} FROM events WHERE id >= (? + 1) * {STEPS} ORDER BY id LIMIT 1"
    while row := db.execute(next_hand, [hand_id]).fetchone():
        hand_id = row[0]
        hand = read_hand(hand_id, stored_events(db, hand_id))
        if hand.has_deal:
            file_deal(db, previous, hand_id, hand.deal, hand.steps[0].at)
            recount(db, Hand(hand_id), hand)
        previous = hand
    position = found.position
    if position.saved:
        put_state(db, state_records(STATE, position.saved, position.key, position.commit, at))
        put_snapshot(db, state_records(SNAPSHOT, position.saved, position.key, position.commit, at))
