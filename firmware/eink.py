"""SSD1680 panels of 128 by 296 pixels: a seat board's four, refreshed together, or a card's one.

Compared with GxEPD2's GxEPD2_290_GDEY029T94.cpp, Waveshare's epd2in9_V2.py and Elecrow's
EPD_Init.cpp, and not with the datasheet. An older 2.9" module looks the same and has another chip.
Play refreshes a panel far more often than its maker advises.
"""

from firmware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Mapping
    from typing import Any

    Pictures = Mapping[int, bytes | bytearray]

SOFT_RESET = 0x12
BLACK_RAM, RED_RAM = 0x24, 0x26
SOURCES, ACTIVATE, SLEEP = 0x21, 0x20, 0x10
FULL = ((0x22, b"\xf7"),)  # the panel's own waveform, where Waveshare's driver loads another
# Told that it is at 100 °C, and not to measure, the chip picks its shortest waveform.
FAST = ((0x1A, b"\x64\x00"), (0x22, b"\xd7"))
# Moves only the pixels that differ, and not the border. It leaves a ghost, so it is not for faces.
PARTIAL = ((0x3C, b"\x80"), (0x22, b"\xff"))
# Takes the voltages that the panel's maker stored, along with a waveform that is then replaced.
LOAD_VOLTAGES = ((0x22, b"\xb1"), (ACTIVATE, b""))
WAVEFORM = 0x32
MASKED = ((0x3C, b"\x80"), (0x22, b"\xc7"))  # runs the waveform that was written, with no border
SWING_FRAMES = 20  # at 50 Hz, enough to take the ink from one colour to the other
SETUP = (
    (0x01, b"\x27\x01\x00"),  # 296 gate lines
    (0x11, b"\x03"),  # fill along each row, top row first
    (0x44, b"\x00\x0f"),  # 16 bytes across
    (0x45, b"\x00\x00\x27\x01"),  # 296 rows down
    (0x3C, b"\x05"),  # a white border
    (0x18, b"\x80"),  # choose the waveform by the built-in thermometer
)
HOME = ((0x4E, b"\x00"), (0x4F, b"\x00\x00"))

# Sent to no panel, these time the 2 ms reset. A pause would last as long as the other tasks take,
# and on some modules a long reset cuts the panel's power.
RESET_PULSE = bytes(1024)
WAKE_MS = 10
READY_MS = 100
LOAD_MS = 1000
REFRESH_MS = 8000  # twice what a panel takes, as they slow down in the cold


def masked_waveform(swing: int) -> bytes:
    """A full refresh for the pixels that are set in the red RAM, and no voltage for the rest.

    A RAM window limits only what is written: every refresh scans the whole glass. But a pixel's two
    RAM bits choose which row of the waveform it gets, so one of them can serve as a mask.
    Each pixel goes to the opposite colour, is shaken, and goes to its own: as long each way.
    """
    black, white = 1, 2  # the voltages VSH1 and VSL
    voltages = bytes(24)  # the two rows for pixels outside the mask
    for own, opposite in ((black, white), (white, black)):
        voltages += bytes((opposite << 6, own << 6 | opposite << 4, own << 6)) + bytes(9)
    voltages += bytes(12)  # the common electrode stays at rest
    # A group has frames for phases A and B, their repeats, the same for C and D, and its repeats.
    swinging = bytes((swing, 0, 0, 0, 0, 0, 0))
    shaking = bytes((swing // 4, swing // 4, 0, 0, 0, 0, 1))
    return voltages + swinging + shaking + swinging + bytes(9 * 7) + b"\x22" * 6 + bytes(3)


class Panels:
    """The shared reset line wakes them all and spoils a refresh, so draws never overlap.

    `pins` is a board's pin map.
    """

    def __init__(self, machine: "Any", clock: Clock, pins: "Any") -> None:
        pin = machine.Pin
        self.fast = False  # not every module holds the fast waveform
        self.first_source = 8  # the chip's output at the glass's edge: 0 or 8
        self.blank = b"\xff" * (16 * 296)
        self._clock = clock
        self._selects = [pin(n, pin.OUT, value=1) for n in pins.EINK_CS]
        # Pulled up, so that a missing panel reads as stuck.
        self._busy = [pin(n, pin.IN, pin.PULL_UP) for n in pins.EINK_BUSY]
        self._reset = pin(pins.EINK_RESET, pin.OUT, value=1)
        self._spi = machine.SPI(
            pins.DISPLAY_SPI,
            baudrate=4_000_000,
            sck=pin(pins.DISPLAY_SCK),
            mosi=pin(pins.DISPLAY_MOSI),
            miso=None,  # or it would claim the D/C pin
        )
        self._is_data = pin(pins.EINK_DC, pin.OUT, value=0)

    def draw(
        self, pictures: "Pictures", over: "Pictures | None" = None, only: "Pictures | None" = None
    ) -> "Generator[int, None, list[int]]":
        """Refresh these panels, and return those that did.

        Given the pictures that they show now, as `over`, the refresh is partial and does not flash.
        Given masks instead, as `only`, the pixels that are set flash, and no others are driven.
        """
        self._reset.value(0)
        self._spi.write(RESET_PULSE)
        self._reset.value(1)
        yield from self._clock.pause(WAKE_MS)
        awake = yield from self._ready(list(range(len(self._busy))), READY_MS)
        for panel in awake:
            if panel in pictures:
                self._command(panel, SOFT_RESET)
            else:
                self._command(panel, SLEEP, b"\x01")
        yield from self._clock.pause(WAKE_MS)  # BUSY may not have risen yet
        prepared = yield from self._ready([n for n in awake if n in pictures], READY_MS)

        for panel in prepared:
            self._commands(panel, SETUP)
            self._command(panel, SOURCES, b"\x00\x80" if self.first_source else b"\x00\x00")
            for memory, source in ((BLACK_RAM, pictures), (RED_RAM, only or over or pictures)):
                self._commands(panel, HOME)
                self._command(panel, memory, source[panel])
                yield 0  # that took 10 ms: let the buttons and the pad have a turn
        sequence: tuple[tuple[int, bytes], ...] = PARTIAL if over else FAST if self.fast else FULL
        if only:
            for panel in prepared:
                self._commands(panel, LOAD_VOLTAGES)
            yield from self._clock.pause(WAKE_MS)
            prepared = yield from self._ready(prepared, LOAD_MS)
            swing = SWING_FRAMES if self.fast else 2 * SWING_FRAMES
            sequence = ((WAVEFORM, masked_waveform(swing)),) + MASKED
        started = []
        for panel in prepared:
            self._commands(panel, sequence)
            self._command(panel, ACTIVATE)
            if (yield from self._clock.until(self._busy[panel].value, WAKE_MS)):
                started.append(panel)
        refreshed = yield from self._ready(started, REFRESH_MS)
        for panel in refreshed:
            self._command(panel, SLEEP, b"\x01")
        return refreshed

    def rewrite(self) -> None:
        """E-ink keeps its image unaided."""

    def _ready(self, panels: list[int], ms: int) -> "Generator[int, None, list[int]]":
        yield from self._clock.until(lambda: not any(self._busy[n].value() for n in panels), ms)
        return [n for n in panels if not self._busy[n].value()]

    def _commands(self, panel: int, commands: "tuple[tuple[int, bytes], ...]") -> None:
        for command, data in commands:
            self._command(panel, command, data)

    def _command(self, panel: int, command: int, data: "bytes | bytearray" = b"") -> None:
        self._is_data.value(0)
        self._selects[panel].value(0)
        self._spi.write(bytes((command,)))
        if data:
            self._is_data.value(1)
            self._spi.write(data)
        self._selects[panel].value(1)
