"""The cable between a virtual board and its host: a pty behind a symlink, and its faults."""

import os
import random
import tty
from contextlib import suppress
from pathlib import Path

from hardware.virtual.usb import CTRL_C, RING, Usb


class Cable:
    def __init__(self, path: Path, rng: random.Random) -> None:
        self.hung = False
        self.babbling = False
        self.damage_rate = 0.0
        self._path = path
        self._rng = rng
        self._pty: tuple[int, int] | None = None

    def plug(self) -> None:
        # Holding the host's end open too keeps the pty alive while no host has it.
        master, slave = os.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        self._path.unlink(missing_ok=True)
        self._path.symlink_to(os.ttyname(slave))
        self._pty = master, slave

    def unplug(self) -> None:
        self._path.unlink(missing_ok=True)
        pty, self._pty = self._pty, None
        for descriptor in pty or ():
            os.close(descriptor)

    def watched(self, usb: Usb) -> list[int]:
        """The descriptor to wait on. A full ring holds the host back."""
        return [self._pty[0]] if self._pty and not self.hung and usb.waiting() < RING else []

    def carry_in(self, usb: Usb) -> None:
        if self._pty:
            with suppress(BlockingIOError):
                usb.deliver(self._damage(os.read(self._pty[0], RING)))

    def carry_out(self, usb: Usb) -> None:
        data = self._rng.randbytes(48) if self.babbling else b""
        spoken = usb.collect()
        if self._pty and (data := data or self._damage(spoken)) and not self.hung:
            with suppress(BlockingIOError):  # nobody has read it for a long time
                os.write(self._pty[0], data)

    def _damage(self, data: bytes) -> bytes:
        if not self.damage_rate:
            return data
        return b"".join(
            damage(line, self._rng) if self._rng.random() < self.damage_rate else line
            for line in data.splitlines(keepends=True)
        )


def damage(line: bytes, rng: random.Random) -> bytes:
    """Change a byte, drop a byte or cut the line short. Ctrl-C would be another fault."""
    at = rng.randrange(len(line))
    other = bytes([rng.choice([byte for byte in range(256) if byte not in (line[at], CTRL_C)])])
    return line[:at] + rng.choice([other + line[at + 1 :], line[at + 1 :], b""])
