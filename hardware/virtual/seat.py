"""What a player can do and see at a virtual seat. Cards and slots count from 1."""

from collections.abc import Sequence
from typing import NamedTuple

from hardware.virtual.board import VirtualBoard
from hardware.virtual.card import VirtualCard
from hardware.virtual.pad import SerialPad, VirtualPad
from hardware.virtual.pn532 import Fault


class Kit(NamedTuple):
    pad: str  # slots, tap, board or none
    display: str  # eink, led, cards, hand or none
    places: int = 4

    @property
    def live_cards(self) -> int:
        return {"cards": self.places, "hand": 1}.get(self.display, 0)

    def check(self) -> None:
        if (self.pad, self.display) == ("board", "none"):
            raise ValueError("A board pad needs a seat board. Choose eink or led displays.")
        if self.places != 4 and self.display in ("eink", "led"):
            raise ValueError("A seat board has four displays. Choose live cards or none.")


class VirtualSeat:
    """Raises ValueError, with a message, when asked for something that the seat does not have."""

    def __init__(
        self,
        number: int,
        kit: Kit,
        pad: VirtualPad | None,
        board: VirtualBoard | None,
        board_path: str | None,
        live_cards: Sequence[VirtualCard] = (),
    ) -> None:
        self.number = number
        self.kit = kit
        self.places = tuple(range(1, kit.places + 1))
        self.cards = tuple(tag_uid(number, place) for place in self.places if pad)
        self.live_cards = tuple(live_cards)
        self.readers = tuple(str(f.path) for f in pad.fronts) if isinstance(pad, SerialPad) else ()
        self.board = board_path
        self.board_id = board_id(number) if board else None
        self.devices = tuple(name for name, part in (("pad", pad), ("board", board)) if part)
        self._own_pad = pad
        self._own_board = board

    def place(self, card: int, slot: int | None = None) -> None:
        """Lay a card on the pad, by default in its own slot. On a `tap` pad, tap it."""
        if self.kit.pad == "tap":
            self.tap(card)
        elif slot or not self.holds(self._uid(card)):
            self.place_tag(self._uid(card), self.free_slot(card) if slot is None else slot)

    def lift(self, card: int) -> None:
        self.lift_tag(self._uid(card))

    def tap(self, card: int) -> bool:
        """One whole tap. False if the reader never heard it."""
        return self.tap_tag(self._uid(card))

    def place_tag(self, uid: str, slot: int) -> None:
        self._pad.antennas.put(_checked_uid(uid), *self._antennas(slot))
        self._wake()

    def lift_tag(self, uid: str) -> None:
        self._pad.antennas.take(_checked_uid(uid))
        self._wake()

    def tap_tag(self, uid: str) -> bool:
        if self.kit.pad != "tap" or not isinstance(self._own_pad, SerialPad):
            raise ValueError(f"Seat {self.number} has no tap pad.")
        return self._own_pad.tap(_checked_uid(uid))

    def lying(self) -> tuple[bool, ...]:
        """Which of its cards are on the pad, whatever any reader thinks."""
        return tuple(map(self.holds, self.cards)) or (False,) * len(self.places)

    def holds(self, uid: str) -> bool:
        return bool(self._own_pad and any(uid in slot for slot in self._own_pad.antennas.tags()))

    def free_slot(self, wanted: int) -> int:
        """The wanted slot if it is empty, or else another empty one. A board pad has only four."""
        slots = self._pad.antennas.tags()
        free = [slot for slot, tags in enumerate(slots, 1) if not tags]
        return free[0] if free and wanted not in free else min(wanted, len(slots))

    def press(self, button: str, hold_ms: int | None = None) -> None:
        self._board.press(button, hold_ms)

    def pixels(self) -> tuple[bytes, ...]:
        if self.live_cards:
            return tuple(card.pixels() for card in self.live_cards)
        return tuple(self._own_board.pixels()) if self._own_board else ()

    def refreshing(self) -> tuple[bool, ...]:
        if self.live_cards:
            return tuple(card.refreshing() for card in self.live_cards)
        return tuple(self._own_board.refreshing()) if self._own_board else ()

    def lights(self) -> tuple[tuple[int, int, int], ...]:
        return tuple(self._own_board.lights()) if self._own_board and not self.live_cards else ()

    def refreshes(self) -> tuple[int, ...]:
        return tuple([card.refreshes() for card in self.live_cards] or self._board.refreshes())

    def settled_at(self) -> tuple[float, ...]:
        return tuple([card.settled_at() for card in self.live_cards] or self._board.settled_at())

    def plugged(self, device: str) -> bool:
        return self._board.plugged() if self._is_board(device) else self._pad.plugged()

    def pad_works(self) -> bool:
        """Whether it has a pad, with every cable in that the pad needs."""
        needs = self.devices if self.kit.pad == "board" else ("pad",)
        return "pad" in self.devices and all(map(self.plugged, needs))

    def unplug(self, device: str, slot: int | None = None) -> None:
        """Pull out the board, the whole pad, or one slot's reader."""
        if self._is_board(device):
            self._board.unplug()
            return
        for antenna in self._antennas(slot):
            self._pad.unplug(antenna)
        self._wake()

    def plug(self, device: str, slot: int | None = None) -> None:
        if self._is_board(device):
            self._board.plug()
            return
        for antenna in self._antennas(slot):
            self._pad.plug(antenna)
        self._wake()

    def miss(self, rate: float) -> None:
        """From now on, miss this share of the reads of a resting tag."""
        self._pad.antennas.miss_rate = rate
        self._wake()

    def crosstalk(self, rate: float) -> None:
        self._pad.antennas.crosstalk = rate
        self._wake()

    def fail_pad(self, fault: Fault | str | None, slot: int | None = None) -> None:
        """Give one slot's reader, or all of them, a fault. None heals."""
        for antenna in self._antennas(slot):
            self._pad.set_fault(antenna, Fault(fault) if fault else None)
        self._wake()

    def hang_board(self, on: bool = True) -> None:
        self._board.hang(on)

    def babble_board(self, on: bool = True) -> None:
        self._board.babble(on)

    def corrupt_link(self, rate: float) -> None:
        self._board.corrupt(rate)

    def stick_panel(self, number: int, on: bool = True) -> None:
        self._board.stick_panel(number, on)

    def reads(self) -> tuple[int, ...]:
        """How many reads each antenna has made."""
        return tuple(self._pad.antennas.reads)

    def overlaps(self) -> int:
        """How often two of the pad's antennas have been energised at once."""
        return self._pad.antennas.overlaps

    def violations(self) -> list[str]:
        """Everything that this seat's chips have rejected."""
        chips = self._own_pad.chips if isinstance(self._own_pad, SerialPad) else []
        found = [f"PN532: {reason}" for chip in chips for reason in list(chip.rejected)]
        found += [reason for card in self.live_cards for reason in card.violations()]
        return found + (list(self._own_board.violations) if self._own_board else [])

    @property
    def _pad(self) -> VirtualPad:
        if not self._own_pad:
            raise ValueError(f"Seat {self.number} has no pad.")
        return self._own_pad

    @property
    def _board(self) -> VirtualBoard:
        if not self._own_board:
            raise ValueError(f"Seat {self.number} has no board.")
        return self._own_board

    def _is_board(self, device: str) -> bool:
        if device not in ("pad", "board"):
            raise ValueError(f"A seat has no device {device!r}. Choose pad or board.")
        return device == "board"

    def _uid(self, card: int) -> str:
        if not self.cards:
            raise ValueError(f"Seat {self.number} has no pad.")
        if card not in self.places:
            *most, last = map(str, self.places)
            raise ValueError(f"There is no card {card!r}. Choose {', '.join(most)} or {last}.")
        return self.cards[card - 1]

    def _antennas(self, slot: int | None) -> Sequence[int]:
        every = range(len(self._pad.antennas))
        if slot is not None and slot - 1 not in every:
            raise ValueError(f"Seat {self.number}'s pad has no slot {slot}.")
        return every if slot is None else [slot - 1]

    def _wake(self) -> None:
        if self._own_board:
            self._own_board.wake()


def tag_uid(seat: int, place: int) -> str:
    return f"04A1B2C3D4{seat:02X}{place:02X}"


def board_id(seat: int) -> str:
    return f"E66138935F0000{seat:02X}"


def _checked_uid(uid: str) -> str:
    octets = bytes.fromhex(uid)
    if len(octets) not in (4, 7, 10):
        raise ValueError(f"A UID has 4, 7 or 10 bytes, and {uid} has {len(octets)}.")
    return octets.hex().upper()
