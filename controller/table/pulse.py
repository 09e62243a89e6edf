"""A pulse between the press and the shuffle: a countdown, then a fresh scan of the pads."""

import math
from collections.abc import Callable, Collection
from enum import Enum, auto

from controller.views.public import PulseState

HELD_AFTER = 0.75  # a healthy pad answers in a fraction of this
LAPSES_AFTER = 2.0
EXCUSED_FOR = 120.0  # a press later than this is no answer to the warning


class Stage(Enum):
    IDLE = auto()
    COUNTING = auto()
    SCANNING = auto()
    HELD = auto()


class Outcome(Enum):
    FIRE = auto()
    LAPSE = auto()


class PendingPulse:
    def __init__(self, ask_scan: Callable[[int], None]) -> None:
        self._ask_scan = ask_scan
        self.stage = Stage.IDLE
        self.silent: tuple[int, ...] = ()
        self._until = 0.0
        self._scan = 0
        self._answered: set[int] = set()
        # Pads that let a pulse lapse cannot stop the next: nobody has a veto in a cable.
        self._excused: set[int] = set()
        self._excused_until = 0.0

    @property
    def state(self) -> PulseState:
        if self.stage is Stage.IDLE:
            return "idle"
        return "held" if self.stage is Stage.HELD else "pending"

    @property
    def scanning(self) -> bool:
        return self.stage in (Stage.SCANNING, Stage.HELD)

    def press(self, now: float, countdown: float) -> None:
        if now > self._excused_until:
            self._excused.clear()
        self._enter(Stage.COUNTING, now + countdown)

    def answer(self, seats: Collection[int], scan: int | None) -> None:
        if scan == self._scan:
            self._answered.update(seats)

    def cancel(self) -> None:
        self.stage = Stage.IDLE
        self._excused.clear()

    def advance(self, now: float, live: Collection[int], dead: Collection[int]) -> Outcome | None:
        """`live` seats must answer the scan. `dead` ones have a pad that is known not to work."""
        if self.stage is Stage.COUNTING and now >= self._until:
            self._scan += 1
            self._answered.clear()
            self._ask_scan(self._scan)
            self._enter(Stage.SCANNING, now + HELD_AFTER)
        if not self.scanning:
            return None
        silent = set(live) - self._answered
        self.silent = tuple(sorted(silent))
        late = now >= self._until
        given_up = self._excused if late and self.stage is Stage.HELD else self._excused & {*dead}
        if silent <= given_up:
            self.cancel()
            return Outcome.FIRE
        if self.stage is Stage.SCANNING and (late or silent.issubset(dead)):
            self._enter(Stage.HELD, now + LAPSES_AFTER)
        elif self.stage is Stage.HELD and late:
            self.stage = Stage.IDLE
            self._excused |= silent
            self._excused_until = now + EXCUSED_FOR
            return Outcome.LAPSE
        return None

    def countdown(self, now: float) -> int | None:
        return math.ceil(self._until - now) if self.stage is Stage.COUNTING else None

    def deadline(self, now: float) -> float | None:
        if self.stage is Stage.COUNTING:
            return self._until - max(0, math.ceil(self._until - now) - 1)
        return self._until if self.scanning else None

    def _enter(self, stage: Stage, until: float) -> None:
        self.stage = stage
        self._until = until
