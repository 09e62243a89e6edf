"""What the table and one card say to each other on one connection. No I/O."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from firmware import card_wire as wire
from hardware.drivers.reports import FacesShown, FaultKind, Pane, Press, Reporter

LATE_PRESS_MS = 1000
OVERDUE_MS = wire.BEAT_MS + 1000
UNCONFIRMED_MS = 9000  # two slow refreshes, as a picture may wait for the one before it
BEATS_REMEMBERED = 30  # a minute, in which two crystals drift apart by a few milliseconds
NUMBERS = 1 << 16
LABELS_REMEMBERED = 256  # a press on a picture older than these has seen nothing


class Picture(NamedTuple):
    edition: int | None  # None for the back of a card that has been given nothing
    pixels: bytes
    face: Hashable
    panes: tuple[Pane, ...] = ()
    label: Hashable = None


class Backs(NamedTuple):
    asleep: bytes
    lost: bytes


class Session:
    """Times are the table's, in milliseconds."""

    def __init__(self, report: Reporter, now: int, *, stale: bool) -> None:
        """A card that was `stale` on its last connection stays so until it confirms a picture."""
        self.stale = stale
        self.heard_at = now
        self.signal: int | None = None
        self._report = report
        self._lags: deque[int] = deque(maxlen=BEATS_REMEMBERED)
        self._beat_unanswered = False
        self._awaited_since = now  # the last confirmation, or the first picture after it
        self._confirmed: int | None = None
        self._backs: Backs | None = None
        self._options: tuple[int, ...] = ()
        self._sent: Picture | None = None
        self._number = self._face_number = 0
        self._key_numbers = [0] * wire.MOST_PANES
        self._labels: dict[int, Hashable] = {}  # by picture number, oldest first
        self._unshown: dict[int, int | None] = {}  # editions by picture number, oldest first

    def take(self, kind: int, fields: tuple[Any, ...], now: int) -> None:
        """A ValueError if no card would say this."""
        takers: dict[int, Callable[..., None]] = {
            wire.BEAT: self._beat,
            wire.SHOWN: self._shown,
            wire.PRESS: self._press,
        }
        if kind not in takers:
            raise ValueError("a second hello")
        self.heard_at = now
        takers[kind](*fields)

    def output(
        self, picture: Picture | None, backs: Backs | None, options: tuple[int, ...], now: int
    ) -> bytes:
        """Whatever the card has yet to be told. The backs follow the picture, which is awaited."""
        said = b""
        if not self._unshown:
            self._awaited_since = now
        if options != self._options:
            self._options, self._sent = options, None  # the picture must be drawn by them
            said += wire.encode(wire.OPTIONS, *options)
        if picture is None and backs:
            picture = Picture(None, backs.asleep, backs.asleep)
        if picture and picture != self._sent:
            said += self._offer(picture)
        if backs and backs != self._backs:
            self._backs = backs
            said += wire.encode(wire.BACKS, *backs)
        if self._beat_unanswered:
            self._beat_unanswered = False
            said += wire.encode(wire.ALIVE)
        return said

    def fault(self, now: int) -> FaultKind | None:
        # It has been heard since its picture was overdue, so it is not merely out of contact.
        if self._unshown and self.heard_at - self._awaited_since > UNCONFIRMED_MS:
            self.stale = True
        # A pulse may be waiting for this card, so one missed beat is enough.
        if self._unshown and now - self.heard_at > OVERDUE_MS:
            return FaultKind.MISSING
        return FaultKind.STALE if self.stale else None

    def _offer(self, picture: Picture) -> bytes:
        before, self._sent = self._sent, picture
        if before is None or _layout(before) != _layout(picture):
            self._face_number = (self._face_number + 1) % NUMBERS
        elif before._replace(edition=picture.edition) == picture and not self.stale:
            if self._number in self._unshown:
                self._unshown[self._number] = picture.edition
            else:
                self._confirm(picture.edition)
            return b""
        else:
            for n, (old, new) in enumerate(zip(before.panes, picture.panes, strict=True)):
                self._key_numbers[n] = (self._key_numbers[n] + (old.key != new.key)) % NUMBERS
        self._number = self._number % (NUMBERS - 1) + 1  # never NO_PICTURE
        self._unshown[self._number] = picture.edition
        self._labels[self._number] = picture.label
        if len(self._labels) > LABELS_REMEMBERED:
            del self._labels[next(iter(self._labels))]
        numbers = self._number, self._face_number
        if not picture.panes:
            return wire.encode(wire.PICTURE, *numbers, picture.pixels)
        panes = [(p.window, self._key_numbers[n], p.still) for n, p in enumerate(picture.panes)]
        return wire.encode(wire.PANED_PICTURE, *numbers, wire.pack_panes(panes), picture.pixels)

    def _beat(self, clock: int, signal: int) -> None:
        self._lags.append(self.heard_at - clock)
        self.signal = signal
        self._beat_unanswered = True

    def _shown(self, number: int, worked: int) -> None:
        self.stale, self._awaited_since = not worked, self.heard_at
        if worked:
            edition = None
            while number in self._unshown:
                edition = self._unshown.pop(next(iter(self._unshown)))
            self._confirm(edition)

    def _press(self, clock: int, control: int, held: int, picture: int) -> None:
        if control >= len(wire.CONTROLS):
            raise ValueError("no such control")
        # The quickest beat gives the difference between the two clocks; the rest is delay.
        if self._lags and self.heard_at - clock - min(self._lags) <= LATE_PRESS_MS:
            self._report(Press(wire.CONTROLS[control], bool(held), self._labels.get(picture)))

    def _confirm(self, edition: int | None) -> None:
        if edition is not None and edition != self._confirmed:  # a new caption alone is no news
            self._confirmed = edition
            self._report(FacesShown(edition))


def _layout(picture: Picture) -> object:
    """Other windows make it another face, or a card's ghost could be left where one was."""
    return picture.face, [pane.window for pane in picture.panes]
