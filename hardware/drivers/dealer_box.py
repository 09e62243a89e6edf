"""The dealer's buttons, each between its pin and ground, and the lamp."""

import logging
import math
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from gpiozero import LED, Factory, InputDevice, PinInvalidPin

from hardware.drivers.reports import DeviceFault, DeviceFaults, FaultKind, Lamp, Press, Reporter

CONFIRM_SECONDS = 0.004  # longer than a spike on the wire, shorter than any press
QUIET_SECONDS = 0.05  # longer than contacts bounce, shorter than a finger takes to come back
LOST_SECONDS = 0.25  # an edge that has not been heard by now never will be


class Debouncer:
    """A press is a switch that stays closed for a moment, after it has been open for a while.

    There are two sources. Edges from the kernel carry exact times, but may come late or never.
    Reading the level (a "look") is always right, but misses what happened between looks.
    Whichever sees a press first reports it, and the other then ignores it.
    """

    def __init__(self, *, closed: bool) -> None:
        self.closed = self._edge_closed = closed
        self._ready = False  # it has rested open since the last press
        self._edge_at = -math.inf

    def edge(self, seconds: float, *, closed: bool) -> bool:
        """Say whether this edge ends a press that no look has seen."""
        lasted = seconds - self._edge_at
        pressed = self.closed and not closed and lasted >= CONFIRM_SECONDS and self._press()
        release = self._edge_closed and not closed  # even if a look has seen it first
        if not self.closed and not release and lasted >= QUIET_SECONDS:
            self._ready = True
        self.closed = self._edge_closed = closed
        self._edge_at = seconds
        return pressed

    def look(self, still: float, *, closed: bool) -> bool:
        """Say whether this level, `still` seconds after the last edge was heard, is a press."""
        if still < CONFIRM_SECONDS:
            return False
        if closed and self._press():
            self.closed = True
            return True
        if not closed and (not self._ready or still >= LOST_SECONDS):
            self.closed = False
        return False

    def _press(self) -> bool:
        ready, self._ready = self._ready, False
        return ready


log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
STUCK_SECONDS = 5.0
BLINK_SECONDS = 0.15
LOOK_SECONDS = 0.02  # while a button is down, in case the edge of its release is lost
HELD_SECONDS = 10.0


class Button:
    def __init__(
        self, name: str, pin: int, factory: Factory, report: Reporter, wake: Callable[[], None]
    ) -> None:
        self.held_down = False
        self._press = Press(name)
        self._report = report
        self._wake = wake
        self._input = InputDevice(pin, pull_up=True, pin_factory=factory)
        self._ticks_diff = factory.ticks_diff
        self._first_ticks: float | None = None
        self._heard_at = -math.inf  # so a button that is closed at the start is held down at once
        self._lock = threading.Lock()
        try:
            self._debouncer = Debouncer(closed=self._input.is_active)
            self._input.pin.bounce = None
            self._input.pin.edges = "both"
            self._input.pin.when_changed = self._edge
        except BaseException:
            self.close()
            raise

    def look(self) -> float:
        """Read the level, and say in how many seconds to look again."""
        with self._lock:
            still, closed = time.monotonic() - self._heard_at, self._input.is_active
            if self._debouncer.look(still, closed=closed):
                self._tell()
                self._heard_at, still = time.monotonic(), 0  # its edge may be yet to come
            closed = closed and self._debouncer.closed
            self.held_down = closed and still >= HELD_SECONDS
            if still < CONFIRM_SECONDS:
                return CONFIRM_SECONDS - still
            if self.held_down:
                return RETRY_SECONDS
            return LOOK_SECONDS if self._debouncer.closed else math.inf

    def _edge(self, ticks: float, level: int) -> None:
        with self._lock:
            if self._first_ticks is None:
                self._first_ticks = ticks
            self._heard_at = time.monotonic()
            if self._debouncer.edge(self._ticks_diff(ticks, self._first_ticks), closed=not level):
                self._tell()
        self._wake()

    def _tell(self) -> None:
        # One exception here would end lgpio's only callback thread, and every button with it.
        try:
            self._report(self._press)
        except Exception:
            log.exception("A press of %s was lost", self._press.button)

    def close(self) -> None:
        self._input.pin.when_changed = None
        self._input.close()


class DealerBox:
    """Its thread sleeps unless it has a pin to claim, a press to follow or the lamp to change."""

    def __init__(
        self,
        pins: Mapping[str, int],
        lamp_pin: int | None,
        report: Reporter,
        pin_factory: Callable[[], Factory],
    ) -> None:
        self._pins = dict(pins) | ({} if lamp_pin is None else {"lamp": lamp_pin})
        self._report = report
        self._make_factory = pin_factory
        self._factory: Factory | None = None
        self._claimed: dict[str, Button | LED] = {}
        self._wanted = self._lit = Lamp.OFF
        self._closing = False
        self._busy_since: float | None = None
        self._bell = threading.Event()
        self._thread = threading.Thread(target=self._run, name="dealer box", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def lamp(self, lamp: Lamp) -> None:
        if lamp != self._wanted:
            self._wanted = lamp
            self._bell.set()

    def stuck(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > STUCK_SECONDS

    def close(self) -> None:
        self._closing = True
        self._bell.set()
        if self._thread.is_alive():
            self._thread.join(STUCK_SECONDS)

    def _run(self) -> None:
        reported = None
        while not self._closing:
            self._busy_since = time.monotonic()
            unclaimed = self._claim_pins()
            held, wait = self._look()
            found = DeviceFaults(unclaimed + held)
            self._light_lamp()
            if found != reported:
                self._report(reported := found)
            self._busy_since = None
            wait = min(wait, RETRY_SECONDS) if unclaimed else wait
            self._bell.wait(None if wait == math.inf else wait)
            self._bell.clear()
        for device in (*self._claimed.values(), self._factory):
            if device is not None:
                with suppress(Exception):
                    device.close()

    def _look(self) -> tuple[tuple[DeviceFault, ...], float]:
        """The buttons that are held down, and the seconds until the next look."""
        held, wait = [], math.inf
        for name, button in self._claimed.items():
            if isinstance(button, Button):
                wait = min(wait, button.look())
                if button.held_down:
                    held.append(
                        DeviceFault("buttons", FaultKind.HELD_DOWN, f"GPIO{self._pins[name]}")
                    )
        return tuple(held), wait

    def _claim_pins(self) -> tuple[DeviceFault, ...]:
        # Each backend has exceptions of its own, with no common base.
        try:
            if self._pins and self._factory is None:
                self._factory = self._make_factory()
        except Exception as error:
            denied = isinstance(error, PermissionError)
            return (DeviceFault("buttons", FaultKind.DENIED if denied else FaultKind.NO_GPIO),)
        faults = []
        for name, pin in self._pins.items():
            try:
                if name not in self._claimed:
                    self._claimed[name] = self._claim(name, pin)
            except Exception as error:
                kind = FaultKind.MISSING if isinstance(error, PinInvalidPin) else FaultKind.BUSY
                faults.append(DeviceFault("buttons", kind, f"GPIO{pin}"))
        return tuple(faults)

    def _claim(self, name: str, pin: int) -> Button | LED:
        if name == "lamp":
            return LED(pin, pin_factory=self._factory)
        return Button(name, pin, self._factory, self._report, self._bell.set)

    def _light_lamp(self) -> None:
        led, wanted = self._claimed.get("lamp"), self._wanted
        if not isinstance(led, LED) or wanted == self._lit:
            return
        if wanted == Lamp.BLINK:
            led.blink(BLINK_SECONDS, BLINK_SECONDS)
        elif wanted == Lamp.ON:
            led.on()
        else:
            led.off()
        self._lit = wanted
