"""nfcpy transports on which nothing waits for ever, and which remember how they failed.

nfcpy turns most failures into a plain EIO, so the cause has to be kept here.
"""

import errno
import os
import select
import time
from contextlib import suppress

import serial
from nfc.clf import transport

from firmware.seat.pn532 import ACK, LONGEST_PREAMBLE, START
from hardware.drivers.reports import FaultKind
from hardware.drivers.serial_errors import PORT_ERRORS

PATIENCE_SECONDS = 0.5  # a working reader answers within 30 ms
FRAMES_A_COMMAND = 4  # an ACK and an answer are due; nfcpy would read ACKs without end
QUIET_SECONDS = 0.001  # some chips ignore a frame that comes sooner after their answer


class Line:
    kind = FaultKind.GARBLED  # what a failure since the last command means
    _frames = 0

    def _begin_command(self) -> None:
        self.kind, self._frames = FaultKind.GARBLED, 0

    def _count_frame(self) -> None:
        self._frames += 1
        if self._frames > FRAMES_A_COMMAND:
            raise self._failure(FaultKind.GARBLED)

    def _failure(self, kind: FaultKind) -> OSError:
        self.kind = kind
        return OSError(errno.EIO, kind)


class SerialLine(Line, transport.TTY):  # type: ignore[misc]
    """Opens any path, and stays at the speed that the chip has after a power cut."""

    def __init__(self, path: str) -> None:
        self.tty = serial.Serial(path, 115200, exclusive=True)
        self._heard_at = 0.0
        self._answering = False  # whether any of the frame being read has come
        self._unread = b""

    def write(self, frame: bytes) -> None:
        self._begin_command()
        self._unread = b""
        time.sleep(max(0.0, self._heard_at + QUIET_SECONDS - time.monotonic()))
        try:
            self.tty.reset_input_buffer()
            # pyserial's write would spin if the adapter is full. Treat that as a dead reader.
            if os.write(self.tty.fileno(), frame) == len(frame):
                return
        except BlockingIOError:
            pass
        except PORT_ERRORS as error:
            raise self._failure(FaultKind.MISSING) from error
        raise self._failure(FaultKind.SILENT)

    def read(self, timeout: int) -> bytearray:
        self._count_frame()
        self._answering = bool(self._unread)
        head = self._take(len(START))
        while not head.endswith(START):
            if len(head) > LONGEST_PREAMBLE:
                raise self._failure(FaultKind.GARBLED)
            head += self._take(1)
        frame = b"\x00" + START + self._take(3)  # nfcpy knows no other preamble
        if frame[3:5] == b"\xff\xff":
            frame += self._take(2)
            frame += self._take(min(int.from_bytes(frame[5:7], "big"), 265) + 2)
        elif frame != ACK:
            frame += self._take(frame[3] + 1)
        return bytearray(frame)

    def _take(self, count: int) -> bytes:
        while len(self._unread) < count:
            if not select.select([self.tty], [], [], PATIENCE_SECONDS)[0]:
                raise self._failure(FaultKind.GARBLED if self._answering else FaultKind.SILENT)
            data = b""
            with suppress(OSError):
                data = os.read(self.tty.fileno(), 512)
            if not data:
                raise self._failure(FaultKind.MISSING)
            self._unread += data
            self._answering, self._heard_at = True, time.monotonic()
        taken, self._unread = self._unread[:count], self._unread[count:]
        return taken

    def close(self) -> None:
        # The flush fails once the adapter has gone, and must not cost us the close.
        with suppress(*PORT_ERRORS):
            self.tty.reset_output_buffer()
        with suppress(OSError):
            self.tty.close()


class UsbLine(Line, transport.USB):  # type: ignore[misc]
    """To libusb a timeout of 0, which is nfcpy's default, means for ever."""

    def write(self, frame: bytes, timeout: int = 0) -> None:
        self._begin_command()
        super().write(frame, timeout or int(PATIENCE_SECONDS * 1000))

    def read(self, timeout: int = 0) -> bytearray:
        self._count_frame()
        frame: bytearray = super().read(timeout or int(PATIENCE_SECONDS * 1000))
        return frame
