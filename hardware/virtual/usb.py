"""A Pico's USB console as the firmware meets it, quirks and all."""

from collections import deque
from collections.abc import Callable

RING = 512
PACKET = 64
BYTES_A_SECOND = 11_000
CTRL_C = 0x03


class WouldBlock(Exception):
    """On a Pico this call would not have returned, and the board would have stood still."""


class Usb:
    """The host's bytes go in by `deliver`, and the board's come out by `collect`."""

    def __init__(self, clock: Callable[[], float], *, fast: bool) -> None:
        self.stalled = False  # the host has stopped reading
        self._clock = clock
        self._seconds_a_byte = 0 if fast else 1 / BYTES_A_SECOND
        self._wire: deque[tuple[float, bytes]] = deque()  # packets, by when they arrive
        self._ring: deque[int] = deque()
        self._written = b""

    def deliver(self, data: bytes) -> None:
        arrives = max(self._clock(), self._wire[-1][0] if self._wire else 0.0)
        for start in range(0, len(data), PACKET):
            packet = data[start : start + PACKET]
            arrives += len(packet) * self._seconds_a_byte
            self._wire.append((arrives, packet))

    def collect(self) -> bytes:
        data, self._written = self._written, b""
        return data

    def next_arrival(self) -> float | None:
        return self._wire[0][0] if self._wire else None

    def waiting(self) -> int:
        return len(self._ring) + sum(len(packet) for _, packet in self._wire)

    def readable(self) -> bool:
        if not self._ring:
            self._fill_ring()
        return bool(self._ring)

    def read(self, count: int) -> bytes:
        if count > len(self._ring):
            self._fill_ring()
            if count > len(self._ring):
                raise WouldBlock(f"read({count}) with {len(self._ring)} bytes waiting")
        return bytes([self._ring.popleft() for _ in range(count)])

    def writable(self) -> bool:
        return not self.stalled

    def write(self, data: bytes) -> None:
        if self.stalled:
            raise WouldBlock("write while the host is not reading")
        self._written += data

    def _fill_ring(self) -> None:
        while self._wire and self._wire[0][0] <= self._clock() and len(self._ring) + PACKET <= RING:
            packet = self._wire.popleft()[1]
            if CTRL_C in packet:
                self._ring = deque(packet.rpartition(b"\x03")[2])
                raise KeyboardInterrupt
            self._ring.extend(packet)
