"""The PN532's UART front: a pty behind a stable symlink, as udev gives a USB serial adapter."""

import os
import select
import termios
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from hardware.virtual.pn532 import PN532, QUIET_SECONDS, Fault

BITS_A_BYTE = 10
WAKING_EDGES = 5  # the chip wakes on the fifth rising edge of its receive line
WAKING_BYTES = 5  # and misses what arrives while its oscillator starts
CHATTER_SECONDS = 0.005


def rising_edges(byte: int) -> int:
    return f"0{f'{byte:08b}'[::-1]}1".count("01")


class UartFront:
    def __init__(self, chip: PN532, path: Path) -> None:
        self.chip = chip
        self.path = path
        self._lock = threading.Lock()  # over the chip
        self._plugging = threading.RLock()
        self._thread: threading.Thread | None = None
        self._edges = self._deaf_for = 0
        self._quiet_until = 0.0

    def plugged(self) -> bool:
        return self._thread is not None

    def plug(self) -> None:
        """Appear, on a new pty."""
        with self._plugging:
            if self._thread:
                return
            self._master, self._slave = os.openpty()
            tty.setraw(self._slave)
            os.set_blocking(self._master, False)
            self._bell = os.eventfd(0)
            self._leaving = False
            self.path.unlink(missing_ok=True)
            self.path.symlink_to(os.ttyname(self._slave))
            self._thread = threading.Thread(target=self._serve, name="virtual reader", daemon=True)
            self._thread.start()
            self.set_fault(self.chip.fault)

    def unplug(self) -> None:
        with self._plugging:
            if not self._thread:
                return
            self.path.unlink(missing_ok=True)
            self._leaving = True
            os.eventfd_write(self._bell, 1)
            self._thread.join()
            self._thread = None
            for descriptor in (self._master, self._slave, self._bell):
                os.close(descriptor)
            self.chip.reset()

    def set_fault(self, fault: Fault | None) -> None:
        with self._plugging, self._lock:
            self.chip.fault = fault
            if self._thread:
                stalled = fault is Fault.STALLED_WRITE
                termios.tcflow(self._slave, termios.TCOOFF if stalled else termios.TCOON)
                os.eventfd_write(self._bell, 1)

    def _serve(self) -> None:
        while not self._leaving:
            due = self.chip.due()
            wait = None if due is None else max(0.0, due - self.chip.clock())
            if self.chip.fault in (Fault.BABBLE, Fault.ENDLESS_ACKS):
                wait = CHATTER_SECONDS
            readable = select.select([self._master, self._bell], [], [], wait)[0]
            if self._bell in readable:
                os.eventfd_read(self._bell)
            if self._master in readable:
                self._listen(os.read(self._master, 4096))
            self._speak()

    def _listen(self, data: bytes) -> None:
        if self.chip.clock() < self._quiet_until and not self.chip.fault:
            self.chip.rejected.append("frame too soon")
            return
        self._cross_the_wire(data)
        with self._lock:
            if termios.tcgetattr(self._slave)[5] != getattr(termios, f"B{self.chip.baud_rate}", 0):
                self.chip.rejected.append("wrong baud rate")
                return
            heard = self._wake(data)
            if b"\x00\xff" in data and b"\x00\xff" not in heard:
                self.chip.rejected.append("command while asleep")
            self.chip.receive(heard)

    def _wake(self, data: bytes) -> bytes:
        while data and self.chip.asleep:
            self._edges += rising_edges(data[0])
            data = data[1:]
            if self._edges >= WAKING_EDGES:
                self.chip.asleep, self._edges, self._deaf_for = False, 0, WAKING_BYTES
        missed = min(self._deaf_for, len(data))
        self._deaf_for -= missed
        return data[missed:]

    def _speak(self) -> None:
        data = b""
        with self._lock:
            for _ in ("acknowledgement", "answer"):
                if self.chip.ready():
                    data += self.chip.take()
        if data:
            self._cross_the_wire(data)
            self._quiet_until = self.chip.clock() + QUIET_SECONDS
            with suppress(BlockingIOError):  # nobody is reading, and a UART does not wait
                os.write(self._master, data)

    def _cross_the_wire(self, data: bytes) -> None:
        if not self.chip.fast:
            time.sleep(len(data) * BITS_A_BYTE / self.chip.baud_rate)
