"""What a virtual board and a virtual card share: a clock, and a thread that others can pause."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from firmware.clock import TICKS_WRAP

SHORTEST_SLEEP = 0.002  # busy time is saved up until it is worth a sleep


class Processor:
    def __init__(self, *, fast: bool) -> None:
        self.jumped_ms = 0  # how far its clock has been put forward
        self.bell, self._bell_push = socket.socketpair()  # the thread wakes when this is readable
        self._bell_push.setblocking(False)
        self._fast = fast
        self._busy_until = 0.0
        self._turnstile = threading.Lock()  # so that a busy thread cannot starve `paused`
        self._running = threading.Lock()

    def now_ms(self) -> int:
        return int(time.monotonic() * 1000) + self.jumped_ms

    def ticks_ms(self) -> int:
        return self.now_ms() % TICKS_WRAP

    def spend(self, seconds: float) -> None:
        if not self._fast:
            now = time.monotonic()
            self._busy_until = max(self._busy_until, now) + seconds
            if self._busy_until >= now + SHORTEST_SLEEP:
                time.sleep(self._busy_until - now)

    def wake(self) -> None:
        with suppress(OSError):  # a wake-up is already pending, or it is closed
            self._bell_push.send(b"!")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The thread holds this for one step of the firmware and the sleep that follows."""
        with self._turnstile:
            self._running.acquire()
        try:
            yield
        finally:
            self._running.release()

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._turnstile:
            self.wake()
            with self._running:
                yield

    def close(self) -> None:
        self.bell.close()
        self._bell_push.close()
