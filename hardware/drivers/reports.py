"""What drivers tell their owner. Each calls one `report` function, from its own thread."""

import errno
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


@dataclass(frozen=True)
class Press:
    """One debounced press. Only Fold and a live card's controls tell a hold from a short one."""

    button: str  # "pulse", "next", "back"; "1" to "4", "ok", "fold"; or a card's control
    held: bool = False  # on a live card, also one that closed together with another
    # The label of a live card's picture that was at rest on its glass as the control went down.
    seen: Hashable = None


class Slot(NamedTuple):
    """One antenna: present if it lists a tag, else absent if `known`, else unknown."""

    tags: tuple[str, ...]  # upper-case hex UIDs heard within the last eight clean reads
    known: bool  # false from a start or a fault until eight clean reads have followed


@dataclass(frozen=True)
class PadReading:
    """Sent when a slot changes, and in answer to a scan that every antenna completed."""

    slots: tuple[Slot, ...]
    scan: int | None = None


class FaultKind(StrEnum):
    MISSING = "missing"  # no such path, unplugged, or out of contact
    DENIED = "denied"  # no permission
    BUSY = "busy"  # another program holds it
    SILENT = "silent"
    GARBLED = "garbled"
    STUCK = "stuck"  # the driver's own thread has hung
    NO_GPIO = "no_gpio"
    WRONG_BOARD = "wrong_board"
    WRONG_VERSION = "wrong_version"
    HELD_DOWN = "held_down"  # a dealer's button stays closed
    STALE = "stale"  # a display does not show what it was sent


FAULT_OF_ERRNO = {
    errno.EACCES: FaultKind.DENIED,
    errno.EPERM: FaultKind.DENIED,
    errno.EBUSY: FaultKind.BUSY,
    errno.EAGAIN: FaultKind.BUSY,
    errno.ETIMEDOUT: FaultKind.SILENT,
    errno.ENODEV: FaultKind.MISSING,
}


def is_usb(path: str) -> bool:
    return path.partition(":")[0] == "usb"


class DeviceFault(NamedTuple):
    device: str  # "buttons", "pad", "board", "display" or "card"
    kind: FaultKind
    path: str = ""
    number: int | None = None  # which antenna or display, from 1


@dataclass(frozen=True)
class DeviceFaults:
    """Everything now wrong with the device. Sent after the first try, then on each change."""

    faults: tuple[DeviceFault, ...]


@dataclass(frozen=True)
class Hello:
    board_id: str
    version: int


@dataclass(frozen=True)
class FacesShown:
    """A card, or every working display of a seat board, has confirmed this edition's faces."""

    edition: int


Report = Press | PadReading | DeviceFaults | Hello | FacesShown
Reporter = Callable[[Report], None]


class Pane(NamedTuple):
    """A part of a picture that flashes by itself, whenever its key or its pixels change."""

    window: tuple[int, int, int, int]  # first row, rows, first byte in a row, bytes in a row
    key: Hashable
    still: bool = False  # it is not driven while the glass has its pixels, whatever else is new


class Light(StrEnum):
    """What one of a seat's four lock lights says."""

    OFF = "off"
    LOCKED = "locked"
    TURN = "turn"
    SELECTED = "selected"
    SELECTED_LOCKED = "selected_locked"
    FAULT = "fault"


class Lamp(StrEnum):
    """The dealer's lamp."""

    OFF = "off"
    ON = "on"  # a pulse would be accepted
    BLINK = "blink"  # a pulse is pending or held
