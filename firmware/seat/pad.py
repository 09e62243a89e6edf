"""The stasis pad: four readers polled in turn, with one field on at a time."""

from firmware.clock import NEVER, Clock
from firmware.seat import pins
from firmware.seat.pn532 import Reader, ReaderFault
from firmware.seat.presence import Presence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from firmware.seat.settings import Settings

RETRY_MS = 700


class Antenna:
    def __init__(self, number: int, reader: Reader) -> None:
        self.number = number
        self.reader = reader
        self.presence = Presence()
        self.started = False  # since the last reset
        self.dead = False  # it failed, and has not read cleanly since
        self.owed = 0  # empty reads that the scan under way still wants

    def report(self) -> list[str]:
        state = "dead" if self.dead else "known" if self.presence.known else "unknown"
        return ["slot", str(self.number), state] + list(self.presence.tags)


class Pad:
    def __init__(
        self,
        machine: "Any",
        clock: Clock,
        settings: "Settings",
        tell: "Callable[[list[str]], None]",
    ) -> None:
        pin = machine.Pin
        selects = [pin(n, pin.OUT, value=1) for n in pins.PAD_CS]
        self._reset = pin(pins.PAD_RESET, pin.OUT, value=0)
        spi = machine.SPI(
            pins.PAD_SPI,
            baudrate=1_000_000,
            sck=pin(pins.PAD_SCK),
            mosi=pin(pins.PAD_MOSI),
            miso=pin(pins.PAD_MISO),
        )
        readers = [Reader(spi, select, clock, settings) for select in selects]
        self.antennas = [Antenna(n, reader) for n, reader in enumerate(readers)]
        self._settings = settings
        self._clock = clock
        self._tell = tell
        self._wanted = False
        self._scan: list[str] | None = None  # the answer to give
        self._turn = 0

    def switch(self, on: bool) -> None:
        self._wanted = on
        self._scan = None
        for antenna in self.antennas:
            antenna.owed = 0
            if on:
                self._tell(antenna.report())

    def scan(self, number: str, reads: int) -> None:
        """Answer once every slot has heard a tag, or has been read empty that often."""
        self._scan = ["scanned", number]
        for antenna in self.antennas:
            antenna.owed = reads

    def watching(self) -> bool:
        """Whether it has nothing to do but look out for a change."""
        return not any(
            a.started and (a.owed or a.presence.losing or not a.presence.known)
            for a in self.antennas
        )

    def run(self) -> "Generator[int, None, None]":
        while True:
            while not self._wanted:
                yield NEVER
            yield from self._start(self.antennas)
            yield from self._watch()
            self._hold_in_reset()
            for antenna in self.antennas:
                antenna.dead = False
                antenna.presence.fault()

    def _watch(self) -> "Generator[int, None, None]":
        retry_at = self._clock.now() + RETRY_MS
        while self._wanted:
            working = [antenna for antenna in self.antennas if antenna.started]
            if len(working) < 4 and self._clock.now() >= retry_at:
                yield from self._start(self.antennas)
                retry_at = self._clock.now() + RETRY_MS
            elif not working:
                yield max(0, retry_at - self._clock.now())
            else:
                antenna = self._next([a for a in working if a.owed] or working)
                try:
                    yield from self._read(antenna)
                except ReaderFault:
                    if antenna.dead:  # twice running: leave it out, or it would starve the rest
                        working.remove(antenna)
                    self._fail(antenna)
                    yield from self._start(working)  # at once: its field may still be on
                    retry_at = self._clock.now() + RETRY_MS
                yield 0

    def _next(self, candidates: list[Antenna]) -> Antenna:
        antenna = min(candidates, key=lambda a: (a.number - self._turn) % 4)
        self._turn = antenna.number + 1
        return antenna

    def _read(self, antenna: Antenna) -> "Generator[int, None, None]":
        scan = self._scan  # a read counts only for a scan that was asked for before it began
        uids = yield from antenna.reader.poll()
        if antenna.presence.read(uids) or antenna.dead:
            antenna.dead = False
            self._tell(antenna.report())
        if scan and scan is self._scan:
            antenna.owed = 0 if uids else max(0, antenna.owed - 1)
            if not any(other.owed for other in self.antennas):
                self._scan = None
                self._tell(scan)
        yield from antenna.reader.mute()

    def _start(self, antennas: list[Antenna]) -> "Generator[int, None, None]":
        """The reset line is shared, so every reader that is to work must be set up again."""
        self._hold_in_reset()
        yield from self._clock.pause(self._settings["reader_reset_ms"])
        self._reset.value(1)
        yield from self._clock.pause(self._settings["reader_start_ms"])
        for antenna in antennas:
            try:
                yield from antenna.reader.start()
                antenna.started = True
            except ReaderFault:
                self._fail(antenna)

    def _hold_in_reset(self) -> None:
        self._reset.value(0)
        for antenna in self.antennas:
            antenna.started = False

    def _fail(self, antenna: Antenna) -> None:
        if not antenna.dead:
            antenna.dead = True
            antenna.presence.fault()
            self._tell(antenna.report())
