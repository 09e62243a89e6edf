"""A stasis pad of nfcpy readers: one for each place with `slots`, or a single one with `tap`.

The pad sweeps its antennas all the time, and reports changes. A scan, asked for before a pulse,
gives each antenna a number of reads that it owes. The scan is answered once none owes any.
"""

import threading
import time
from collections.abc import Sequence

from firmware.seat.presence import MOST_SCAN_READS, Presence, scan_reads
from hardware.drivers.reports import (
    DeviceFault,
    DeviceFaults,
    FaultKind,
    PadReading,
    Reporter,
    Slot,
)

TURN_SECONDS = 0.02  # an idle sweep takes at least this for each antenna, about as on the wire
RETRY_SECONDS = 0.25
STUCK_SECONDS = 5.0


class Antenna:
    """One reader. It is opened on a thread of its own, so that a dead one costs the rest nothing.

    `reader` passes between the two: the opener sets it, and the pad's thread takes it away.
    """

    def __init__(self, path: str, closing: threading.Event, bell: threading.Event) -> None:
        from hardware.drivers import reader  # nfcpy is large, and seat boards do without it

        self._driver = reader
        self.path = path
        self.presence = Presence()
        self.reader: reader.Reader | None = None
        self.kind: FaultKind | None = None
        self.hurried = False  # whether its next read should come without a rest
        self.owed = 0  # reads that the scan under way still needs
        self._closing = closing
        self._bell = bell
        self._opener: threading.Thread | None = None

    def open(self, delay: float = 0) -> None:
        self._opener = threading.Thread(target=self._open, args=[delay], name="reader", daemon=True)
        self._opener.start()

    def _open(self, delay: float) -> None:
        while not self._closing.wait(delay):
            try:
                self.reader = self._driver.Reader(self.path)
                self._bell.set()
                return
            except self._driver.ReaderFault as fault:
                if fault.kind != self.kind:
                    self.kind = fault.kind
                    self._bell.set()
            delay = RETRY_SECONDS

    def read(self) -> bool:
        """Read once, and say whether the slot changed."""
        assert self.reader
        try:
            uids = self.reader.read()
        except self._driver.ReaderFault as fault:
            self.reader.close()  # at once, or the adapter would come back under another name
            delay = RETRY_SECONDS if self.kind else 0
            self.reader, self.kind, self.hurried = None, fault.kind, False
            self.owed = MOST_SCAN_READS
            self.open(delay)
            return self.presence.fault()
        changed = self.presence.read(uids)
        self.kind = None
        self.owed = 0 if uids else max(0, self.owed - 1)
        self.hurried = not self.presence.known or (not uids and bool(self.presence.tags))
        return changed

    def close(self) -> None:
        if self._opener:
            self._opener.join(STUCK_SECONDS)
        if self.reader:
            self.reader.close()


class ReaderPad:
    """One thread reads the antennas in turn, so only one is ever energised."""

    def __init__(self, paths: Sequence[str], report: Reporter) -> None:
        self._report = report
        self._closing = threading.Event()
        self._bell = threading.Event()
        self._antennas = [Antenna(str(path), self._closing, self._bell) for path in paths]
        self._asked: list[int] = []  # scans that the thread has not yet taken up
        self._scan: int | None = None
        self._reported: DeviceFaults | None = None
        self._busy_since: float | None = None
        self._thread = threading.Thread(target=self._run, name="pad", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def scan(self, number: int) -> None:
        """Ask for a fresh reading. It replaces any scan not yet answered."""
        self._asked.append(number)
        self._bell.set()

    def stuck(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > STUCK_SECONDS

    def miss_counts(self) -> tuple[tuple[int, int], ...]:
        """For each antenna, how often a resting tag was missed and how often heard."""
        return tuple((each.presence.missed, each.presence.heard) for each in self._antennas)

    def close(self) -> None:
        self._closing.set()
        self._bell.set()
        if self._thread.is_alive():
            self._thread.join(STUCK_SECONDS)

    def _run(self) -> None:
        try:
            self._open()
            while not self._closing.is_set():
                started = time.monotonic()
                self._bell.clear()
                self._sweep()
                self._rest(started)
        finally:
            for antenna in self._antennas:
                antenna.close()

    def _open(self) -> None:
        """Try them all before reading any: a daemon that was killed may have left a field on."""
        self._busy_since = time.monotonic()
        for antenna in self._antennas:
            antenna.open()
        while not (self._closing.is_set() or all(a.reader or a.kind for a in self._antennas)):
            self._bell.wait()
            self._bell.clear()

    def _sweep(self) -> None:
        self._tell_faults()
        for antenna in self._antennas:
            self._serve_scan()
            if antenna.reader and not self._closing.is_set():
                self._read(antenna)
        self._serve_scan()

    def _serve_scan(self) -> None:
        """A scan is taken up between reads, so that only those begun after it count."""
        while not self._closing.is_set():
            while self._asked:
                self._scan = self._asked.pop(0)
                reads = scan_reads(self.miss_counts())
                for antenna in self._antennas:
                    antenna.owed = reads
            owing = [antenna for antenna in self._antennas if antenna.owed and antenna.reader]
            if self._scan is None or not owing:
                return
            self._read(max(owing, key=lambda antenna: antenna.owed))

    def _read(self, antenna: Antenna) -> None:
        self._busy_since = time.monotonic()
        changed = antenna.read()
        self._tell_faults()
        answered = None
        if not any(each.owed for each in self._antennas):
            answered, self._scan = self._scan, None
        if changed or answered is not None:
            slots = tuple(Slot(a.presence.tags, a.presence.known) for a in self._antennas)
            self._report(PadReading(slots, answered))

    def _tell_faults(self) -> None:
        found = DeviceFaults(
            tuple(
                DeviceFault("pad", kind, antenna.path, number)
                for number, antenna in enumerate(self._antennas, 1)
                if (kind := antenna.kind)
            )
        )
        if found != self._reported:
            self._reported = found
            self._report(found)

    def _rest(self, started: float) -> None:
        if any(antenna.hurried for antenna in self._antennas) or self._closing.is_set():
            return
        self._busy_since = None
        if any(antenna.reader for antenna in self._antennas):
            self._bell.wait(started + TURN_SECONDS * len(self._antennas) - time.monotonic())
        else:
            self._bell.wait()
