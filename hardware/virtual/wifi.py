"""A router, and a card's radio, which plays MicroPython's `network.WLAN`."""

import random
import time
from collections.abc import Callable

REBOOT_SECONDS, FAST_REBOOT_SECONDS = 30.0, 0.2
JOIN_SECONDS = 3.0
BEACONS_MISSED_SECONDS = 6.0  # until then, a radio that hears nothing believes itself connected
SSID, PASSWORD = "Cantina", "no droids"
SIGNAL = -52
USUAL_NAME, LONGEST_NAME = "mpy-esp32s3", 32


class Router:
    def __init__(self, *, fast: bool) -> None:
        self.loss = 0.0  # the share of packets that are lost, either way
        self.wake_up = 0.0  # a card hears a packet up to this many seconds late: allow 0.3
        self.hosts = ["127.0.0.1"]  # the loopback addresses that hear a broadcast
        self.names: dict[str, str] = {}  # by address, what each card called itself as it joined
        self.back_at = 0.0
        self.listeners: list[Callable[[], None]] = []
        self._fast = fast

    def reboot(self, seconds: float | None = None) -> None:
        """Every card is thrown off the network, and has to join it again."""
        usual = FAST_REBOOT_SECONDS if self._fast else REBOOT_SECONDS
        self.back_at = time.monotonic() + (usual if seconds is None else seconds)
        for listener in self.listeners:
            listener()


class Radio:
    """A fast one joins at once, and knows at once that it has lost the router."""

    PM_PERFORMANCE = 1

    def __init__(self, router: Router, address: str, rng: random.Random, *, fast: bool) -> None:
        self.router = router
        self.address = address
        self.in_range = True
        self.hung = False  # it says that it is connected, and passes nothing until it joins afresh
        self.fast = fast
        self._name = USUAL_NAME
        self._rng = rng
        self._phase = rng.random()
        self._trying = False
        self._joins_at: float | None = None
        self._router_back_at = 0.0  # as it was when the radio joined
        self._silent_since: float | None = None

    def hostname(self, name: str = USUAL_NAME) -> None:
        """Plays `network.hostname`."""
        if len(name) > LONGEST_NAME:
            raise ValueError("the name is too long")
        self._name = name

    def active(self, on: bool) -> None:
        self.disconnect()

    def config(self, *, pm: int) -> None:
        """The router's `wake_up` stands for the power saving."""

    def connect(self, ssid: str, password: str) -> None:
        if self._trying:
            raise OSError("Wifi Internal Error")
        self._trying = (ssid, password) == (SSID, PASSWORD)

    def disconnect(self) -> None:
        self._trying, self._joins_at = False, None

    def isconnected(self) -> bool:
        now, scale = time.monotonic(), not self.fast
        if self._hears_router():
            self._silent_since = None
            if self._trying and self._joins_at is None:
                self._joins_at = now + JOIN_SECONDS * scale
                self._router_back_at = self.router.back_at
                self.router.names[self.address] = self._name
                self.hung = False
            elif self._router_back_at != self.router.back_at:
                self._joins_at = None  # the router has forgotten it
        else:
            self._silent_since = self._silent_since or now
            if now >= self._silent_since + BEACONS_MISSED_SECONDS * scale:
                self._joins_at = None
        return self._joins_at is not None and now >= self._joins_at

    def status(self, what: str) -> int:
        if not self.isconnected():
            raise OSError("Wifi Not Connected")
        return {"rssi": SIGNAL}[what]

    def ifconfig(self) -> tuple[str, ...]:
        return self.address, "255.0.0.0", "127.0.0.1", "127.0.0.1"

    def carries(self) -> bool:
        """Whether one packet gets through."""
        working = self.isconnected() and self._hears_router() and not self.hung
        return working and self._rng.random() >= self.router.loss

    def next_awake(self) -> float:
        now, period = time.monotonic(), self.router.wake_up
        return now + (self._phase * period - now) % period if period else now

    def changes(self) -> list[float]:
        """When `isconnected` may next answer otherwise."""
        gives_up = self._silent_since and self._silent_since + BEACONS_MISSED_SECONDS
        return [moment for moment in (self._joins_at, self.router.back_at, gives_up) if moment]

    def _hears_router(self) -> bool:
        return self.in_range and time.monotonic() >= self.router.back_at
