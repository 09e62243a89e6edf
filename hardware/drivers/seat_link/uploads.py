"""Faces on their way to a board's flash: those that a display is waiting for, then the deck."""

from binascii import b2a_base64
from collections import deque
from collections.abc import Iterable

from hardware.drivers.seat_link.wishes import Packed, pack

PART_BYTES = 240
NAMES_A_QUESTION = 24


class Uploads:
    def __init__(self) -> None:
        self._deck: dict[str, Packed] = {}
        self._unasked: list[bytes] = []
        self._urgent: deque[Packed] = deque()
        self._spare: deque[Packed] = deque()
        self._under_way: deque[list[str]] = deque()

    def stock(self, deck: Iterable[bytes]) -> None:
        self._deck, self._unasked = {}, list(deck)
        self._spare.clear()

    def lacked(self, names: Iterable[str]) -> None:
        self._spare.extend(self._deck.pop(name) for name in names if name in self._deck)

    def needed(self, faces: Iterable[Packed]) -> None:
        self._urgent = deque(faces)
        self._spare = deque(face for face in self._spare if face not in self._urgent)

    def next_message(self, at_leisure: bool) -> list[str] | None:
        """The deck goes only `at_leisure`, since writing to flash stalls the board."""
        if not self._under_way and (self._urgent or (at_leisure and self._spare)):
            self._split((self._urgent or self._spare).popleft().data)
        if self._under_way:
            return self._under_way.popleft()
        if at_leisure and self._unasked:
            faces = [pack(pixels) for pixels in self._unasked[:NAMES_A_QUESTION]]
            del self._unasked[:NAMES_A_QUESTION]
            self._deck.update((face.name, face) for face in faces)
            return ["stock", *(face.name for face in faces)]
        return None

    def _split(self, data: bytes) -> None:
        for offset in range(0, len(data), PART_BYTES):
            part = b2a_base64(data[offset : offset + PART_BYTES], newline=False)
            self._under_way.append(["part", str(offset), part.decode()])
        self._under_way.append(["keep"])
