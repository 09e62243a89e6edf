"""What every receiver shares: a short queue that never makes the table wait, and its failures."""

import errno
import logging
import os
import socket
import ssl
import threading
import time
from collections import deque
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

PATIENCE = 3.0  # seconds, for an answer
STALE_AFTER = 5.0  # a light that comes later than this only puzzles the room
MOST_WAITING = 64

log = logging.getLogger(__name__)


class Waiting(NamedTuple, Generic[T]):
    item: T
    since: float

    @property
    def age(self) -> float:
        return time.monotonic() - self.since

    @property
    def stale(self) -> bool:
        return self.age > STALE_AFTER


class Outbox(Generic[T]):
    """A queue that never blocks the table. When it is full, it drops the oldest item."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        self.latest: Waiting[T] | None = None
        self._waiting: deque[Waiting[T]] = deque(maxlen=MOST_WAITING)
        self._changed = threading.Event()

    def put(self, *items: T) -> None:
        """With no items, it only wakes the sender."""
        for item in items:
            self.latest = Waiting(item, time.monotonic())
            self._waiting.append(self.latest)
        self._changed.set()

    def take(self, timeout: float | None = None) -> list[Waiting[T]] | None:
        """Wait for a `put`, then take every item. Returns None if the time runs out first."""
        if not self._changed.wait(timeout):
            return None
        self._changed.clear()
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def close(self) -> None:
        self.closed.set()
        self._changed.set()


class Failure(Exception):
    """`cause` follows the receiver's name. Neither holds a secret, or the receiver's own words."""

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause, self.remedy = cause, remedy


def too_slow() -> Failure:
    return Failure(
        f"did not answer within {PATIENCE:g} seconds",
        "Check that it is on, and on this network, and that its address has not changed.",
    )


def failure_of(error: OSError) -> Failure:
    match error:
        case TimeoutError():
            return too_slow()
        case socket.gaierror():
            return Failure(
                "has a name that this network does not know",
                "Check the spelling and that it is on, or write its IP address instead.",
            )
        case ConnectionRefusedError():
            return Failure(
                "refused the connection",
                "Check the port, and that its program is running and listens to the network.",
            )
        case ssl.SSLCertVerificationError():
            return Failure(
                "has a certificate that this computer does not trust",
                "Use the name on its certificate, or http:// on a home network.",
            )
        case ssl.SSLError():
            return Failure("does not speak HTTPS", "Check the port, or write http:// instead.")
        case ConnectionError():
            return Failure("hung up without an answer", "Check the port, and restart it.")
    reason = os.strerror(error.errno or errno.EHOSTUNREACH)
    return Failure(f"cannot be reached ({reason})", "Check that it is on, and on this network.")


class FailureLog:
    """Says when a receiver fails in a new way, and when it recovers, but not at every cue."""

    def __init__(self, receiver: str) -> None:
        self._receiver = receiver
        self._cause: str | None = None

    def failed(self, failure: Failure) -> None:
        if failure.cause != self._cause:
            log.warning("%s %s. %s", self._receiver, failure.cause, failure.remedy)
        self._cause = failure.cause

    def worked(self) -> None:
        if self._cause:
            log.info("%s answers again.", self._receiver)
        self._cause = None
