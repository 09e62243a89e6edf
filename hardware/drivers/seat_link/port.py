"""A board's serial port, as frames in and bytes out."""

import select
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import serial

from firmware.seat.wire import FROM_BOARD, FROM_HOST, Decoder, encode
from hardware.drivers.reports import FAULT_OF_ERRNO, FaultKind, Hello
from hardware.drivers.serial_errors import TERMINAL_ERRORS

HELLO_SECONDS = 1.0
HELLO_AGAIN_SECONDS = 0.1
WRITE_SECONDS = 0.5


class LinkDown(Exception):
    def __init__(self, kind: FaultKind) -> None:
        super().__init__(kind)
        self.kind = kind


@contextmanager
def _as_link_down() -> Iterator[None]:
    try:
        yield
    except serial.SerialTimeoutException as error:
        raise LinkDown(FaultKind.SILENT) from error
    except OSError as error:
        raise LinkDown(FAULT_OF_ERRNO.get(error.errno or 0, FaultKind.MISSING)) from error
    except TERMINAL_ERRORS as error:
        raise LinkDown(FaultKind.MISSING) from error


class Port:
    def __init__(self, path: str) -> None:
        with _as_link_down():
            self._serial = serial.Serial(
                path, 115200, timeout=0, write_timeout=WRITE_SECONDS, exclusive=True
            )
        self._decoder = Decoder(FROM_BOARD)
        self._noisy = False  # bytes have come since the last good frame

    def write(self, data: bytes) -> None:
        if data:
            with _as_link_down():
                self._serial.write(data)

    def read(self, seconds: float, *bells: int) -> list[list[str]]:
        """Wait until bytes come, one of the descriptors in `bells` is readable, or time is up."""
        with _as_link_down():
            port = self._serial.fileno()
            if port not in select.select([port, *bells], [], [], seconds)[0]:
                return []
            frames = self._decoder.feed(self._serial.read(4096))
        self._noisy = not frames
        return frames

    def unanswered(self) -> LinkDown:
        return LinkDown(FaultKind.GARBLED if self._noisy else FaultKind.SILENT)

    def greet(self) -> Hello:
        deadline = time.monotonic() + HELLO_SECONDS
        again = 0.0
        while (now := time.monotonic()) < deadline:
            if now >= again:
                self.write(encode(FROM_HOST, ["hello"]))
                again = now + HELLO_AGAIN_SECONDS
            for frame in self.read(again - now):
                match frame:
                    case "hello", version, board_id, *_ if version.isdigit():
                        return Hello(board_id, int(version))
        raise self.unanswered()

    def close(self) -> None:
        # Unsent bytes would hold up the close for half a minute if the board has hung.
        with suppress(*TERMINAL_ERRORS):
            self._serial.reset_output_buffer()
        self._serial.close()


def identify(path: str) -> Hello | None:
    """Ask what is on a port. This changes nothing on a seat board, and arms no watchdog."""
    try:
        with closing(Port(path)) as port:
            return port.greet()
    except LinkDown:
        return None
