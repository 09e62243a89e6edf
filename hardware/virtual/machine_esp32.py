"""A CrowPanel's ESP32-S3, with its panel and controls wired as the maker's examples have them.

The firmware has met only this and the stand-in for `network`, on loopback.
"""

from collections import Counter, deque
from collections.abc import Callable, Sequence

from hardware.virtual.machine import IN, Machine, Pin
from hardware.virtual.ssd1680 import SSD1680

SCK, MOSI, RESET, DC, CS, BUSY, POWER = 12, 11, 47, 46, 45, 48, 7
CONTROLS = {"up": 6, "down": 4, "push": 5, "menu": 2, "exit": 1}
TRANSFER_SECONDS = 0.0001
TICK_MS = 10  # of FreeRTOS
FASTEST_HZ, WIFI_HZ = 240_000_000, 80_000_000


class DeepSleep(BaseException):
    """`machine.deepsleep` does not return."""


class Restart(BaseException):
    """The watchdog has bitten."""


class Esp32:
    """Also plays the module `esp32`. `spend` is told how long the processor is kept busy."""

    WAKEUP_ALL_LOW = False

    def __init__(
        self,
        card_id: str,
        *,
        fast: bool,
        clock: Callable[[], float],
        spend: Callable[[float], None],
    ) -> None:
        self.rejected: deque[str] = deque(maxlen=100)  # what the firmware did wrong
        self.panel = SSD1680(clock, self.rejected.append, fast=fast, first_source=0)
        self.contacts: frozenset[str] = frozenset()  # the controls that are closed
        # How the firmware has spent its rests, by the processor's speed. Only idling saves power.
        self.idle_ms: Counter[int] = Counter()
        self.busy_ms: Counter[int] = Counter()
        self._id = bytes.fromhex(card_id)
        self._clock = clock
        self._spend = spend
        self.reset()

    def reset(self) -> None:
        """The pins float, and so the panel loses its power."""
        self.wakers: set[int] = set()
        self._levels: dict[int, int] = {}
        self._baudrate = 0
        self.hertz = FASTEST_HZ
        self.panel.cut_power()

    def unique_id(self) -> bytes:
        return self._id

    def set_speed(self, hertz: int) -> None:
        if hertz not in (20_000_000, 40_000_000, WIFI_HZ, 160_000_000, FASTEST_HZ):
            raise ValueError("the processor has no such speed")
        if hertz < WIFI_HZ:
            self.rejected.append("the radio does not work below 80 MHz")
        self.hertz = hertz

    def compute(self, seconds: float) -> None:
        """Work that takes this long at the fastest speed."""
        self._spend(seconds * FASTEST_HZ / self.hertz)

    def sleep_ms(self, ms: int) -> None:
        """`time.sleep_ms` spins through its last tick, so as to end on time."""
        self.busy_ms[self.hertz] += min(ms, TICK_MS)
        self.idle_ms[self.hertz] += max(0, ms - TICK_MS)

    def poll_ms(self, ms: int) -> None:
        """`poll` halts the processor from each tick to the next."""
        self.idle_ms[self.hertz] += ms

    def set_up_pin(self, number: int, mode: int, pull: int, level: int) -> None:
        if mode != IN:
            self.write_pin(number, level)

    def write_pin(self, number: int, level: int) -> None:
        changed, self._levels[number] = level != self._levels.get(number), level
        if changed and number == RESET:
            self.panel.set_reset(level)
        elif changed and number == POWER:
            self.panel.cut_power()

    def read_pin(self, number: int) -> int:
        if number == BUSY:
            return self.panel.busy_line() if self._levels.get(POWER) else 0
        return int(all(CONTROLS[name] != number for name in self.contacts))

    def set_up_spi(self, bus: int, baudrate: int, sck: int, mosi: int, miso: int | None) -> None:
        if bus not in (1, 2) or (sck, mosi) != (SCK, MOSI):
            raise ValueError("the panel is not on those pins")
        self._baudrate = baudrate

    def write_spi(self, bus: int, data: bytes | bytearray) -> None:
        self._spend(TRANSFER_SECONDS + 8 * len(data) / self._baudrate)
        if not self._levels.get(POWER):
            self.rejected.append("the panel has no power")
        elif self._levels.get(CS) == 0:
            self.panel.write(bytes(data), bool(self._levels.get(DC)), self._baudrate)

    def read_spi(self, bus: int, count: int) -> bytes:
        raise ValueError("the panel's SPI only sends")

    def bitstream(self, number: int, timing: Sequence[int], data: bytes) -> None:
        raise ValueError("a card has no lights")

    def arm_watchdog(self, timeout_ms: int) -> None:
        self._watchdog_seconds = timeout_ms / 1000
        self._fed_at = self._clock()

    def feed_watchdog(self) -> None:
        fed_before, self._fed_at = self._fed_at, self._clock()
        if self._fed_at - fed_before > self._watchdog_seconds:
            raise Restart

    def wake_on_ext1(self, pins: Sequence[Pin], level: bool) -> None:
        """On an S3, any one of them is enough."""
        self.wakers = {pin.number for pin in pins if level == self.WAKEUP_ALL_LOW}


class Esp32Machine(Machine):
    def __init__(self, chip: Esp32) -> None:
        super().__init__(chip)
        self.freq = chip.set_speed

    def deepsleep(self) -> None:
        raise DeepSleep
