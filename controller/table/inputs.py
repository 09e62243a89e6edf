"""What devices put in the loop's inbox."""

from dataclasses import dataclass

from controller.views.public import Fault
from hardware.drivers.reports import FaultKind, PadReading


@dataclass(frozen=True)
class Pressed:
    seat: int | None  # None is the dealer
    button: str
    held: bool = False


@dataclass(frozen=True)
class PadRead:
    seats: tuple[int, ...]  # several, where a tap reader is shared
    reading: PadReading


@dataclass(frozen=True)
class FaultsChanged:
    """All that is now wrong with one source, which may be nothing."""

    source: str
    faults: tuple[Fault, ...]


@dataclass(frozen=True)
class Displayed:
    seat: int
    edition: int


@dataclass(frozen=True)
class CardPressed:
    card: str  # a live card's id. Only the table knows where it is
    control: str
    held: bool = False
    seen: object = None  # `CardView.question` of the picture that was at rest on its glass


@dataclass(frozen=True)
class CardShown:
    card: str
    edition: int


@dataclass(frozen=True)
class CardHeard:
    """A live card has come into contact, or is lost or failing."""

    card: str
    fault: FaultKind | None
    tag: str | None = None  # the UID in its sleeve


Input = Pressed | PadRead | FaultsChanged | Displayed | CardPressed | CardShown | CardHeard
