"""Running the daemon's own drivers without the daemon."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

from hardware.drivers.reports import (
    DeviceFault,
    DeviceFaults,
    FacesShown,
    Hello,
    PadReading,
    Press,
    Report,
    Slot,
)

T = TypeVar("T")

ANSWER_SECONDS = 10.0  # how long to wait for a device
SHOW_SECONDS = 25.0  # a board takes a while to give up on a panel


class Driver(Protocol):
    def start(self) -> None: ...
    def close(self) -> None: ...


class Watch:
    """Pass one to a driver as its `report`. It keeps the latest report of each kind."""

    _changed = threading.Condition()  # one for all, so that a wait can span several devices

    def __init__(self) -> None:
        self.reported: DeviceFaults | None = None
        self.hello: Hello | None = None
        self.slots: tuple[Slot, ...] = ()
        self.scan: int | None = None
        self.edition: int | None = None
        self.presses: list[Press] = []
        self.arrivals: list[tuple[str, int]] = []  # each tag that came onto the pad, and where

    def __call__(self, report: Report) -> None:
        with self._changed:
            match report:
                case DeviceFaults():
                    self.reported = report
                case Hello():
                    self.hello = report
                case Press():
                    self.presses.append(report)
                case FacesShown(edition):
                    self.edition = edition
                case PadReading(slots, scan):
                    there = self.tags()
                    for antenna, slot in enumerate(slots):
                        self.arrivals += [(uid, antenna) for uid in slot.tags if uid not in there]
                    self.slots = slots
                    self.scan = self.scan if scan is None else scan
            self._changed.notify_all()

    def forget(self, uid: str) -> None:
        with self._changed:
            self.arrivals = [arrival for arrival in self.arrivals if arrival[0] != uid]

    def tags(self) -> set[str]:
        return {uid for slot in self.slots for uid in slot.tags}

    def faults(self, device: str | None = None) -> list[DeviceFault]:
        found = self.reported.faults if self.reported else ()
        return [fault for fault in found if device in (None, fault.device)]

    def pad_settled(self, antennas: int) -> bool:
        """Whether every antenna has either been read for long enough or been found faulty."""
        failed = {fault.number for fault in self.faults("pad")}
        known = {number for number, slot in enumerate(self.slots, 1) if slot.known}
        return bool(self.faults("board")) or None in failed or len(failed | known) == antennas

    @classmethod
    def wait(cls, condition: Callable[[], T], seconds: float = ANSWER_SECONDS) -> T:
        with cls._changed:
            return cls._changed.wait_for(condition, seconds)


@contextmanager
def running(drivers: Iterable[Driver]) -> Iterator[None]:
    """Start the drivers. They are closed in parallel, since each board is slow to go blank."""
    started = []
    try:
        for driver in drivers:
            driver.start()
            started.append(driver)
        yield
    finally:
        with ThreadPoolExecutor(len(started) + 1) as pool:
            list(pool.map(lambda driver: driver.close(), started))
