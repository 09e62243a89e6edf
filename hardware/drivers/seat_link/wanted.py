"""What the table wants of a board, and the faces on their way to its flash."""

import zlib
from binascii import b2a_base64
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from firmware.seat.faces import BLANK
from firmware.seat.store import MOST_FACES, face_name
from hardware.drivers.reports import Light

Picture = tuple[bytes, int] | None  # pixels and draw counter
WINDOW_BITS = 10  # the Pico needs a buffer of this size to inflate


class Packed(NamedTuple):
    name: str
    data: bytes


@lru_cache(maxsize=2 * MOST_FACES)
def pack(pixels: bytes) -> Packed:
    data = zlib.compress(pixels, 9, WINDOW_BITS)
    return Packed(face_name([data]), data)


class Edition(NamedTuple):
    """A numbered set of pictures, one for each display."""

    number: int
    pictures: tuple[Picture, ...]

    def tags(self) -> list[str]:
        return [f"{pack(p[0]).name}:{p[1]}" if p else BLANK for p in self.pictures]


class Scan(NamedTuple):
    """Compared by identity, so that asking again with the same number scans again."""

    number: int


@dataclass
class Wanted:
    """What to send next. Only the newest value of a field matters, so it needs no lock."""

    edition: Edition | None = None
    lights: tuple[Light, ...] = (Light.OFF,) * 4
    deck: tuple[bytes, ...] = ()
    scan: Scan | None = None
    pulsing: bool = False


PART_BYTES = 240
NAMES_A_QUESTION = 24


class Uploads:
    """Faces to copy to the board: first those that a display is waiting for, then the deck."""

    def __init__(self) -> None:
        self._deck: dict[str, Packed] = {}
        self._unasked: list[bytes] = []
        self._urgent: deque[Packed] = deque()
        self._spare: deque[Packed] = deque()
        self._under_way: Packed | None = None
        self._offset = 0

    def stock(self, deck: Iterable[bytes]) -> None:
        self._deck, self._unasked = {}, list(deck)
        self._spare.clear()

    def lacked(self, names: Iterable[str]) -> None:
        self._spare.extend(self._deck.pop(name) for name in names if name in self._deck)

    def needed(self, faces: Iterable[Packed]) -> None:
        self._urgent = deque(faces)
        self._spare = deque(face for face in self._spare if face not in self._urgent)

    def take(self, at_leisure: bool) -> list[str] | None:
        """The next message. The deck goes only `at_leisure`, since an upload slows the board."""
        if queue := self._urgent or (self._spare if at_leisure else None):
            return self._next_part(queue)
        if at_leisure and self._unasked:
            faces = [pack(pixels) for pixels in self._unasked[:NAMES_A_QUESTION]]
            del self._unasked[:NAMES_A_QUESTION]
            self._deck.update((face.name, face) for face in faces)
            return ["stock", *(face.name for face in faces)]
        return None

    def _next_part(self, queue: deque[Packed]) -> list[str]:
        """A board receives one face at a time, so an interrupted face starts again from the top."""
        face = queue[0]
        offset = self._offset if face == self._under_way else 0
        if offset >= len(face.data):
            self._under_way = None
            queue.popleft()
            return ["keep"]
        self._under_way, self._offset = face, offset + PART_BYTES
        part = b2a_base64(face.data[offset : self._offset], newline=False)
        return ["part", str(offset), part.decode()]
