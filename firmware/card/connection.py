"""One connection to the table: messages both ways, and the heartbeat."""

import errno

from firmware import card_wire
from firmware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HANDSHAKE_MS = 10_000  # a Pi that has just started has every card to greet at once
READ_BYTES = 2048
MOST_UNSENT = 32


class Connection:
    """`step` raises OSError or ValueError once it is over."""

    def __init__(self, stream: "Any", clock: Clock, wlan: "Any", hello: bytes) -> None:
        self.close = stream.close
        self.nap = 0  # how long `step` can wait, if nothing arrives
        self.shown = card_wire.NO_PICTURE  # the last of its pictures to reach the glass
        self._stream = stream
        self._clock = clock
        self._wlan = wlan
        self._began = clock.now()
        self._lost_at = self._began + HANDSHAKE_MS
        self._beat_at: int | None = None  # until the handshake is over
        self._unsent = [hello]
        self._buffer = memoryview(bytearray(READ_BYTES))
        self._decoder = card_wire.Decoder(card_wire.FROM_TABLE)

    def age(self) -> int:
        return self._clock.now() - self._began

    def send(self, message: bytes) -> None:
        self._unsent.append(message)
        self.nap = 0

    def step(self) -> "list[tuple[int, tuple[Any, ...]]]":
        """The messages that have come."""
        if not self._wlan.isconnected() or len(self._unsent) > MOST_UNSENT:
            raise OSError(errno.ENOTCONN)
        # Reading comes first, as a write to a table that has said goodbye would fail.
        count = None if self._beat_at is None else self._stream.readinto(self._buffer)
        if count == 0:
            raise OSError(errno.ECONNRESET)
        now = self._clock.now()
        if count:
            self.nap = 0
            messages = self._decoder.feed(bytes(self._buffer[:count]))
            if messages:
                self._lost_at = now + card_wire.LOST_MS
            return messages
        if now >= self._lost_at:
            raise OSError(errno.ETIMEDOUT)
        self._speak(now)
        return []

    def _speak(self, now: int) -> None:
        if self._beat_at is not None and now >= self._beat_at:
            self._beat_at = now + card_wire.BEAT_MS
            self.send(card_wire.beat(self.age(), self._wlan.status("rssi")))
        while self._unsent:
            # After a write that would have blocked, mbedTLS must be given the same bytes again.
            count = self._stream.write(self._unsent[0])
            if not count:
                break
            self._unsent[0] = self._unsent[0][count:]
            if not self._unsent[0]:
                self._unsent.pop(0)
        now = self._clock.now()
        if self._beat_at is None and not self._unsent:
            self._beat_at, self._lost_at = now, now + card_wire.LOST_MS
        due = self._lost_at if self._beat_at is None else min(self._beat_at, self._lost_at)
        self.nap = max(0, due - now)
