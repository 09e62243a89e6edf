"""Brings the panel to the picture that was asked for last.

Each refresh is chosen by comparing that picture with what is on the glass, and never with the
picture before it, so it does not matter how many were skipped.
"""

from firmware.bits import upside_down
from firmware.card import pins
from firmware.card_wire import PICTURE_BYTES, ROW_BYTES, ROWS
from firmware.clock import NEVER, Clock
from firmware.eink import Panels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from firmware.card_wire import Window

    Panes = Sequence[tuple[Window, int, int]]  # a window, its key, and whether it must stay still

POWER_UP_MS = 100
RETRY_MS = 1000
# Work on a whole picture at once would take long enough to miss a press, and fragment the heap.
STRIP = PICTURE_BYTES // 16
EVERYWHERE = (0, ROWS, 0, ROW_BYTES)

# Each partial refresh adds to the ghosts around the windows. After this many, that part is cleaned
# once no picture has come for a while. After twice as many, it is cleaned with the next picture.
CLEAN_AFTER = 32
QUIET_MS = 3000


class Screen:
    def __init__(self, machine: "Any", clock: Clock) -> None:
        self.power = machine.Pin(pins.EINK_POWER, machine.Pin.OUT, value=1)
        self.busy = True  # until the newest picture has been tried
        self.moving = False  # while the glass is between two pictures
        self._panels = Panels(machine, clock, pins)
        self._upside_down = False
        self.blank = self._panels.blank
        self._clock = clock
        self._wanted: tuple[bytes, object, Panes, Callable[[bool], None] | None]
        self._pixels = b""  # on the glass, if that is known
        self._face: object = None
        self._keys: dict[Window, int] = {}
        self._partials = 0  # since the part around the windows was last cleaned
        self.show(self.blank)

    def set_up(self, first_source: int, turned: bool, fast: bool) -> None:
        if first_source != self._panels.first_source:
            self._pixels = b""  # what is on the glass is out of line
        self._panels.first_source, self._panels.fast = first_source, fast
        self._upside_down = turned

    def show(
        self,
        pixels: bytes,
        face: object = None,
        panes: "Panes" = (),
        done: "Callable[[bool], None] | None" = None,
    ) -> None:
        """In another picture of the same `face`, only the panes that have changed flash.

        `done` is told whether it worked.
        """
        self._wanted = (pixels, face, panes, done)
        self.busy = True

    def run(self) -> "Generator[int, None, None]":
        yield from self._clock.pause(POWER_UP_MS)
        quiet = False
        while True:
            wanted = pixels, face, panes, done = self._wanted
            if self._upside_down:
                pixels = yield from _turned(pixels)
                panes = [(_opposite(window), key, still) for window, key, still in panes]
            clean = quiet or self._partials >= 2 * CLEAN_AFTER
            worked = yield from self._draw(pixels, face, panes, clean)
            if done:
                done(worked)
            self.busy, quiet = wanted is not self._wanted, False
            if not worked:
                yield from self._clock.until(lambda: self.busy, RETRY_MS)
            elif panes and self._partials >= CLEAN_AFTER:
                quiet = not (yield from self._clock.until(lambda: self.busy, QUIET_MS))
                self.busy = True
            else:
                while not self.busy:
                    yield NEVER

    def _draw(
        self, pixels: bytes, face: object, panes: "Panes", clean: bool
    ) -> "Generator[int, None, bool]":
        same_face = bool(self._pixels) and face is not None and face == self._face
        over = only = None
        flash = not same_face and (pixels, face) != (self._pixels, self._face)
        if panes and self._pixels:
            only = self._to_flash(pixels, panes, same_face, clean)
            flash = flash or bool(only)
        if not flash and pixels != self._pixels:
            over = {0: self._pixels}
        worked = True
        if flash or over:
            self.moving = True
            drawing = self._panels.draw({0: pixels}, over, {0: only} if only else None)
            worked = bool((yield from drawing))
            self.moving = False
        if over:
            self._partials += 1
        elif flash and (clean or not same_face):
            self._partials = 0
        self._pixels, self._face = (pixels, face) if worked else (b"", None)
        self._keys = {window: key for window, key, _ in panes}
        return worked

    def _to_flash(
        self, pixels: bytes, panes: "Panes", same_face: bool, clean: bool
    ) -> "bytearray | None":
        """The pixels that must flash alone. None leaves it to the face, as if it had no panes."""
        flashed: list[Window] = []
        spared: list[Window] = []
        for window, key, still in panes:
            same = all(pixels[a:b] == self._pixels[a:b] for a, b in _rows(window))
            kept = same and (still or (same_face and key == self._keys.get(window)))
            (spared if kept else flashed).append(window)
        if (same_face and clean) or (spared and not same_face):
            return _filled(_filled(bytearray(PICTURE_BYTES), [EVERYWHERE], b"\xff"), spared, b"\0")
        if same_face and flashed:
            return _filled(_differences(pixels, self._pixels), flashed, b"\xff")
        return None


def _rows(window: "Window") -> "Generator[tuple[int, int], None, None]":
    """Where each of its rows starts and ends in a picture."""
    first_row, rows, first_byte, row_bytes = window
    for row in range(first_row, first_row + rows):
        yield row * ROW_BYTES + first_byte, row * ROW_BYTES + first_byte + row_bytes


def _filled(mask: bytearray, windows: "list[Window]", byte: bytes) -> bytearray:
    for window in windows:
        for start, end in _rows(window):
            mask[start:end] = byte * (end - start)
    return mask


def _differences(one: bytes, other: bytes) -> bytearray:
    """As numbers, which MicroPython combines far faster than it loops over bytes."""
    mask = bytearray(PICTURE_BYTES)
    for start in range(0, PICTURE_BYTES, STRIP):
        end = start + STRIP
        bits = int.from_bytes(one[start:end], "big") ^ int.from_bytes(other[start:end], "big")
        mask[start:end] = bits.to_bytes(STRIP, "big")
    return mask


def _opposite(window: "Window") -> "Window":
    first_row, rows, first_byte, row_bytes = window
    return ROWS - first_row - rows, rows, ROW_BYTES - first_byte - row_bytes, row_bytes


def _turned(pixels: bytes) -> "Generator[int, None, bytes]":
    parts = []
    for end in range(PICTURE_BYTES, 0, -STRIP):
        parts.append(upside_down(pixels[end - STRIP : end]))
        yield 0
    return b"".join(parts)
