"""Where a journal stands: read through SQLite if it is sound, and else from its bytes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from controller.journal.database import (
    PAGE,
    SEALED,
    reading,
    stored_events,
    stored_format,
    stored_state,
)
from controller.journal.errors import Damaged, NewerFormat
from controller.journal.hand import STEPS, read_hand
from controller.journal.migrations import FORMAT
from controller.journal.records import (
    SNAPSHOT,
    STATE,
    Record,
    event_record,
    find_records,
    read_event,
    read_state,
    unseal,
)
from controller.journal.results import add_results
from controller.journal.wal import Wal
from controller.journal.writing import Position

CHUNK = 256 * PAGE  # all of the file that is in memory at once

# The pages that play will write to next: the same few, however long the history.
GROWING_ENDS = (
    "SELECT * FROM hands ORDER BY id DESC LIMIT 1",
    "SELECT max(match_id) FROM hands",
    "SELECT * FROM tallies LIMIT 1",
    "SELECT * FROM tallies ORDER BY match_id DESC LIMIT 1",
)


def read_position(path: Path, wal: Wal) -> tuple[Position, int]:
    """And the file's format. Anything amiss raises."""
    with reading(path) as db:
        number = stored_format(db)
        for query in GROWING_ENDS:
            db.execute(query).fetchall()
        snapshots = [unseal(row) for (row,) in db.execute(f"SELECT {SEALED} FROM snapshots")]
        row = db.execute(f"SELECT {SEALED} FROM events ORDER BY id DESC LIMIT 1").fetchone()
        last_event = unseal(row[0]) if row else None
        if parts := stored_state(db):
            key = parts[0].key
            hand = read_hand(key // STEPS, stored_events(db, key // STEPS))
            position = Position(read_state(parts), parts[0].commit, key, hand)
        elif snapshots:
            raise Damaged
        else:  # new, or all that a recovery found was history
            position = Position.after(last_event)
    if wal.lost_commits(position.commit) or (last_event and last_event.key >= position.key):
        raise Damaged
    return position, number


def check_everything(path: Path) -> None:
    with reading(path) as db:
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Damaged
        for (row,) in db.execute(f"SELECT {SEALED} FROM events"):
            read_event(unseal(row))


@dataclass(frozen=True)
class Salvage:
    """What a fresh journal is made from."""

    position: Position = field(default_factory=Position)
    events: Callable[[], Iterator[Record]] = lambda: iter(())  # in no order, and some twice
    hands: int = 0
    whole: bool = False  # the state is that of the last commit
    keep_as: str = "damaged"  # what to call the old file


States = dict[tuple[int, bool], dict[int, Record]]  # by commit and whether a state, then by part


def salvage(path: Path, wal: Wal, known: Position | None = None) -> Salvage:
    """`known` is where a running table stands, which is better than any state on the disk."""
    states: States = {}
    newest, last = 0, None
    for record in _records(path, wal):
        if record.kind in (STATE, SNAPSHOT):
            parts = states.setdefault((record.commit, record.kind == STATE), {})
            parts.setdefault(record.part, record)
        else:
            newest = max(newest, record.commit)
            last = record if last is None or record.key > last.key else last
    position, whole = (known, True) if known else _newest_state(states)
    if not known:
        # Events one commit ahead of a state in the WAL are the torn end of a commit never shown.
        whole = whole and newest <= position.commit + bool(wal.data) and not wal.lost_its_end()
    if position.saved is None:
        position, whole = Position.after(last and replace(last, commit=newest)), False

    events = partial(_events, path, wal, position)
    dealt, latest = 0, dict[int, Record]()  # a bit for each hand, and the last hand's events
    for record in events():
        dealt |= (record.kind == "Dealt") << record.key // STEPS
        if record.key // STEPS == position.key // STEPS and supersedes(
            record, latest.get(record.key)
        ):
            latest[record.key] = record
    hand = read_hand(position.key // STEPS, [latest[key] for key in sorted(latest)])
    formats = [part.format for parts in states.values() for part in parts.values()]
    if position.saved and max(formats, default=FORMAT) < 3:
        add_results(position.saved.game, events)
    return Salvage(replace(position, hand=hand), events, dealt.bit_count(), whole)


def supersedes(record: Record, other: Record | None) -> bool:
    """What a failed commit left behind lies after the commit that took its number."""
    return other is None or record.commit > other.commit


def _events(path: Path, wal: Wal, position: Position) -> Iterator[Record]:
    for step in position.hand.steps:  # which a running table knows better than the disk does
        yield event_record(
            step.event, position.hand.id * STEPS + step.number, position.commit, step.at
        )
    for record in _records(path, wal):
        if record.kind not in (STATE, SNAPSHOT) and record.key < position.key:
            yield record


def _records(path: Path, wal: Wal) -> Iterator[Record]:
    for chunk in _chunks(path, wal):
        for record in find_records(chunk):
            if record.format > FORMAT:
                raise NewerFormat(path, record.format, FORMAT)
            yield record


def _chunks(path: Path, wal: Wal) -> Iterator[bytes]:
    """No record lies across two pages, so none lies across two chunks."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        yield from iter(partial(file.read, CHUNK), b"")
    yield wal.data


def _newest_state(states: States) -> tuple[Position, bool]:
    """The latest state that can be read, and whether it is the latest that was found."""
    for passed, (commit, is_state) in enumerate(sorted(states, reverse=True)):
        parts = [record for _, record in sorted(states[commit, is_state].items())]
        with suppress(Damaged):
            return Position(read_state(parts), commit, parts[0].key), is_state and not passed
    return Position(), False
