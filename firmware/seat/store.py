"""What the board keeps in flash: packed faces by name, and which kind of display it has."""

import os
from binascii import hexlify
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

FOLDER = "faces"
MOST_FACES = 160  # the deck in two languages; at a 4 KB block each, under half the flash
LARGEST_FACE = 4800  # a panel's worth of noise, which deflate cannot shrink


def face_name(packed: "Iterable[bytes]") -> str:
    digest = sha256()
    for piece in packed:
        digest.update(piece)
    return hexlify(digest.digest()[:6]).decode()


def pieces(stream: "BinaryIO", size: int) -> "Iterator[bytes]":
    """Read in small pieces, because the fragmented heap may have no room for a whole face."""
    stream.seek(0)
    for start in range(0, size, 256):
        yield stream.read(min(256, size - start))


class Store:
    """A face is named by its hash, so a write that was cut short is found out when it is read.

    Flash that is full or worn out costs time, never a face: the host sends it again.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder + "/"
        try:
            os.mkdir(folder)
        except OSError:
            pass  # it is there already
        # The least recently used comes first.
        self.names = [name for name in os.listdir(folder) if name != "display"]

    def open(self, name: str) -> "BinaryIO | None":
        if name not in self.names:
            return None
        try:
            with open(self._folder + name, "rb") as file:
                whole = face_name(pieces(file, LARGEST_FACE)) == name
            if whole:
                self.names.remove(name)
                self.names.append(name)
                return open(self._folder + name, "rb")
        except OSError:
            pass
        self._remove(name)
        return None

    def save(self, name: str, packed: "Iterable[bytes]") -> None:
        if name not in self.names:
            while len(self.names) >= MOST_FACES:
                self._remove(self.names[0])
            self.names.append(name)
            self._write(name, packed)

    def display(self) -> bytes:
        try:
            with open(self._folder + "display", "rb") as file:
                return file.read(8)
        except OSError:
            return b""

    def remember_display(self, kind: bytes) -> None:
        if kind != self.display():
            self._write("display", [kind])

    def _write(self, name: str, data: "Iterable[bytes]") -> None:
        try:
            with open(self._folder + name, "wb") as file:
                for piece in data:
                    file.write(piece)
        except OSError:
            pass

    def _remove(self, name: str) -> None:
        self.names.remove(name)
        try:
            os.remove(self._folder + name)
        except OSError:
            pass
