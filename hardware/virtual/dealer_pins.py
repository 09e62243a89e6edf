"""The dealer's buttons and lamp, on gpiozero's mock pins."""

import threading
import time
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin
from gpiozero.pins.pi import PiPin

PINS = {"pulse": 17, "next": 27, "back": 22, "lamp": 23}
BOUNCE_SECONDS = (0.0004, 0.0011)
HOLD_SECONDS = 0.1
BETWEEN_PRESSES_SECONDS = 0.5


class SwitchPin(MockPin):  # type: ignore[misc]
    """A pin with a switch to ground.

    Edges carry timestamps, as they do from the kernel. A scripted edge states how long after the
    last one it comes, so a press means the same however busy the computer is.
    """

    def __init__(self, factory: MockFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._closed = False
        self._ticks = self._last_edge = time.monotonic()
        self._gap: float | None = None

    def switch(self, *, closed: bool, after: float) -> None:
        self._closed, self._gap = closed, after
        if self.function == "input":
            if closed:
                self.drive_low()
            elif self.pull == "up":
                self.drive_high()
        self._gap = None

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self._closed:
            self.drive_low()

    def _change_state(self, value: bool) -> bool:
        del self.states[:-16]  # the mock would keep every edge of a long soak
        changed: bool = super()._change_state(value)
        return changed

    def _call_when_changed(self) -> None:
        now = time.monotonic()
        self._ticks += now - self._last_edge if self._gap is None else self._gap
        self._last_edge = now
        PiPin._call_when_changed(self, self._ticks, self._state)


class Header(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(pin_class=SwitchPin)
        for number in PINS.values():
            self.pin(number)

    def close(self) -> None:
        """The pins and their switches outlast whoever was using them."""


class DealerPins:
    def __init__(self, *, fast: bool) -> None:
        self.header = Header()
        self._fast = fast
        self._fingers = {button: threading.Lock() for button in PINS if button != "lamp"}

    def press(self, button: str, hold_ms: int | None = None) -> None:
        """One whole press, bouncing on the way down and on the way up."""
        if button not in self._fingers:
            raise ValueError(f"The dealer has no button {button!r}. Choose pulse, next or back.")
        hold = HOLD_SECONDS if hold_ms is None else hold_ms / 1000
        with self._fingers[button]:
            self.throw(button, closed=True, after=BETWEEN_PRESSES_SECONDS)
            if hold_ms and not self._fast:
                time.sleep(hold)
            self.throw(button, closed=False, after=hold)

    def throw(self, button: str, *, closed: bool, after: float) -> None:
        pin = self.header.pin(PINS[button])
        pin.switch(closed=closed, after=after)
        for gap in BOUNCE_SECONDS:
            pin.switch(closed=not closed, after=gap)
            pin.switch(closed=closed, after=gap)

    def lamp(self) -> bool:
        pin = self.header.pin(PINS["lamp"])
        return bool(pin.function == "output" and pin.state)
