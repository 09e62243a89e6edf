"""The PN532's SPI front (user manual, section 6.2.5): mode 0, least significant bit first."""

import math

from hardware.virtual.pn532 import PN532, QUIET_SECONDS
from hardware.virtual.pn532_frames import ACK

DATA_WRITE, STATUS_READ, DATA_READ = 0x01, 0x02, 0x03
WAKE_SECONDS = 0.002
REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class SpiFront:
    """The Pico shifts the most significant bit first, so every byte is reversed on the way."""

    def __init__(self, chip: PN532) -> None:
        self.chip = chip
        self.selected = False
        # A slow clone needs time in reset, time to start, and time from select to the first byte.
        self.reset_seconds = self.start_seconds = self.select_seconds = 0.0
        self._reset_at = self._started_at = self._selected_at = 0.0
        self._in_reset = False
        self._awake_at = 0.0
        self._quiet_until = 0.0
        self._operation: int | None = None
        self._written = b""
        self._unread = b""

    def set_reset(self, level: int) -> None:
        """RSTPD_N: low holds the chip in reset."""
        self._in_reset = not level
        if self._in_reset:
            self.chip.reset()
            self._reset_at = self.chip.clock()
        elif self.chip.clock() - self._reset_at < self.reset_seconds:
            self._started_at = math.inf  # until a proper reset
        else:
            self._started_at = self.chip.clock() + self.start_seconds

    def set_cs(self, level: int) -> None:
        """NSS: low selects, and wakes a sleeping chip. A command is taken as it rises."""
        if self.selected == (not level):
            return
        self.selected = not level
        self._selected_at = self.chip.clock()
        if self.selected and self.chip.asleep and self._running():
            self.chip.asleep = False
            self._awake_at = self.chip.clock() + (0 if self.chip.fast else WAKE_SECONDS)
        if self._written:
            self.chip.receive(self._written)
            self._quiet_until = self.chip.clock() + (0 if self.chip.fast else QUIET_SECONDS)
        self._operation, self._written, self._unread = None, b"", b""

    def exchange(self, mosi: bytes) -> bytes:
        """Clock bytes through, in as many calls a selection as the controller likes."""
        if not (mosi and self.selected and self._running()):
            return bytes(len(mosi))
        data = bytes(mosi).translate(REVERSED)
        miso = b""
        if self._operation is None:
            self._begin(data[0])
            data, miso = data[1:], b"\x00"
        if self._operation == DATA_WRITE:
            self._written += data
        elif self._operation == STATUS_READ:
            miso += bytes([self.chip.ready()]) * len(data)
        elif self._operation == DATA_READ:
            miso += self._unread[: len(data)]
            self._unread = self._unread[len(data) :]
        return miso.ljust(len(mosi), b"\x00").translate(REVERSED)

    def _running(self) -> bool:
        return not self._in_reset and self.chip.clock() >= self._started_at

    def _begin(self, operation: int) -> None:
        self._operation = operation
        if self.chip.clock() < self._selected_at + self.select_seconds:
            self._operation = 0
        elif self.chip.asleep or self.chip.clock() < self._awake_at:
            self._operation = 0
            if operation == DATA_WRITE:
                self.chip.rejected.append("command while asleep")
        elif operation == STATUS_READ and self.chip.clock() < self._quiet_until:
            self.chip.rejected.append("status read too soon")
            self.chip.receive(ACK)  # the command is lost
        elif operation == DATA_READ:
            if self.chip.ready():
                self._unread = self.chip.take()  # whatever is left unread is lost
            else:
                self.chip.rejected.append("read while not ready")
        elif operation not in (DATA_WRITE, STATUS_READ):
            self.chip.rejected.append(f"bad SPI operation {operation:02X}")
