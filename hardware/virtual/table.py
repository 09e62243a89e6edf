"""The virtual table: every device of a real one, emulated below the libraries that drive it."""

import random
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import tomlkit
from gpiozero import Factory

from hardware.drivers.card_link import Enrolment
from hardware.virtual.board import VirtualBoard
from hardware.virtual.card import VirtualCard
from hardware.virtual.dealer_pins import PINS, DealerPins
from hardware.virtual.pad import BoardPad, SerialPad, VirtualPad
from hardware.virtual.seat import Kit, VirtualSeat, board_id, tag_uid
from hardware.virtual.wifi import Router

__all__ = ["SPARE_TAG", "Kit", "VirtualCard", "VirtualSeat", "VirtualTable"]

SPARE_TAG = tag_uid(0xFF, 1)  # the spare card's, if there is one, and no seat's


class VirtualTable:
    """A context manager. Its devices appear in `folder`, under the same names every time."""

    def __init__(
        self, folder: Path, kits: Sequence[Kit], *, fast: bool, seed: int | None = None
    ) -> None:
        for kit in kits:
            kit.check()
        self.folder = folder.absolute()
        self.kits = tuple(kits)
        self.pins = dict(PINS)
        self.dealer = DealerPins(fast=fast)
        self.seats: list[VirtualSeat] = []
        self.router = Router(fast=fast)
        self.spare_card: VirtualCard | None = None  # on a table with live cards
        self._fast = fast
        self._seed = seed
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as self._cleanup:
            self.seats = self._build_seats()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def pin_factory(self) -> Factory:
        """Stands where `pi_pin_factory` does on a real table."""
        return self.dealer.header

    def press(self, button: str, hold_ms: int | None = None) -> None:
        self.dealer.press(button, hold_ms)

    def lamp(self) -> bool:
        return self.dealer.lamp()

    def seat(self, number: int) -> VirtualSeat:
        if not 1 <= number <= len(self.seats):
            raise ValueError(f"There is no seat {number}. Choose from 1 to {len(self.seats)}.")
        return self.seats[number - 1]

    def live_cards(self) -> list[VirtualCard]:
        """Every seat's, and then the spare."""
        cards = [card for seat in self.seats for card in seat.live_cards]
        return [*cards, self.spare_card] if self.spare_card else cards

    def connect_cards(self, enrolment: Enrolment, port: int) -> None:
        """Enrol every live card as `sabacc flash` and `sabacc setup` would, and switch it on."""
        for card in self.live_cards():
            secret = enrolment.enrol(card.id)
            enrolment.set_tag(card.id, card.tag)
            card.enrol(enrolment.certificate(), secret, port)

    def config_text(self, names: Sequence[str], bots: int, game: Mapping[str, object]) -> str:
        """This table's table.toml. The last `bots` seats are the computer's."""
        seats = []
        for seat, name in zip(self.seats, names, strict=False):
            keys = {
                "name": name,
                "bot": seat.number > len(self.seats) - bots,
                "places": seat.kit.places if seat.kit.places != 4 or seat.live_cards else None,
                "cards": list(seat.cards),
                "pad": seat.kit.pad,
                "readers": list(seat.readers),
                "display": seat.kit.display,
                "live_cards": [card.id for card in seat.live_cards],
                "board": seat.board,
                "board_id": seat.board_id,
            }
            seats.append({key: value for key, value in keys.items() if value})
        document: dict[str, Any] = {
            "game": {key: value for key, value in game.items() if value is not None},
            "dealer": {f"{name}_pin": pin for name, pin in self.pins.items()},
            "web": {"host": "127.0.0.1"},
            "seat": seats,
        }
        return tomlkit.dumps(document)

    def _build_seats(self) -> list[VirtualSeat]:
        self.folder.mkdir(parents=True, exist_ok=True)
        seeds = random.Random(self._seed)
        shared = None
        seats = []
        for number, kit in enumerate(self.kits, 1):
            rng = random.Random(seeds.getrandbits(64))
            places = range(1, kit.places + 1)
            pad: VirtualPad | None = None
            if kit.pad == "slots":
                pad = self._serial_pad([f"seat-{number}-reader-{slot}" for slot in places], rng)
            elif kit.pad == "tap":
                pad = shared = shared or self._serial_pad(["tap-reader"], rng)
            elif kit.pad == "board":
                pad = BoardPad(rng, fast=self._fast)
            tagged = pad and kit.display == "cards"  # a whole hand is locked by chip cards
            cards = [
                self._live_card(10 * number + at, tag_uid(number, at) if tagged else None, seeds)
                for at in places[: kit.live_cards]
            ]
            display = "none" if cards else kit.display
            if display == "none" and kit.pad != "board":
                seats.append(VirtualSeat(number, kit, pad, None, None, cards))
                continue
            path = self.folder / f"seat-{number}-board"
            board = VirtualBoard(
                path,
                display,
                pad.fronts if isinstance(pad, BoardPad) else (),
                board_id=board_id(number),
                fast=self._fast,
                seed=seeds.getrandbits(64),
            )
            board.start()
            self._cleanup.callback(board.close)
            seats.append(VirtualSeat(number, kit, pad, board, str(path), cards))
        if any(seat.live_cards for seat in seats):
            self.spare_card = self._live_card(1, SPARE_TAG, seeds)
        return seats

    def _live_card(self, number: int, tag: str | None, seeds: random.Random) -> VirtualCard:
        seed = seeds.getrandbits(64)
        card = VirtualCard(self.folder, number, tag, self.router, fast=self._fast, seed=seed)
        self._cleanup.callback(card.close)
        return card

    def _serial_pad(self, names: Sequence[str], rng: random.Random) -> SerialPad:
        pad = SerialPad([self.folder / name for name in names], rng, fast=self._fast)
        for front in pad.fronts:
            front.plug()
            self._cleanup.callback(front.unplug)
        return pad
