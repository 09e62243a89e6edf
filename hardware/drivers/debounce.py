"""Turns a switch's edges into presses."""

import math

QUIET_SECONDS = 0.05  # longer than contacts bounce, shorter than a finger takes to come back


class Debouncer:
    """A press is the first closing edge after the switch has stayed open for a while.

    Deciding on the leading edge needs no timer and adds no delay. Bounce, on the way down or
    on the way up, never leaves the switch open for long enough.
    """

    def __init__(self, *, closed: bool) -> None:
        self._opened_at = math.inf if closed else -math.inf

    def edge(self, seconds: float, *, closed: bool) -> bool:
        """Say whether this edge is a press."""
        pressed = closed and seconds - self._opened_at >= QUIET_SECONDS
        self._opened_at = math.inf if closed else seconds
        return pressed
