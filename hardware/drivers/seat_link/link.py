"""The thread that keeps one seat board connected and doing what the table wants.

The table never sends a message itself. It sets a field of `Wanted` and wakes the thread, whose
`Session` tells the board what differs. After a reconnection, a new session tells it everything.
"""

import os
import socket
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress

from firmware.seat.pins import EINK_CS
from firmware.seat.settings import DEFAULTS
from firmware.seat.wire import VERSION
from hardware.drivers.reports import (
    DeviceFault,
    DeviceFaults,
    FaultKind,
    Hello,
    Light,
    PadReading,
    Reporter,
)
from hardware.drivers.seat_link.port import LinkDown, Port
from hardware.drivers.seat_link.session import NO_COUNTS, UNKNOWN_PAD, Session
from hardware.drivers.seat_link.wanted import Edition, Picture, Scan, Wanted

SILENCE_MS = 2500  # a board beats once a second
GOODBYE_MS = 1000
REOPEN_SECONDS = 0.4
STUCK_SECONDS = 5.0


def _now() -> int:
    return int(time.monotonic() * 1000)


class SeatLink:
    """Only `close` blocks. Of several calls that the board has not yet heard, the last wins.

    `display` is "eink", "led", or "none" for a Pico with readers only.
    """

    def __init__(
        self,
        path: str,
        display: str,
        report: Reporter,
        *,
        pad: bool,
        board_id: str | None,
        fast_ink: bool = False,
        settings: Mapping[str, int | str] = DEFAULTS,
    ) -> None:
        self.displays = 0 if display == "none" else len(EINK_CS)
        self._fast_ink = fast_ink
        self._settings = settings
        self._path = str(path)
        self._display = display
        self._report = report
        self._pad = pad
        self._board_id = board_id
        self._wanted = Wanted()
        self._session: Session | None = None
        self._reported: DeviceFaults | None = None
        self._refused: Hello | None = None
        self._turned_at = time.monotonic()
        self._closing = threading.Event()
        self._bell, self._bell_push = socket.socketpair()
        self._bell.setblocking(False)
        self._bell_push.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="seat link", daemon=True)

    def start(self) -> None:
        self._turned_at = time.monotonic()
        self._thread.start()

    def show(self, edition: int, pictures: Sequence[Picture]) -> None:
        """A display is redrawn when its pixels or its draw counter change."""
        self._wanted.edition = Edition(edition, tuple(pictures))
        self._ring()

    def preload(self, pictures: Sequence[bytes]) -> None:
        """Copy these faces to the board's flash while the link is idle."""
        self._wanted.deck = tuple(pictures)
        self._ring()

    def expect_pulse(self, coming: bool) -> None:
        """Pause the deck's upload while a pulse is coming, so that it cannot delay the scan."""
        self._wanted.pulsing = coming
        self._ring()

    def light(self, lights: Sequence[Light]) -> None:
        self._wanted.lights = tuple(lights)
        self._ring()

    def scan(self, number: int) -> None:
        self._wanted.scan = Scan(number)
        self._ring()

    def stuck(self) -> bool:
        return time.monotonic() - self._turned_at > STUCK_SECONDS

    def miss_counts(self) -> tuple[tuple[int, int], ...]:
        """For each antenna, how often a resting tag was missed and heard, up to a second ago."""
        session = self._session
        return session.miss_counts if session else NO_COUNTS

    def close(self) -> None:
        """Returns once the board has the order to blank, which it carries out by itself."""
        self._closing.set()
        self._ring()
        if self._thread.is_alive():
            self._thread.join(STUCK_SECONDS)
        self._bell.close()
        self._bell_push.close()

    def _ring(self) -> None:
        with suppress(OSError):  # a wake-up is already pending, or the link is closed
            self._bell_push.send(b"!")

    def _run(self) -> None:
        while not self._closing.is_set():
            self._turned_at = time.monotonic()
            try:
                with closing(Port(self._path)) as port:
                    self._admit(port.greet())
                    self._converse(port)
            except LinkDown as down:
                self._report_faults([DeviceFault("board", down.kind)])
                self._closing.wait(REOPEN_SECONDS)

    def _admit(self, hello: Hello) -> None:
        if hello != self._refused:
            self._report(hello)
        self._refused = hello
        if self._board_id and hello.board_id.upper() != self._board_id.upper():
            raise LinkDown(FaultKind.WRONG_BOARD)
        if hello.version != VERSION:
            raise LinkDown(FaultKind.WRONG_VERSION)
        self._refused = None

    def _converse(self, port: Port) -> None:
        name = os.urandom(4).hex()
        session = Session(
            name,
            self._display,
            self._pad,
            self._wanted,
            self._report,
            self._report_faults,
            fast_ink=self._fast_ink,
            settings=self._settings,
        )
        self._session = session
        try:
            heard_at = _now()
            while not (session.lost or self._closing.is_set()):
                self._turned_at = time.monotonic()
                port.write(session.output(_now()))
                now = _now()
                wait = min(session.channel.patience(now), max(0, heard_at + SILENCE_MS - now))
                frames = port.read(wait / 1000, self._bell.fileno())
                with suppress(BlockingIOError):
                    self._bell.recv(4096)
                for frame in frames:
                    if session.take(frame, _now()):
                        heard_at = _now()
                if now - heard_at >= SILENCE_MS:
                    raise port.unanswered()
            self._take_leave(port, session)
        finally:
            if session.slots != UNKNOWN_PAD and not self._closing.is_set():
                self._report(PadReading(UNKNOWN_PAD))

    def _take_leave(self, port: Port, session: Session) -> None:
        channel = session.channel
        channel.send(["bye"])
        deadline = _now() + GOODBYE_MS
        while channel.backlog and not session.lost and (now := _now()) < deadline:
            port.write(channel.output(now))
            for frame in port.read(min(channel.patience(now), deadline - now) / 1000):
                if frame[0] == channel.session:
                    channel.receive(frame, _now())

    def _report_faults(self, faults: list[DeviceFault]) -> None:
        found = DeviceFaults(tuple(fault._replace(path=self._path) for fault in faults))
        if found != self._reported and not self._closing.is_set():
            self._reported = found
            self._report(found)
