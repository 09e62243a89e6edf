"""An SSD1680 behind 128 by 296 pixels of e-ink, with the waveforms that its maker stored.

A refresh scans the whole glass, whatever the RAM window. A pixel's bits in the two RAMs choose
which of the waveform's four rows drives it. A ghost is counted as the times that a pixel has moved
since it last swung fully both ways: how dark that looks, only glass can tell.
"""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from hardware.virtual.ink import WAVEFORM_BYTES, Counts, read_waveform

ROWS, RAM_WIDTH, GLASS_WIDTH = 296, 22, 16  # widths in bytes
WHITE = b"\xff" * (ROWS * GLASS_WIDTH)
SPOILT = (b"\xaa" * GLASS_WIDTH + b"\x55" * GLASS_WIDTH) * (ROWS // 2)
WHOLE_GLASS = (0, ROWS, 0, GLASS_WIDTH)
EVERY_PIXEL = int.from_bytes(WHITE)

FULL, FAST, PARTIAL = b"\xf7", b"\xd7", b"\xff"  # update sequences, which end with the power off
REFRESH_SECONDS = {FULL: 3.0, FAST: 1.75, PARTIAL: 0.65}
# FULL in two halves. A waveform can be written between them.
LOAD, AS_LOADED = b"\xb1", b"\xc7"
LOAD_SECONDS = 0.02  # an estimate
POWER_SECONDS = 0.25  # to raise the voltages and let them fall: a partial refresh less its swing
SLEEP_WITHOUT_RAM = b"\x03"
HOT = 0x64  # °C: the fast waveform is filed under a temperature that no panel meets
RESET_PULSE_SECONDS = 0.002
HARD_RESET_SECONDS = 0.001
SOFT_RESET_SECONDS = 0.010
FASTEST = 20_000_000

SOFT_RESET, ACTIVATE, SLEEP, BLACK_RAM, RED_RAM = 0x12, 0x20, 0x10, 0x24, 0x26
GATES, ENTRY_MODE, TEMPERATURE, SOURCES, SEQUENCE = 0x01, 0x11, 0x1A, 0x21, 0x22
X_WINDOW, Y_WINDOW, X_COUNTER, Y_COUNTER = 0x44, 0x45, 0x4E, 0x4F
WAVEFORM = 0x32
AFTER_RESET = {
    WAVEFORM: bytes(WAVEFORM_BYTES),
    GATES: b"\x27\x01\x00",
    SLEEP: b"\x00",
    ENTRY_MODE: b"\x03",
    0x18: b"\x48",  # an external thermometer, which the module does not have
    TEMPERATURE: b"\x7f\xf0",
    SOURCES: b"\x00\x00",
    SEQUENCE: b"\xff",
    0x3C: b"\xc0",  # the border
    X_WINDOW: b"\x00\x15",
    Y_WINDOW: b"\x00\x00\x27\x01",
    X_COUNTER: b"\x00",
    Y_COUNTER: b"\x00\x00",
}
# Without these the glass shows a shifted, ghosted or unfinished picture.
FOR_A_REFRESH = {GATES: b"\x27\x01\x00", 0x18: b"\x80"}


class Refresh(NamedTuple):
    before: bytes
    after: bytes
    ends: float


class Stroke(NamedTuple):
    """What one refresh does, as sets of pixels."""

    seconds: float
    driven: int
    white: int  # of those driven, the ones that end white
    flashed: int = 0
    cleaned: int = 0


def pixels_in(window: tuple[int, int, int, int]) -> int:
    """A window is its first row, its rows, its first byte in a row, and its bytes in a row."""
    first_row, rows, first_byte, row_bytes = window
    row = (bytes(first_byte) + b"\xff" * row_bytes).ljust(GLASS_WIDTH, b"\0")
    return int.from_bytes((bytes(first_row * GLASS_WIDTH) + row * rows).ljust(len(WHITE), b"\0"))


class SSD1680:
    """`first_source` is the chip's output that the glass's first column is bonded to: 0 or 8."""

    def __init__(
        self,
        clock: Callable[[], float],
        reject: Callable[[str], None],
        *,
        fast: bool,
        first_source: int = 8,
    ) -> None:
        self.stuck = False  # BUSY stays high, and the chip takes no commands
        self.asleep = False
        self.busy_until = 0.0
        self.holds_fast_waveform = True  # without it, a fast refresh leaves the old ink behind
        self.refreshes = 0
        self.flashes = 0  # the refreshes that were not partial
        self.last_flashed = 0  # the pixels that the latest refresh flashed
        self.driven = self.flashed = self.ghosts = Counts()
        self.first_source = first_source
        self._unseen = False
        self._clock = clock
        self._reject = reject
        self._scale = 0 if fast else 1
        self._refresh = Refresh(WHITE, WHITE, 0.0)  # replaced whole, as other threads read it
        self._settled_before = 0.0
        self.cut_power()

    def pixels(self) -> bytes:
        refresh = self._refresh
        return refresh.before if self._clock() < refresh.ends else refresh.after

    def refreshing(self) -> bool:
        return self._clock() < self._refresh.ends

    def settled_at(self) -> float:
        ends = self._refresh.ends
        return self._settled_before if self._clock() < ends else ends

    def busy_line(self) -> int:
        """BUSY is high in deep sleep too. Even an instant refresh shows as busy for one read."""
        unseen, self._unseen = self._unseen, False
        return int(unseen or self.stuck or self.asleep or self._clock() < self.busy_until)

    def cut_power(self) -> None:
        self._lose_ram()
        self._reset_at: float | None = None
        self._restart(0.0)

    def set_reset(self, level: int) -> None:
        now = self._clock()
        if not level:
            if self.refreshing():
                self._complain("reset during a refresh")
            self._reset_at = now
        elif self._reset_at is not None:
            pulse, self._reset_at = now - self._reset_at, None
            if pulse < RESET_PULSE_SECONDS * self._scale:
                self._complain("reset pulse too short")
            else:
                self._restart(HARD_RESET_SECONDS)

    def write(self, data: bytes, is_data: bool, baudrate: int) -> None:
        if baudrate > FASTEST:
            self._complain("clock too fast")
        elif self.asleep or self._reset_at is not None:
            self._complain("written to while asleep")
        elif self.stuck or self._clock() < self.busy_until:
            self._complain("written to while busy")
        elif is_data:
            self._take_data(data)
        else:
            for command in data:
                self._take_command(command)

    def _lose_ram(self) -> None:
        self._ram = {ram: bytearray(b"\x5a" * ROWS * RAM_WIDTH) for ram in (BLACK_RAM, RED_RAM)}

    def _restart(self, seconds: float) -> None:
        if self.refreshing():
            self.ghosts = self.ghosts.raised(EVERY_PIXEL)
            self._refresh = Refresh(SPOILT, SPOILT, self._clock())
        self.asleep = self._unseen = False
        self.busy_until = self._clock() + seconds * self._scale
        self._registers = dict(AFTER_RESET)
        self._loaded = False  # whether it has the voltages that suit this glass
        self._command: int | None = None  # one that still wants data
        self._data = b""

    def _take_command(self, command: int) -> None:
        if self._command == TEMPERATURE and self._data:  # the fraction may be left out
            self._registers[TEMPERATURE] = self._data
        elif self._command is not None:
            self._complain(f"wrong length for command {self._command:02X}")
        self._command, self._data = None, b""
        if command == SOFT_RESET:
            self._restart(SOFT_RESET_SECONDS)
        elif command == ACTIVATE:
            self._activate()
        elif command in self._registers or command in self._ram:
            self._command = command
        else:
            self._complain(f"unknown command {command:02X}")

    def _take_data(self, data: bytes) -> None:
        command = self._command
        if command is None:
            self._complain("wrong length: data that no command wants")
            return
        self._data += data
        columns, rows = self._window()
        wanted = len(columns) * len(rows) if command in self._ram else len(AFTER_RESET[command])
        if len(self._data) < wanted:
            return
        self._command = None
        if len(self._data) > wanted:
            self._complain(f"wrong length for command {command:02X}")
        elif command in self._ram:
            self._fill(self._ram[command], columns, rows)
        else:
            self._registers[command] = self._data
            self.asleep = self._registers[SLEEP] != b"\x00"
            if self._registers[SLEEP] == SLEEP_WITHOUT_RAM:
                self._lose_ram()

    def _window(self) -> tuple[range, range]:
        x, y = self._registers[X_WINDOW], self._registers[Y_WINDOW]
        return range(x[0], x[1] + 1), range(y[0] | y[1] << 8, (y[2] | y[3] << 8) + 1)

    def _fill(self, ram: bytearray, columns: range, rows: range) -> None:
        """Of the chip's eight ways to fill a window, only the one in reading order is modelled."""
        corner = self._registers[X_WINDOW][:1] + self._registers[Y_WINDOW][:2]
        counters = self._registers[X_COUNTER] + self._registers[Y_COUNTER]
        if columns.stop > RAM_WIDTH or rows.stop > ROWS:
            self._complain("window outside the RAM")
        elif self._registers[ENTRY_MODE] != b"\x03" or counters != corner:
            self._complain("RAM not filled in reading order")
        else:
            width = len(columns)
            for index, row in enumerate(rows):
                start = row * RAM_WIDTH + columns.start
                ram[start : start + width] = self._data[index * width : (index + 1) * width]

    def _activate(self) -> None:
        sequence = self._registers[SEQUENCE]
        if sequence != AS_LOADED:  # the others replace a written waveform with a stored one
            self._loaded, self._registers[WAVEFORM] = True, AFTER_RESET[WAVEFORM]
        if sequence == LOAD:
            self.busy_until = self._clock() + LOAD_SECONDS * self._scale
            return
        try:
            stroke = self._stroke(sequence)
        except ValueError as error:
            self._complain(str(error))
            stroke = Stroke(REFRESH_SECONDS[FULL], EVERY_PIXEL, int.from_bytes(SPOILT), EVERY_PIXEL)
        image = int.from_bytes(self._refresh.after) & ~stroke.driven | stroke.white & stroke.driven
        self.refreshes += 1
        self.last_flashed = stroke.flashed
        self.flashes += bool(stroke.flashed)
        self.driven = self.driven.raised(stroke.driven)
        self.flashed = self.flashed.raised(stroke.flashed)
        self.ghosts = self.ghosts.raised(stroke.driven).cleared(stroke.cleaned)
        self.busy_until = self._clock() + stroke.seconds * self._scale
        self._unseen = True
        self._settled_before = self._refresh.ends
        self._refresh = Refresh(self._refresh.after, image.to_bytes(len(WHITE)), self.busy_until)

    def _set_up_for(self, sequence: bytes) -> bool:
        if sequence == FAST and self._registers[TEMPERATURE][0] != HOT:
            return False
        needs = {**FOR_A_REFRESH, SOURCES: b"\x00\x80" if self.first_source else b"\x00\x00"}
        known = sequence in REFRESH_SECONDS or (sequence == AS_LOADED and self._loaded)
        return known and needs.items() <= self._registers.items()

    def _stroke(self, sequence: bytes) -> Stroke:
        if not self._set_up_for(sequence):
            raise ValueError("not set up for a refresh")
        new, red = self._visible(BLACK_RAM), self._visible(RED_RAM)
        if sequence == AS_LOADED and any(self._registers[WAVEFORM]):
            return self._written_stroke(new, red)
        seconds = REFRESH_SECONDS[FULL if sequence == AS_LOADED else sequence]
        if sequence == PARTIAL:  # it believes the red RAM about what is there, and moves no more
            return Stroke(seconds, new ^ red, new)
        if sequence == FAST and not self.holds_fast_waveform:
            return Stroke(
                seconds, EVERY_PIXEL, new & int.from_bytes(self._refresh.after), EVERY_PIXEL
            )
        return Stroke(seconds, EVERY_PIXEL, new, EVERY_PIXEL, EVERY_PIXEL)

    def _written_stroke(self, new: int, red: int) -> Stroke:
        effects, seconds = read_waveform(self._registers[WAVEFORM])
        kinds = (EVERY_PIXEL & ~red & ~new, ~red & new, red & ~new, red & new)
        driven, white, flashed, cleaned = (
            sum(compress(kinds, which)) for which in zip(*effects, strict=True)
        )
        return Stroke(POWER_SECONDS + seconds, driven, white, flashed, cleaned)

    def _visible(self, memory: int) -> int:
        ram = self._ram[memory]
        rows = (ram[n : n + GLASS_WIDTH] for n in range(0, len(ram), RAM_WIDTH))
        return int.from_bytes(b"".join(rows))

    def _complain(self, why: str) -> None:
        self._reject(f"SSD1680: {why}")
