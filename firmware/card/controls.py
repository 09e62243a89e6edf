"""The rocker and the two buttons."""

from firmware.card import pins
from firmware.clock import DEBOUNCE_MS, HOLD_MS, NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Tell = Callable[[str, bool, int], None]

LOOSENING_MS = 300  # a fist that opens can close a control again


class Controls:
    """`tell` is given a control's name, whether it was held, and the picture that it was made on.

    Controls that are down together are a fist, and each counts as held however briefly it closed.
    """

    def __init__(self, machine: "Any", tell: "Tell") -> None:
        self.each = {name: Control(machine, name, tell) for name in pins.CONTROLS}
        self._fist = False
        self._fist_until = 0

    def step(self, now: int, picture: int) -> int:
        """`picture` is the number of the one that is at rest on the glass."""
        nap, down = NEVER, 0
        for control in self.each.values():
            nap = min(nap, control.step(now, picture))
            down += control.down
        if self._fist:
            self._fist_until = now + LOOSENING_MS
        self._fist = down > 1 or (down == 1 and now < self._fist_until)
        if self._fist:
            for control in self.each.values():
                control.count(True)
        return nap

    def forget(self) -> None:
        """The presses that are under way will not count."""
        for control in self.each.values():
            control.held_at = None


class Control:
    """It counts once held, or else as it comes up."""

    def __init__(self, machine: "Any", name: str, tell: "Tell") -> None:
        self.pin = machine.Pin(pins.CONTROLS[name], machine.Pin.IN, machine.Pin.PULL_UP)
        self.down = not self.pin.value()  # the press that woke the card is not a move
        self.held_at: int | None = None  # while a press has yet to be counted
        self._name = name
        self._tell = tell
        self._changing_since: int | None = None
        self._picture = 0

    def count(self, held: bool) -> None:
        if self.held_at is not None:
            self.held_at = None
            self._tell(self._name, held, self._picture)

    def step(self, now: int, picture: int) -> int:
        if (not self.pin.value()) == self.down:
            self._changing_since = None
        else:
            if self._changing_since is None:
                self._changing_since = now
                if not self.down:  # the holder decided before the finger went down
                    self._picture = picture
            if now < self._changing_since + DEBOUNCE_MS:
                return self._changing_since + DEBOUNCE_MS - now
            self.count(False)
            self.down = not self.down
            self.held_at = self._changing_since + HOLD_MS if self.down else None
            self._changing_since = None
        if self.held_at is not None and now < self.held_at:
            return self.held_at - now
        self.count(True)
        return NEVER
