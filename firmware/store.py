"""What the board keeps in flash: packed faces by name, and which kind of display it has."""

import os
from binascii import hexlify
from hashlib import sha256

MOST_FACES = 160  # the deck in two languages; at a 4 KB block each, under half the flash
LARGEST_FACE = 4800  # a panel's worth of noise, which deflate cannot shrink


def face_name(packed: bytes) -> str:
    return hexlify(sha256(packed).digest()[:6]).decode()


class Store:
    """A face is named by its hash, so a write that was cut short is found out when it is read.

    Flash that is full or worn out costs time, never a face: the host sends it again.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        try:
            os.mkdir(folder)
        except OSError:
            pass  # it is there already
        # The least recently used comes first.
        self.names = [name for name in os.listdir(folder) if name != "display"]

    def load(self, name: str) -> "bytes | None":
        if name not in self.names:
            return None
        packed = self._read(name)
        if face_name(packed) != name:
            self._remove(name)
            return None
        self.names.remove(name)
        self.names.append(name)
        return packed

    def save(self, name: str, packed: bytes) -> None:
        if name not in self.names:
            while len(self.names) >= MOST_FACES:
                self._remove(self.names[0])
            self.names.append(name)
            self._write(name, packed)

    def display(self) -> bytes:
        return self._read("display")

    def remember_display(self, kind: bytes) -> None:
        if kind != self.display():
            self._write("display", kind)

    def _read(self, name: str) -> bytes:
        try:
            with open(self._folder + "/" + name, "rb") as file:
                return file.read(LARGEST_FACE)
        except OSError:
            return b""

    def _write(self, name: str, data: bytes) -> None:
        try:
            with open(self._folder + "/" + name, "wb") as file:
                file.write(data)
        except OSError:
            pass

    def _remove(self, name: str) -> None:
        self.names.remove(name)
        try:
            os.remove(self._folder + "/" + name)
        except OSError:
            pass
