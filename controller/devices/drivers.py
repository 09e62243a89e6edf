"""Every device that table.toml names: started, watched and stopped together, and heard."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from controller.config.table import Config
from controller.devices import faces
from controller.engine.refusal import Message
from controller.table.inputs import Displayed, FaultsChanged, Input, PadRead, Pressed
from controller.table.waits import LONGEST_REFRESH
from controller.views.private import Views
from controller.views.public import Fault, PublicView
from hardware.drivers.reports import (
    DeviceFault,
    DeviceFaults,
    FacesShown,
    FaultKind,
    PadReading,
    Press,
    Report,
)

if TYPE_CHECKING:
    from controller.devices.live_cards import CardDriver
    from hardware.drivers.dealer_box import DealerBox
    from hardware.drivers.reader_pad import ReaderPad
    from hardware.drivers.seat_link import SeatLink

log = logging.getLogger(__name__)


@dataclass
class Source:
    """One driver's place at the table."""

    name: str
    device: str
    seats: tuple[int, ...]  # none for the dealer's box; several for a shared tap reader
    send: Callable[[Input], None] = field(repr=False)
    _faults: tuple[DeviceFault, ...] = field(default=(), init=False)
    wanted: int = field(default=0, init=False)  # the edition that its displays were last given
    _shown: int = field(default=0, init=False)
    _kept_up_at: float | None = field(default=None, init=False)

    def report(self, report: Report) -> None:
        seat = self.seats[0] if self.seats else None
        match report:
            case Press(button, held):
                self.send(Pressed(seat, button, held))
            case PadReading():
                self.send(PadRead(self.seats, report))
            case DeviceFaults(faults):
                self._log_paths(faults)
                self.send(FaultsChanged(self.name, self.for_wall(*faults)))
            case FacesShown(edition) if seat:
                self._shown, self._kept_up_at = edition, None
                self.send(Displayed(seat, edition))

    def overdue(self, now: float) -> bool:
        """Whether a board that seems well has left its faces unconfirmed for too long."""
        absent = any(fault.device == "board" for fault in self._faults)
        since = self._kept_up_at
        if since is None or absent or self._shown >= self.wanted:
            self._kept_up_at = since = now
        return now - since > LONGEST_REFRESH

    def for_wall(self, *faults: DeviceFault) -> tuple[Fault, ...]:
        """One for each device and seat, however many of the device's parts have failed."""
        named: list[Fault] = []
        for device in dict.fromkeys(fault.device for fault in faults):
            first, *others = (fault for fault in faults if fault.device == device)
            number = 0 if others else first.number or 0
            message = Message(
                f"device_{first.kind}", {"device": device, "seats": self.seats, "number": number}
            )
            named += [Fault(seat, device, message) for seat in self.seats or (None,)]
        return tuple(named)

    def _log_paths(self, faults: tuple[DeviceFault, ...]) -> None:
        for fault in faults:
            if fault.path and fault not in self._faults:
                log.warning("%s at %s: %s", fault.device, fault.path, fault.kind)
        self._faults = faults


DEALERS_BOX = "dealer's box"


class Worker(Protocol):
    def stuck(self) -> bool: ...


class Driver(Worker, Protocol):
    def start(self) -> None: ...
    def close(self) -> None: ...


class Drivers:
    def __init__(self, send: Callable[[Input], None]) -> None:
        self._send = send
        self._drivers: list[Driver] = []
        self._watched: list[tuple[Source, Worker]] = []
        self._stuck: set[str] = set()
        self._box: DealerBox | None = None
        self._links: dict[int, tuple[SeatLink, str, Source]] = {}
        self._cards: CardDriver | None = None
        self._card_options: tuple[int, ...] = ()
        self._scanned: list[ReaderPad | SeatLink] = []
        self._preloaded: object = None

    def fit(self, config: Config, pin_factory: Callable[[], Any] | None) -> None:
        """A library is loaded only for a device that needs it: a laptop may lack what it wraps."""
        self._card_options = config.firmware.for_cards
        dealer = config.dealer
        wired = {"pulse": dealer.pulse_pin, "next": dealer.next_pin, "back": dealer.back_pin}
        pins = {button: pin for button, pin in wired.items() if pin is not None}
        if pin_factory and (pins or dealer.lamp_pin is not None):
            from hardware.drivers.dealer_box import DealerBox

            source = Source(DEALERS_BOX, "buttons", (), self._send)
            self._box = DealerBox(pins, dealer.lamp_pin, source.report, pin_factory)
            self._add(source, self._box)
        for readers, seats in _reader_pads(config):
            from hardware.drivers.reader_pad import ReaderPad

            source = Source(readers[0], "pad", seats, self._send)
            pad = ReaderPad(readers, source.report)
            self._add(source, pad)
            if len(readers) > 1:  # a tap reader holds no cards, so it has nothing to scan
                self._scanned.append(pad)
        for seat, kit in enumerate(config.seats, 1):
            if kit.board:
                from hardware.drivers.seat_link import SeatLink

                source = Source(kit.board, "board", (seat,), self._send)
                has_pad = kit.pad == "board"
                link = SeatLink(
                    kit.board,
                    kit.display if kit.has_panel else "none",
                    source.report,
                    pad=has_pad,
                    board_id=kit.board_id,
                    fast_ink=kit.fast_ink and kit.has_panel,
                    settings=config.firmware.for_boards,
                )
                self._add(source, link)
                if kit.has_panel:
                    self._links[seat] = link, kit.display, source
                if has_pad:
                    self._scanned.append(link)

    def fit_cards(self, cards: "CardDriver") -> None:
        """Its link has been started already."""
        cards.link.set_options(self._card_options)
        self._cards = cards
        self.watch("live cards", cards.link)

    def watch(self, name: str, worker: Worker) -> None:
        self._watched.append((Source(name, name, (), self._send), worker))

    def start(self) -> None:
        for driver in self._drivers:
            driver.start()

    def scan(self, number: int) -> None:
        for pad in self._scanned:
            pad.scan(number)

    def show(self, views: Views) -> None:
        for seat, (link, _, _) in self._links.items():
            link.light(faces.lights(views.public, seat, link.displays))
        if self._box:
            self._box.lamp(faces.lamp(views.public))
        for seat, (link, display, source) in self._links.items():
            source.wanted = views.editions.get(seat, 0)
            link.show(source.wanted, faces.pictures(views, seat, display, link.displays))
            link.expect_pulse(views.public.pulse != "idle")
        if self._cards:
            self._cards.show(views)
        self._preload(views.public)

    def look_for_stuck(self) -> None:
        """Name each thread that has stopped, and each board whose displays have."""
        for source, worker in self._watched:
            stuck = DeviceFault(source.device, FaultKind.STUCK)
            self._tell(source, "thread", stuck, worker.stuck())
        for _, _, source in self._links.values():
            stale = DeviceFault("display", FaultKind.STALE)
            self._tell(source, "faces", stale, source.overdue(time.monotonic()))

    def close(self) -> None:
        """Side by side, since every board takes a refresh to blank."""
        with ThreadPoolExecutor(len(self._drivers) or 1) as pool:
            for closing in [pool.submit(driver.close) for driver in self._drivers]:
                closing.result()

    def _tell(self, source: Source, part: str, fault: DeviceFault, present: bool) -> None:
        name = f"{source.name} {part}"
        if present != (name in self._stuck):
            self._stuck ^= {name}
            self._send(FaultsChanged(name, source.for_wall(fault) if present else ()))

    def _add(self, source: Source, driver: Driver) -> None:
        self._drivers.append(driver)
        self._watched.append((source, driver))

    def _preload(self, public: PublicView) -> None:
        """With the whole deck in a board's flash, a pulse sends only names down the wire."""
        if self._preloaded == (public.variant, public.language):
            return
        self._preloaded = public.variant, public.language
        for link, display, _ in self._links.values():
            link.preload(list(faces.deck(display, public.variant, public.language)))


def _reader_pads(config: Config) -> Iterator[tuple[tuple[str, ...], tuple[int, ...]]]:
    """Each set of readers, with the seats that use it."""
    seats = list(enumerate(config.seats, 1))
    for readers in dict.fromkeys(kit.readers for _, kit in seats if kit.readers):
        yield readers, tuple(seat for seat, kit in seats if kit.readers == readers)
