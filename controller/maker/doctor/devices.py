"""Every device that table.toml names, on the daemon's own drivers, and what they find."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from controller.config.table import Config, SeatConfig
from controller.journal.database import FILE_NAME, reading, stored_state
from controller.journal.records import read_state
from controller.journal.store import FAILURES, JournalError
from controller.maker.doctor import Finding
from controller.maker.doctor.cards import CardChecks
from controller.maker.patterns import pattern
from controller.maker.remedies import cause, remedy
from controller.maker.setup.buttons import describe_pins
from controller.maker.site import Site
from controller.maker.watch import SHOW_SECONDS, Driver, Watch
from controller.numerals import NUMERALS
from controller.table.config_changes import still_standing
from hardware.drivers.card_link import Enrolment
from hardware.drivers.dealer_box import DealerBox
from hardware.drivers.reader_pad import ReaderPad
from hardware.drivers.reports import DeviceFault, FaultKind
from hardware.drivers.seat_link import SeatLink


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
        return self.watch.edition == self.edition or not self.seat.has_panel


@dataclass
class PadCheck:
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


class RunningDevices:
    def __init__(self, config: Config, site: Site, data_dir: Path) -> None:
        self.config = config
        wired = vars(config.dealer).items()
        pins = {key.removesuffix("_pin"): pin for key, pin in wired if pin is not None}
        buttons = {name: pin for name, pin in pins.items() if name != "lamp"}
        watch = Watch()
        box = DealerBox(buttons, pins.get("lamp"), watch, site.pin_factory)
        self.dealer = Dealer(box, watch, pins)
        self.drivers: list[Driver] = [box]
        self.boards: list[Board] = []
        self.pads: list[PadCheck] = []
        self.cards = CardChecks(config, Enrolment(data_dir), site)
        if config.live_cards:
            self.drivers.append(self.cards)
        by_readers: dict[tuple[str, ...], PadCheck] = {}
        for number, seat in enumerate(config.seats, 1):
            if seat.board:
                self._add_board(number, seat, seat.board)
            if seat.readers and seat.readers not in by_readers:
                watch = Watch()
                pad = PadCheck(ReaderPad(seat.readers, watch), watch, len(seat.readers))
                by_readers[seat.readers] = pad
                self.pads.append(pad)
                self.drivers.append(pad.driver)
            if seat.readers:
                by_readers[seat.readers].seats.append(number)

    def settle(self) -> None:
        """Wait until every device has shown whether it works."""
        awake, link = 0, self.cards.link
        # Waking a box of live cards takes a while, so wait for as long as more keep coming.
        while not Watch.wait(self._settled, SHOW_SECONDS) and len(link.connected()) > awake:
            awake = len(link.connected())

    def _settled(self) -> bool:
        return bool(
            self.dealer.watch.reported
            and all(pad.watch.pad_settled(pad.antennas) for pad in self.pads)
            and all(board.shown() or board.watch.faults("board") for board in self.boards)
            and self.cards.settled()
        )

    def _add_board(self, number: int, seat: SeatConfig, path: str) -> None:
        watch = Watch()
        link = SeatLink(
            path,
            seat.display if seat.has_panel else "none",
            watch,
            pad=seat.pad == "board",
            board_id=seat.board_id,
            fast_ink=seat.fast_ink,
            settings=self.config.firmware.for_boards,
        )
        self.boards.append(Board(number, seat, link, watch))
        if seat.has_panel:
            self.boards[-1].show_next_pattern()
        self.drivers.append(link)
        if seat.pad == "board":
            self.pads.append(PadCheck(link, watch, 4, [number]))


HOW_MANY = {4: "four", 5: "five"}
NO_WORD = "Unplug it, plug it in again, and run doctor once more."


def with_spares(config: Config, data_dir: Path) -> tuple[Config, list[Finding]]:
    """The cards as the table knows them, once the console has replaced the lost ones."""
    try:
        with reading(data_dir.absolute() / FILE_NAME) as db:
            parts = stored_state(db)
        if not parts:
            return config, []
        state = read_state(parts).state
    except (*FAILURES, JournalError):  # no game yet, or damage that the table mends as it starts
        return config, []
    enrolled = {uid for seat in config.seats for uid in seat.cards}
    tags = {lost: spare for lost, spare in state.spares.items() if spare not in enrolled}
    live = still_standing(state.stand_ins, config.live_cards)
    seats = [
        replace(
            seat,
            cards=tuple(tags.get(uid, uid) for uid in seat.cards),
            live_cards=tuple(live.get(card, card) for card in seat.live_cards),
        )
        for seat in config.seats
    ]
    return replace(config, seats=tuple(seats)), [
        Finding("ok", f"Seat {number}'s card {numeral} is {spares[old]}, replaced on the console.")
        for number, seat in enumerate(config.seats, 1)
        for listed, spares in ((seat.cards, tags), (seat.live_cards, live))
        for numeral, old in zip(NUMERALS, listed, strict=False)
        if old in spares
    ]


def check_devices(rig: RunningDevices) -> Iterator[Finding]:
    yield from check_dealer(rig.dealer)
    for number in range(1, len(rig.config.seats) + 1):
        for board in rig.boards:
            if board.number == number:
                yield from check_board(board)
        for pad in rig.pads:
            if pad.seats[0] == number:
                yield from check_pad(pad)
    if rig.config.live_cards:
        yield from rig.cards.findings()


def check_dealer(dealer: Dealer) -> Iterator[Finding]:
    if not dealer.pins:
        yield Finding("ok", "[dealer] names no pins: the dealer uses the console, and no GPIO.")
    elif not dealer.watch.reported:
        yield Finding("FAIL", "The GPIO backend has hung.", "Reboot the Pi.")
    elif not dealer.watch.faults():
        yield Finding("ok", f"GPIO works: {describe_pins(dealer.pins)}.")
    for fault in dealer.watch.faults():
        yield _failure(fault.path or "The GPIO header", fault)


def check_board(board: Board) -> Iterator[Finding]:
    watch, name = board.watch, f"Seat {board.number}'s board"
    for fault in watch.faults("board"):
        yield _failure(f"{name} ({fault.path})", fault)
        return
    if not watch.hello:
        yield Finding("FAIL", f"{name} has not said hello.", NO_WORD)
        return
    yield Finding("ok", f"{name} is {watch.hello.board_id}, with the right firmware.")
    if not board.seat.board_id:
        yield Finding(
            "note",
            f"Seat {board.number} has no board_id, so swapped cables would swap two hands.",
            f"`sabacc setup --seat {board.number}` records it.",
        )
    if not board.seat.has_panel:
        return
    displays = f"Seat {board.number}'s displays"
    for fault in watch.faults("display"):
        numeral = NUMERALS[(fault.number or 1) - 1]
        yield _failure(f"Seat {board.number}'s display {numeral}", fault)
    if watch.faults("display"):
        return
    if not board.shown():
        yield _failure(
            f"One of seat {board.number}'s displays", DeviceFault("display", FaultKind.STALE)
        )
    elif board.seat.display == "eink":
        yield Finding("ok", f"{displays} drew a test pattern.")
    else:
        yield Finding("ok", f"{displays} were sent a test pattern. LEDs cannot answer: look.")


def check_pad(pad: PadCheck) -> Iterator[Finding]:
    if pad.watch.faults("board"):
        return
    on_board = isinstance(pad.driver, SeatLink)
    for fault in (faults := pad.watch.faults("pad")):
        where = "" if on_board else f" ({fault.path})"
        which = f", reader {fault.number}{where}," if pad.antennas > 1 else where
        yield _failure(pad.name + which, fault, on_board=on_board)
    if faults:
        return
    if not pad.watch.pad_settled(pad.antennas):
        yield Finding("FAIL", f"{pad.name} gives no steady reading.", NO_WORD)
    else:
        readers = (
            "its reader answers"
            if pad.antennas == 1
            else f"all {HOW_MANY[pad.antennas]} readers answer"
        )
        yield Finding("ok", f"{pad.name}: {readers}.")


def _failure(subject: str, fault: DeviceFault, *, on_board: bool = False) -> Finding:
    return Finding("FAIL", f"{subject} {cause(fault)}.", remedy(fault, on_board=on_board))
