"""The limits that docs/network.md states, and the throttle that holds to its rates."""

import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from werkzeug.exceptions import TooManyRequests

from controller.language import ngettext


class Rate(NamedTuple):
    burst: int  # tries at once
    seconds: int  # and then one this often


PIN_GUESSES = Rate(5, 30)
ALL_PIN_GUESSES = Rate(30, 10)
PAIRINGS = Rate(10, 10)
ALL_PAIRINGS = Rate(60, 1)

MAX_BODY = 8 * 1024
MAX_HEADERS = 32 * 1024

# This is more than all the streams below, and fits 1,024 descriptors even with a file open on each.
CONNECTIONS = 440
IDLE_SECONDS = 30
STALL_SECONDS = 30

KIOSK_STREAMS = 8
WALL_STREAMS = 16
DEALER_STREAMS = 8
SEAT_STREAMS = 3
GUEST_STREAMS = 256

CHANNELS = 1024
LATE_SECONDS = 10

HEARTBEAT_SECONDS = 5


class Throttle:
    """A few tries at once and then one every so often, for each address and for all together.

    Each try adds its rate's seconds to a debt that runs down with the clock.
    """

    def __init__(
        self, each: Rate, overall: Rate, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each = each
        self._overall = overall
        self._clock = clock
        self._lock = threading.Lock()
        self._rested_at: dict[str | None, float] = {}  # when all tries are back; None is everyone

    def take(self, address: str) -> None:
        """Spend a try, or raise a 429. A refused try costs nothing, so waiting always works."""
        rates = {address: self._each, None: self._overall}
        with self._lock:
            now = self._clock()
            self._rested_at = {key: at for key, at in self._rested_at.items() if at > now}
            owed = {key: self._rested_at.get(key, now) - now for key in rates}
            wait = math.ceil(max(owed[k] - (r.burst - 1) * r.seconds for k, r in rates.items()))
            if wait > 0:
                sentence = ngettext(
                    "Too many tries. Wait %(seconds)s second.",
                    "Too many tries. Wait %(seconds)s seconds.",
                    wait,
                )
                raise TooManyRequests(sentence % {"seconds": wait}, retry_after=wait)
            for key, rate in rates.items():
                self._rested_at[key] = now + owed[key] + rate.seconds

    def give_back(self, address: str) -> None:
        with self._lock:
            for key, rate in {address: self._each, None: self._overall}.items():
                if key in self._rested_at:
                    self._rested_at[key] -= rate.seconds
