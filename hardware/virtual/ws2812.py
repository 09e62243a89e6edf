"""Four WS2812Bs in a chain."""

from collections.abc import Callable, Sequence

LIGHTS = 4
BIT_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1
TOLERANCE_NS = 150


class WS2812Chain:
    def __init__(self, reject: Callable[[str], None]) -> None:
        self._reject = reject
        self.cut_power()

    def cut_power(self) -> None:
        self.colours: tuple[tuple[int, int, int], ...] = ((0, 0, 0),) * LIGHTS  # red, green, blue

    def write(self, timing: Sequence[int], data: bytes) -> None:
        """Each light keeps the first three bytes to reach it: green, red, blue."""
        if any(
            abs(ns - nominal) > TOLERANCE_NS for ns, nominal in zip(timing, BIT_NS, strict=True)
        ):
            self._reject("WS2812: bad bit timing")
        elif len(data) != 3 * LIGHTS:
            self._reject("WS2812: wrong length")
        else:
            self.colours = tuple(zip(data[1::3], data[0::3], data[2::3], strict=True))
