"""What one commit writes."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from controller.engine.events import Dealt, Event
from controller.journal.hand import STEPS, Hand, Step
from controller.journal.records import SNAPSHOT, STATE, Record, event_record, state_records
from controller.journal.saved import Saved
from controller.journal.tally import Counts, changes_of, count_hand

SNAPSHOTS_KEPT = 2


@dataclass(frozen=True)
class Position:
    """Where the journal stands."""

    saved: Saved | None = field(default=None, repr=False)
    commit: int = 0
    key: int = 0  # the id that the next event will take
    hand: Hand = field(default_factory=lambda: Hand(0))

    @staticmethod
    def after(last_event: Record | None) -> "Position":
        """With no state, play starts anew, and so must not add to the last hand."""
        if last_event is None:
            return Position()
        hand = Hand(last_event.key // STEPS + 1)
        return Position(None, last_event.commit, hand.id * STEPS, hand)


def append(
    db: sqlite3.Connection, position: Position, saved: Saved, events: Sequence[Event], at: int
) -> Position:
    # The number makes every commit a real write, even one of an unchanged state.
    commit, key = position.commit + 1, position.key
    counted = hand = position.hand
    for event in events:
        if isinstance(event, Dealt):
            recount(db, counted, hand)
            file_deal(db, hand, hand.id + 1, event, at)
            counted = hand = Hand(hand.id + 1)
            key = hand.id * STEPS
        put_events(db, [event_record(event, key, commit, at)])
        hand = hand.then([Step(key % STEPS, at, event)])
        key += 1
    recount(db, counted, hand)
    put_state(db, state_records(STATE, saved, key, commit, at))
    if hand.id != position.hand.id:
        put_snapshot(db, state_records(SNAPSHOT, saved, key, commit, at))
    return Position(saved, commit, key, hand)


def put_events(db: sqlite3.Connection, records: Iterable[Record]) -> None:
    rows = [(r.key, r.kind, r.seal, r.body.decode()) for r in records]
    db.executemany("REPLACE INTO events VALUES (?, ?, ?, ?)", rows)


def put_state(db: sqlite3.Connection, parts: list[Record]) -> None:
    db.execute("DELETE FROM state")
    db.executemany("INSERT INTO state VALUES (?, ?, ?)", [(r.part, r.seal, r.body) for r in parts])


def put_snapshot(db: sqlite3.Connection, parts: list[Record]) -> None:
    hand = parts[0].key // STEPS
    db.execute("DELETE FROM snapshots WHERE hand <= ?", (hand - SNAPSHOTS_KEPT,))
    rows = [(hand, r.part, r.seal, r.body) for r in parts]
    db.executemany("INSERT INTO snapshots VALUES (?, ?, ?, ?)", rows)


def file_deal(db: sqlite3.Connection, previous: Hand, hand_id: int, deal: Dealt, at: int) -> None:
    """The game's own numbers start over, with a new evening for one. The journal's never do."""
    match_id, match_number, hand_number = db.execute(
        "SELECT match_id, match_number, hand_number FROM hands ORDER BY id DESC LIMIT 1"
    ).fetchone() or (0, None, 0)
    follows = deal.hand > hand_number or (deal.hand == hand_number and previous.void)
    begins_evening = not match_id or previous.ends_evening(at)
    if deal.match != match_number or previous.match_end or not follows:
        match_id += 1
    db.execute("INSERT INTO hands VALUES (?, ?, ?, ?)", (hand_id, match_id, deal.match, deal.hand))
    if begins_evening:
        db.execute("INSERT INTO evenings VALUES (?, ?, ?)", (hand_id, match_id, at))


def recount(db: sqlite3.Connection, before: Hand, after: Hand) -> None:
    """Move the tallies by the difference, since an undo can take back the end of a hand."""
    if before is after:
        return
    old, new = (count_hand(before), changes_of(before)), (count_hand(after), changes_of(after))
    if old == new:
        return
    (match_id,) = db.execute("SELECT max(match_id) FROM hands").fetchone()
    _add(db, match_id, old[0], -1)
    db.execute("DELETE FROM renames WHERE hand = ?", (after.id,))
    if changes := new[1]:
        db.execute(
            "INSERT INTO renames VALUES (?, ?, ?)", (after.id, match_id, json.dumps(changes))
        )
    _add(db, match_id, new[0], 1)


def _add(db: sqlite3.Connection, match_id: int, more: Counts, sign: int) -> None:
    since = 0
    for table in "renames", "evenings":
        query = f"SELECT match_id, hand FROM {table} ORDER BY hand DESC LIMIT 1"
        latest = db.execute(query).fetchone()
        if latest and latest[0] == match_id:
            since = max(since, latest[1])
    for name, count in more.items():
        key = match_id, since, name
        row = db.execute(
            "SELECT counts FROM tallies WHERE (match_id, since, name) = (?, ?, ?)", key
        )
        counts = Counter(json.loads(next(row, ["{}"])[0]))
        counts.update({statistic: sign * n for statistic, n in count.items()})
        stored = json.dumps({statistic: n for statistic, n in counts.items() if n})
        db.execute("REPLACE INTO tallies VALUES (?, ?, ?, ?)", (*key, stored))
