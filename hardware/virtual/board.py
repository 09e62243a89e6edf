"""A seat board for the virtual table: the real firmware, between a pty and models of its chips."""

from collections.abc import Sequence
from pathlib import Path

from firmware.clock import HOLD_MS
from firmware.seat.lights import COLOURS, PATTERNS
from hardware.virtual.board_runner import Runner
from hardware.virtual.machine_pico import CROSSINGS
from hardware.virtual.pn532_spi import SpiFront

SHORT_PRESS_MS = 60


class VirtualBoard:
    """Safe from any thread. Each gesture and fault has taken effect when its call returns."""

    def __init__(
        self,
        path: Path,
        display: str,
        readers: Sequence[SpiFront],
        *,
        board_id: str,
        fast: bool,
        seed: int | None = None,
    ) -> None:
        self._runner = Runner(path, display, readers, board_id, fast, seed)
        self._pico = self._runner.pico
        self._cable = self._runner.cable
        self._fast = fast

    def start(self) -> None:
        self._runner.start()
        self.plug()

    def close(self) -> None:
        self._runner.close()

    def wake(self) -> None:
        """Call after moving a tag or changing a reader: a fast board dozes between gestures."""
        self._runner.cpu.wake()

    def press(self, button: str, hold_ms: int | None = None) -> None:
        """Returns once the firmware has seen the button go down and come up."""
        if button not in CROSSINGS:
            raise ValueError(f"A seat has no button {button!r}: use {', '.join(CROSSINGS)}.")
        hold_ms = SHORT_PRESS_MS if hold_ms is None else hold_ms
        self._runner.press(button, min(hold_ms, HOLD_MS) if self._fast else hold_ms)

    def pixels(self) -> tuple[bytes, ...]:
        return self._pico.pixels()

    def refreshing(self) -> tuple[bool, ...]:
        if self._pico.panels:
            return tuple(panel.refreshing() for panel in self._pico.panels)
        # A MAX7219 does not know that it is in the middle of an animation.
        board = self._runner.board
        drawing = board.faces.drawing if board and board.faces else ()
        return tuple(card in drawing for card in range(4))

    def settled_at(self) -> tuple[float, ...]:
        """When each display last came to rest, by `time.monotonic`."""
        if self._pico.matrices:
            return tuple(self._pico.matrices.changed_at)
        return tuple(panel.settled_at() for panel in self._pico.panels)

    def refreshes(self) -> tuple[int, ...]:
        """Counts that grow when a display is redrawn: by one for e-ink, by many for LEDs."""
        if self._pico.matrices:
            return tuple(self._pico.matrices.changes)
        return tuple(panel.refreshes for panel in self._pico.panels)

    def lights(self) -> tuple[tuple[int, int, int], ...]:
        """Each light's colour, even between its flashes."""
        # A WS2812 does not know that it is in the middle of a pattern.
        board = self._runner.board
        names = board.lights.names if board else ["off"] * 4
        return tuple(
            COLOURS[name] if name in PATTERNS and not any(colour) else colour
            for name, colour in zip(names, self._pico.lights.colours, strict=True)
        )

    @property
    def violations(self) -> list[str]:
        """What the firmware did that real chips would not have stood for."""
        readers = [why for reader in self._pico.readers for why in reader.chip.rejected]
        return [*self._pico.rejected, *readers]

    def plugged(self) -> bool:
        return self._runner.powered

    def plug(self) -> None:
        """It comes back on a new pty, behind the same symlink."""
        with self._runner.cpu.paused():
            if not self._runner.powered:
                self._runner.boot()

    def unplug(self) -> None:
        with self._runner.cpu.paused():
            self._runner.cut_power()

    def reboot(self) -> None:
        with self._runner.cpu.paused():
            if self._runner.powered:
                self._runner.boot()

    def crash(self) -> None:
        """The firmware stops, until the watchdog, if armed, restarts it."""
        with self._runner.cpu.paused():
            self._runner.board = None

    def hang(self, on: bool = True) -> None:
        """USB carries nothing either way."""
        with self._runner.cpu.paused():
            self._cable.hung = on

    def babble(self, on: bool = True) -> None:
        """Noise takes the place of everything that the board says."""
        with self._runner.cpu.paused():
            self._cable.babbling = on

    def corrupt(self, rate: float) -> None:
        """Damage this share of the frames, in both directions."""
        self._cable.damage_rate = rate

    def stick_panel(self, number: int, on: bool = True) -> None:
        """Hold BUSY high on an e-ink panel, counted from 1."""
        with self._runner.cpu.paused():
            self._pico.panels[number - 1].stuck = on
