"""What has been played. This reads only the events, which are public, and never the state."""

import json
import os
import sqlite3
import threading
from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from controller.engine.events import Dealt, Event
from controller.journal.accounts import accounts
from controller.journal.database import FILE_NAME, reading, stored_events
from controller.journal.errors import Damaged, JournalError, is_damage
from controller.journal.hand import Hand, Step, read_hand
from controller.journal.migrations import FORMAT
from controller.journal.season import Evening
from controller.journal.tally import (
    Change,
    Stretch,
    Tally,
    add_up,
    add_up_by,
    changes_of,
    count_hand,
)

PAGE_SIZE = 20
MAX_ID = 2**31 - 2
BATCH = 10  # hands read at a time: few, so that an export often lets other threads run

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: tuple[T, ...]
    number: int
    total: int  # rows on all pages

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))


@dataclass(frozen=True)
class Score:
    seat: int
    name: str
    score: int
    credits: int
    net: int  # credits won less credits lost, in play
    won: bool = False  # the match


@dataclass(frozen=True)
class Match:
    id: int
    at: int  # wall time of its first deal, as a label only
    hands: int
    opening: Dealt
    finished: bool
    players: tuple[Score, ...]  # as they finished or now stand, best first


@dataclass(frozen=True)
class Replay:
    hand: Hand
    match: int
    earlier: int | None  # the hands on either side
    later: int | None


class Start(NamedTuple):
    """The first deal of an evening."""

    match: int
    hand: int
    at: int


def page_of(rows: Sequence[T], number: int) -> Page[T]:
    return Page(tuple(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]), number, len(rows))


class History:
    """Safe in any thread, and beside a running table. Raises JournalError if it cannot read."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir.absolute() / FILE_NAME
        # Looks that overlapped without end would keep the WAL from ever starting over.
        self._one_at_a_time = threading.Lock()

    def size(self) -> tuple[int, int]:
        """How many matches, and how many hands."""
        rows = self._rows("SELECT coalesce(max(match_id), 0), count(*) FROM hands")
        return rows[0] if rows else (0, 0)

    def latest_hand(self) -> int:
        """Its id, or 0 before the first."""
        rows = self._rows("SELECT id FROM hands ORDER BY id DESC LIMIT 1")
        return rows[0][0] if rows else 0

    def evening_has_ended(self, now: float) -> bool:
        """Whether a deal at this wall time would begin another evening."""
        return any(hand.ends_evening(int(now)) for hand in self._hands([self.latest_hand()]))

    def matches(self, page: int = 1) -> Page[Match]:
        """Newest first."""
        total = self.size()[0]
        newest = total - (page - 1) * PAGE_SIZE
        found = map(self.match, range(newest, max(0, newest - PAGE_SIZE), -1))
        return Page(tuple(filter(None, found)), page, total)

    def match(self, match_id: int) -> Match | None:
        rows = self._rows(
            "SELECT min(id), max(id), count(*) FROM hands WHERE match_id = ? GROUP BY match_id",
            match_id,
        )
        if not rows:
            return None
        first_id, last_id, hands = rows[0]
        first, last = self._hands([first_id, last_id])
        end = last.match_end
        if end:
            nets = {tally.name: tally.credits for tally in self.statistics(match_id)}
            players = [
                Score(
                    p.seat, p.name, p.score, p.credits, nets.get(p.name, 0), p.name in end.champions
                )
                for p in end.players
            ]
        else:
            events = (e for _, hand in self.every_hand(match_id) for e in hand.standing(Event))
            players = [
                Score(p.seat, p.name, p.score, p.credits, p.net)
                for p in accounts(first.deal, events)
            ]
        by_score = last.deal.rules.win_by == "score"
        players.sort(key=lambda p: (not p.won, -(p.score if by_score else p.net), p.seat))
        return Match(match_id, first.steps[0].at, hands, first.deal, bool(end), tuple(players))

    def lobby(self, match_id: int) -> tuple[Step, ...]:
        """What was done before the match's first deal."""
        [(first,)] = self._rows("SELECT min(id) FROM hands WHERE match_id = ?", match_id)
        return self._before(first).lobby() if first else ()

    def hands(self, match: Match, page: int = 1) -> Page[Hand]:
        rows = self._rows(
            "SELECT id FROM hands WHERE match_id = ? ORDER BY id LIMIT ? OFFSET ?",
            *(match.id, PAGE_SIZE, (page - 1) * PAGE_SIZE),
        )
        return Page(tuple(self._hands([hand_id for (hand_id,) in rows])), page, match.hands)

    def replay(self, hand_id: int) -> Replay | None:
        rows = self._rows(
            "SELECT match_id, (SELECT max(id) FROM hands WHERE id < this.id),"
            " (SELECT min(id) FROM hands WHERE id > this.id) FROM hands AS this WHERE id = ?",
            hand_id,
        )
        return Replay(self._hands([hand_id])[0], *rows[0]) if rows else None

    def statistics(self, match_id: int | None = None) -> list[Tally]:
        return add_up(self._stretches(match_id), as_now=not match_id)

    def evenings(self) -> list[Evening]:
        """Oldest first. A match that was left and taken up again is in two of them."""
        starts = self._starts()
        hands = self._rows("SELECT match_id, id FROM hands ORDER BY id")
        keys = [(start.match, start.hand) for start in starts]
        tallies = add_up_by(lambda each: bisect(keys, (each.match, each.since)), self._stretches())
        bounds = [*(bisect_left(hands, key) for key in keys), len(hands)]
        found = []
        for number, (first, end) in enumerate(pairwise(bounds), 1):
            start = starts[number - 1]
            matches = range(start.match, hands[end - 1][0] + 1)
            found.append(Evening(number, start.at, end - first, matches, tallies.get(number, [])))
        return found

    def matches_of(self, evening: Evening, page: int = 1) -> Page[Match]:
        """Oldest first."""
        ids = page_of(evening.matches, page)
        return Page(tuple(filter(None, map(self.match, ids.rows))), page, ids.total)

    def _is_tallied(self) -> bool:
        """An older journal that no table has started on is not, and is read hand by hand."""
        return self._rows("PRAGMA user_version") == [(FORMAT,)]

    def _starts(self) -> list[Start]:
        if self._is_tallied():
            rows = self._rows("SELECT match_id, hand, at FROM evenings ORDER BY hand")
            return [Start(*row) for row in rows]
        starts, previous = [], None
        for match, hand in self.every_hand():
            if previous is None or previous.ends_evening(hand.steps[0].at):
                starts.append(Start(match, hand.id, hand.steps[0].at))
            previous = hand
        return starts

    def _stretches(self, match_id: int | None = None) -> Iterable[Stretch]:
        if not self._is_tallied():
            hands = self.every_hand(match_id)
            return (Stretch(m, hand.id, changes_of(hand), count_hand(hand)) for m, hand in hands)
        among, span = "match_id BETWEEN ? AND ?", (match_id or 1, match_id or MAX_ID)
        found: dict[tuple[int, int], Stretch] = {}
        for hand, match, text in self._rows(f"SELECT * FROM renames WHERE {among}", *span):
            changes = [Change(*change) for change in json.loads(text)]
            found[match, hand] = Stretch(match, hand, changes, defaultdict(Counter))
        for match, since, name, counts in self._rows(f"SELECT * FROM tallies WHERE {among}", *span):
            if (match, since) not in found:
                found[match, since] = Stretch(match, since, (), defaultdict(Counter))
            found[match, since].counts[name] = Counter(json.loads(counts))
        return [found[key] for key in sorted(found)]

    def every_hand(self, match_id: int | None = None) -> Iterator[tuple[int, Hand]]:
        """Each hand with its match, oldest first. The file is not held between batches."""
        where, args = ("AND match_id = ?", [match_id]) if match_id else ("", [])
        query = f"SELECT id, match_id FROM hands WHERE id > ? {where} ORDER BY id LIMIT {BATCH}"
        after = 0
        while matches := dict(self._rows(query, after, *args)):
            yield from zip(matches.values(), self._hands(list(matches)), strict=True)
            after = max(matches)

    def _before(self, hand_id: int) -> Hand:
        with self._look() as db:
            return read_hand(hand_id - 1, stored_events(db, hand_id - 1))

    def _hands(self, ids: list[int]) -> list[Hand]:
        with self._look() as db:
            records = [stored_events(db, hand_id) for hand_id in ids]
        hands = list(map(read_hand, ids, records))
        if not all(hand.has_deal for hand in hands):
            raise Damaged
        return hands

    def _rows(self, query: str, *args: int) -> list[Any]:
        try:
            os.stat(self.path)
        except FileNotFoundError:
            return []
        except OSError:
            raise self._unreadable() from None
        with self._look() as db:
            return db.execute(query, args).fetchall()

    @contextmanager
    def _look(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._one_at_a_time, reading(self.path) as db:
                yield db
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise (Damaged() if is_damage(error) else self._unreadable()) from None

    def _unreadable(self) -> JournalError:
        return JournalError(
            f"Cannot read {self.path}. Only its owner may, so try again with sudo; "
            "if that fails too, check the disk."
        )
