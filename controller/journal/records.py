"""Sealed records: each says what it is and carries a checksum.

SQLite lays a row's columns end to end, so a seal and its body can be found in the file's bytes
even when the pages that lead to them are gone.
"""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from controller.engine.events import EVENTS, Event
from controller.engine.fields import adapter
from controller.games import known  # noqa: F401 - so that every game's classes can be read
from controller.journal.errors import Damaged, Unreadable
from controller.journal.migrations import FORMAT, MIGRATIONS, migrate_event
from controller.journal.saved import Saved

STATE = "state"
SNAPSHOT = "snapshot"
PART = 3800  # bytes: SQLite scatters a row that does not fit in a page

# JSON escapes control characters, so no player's name can pass for a seal.
SEAL = re.compile(
    rb"\x1esabacc ([0-9a-f]{8}) "
    rb"(\d{1,9}) (\w{1,40}) (\d{1,19}) (\d{1,19}) (-?\d{1,19}) (\d{1,9})/(\d{1,9}) (\d{1,9})\x1f"
)


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    kind: str  # STATE, SNAPSHOT or an event's class
    key: int  # an event's id; for a state, the id that the next event will take
    commit: int
    at: int  # wall time, as a label only
    body: bytes
    part: int = 1
    parts: int = 1
    format: int = FORMAT

    @property
    def seal(self) -> str:
        label = (
            f"{self.format} {self.kind} {self.key} {self.commit} {self.at} "
            f"{self.part}/{self.parts} {len(self.body)}\x1f"
        )
        return f"\x1esabacc {zlib.crc32(label.encode() + self.body):08x} {label}"


def find_records(data: bytes) -> Iterator[Record]:
    """Every unharmed record in these bytes."""
    for seal in SEAL.finditer(data):
        end = seal.end() + int(seal[9])
        if zlib.crc32(data[seal.start(2) : end]) == int(seal[1], 16):
            key, commit, at, part, parts = map(int, seal.group(4, 5, 6, 7, 8))
            body = data[seal.end() : end]
            yield Record(seal[3].decode(), key, commit, at, body, part, parts, int(seal[2]))


def unseal(row: bytes | None) -> Record:
    for record in find_records(row or b""):
        return record
    raise Damaged


def event_record(event: Event, key: int, commit: int, at: int) -> Record:
    return Record(type(event).__name__, key, commit, at, adapter(type(event)).dump_json(event))


def read_event(record: Record) -> Event:
    try:
        body = record.body if record.format == FORMAT else migrate_event(record.kind, record.body)
        event: Event = adapter(EVENTS[record.kind]).validate_json(body)
    except (KeyError, ValueError):
        raise Unreadable(record.kind) from None
    return event


def event_fields(event: Event) -> dict[str, Any]:
    fields: dict[str, Any] = adapter(type(event)).dump_python(event, mode="json")
    return fields


def state_records(kind: str, saved: Saved, key: int, commit: int, at: int) -> list[Record]:
    packed = zlib.compress(adapter(Saved).dump_json(saved, exclude={"game": {"undo"}}), 1)
    bodies = [packed[start : start + PART] for start in range(0, len(packed), PART)]
    return [
        Record(kind, key, commit, at, body, part, len(bodies))
        for part, body in enumerate(bodies, 1)
    ]


def read_state(parts: list[Record]) -> Saved:
    try:
        stored = json.loads(zlib.decompress(b"".join(part.body for part in parts)))
    except (zlib.error, ValueError):  # such as a part that is missing
        raise Damaged from None
    try:
        for number in range(parts[0].format, FORMAT):
            MIGRATIONS[number](stored)
        saved: Saved = adapter(Saved).validate_python(stored)
    except (KeyError, ValueError):
        raise Unreadable(STATE) from None  # pydantic's own message would quote hidden cards
    return saved
