"""The limits that docs/network.md states."""

from typing import NamedTuple


class Rate(NamedTuple):
    burst: int  # tries at once
    seconds: int  # and then one this often


PIN_GUESSES = Rate(5, 30)
ALL_PIN_GUESSES = Rate(30, 10)
PAIRINGS = Rate(10, 10)
ALL_PAIRINGS = Rate(60, 1)

MAX_BODY = 8 * 1024
MAX_HEADERS = 32 * 1024

# More than all the streams together, and with a file open on each, under 1,024 descriptors.
CONNECTIONS = 440
IDLE_SECONDS = 30
STALL_SECONDS = 30

KIOSK_STREAMS = 8
WALL_STREAMS = 16
DEALER_STREAMS = 8
SEAT_STREAMS = 3
GUEST_STREAMS = 256

HEARTBEAT_SECONDS = 5
