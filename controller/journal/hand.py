"""One hand as its events tell it: from its deal to just before the next."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from controller.engine.events import (
    Dealt,
    Event,
    HandEnded,
    MatchEnded,
    Paid,
    SeatNote,
    Staked,
    TableNote,
    Undone,
    Unwon,
)
from controller.journal.records import Record, read_event

# An event's id is its hand's id times this, plus its step. Hand 0 is the time before any deal.
STEPS = 1 << 32

# Notes made by the table rather than the game, which an undo passes over.
LASTING = {
    "acted_for",
    "timed_out",
    "locked_by_hand",
    "tag_bound",
    "phone_paired",
    "phone_approved",
    "phone_stands_in",
    "phone_unpaired",
    "paused",
    "resumed",
}

EVENING_GAP = 6 * 60 * 60  # seconds between two deals

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Step:
    number: int  # the deal is 0
    at: int  # wall time, as a label only
    event: Event
    undone: bool = False


@dataclass(frozen=True)
class Hand:
    id: int
    steps: tuple[Step, ...] = ()

    def then(self, steps: Iterable[Step]) -> "Hand":
        story = list(self.steps)
        for step in steps:
            if isinstance(step.event, Undone):
                _take_back(story, step.event.events)
            story.append(step)
        return Hand(self.id, tuple(story))

    def standing(self, kind: type[E]) -> list[E]:
        """The events of this kind that were not undone."""
        return [s.event for s in self.steps if isinstance(s.event, kind) and not s.undone]

    def in_match(self) -> Iterator[Event]:
        """The events that were not undone, until any end of the match."""
        return takewhile(lambda event: not isinstance(event, MatchEnded), self.standing(Event))

    def lobby(self) -> tuple[Step, ...]:
        """The steps that came before the first deal of the next match."""
        if not self.has_deal:  # all of them, unless damage took the deal
            return self.steps if self.steps and self.steps[0].number == 0 else ()
        for index, step in enumerate(self.steps):
            if step.event == TableNote("new_match") and not step.undone:
                return self.steps[index + 1 :]
        return ()

    def ends_evening(self, next_deal: int) -> bool:
        """Whether a deal at that wall time begins another. A wrong clock may jump either way."""
        if self.steps and abs(next_deal - self.steps[0].at) >= EVENING_GAP:
            return True
        return TableNote("new_evening") in self.standing(TableNote)

    @property
    def has_deal(self) -> bool:
        """False before the first deal, and where damage took it."""
        return bool(self.steps) and isinstance(self.steps[0].event, Dealt)

    @cached_property
    def deal(self) -> Dealt:
        return self.standing(Dealt)[0]

    @cached_property
    def result(self) -> HandEnded | None:
        return next(reversed(self.standing(HandEnded)), None)

    @property
    def void(self) -> bool:
        return self.result is not None and self.result.how == "void"

    @property
    def match_end(self) -> MatchEnded | None:
        # Any later one ends a match in which nothing was dealt.
        return next(iter(self.standing(MatchEnded)), None)

    @property
    def has_gaps(self) -> bool:
        return self.steps[-1].number >= len(self.steps)

    def with_pots(self) -> Iterator[tuple[Step, int | None]]:
        """Each step, with the pot after it where it moved the pot."""
        pot = self.deal.carried
        for step in self.steps:
            before = pot
            match None if step.undone else step.event:
                case Staked(amount=amount):
                    pot += amount
                case Paid(amount=amount) | Unwon(amount=amount):
                    pot -= amount
                case HandEnded(carried=carried):
                    pot = carried
            yield step, None if pot == before else pot


def read_hand(hand_id: int, records: Iterable[Record]) -> Hand:
    return Hand(hand_id).then(Step(r.key % STEPS, r.at, read_event(r)) for r in records)


def _take_back(story: list[Step], kinds: tuple[str, ...]) -> None:
    wanted = list(kinds)
    for index in reversed(range(len(story))):
        step, event = story[index], story[index].event
        if not wanted:
            return
        lasting = isinstance(event, SeatNote | TableNote) and event.what in LASTING
        if type(event).__name__ == wanted[-1] and not step.undone and not lasting:
            story[index] = replace(step, undone=True)
            wanted.pop()
