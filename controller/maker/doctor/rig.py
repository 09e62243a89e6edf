"""Every device that table.toml names, on the daemon's own drivers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from controller.config.table import Config, SeatConfig
from controller.maker.doctor.patterns import pattern
from controller.maker.site import Site
from controller.maker.watch import Driver, Watch
from hardware.drivers.dealer_box import DealerBox
from hardware.drivers.reader_pad import ReaderPad
from hardware.drivers.seat_link import SeatLink

SHOW_SECONDS = 25.0  # a board takes a while to give up on a panel


@dataclass
class Board:
    number: int
    seat: SeatConfig
    link: SeatLink
    watch: Watch
    edition: int = 0

    def show_next_pattern(self) -> None:
        inverted = bool(self.edition % 2)
        self.edition += 1
        display, places = self.seat.display, (1, 2, 3, 4)
        pixels = [pattern(display, self.number, place, inverted=inverted) for place in places]
        self.link.show(self.edition, [(each, self.edition) for each in pixels])

    def shown(self) -> bool:
        return self.watch.edition == self.edition


@dataclass
class Pad:
    driver: ReaderPad | SeatLink
    watch: Watch
    antennas: int
    seats: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"Seat {self.seats[0]}'s pad" if len(self.seats) == 1 else "The shared pad"


class Dealer(NamedTuple):
    box: DealerBox
    watch: Watch
    pins: dict[str, int]


class Rig:
    def __init__(self, config: Config, site: Site) -> None:
        self.config = config
        wired = vars(config.dealer).items()
        pins = {key.removesuffix("_pin"): pin for key, pin in wired if pin is not None}
        buttons = {name: pin for name, pin in pins.items() if name != "lamp"}
        watch = Watch()
        box = DealerBox(buttons, pins.get("lamp"), watch, site.pin_factory)
        self.dealer = Dealer(box, watch, pins)
        self.drivers: list[Driver] = [box]
        self.boards: list[Board] = []
        self.pads: list[Pad] = []
        by_readers: dict[tuple[str, ...], Pad] = {}
        for number, seat in enumerate(config.seats, 1):
            if seat.board:
                self._add_board(number, seat, seat.board)
            if seat.readers and seat.readers not in by_readers:
                watch = Watch()
                pad = Pad(ReaderPad(seat.readers, watch), watch, len(seat.readers))
                by_readers[seat.readers] = pad
                self.pads.append(pad)
                self.drivers.append(pad.driver)
            if seat.readers:
                by_readers[seat.readers].seats.append(number)

    def settle(self) -> None:
        """Wait until every device has shown whether it works."""
        Watch.wait(
            lambda: (
                self.dealer.watch.health
                and all(pad.watch.pad_settled(pad.antennas) for pad in self.pads)
                and all(board.shown() or board.watch.troubles("board") for board in self.boards)
            ),
            SHOW_SECONDS,
        )

    def _add_board(self, number: int, seat: SeatConfig, path: str) -> None:
        watch = Watch()
        link = SeatLink(path, seat.display, watch, pad=seat.pad == "board", board_id=seat.board_id)
        self.boards.append(Board(number, seat, link, watch))
        self.boards[-1].show_next_pattern()
        self.drivers.append(link)
        if seat.pad == "board":
            self.pads.append(Pad(link, watch, 4, [number]))
