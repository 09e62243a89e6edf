"""A seat board for the virtual table: the real firmware, between a pty and models of its chips."""

from firmware.clock import HOLD_MS
from firmware.seat.lights import COLOURS, PATTERNS
from hardware.virtual.board_runner import Runner
from hardware.virtual.machine_pico import CROSSINGS

SHORT_PRESS_MS = 60


class VirtualBoard(Runner):
    """Safe from any thread. Each gesture and fault has taken effect when its call returns."""

    def wake(self) -> None:
        """Call after moving a tag or changing a reader: a fast board dozes between gestures."""
        self._cpu.wake()

    def press(self, button: str, hold_ms: int | None = None) -> None:
        """Returns once the firmware has seen the button go down and come up."""
        if button not in CROSSINGS:
            raise ValueError(f"A seat has no button {button!r}. Choose 1, 2, 3, 4, ok or fold.")
        hold_ms = SHORT_PRESS_MS if hold_ms is None else hold_ms
        self._hold_down(button, min(hold_ms, HOLD_MS) if self._fast else hold_ms)

    def pixels(self) -> tuple[bytes, ...]:
        return self._pico.pixels()

    def refreshing(self) -> tuple[bool, ...]:
        if self._pico.panels:
            return tuple(panel.refreshing() for panel in self._pico.panels)
        # A MAX7219 does not know that it is in the middle of an animation.
        board = self._firmware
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
        board = self._firmware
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
        return self._powered

    def plug(self) -> None:
        """It comes back on a new pty, behind the same symlink."""
        with self._cpu.paused():
            if not self._powered:
                self._boot()

    def unplug(self) -> None:
        with self._cpu.paused():
            self._cut_power()

    def reboot(self) -> None:
        with self._cpu.paused():
            if self._powered:
                self._boot()

    def crash(self) -> None:
        """The firmware stops, until the watchdog, if armed, restarts it."""
        with self._cpu.paused():
            self._firmware = None

    def hang(self, on: bool = True) -> None:
        """USB carries nothing either way."""
        with self._cpu.paused():
            self._cable.hung = on

    def babble(self, on: bool = True) -> None:
        """Noise takes the place of everything that the board says."""
        with self._cpu.paused():
            self._cable.babbling = on

    def corrupt(self, rate: float) -> None:
        """Damage this share of the frames, in both directions."""
        self._cable.damage_rate = rate

    def stick_panel(self, number: int, on: bool = True) -> None:
        """Hold BUSY high on an e-ink panel, counted from 1."""
        with self._cpu.paused():
            self._pico.panels[number - 1].stuck = on
