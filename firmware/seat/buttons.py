"""The six buttons, as a matrix of two rows and three columns."""

from firmware.clock import DEBOUNCE_MS, HOLD_MS, NEVER
from firmware.seat import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Buttons:
    """A button counts as it goes down. Fold counts once held, or else as it comes up."""

    def __init__(self, machine: "Any", tell: "Callable[[list[str]], None]") -> None:
        pin = machine.Pin
        # Open drain, so that two buttons in one column cannot short the rows together.
        self._rows = [pin(n, pin.OPEN_DRAIN, value=0) for n in pins.BUTTON_ROWS]
        self._columns = [pin(n, pin.IN, pin.PULL_UP) for n in pins.BUTTON_COLUMNS]
        self._tell = tell
        self.down: set[str] = self._contacts() or set()  # jammed at power-up is not a press
        self._changing: dict[str, int] = {}  # since when a contact has disagreed with `down`
        self._fold_held_at: int | None = None

    def step(self, now: int) -> int:
        contacts = self._contacts()
        if contacts is None:
            return NEVER
        if contacts == self.down and not self._changing and self._fold_held_at is None:
            return NEVER
        self._changing = {name: self._changing.get(name, now) for name in contacts ^ self.down}
        nap = NEVER
        for name, since in self._changing.items():
            if now - since < DEBOUNCE_MS:
                nap = min(nap, since + DEBOUNCE_MS - now)
            elif name in contacts:
                self._went_down(name, since)
            else:
                self._came_up(name)
        self._changing = {n: t for n, t in self._changing.items() if now - t < DEBOUNCE_MS}
        if self._fold_held_at is not None and "fold" in contacts:
            if now < self._fold_held_at:
                return min(nap, self._fold_held_at - now)
            self._fold_held_at = None
            self._tell(["hold", "fold"])
        return nap

    def _went_down(self, name: str, when: int) -> None:
        self.down.add(name)
        if name == "fold":
            self._fold_held_at = when + HOLD_MS
        else:
            self._tell(["press", name])

    def _came_up(self, name: str) -> None:
        self.down.remove(name)
        if name == "fold" and self._fold_held_at is not None:
            self._fold_held_at = None
            self._tell(["press", name])

    def _contacts(self) -> "set[str] | None":
        """The closed contacts. None if four form a rectangle, since three would read the same."""
        closed: set[str] = set()
        if all(column.value() for column in self._columns):  # both rows rest low
            return closed
        rows = []
        for names, other in zip(pins.BUTTONS, reversed(self._rows)):
            other.value(1)
            row = {n for n, column in enumerate(self._columns) if not column.value()}
            other.value(0)
            closed.update(names[n] for n in row)
            rows.append(row)
        return None if len(rows[0] & rows[1]) > 1 else closed
