"""A pulse between the press and the shuffle: a countdown, then a fresh scan of the pads.

A pad that does not answer holds the pulse, since a card may just have been set on it. But a pulled
cable must not block pulses for good, so a pad that has let one lapse is excused from the next.
"""

import math
from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto
from random import Random

from controller.engine.events import Event, Pulsed
from controller.views.public import PulseState

HELD_AFTER = 0.75  # a healthy pad answers in a fraction of this
LAPSES_AFTER = 2.0
EXCUSED_FOR = 120.0  # a press later than this is no answer to the warning
AUTO_PULSE_AFTER = (10.0, 45.0)  # the least and most seconds of play before each
AUTO_PULSES_UNANSWERED = 3  # with no move between them, the hand has been abandoned


class Stage(Enum):
    IDLE = auto()
    COUNTING = auto()
    SCANNING = auto()
    HELD = auto()
    FIRED = auto()  # these two are told once, and then it is idle again
    LAPSED = auto()


class Happening(Enum):
    ALL_ANSWERED = auto()  # but for pads that are excused
    TIME_UP = auto()
    ONLY_DEAD_PADS_LEFT = auto()


# A press leads from IDLE to COUNTING, and Back from anywhere to IDLE. The first row that fits wins.
TRANSITIONS = {
    (Stage.COUNTING, Happening.TIME_UP): Stage.SCANNING,
    (Stage.SCANNING, Happening.ALL_ANSWERED): Stage.FIRED,
    (Stage.SCANNING, Happening.TIME_UP): Stage.HELD,
    (Stage.SCANNING, Happening.ONLY_DEAD_PADS_LEFT): Stage.HELD,
    (Stage.HELD, Happening.ALL_ANSWERED): Stage.FIRED,
    (Stage.HELD, Happening.TIME_UP): Stage.LAPSED,
}
LASTS = {Stage.SCANNING: HELD_AFTER, Stage.HELD: LAPSES_AFTER}


class PendingPulse:
    def __init__(self, ask_scan: Callable[[int], None]) -> None:
        self._ask_scan = ask_scan
        self.stage = Stage.IDLE
        self.silent: tuple[int, ...] = ()
        self._until = 0.0
        self._not_before = 0.0
        self._scan = 0
        self._answered: set[int] = set()
        self._excused: set[int] = set()
        self._excused_until = 0.0

    @property
    def state(self) -> PulseState:
        if self.stage is Stage.IDLE:
            return "idle"
        return "held" if self.stage is Stage.HELD else "pending"

    @property
    def scanning(self) -> bool:
        return self.stage in LASTS

    def press(self, now: float, countdown: float) -> None:
        if now > self._excused_until:
            self._excused.clear()
        self.stage, self._until = Stage.COUNTING, now + countdown

    def answer(self, seats: Collection[int], scan: int | None) -> None:
        if scan == self._scan:
            self._answered.update(seats)

    def cancel(self) -> None:
        self.stage = Stage.IDLE
        self._excused.clear()

    def advance(
        self, now: float, live: Collection[int], dead: Collection[int], not_before: float
    ) -> Stage:
        """`live` seats must answer the scan. `dead` ones have a pad that is known not to work."""
        self._not_before = not_before
        while stage := self._next_stage(now, {*live} - self._answered, {*dead}):
            self.stage, self._until = stage, now + LASTS.get(stage, 0)
            if stage is Stage.SCANNING:
                self._scan += 1
                self._answered.clear()
                self._ask_scan(self._scan)
        reached = self.stage
        if reached is Stage.FIRED:
            self.cancel()
        elif reached is Stage.LAPSED:
            self.stage, self._excused_until = Stage.IDLE, now + EXCUSED_FOR
            self._excused.update(self.silent)
        return reached

    def countdown(self, now: float) -> int | None:
        return math.ceil(self._until - now) if self.stage is Stage.COUNTING else None

    def deadline(self, now: float) -> float | None:
        if self.stage is Stage.COUNTING:
            return self._until - max(0, math.ceil(self._until - now) - 1)
        if not self.scanning:
            return None
        return self._not_before if now < self._not_before else self._until

    def _next_stage(self, now: float, silent: set[int], dead: set[int]) -> Stage | None:
        self.silent, late = tuple(sorted(silent)), now >= self._until
        if self.scanning and now < self._not_before:  # no card can be freed meanwhile
            return None
        # An excused pad that may be working again still gets all the time there is.
        given_up = self._excused if late and self.stage is Stage.HELD else self._excused & dead
        happened = {
            Happening.ALL_ANSWERED: silent <= given_up,
            Happening.TIME_UP: late,
            Happening.ONLY_DEAD_PADS_LEFT: silent <= dead,
        }
        rows = TRANSITIONS.items()
        return next((to for (at, what), to in rows if at is self.stage and happened[what]), None)


class AutoPulse:
    """The house rule by which the table presses Pulse itself."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.deadline: float | None = None

    def is_due(self, now: float, allowed: bool, log: Iterable[Event]) -> bool:
        last = [isinstance(event, Pulsed) for event in log][-AUTO_PULSES_UNANSWERED:]
        if not allowed or sum(last) == AUTO_PULSES_UNANSWERED:
            self.deadline = None
        elif self.deadline is None:
            self.deadline = now + self._rng.uniform(*AUTO_PULSE_AFTER)
        elif now >= self.deadline:
            self.deadline = None
            return True
        return False
