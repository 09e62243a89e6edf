"""Hands and eyes at the virtual table. It reaches the daemon only through the virtual devices."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from controller.config.table import Config
from controller.devices import faces
from controller.game.cards import CARDS, PLACES, Card
from controller.table.inputs import Ailing, Displayed, Input, PadRead, Pressed
from controller.table.loop import Loop
from controller.views.private import Views
from hardware.virtual.table import VirtualTable

DEALER_BUTTONS = ("pulse", "next", "back")
SEAT_BUTTONS = ("1", "2", "3", "4", "ok", "fold")
PATIENCE = 10.0


@dataclass(frozen=True)
class BenchSeat:
    seat: int
    pad: str
    display: str
    faces: tuple[Card | None, ...]
    pixels: tuple[bytes, ...]
    refreshing: tuple[bool, ...]
    lights: tuple[tuple[int, int, int], ...]
    lying: tuple[bool, ...]
    plugged: dict[str, bool]


class Bench:
    def __init__(self, table: VirtualTable, config: Config, loop: Loop, *, fast: bool) -> None:
        self._table = table
        self._kits = dict(enumerate(config.seats, 1))
        self._loop = loop
        self._fast = fast
        self._known: dict[bytes, Card] = {}
        self._known_decks: list[object] = []
        self._heard = threading.Condition()
        self._presses: Counter[int | None] = Counter()
        self._tags: dict[int, set[str]] = {}
        self._pad_known: set[int] = set()
        self._ailing: dict[str, set[int | None]] = {}
        self._displayed: dict[int, int] = {}

    def overhear(self, given: Input) -> None:
        """What the loop is sent tells when the daemon has noticed a gesture."""
        with self._heard:
            match given:
                case Pressed(seat):
                    self._presses[seat] += 1
                case PadRead(seats, reading):
                    tags = {tag for slot in reading.slots for tag in slot.tags}
                    self._tags |= dict.fromkeys(seats, tags)
                    self._pad_known -= {*seats}
                    if all(slot.known for slot in reading.slots):
                        self._pad_known |= {*seats}
                case Displayed(seat, edition):
                    self._displayed[seat] = edition
                case Ailing(source, faults):
                    self._ailing[source] = {fault.seat for fault in faults}
            self._heard.notify_all()

    def wait_until_ready(self) -> None:
        self._notice(lambda: all(self._working(seat) for seat in self._kits))

    def press(self, button: str, seat: int | None = None, hold_ms: int | None = None) -> None:
        buttons = DEALER_BUTTONS if seat is None else SEAT_BUTTONS
        if button not in buttons:
            raise ValueError(f"button must be one of: {', '.join(buttons)}.")
        hand: Any = self._table if seat is None else self._seat(seat, "board")
        before = self._presses[seat]
        hand.press(button, hold_ms)
        if seat is None or hand.plugged("board"):
            self._notice(lambda: self._presses[seat] > before)

    def place(self, seat: int, card: int) -> None:
        hand, uid = self._seat(seat, "pad"), self._uid(seat, card)
        if self._kits[seat].pad == "tap":
            hand.tap(card)
            self._notice(lambda: uid not in self._tags.get(seat, ()) or self._pad_dead(seat))
        else:
            hand.place(card)
            self._notice(lambda: uid in self._tags.get(seat, ()) or self._pad_dead(seat))

    def lift(self, seat: int, card: int) -> None:
        hand, uid = self._seat(seat, "pad"), self._uid(seat, card)
        hand.lift(card)
        self._notice(lambda: uid not in self._tags.get(seat, ()) or self._pad_dead(seat))

    def unplug(self, seat: int, device: str) -> None:
        self._seat(seat, device).unplug(device)
        self._notice(lambda: seat in self._ailing.get(self._source(seat, device), ()))

    def plug(self, seat: int, device: str) -> None:
        hand = self._seat(seat, device)
        hand.plug(device)
        if all(hand.plugged(other) for other in self._devices(seat)):
            self._notice(lambda: self._working(seat))
        elif self._kits[seat].pad != "board":
            self._notice(lambda: seat not in self._ailing[self._source(seat, device)])

    def lamp(self) -> bool:
        return self._table.lamp()

    def seats(self) -> list[BenchSeat]:
        self._learn_deck(self._loop.feed.latest)
        return [self._look(seat) for seat in self._kits]

    def settled(self) -> bool:
        displayed = dict(self._displayed)
        self._loop.catch_up()
        views = self._loop.feed.latest
        if views.public.pulse == "pending":
            return False
        return all(
            displayed.get(seen.seat, 0) >= views.edition
            and not any(seen.refreshing)
            and seen.faces == (faces.displayed_cards(views, seen.seat) or (None,) * len(PLACES))
            for seen in self.seats()
            if seen.plugged.get("board")
        )

    def _look(self, seat: int) -> BenchSeat:
        kit, hand = self._kits[seat], self._table.seat(seat)
        pixels = hand.pixels() if kit.board else ()
        return BenchSeat(
            seat=seat,
            pad=kit.pad,
            display=kit.display,
            faces=tuple(map(self._known.get, pixels)) or (None,) * len(PLACES),
            pixels=pixels,
            refreshing=hand.refreshing() if kit.board else (),
            lights=hand.lights() if kit.board else (),
            lying=hand.lying(),
            plugged={device: hand.plugged(device) for device in self._devices(seat)},
        )

    def _learn_deck(self, views: Views) -> None:
        deck = views.public.variant, views.public.language
        if deck not in self._known_decks:
            displays = {kit.display for kit in self._kits.values() if kit.board}
            self._known |= {faces.pixels(c, kind, *deck): c for kind in displays for c in CARDS}
            self._known_decks.append(deck)

    def _notice(self, noticed: Callable[[], bool]) -> None:
        with self._heard:
            self._heard.wait_for(noticed, PATIENCE)
        self._loop.catch_up()
        views = self._loop.feed.latest
        while views.public.pulse == "pending" and views.public.countdown is None:
            seen, views = views, self._loop.feed.wait(views, PATIENCE)
            if views is seen:
                break
        if self._fast:  # with no waits, the next gesture may follow at once
            with self._heard:
                self._heard.wait_for(lambda: self._caught_up(views.edition), PATIENCE)
            self._loop.catch_up()

    def _caught_up(self, edition: int) -> bool:
        return all(
            self._displayed.get(seat, 0) >= edition or seat in self._ailing.get(f"board {seat}", ())
            for seat, kit in self._kits.items()
            if kit.board
        )

    def _working(self, seat: int) -> bool:
        sources = [self._source(seat, device) for device in self._devices(seat)]
        healthy = all(seat not in self._ailing.get(source, {seat}) for source in sources)
        return healthy and (self._kits[seat].pad == "none" or seat in self._pad_known)

    def _pad_dead(self, seat: int) -> bool:
        hand = self._table.seat(seat)
        return not hand.plugged("pad") or (
            self._kits[seat].pad == "board" and not hand.plugged("board")
        )

    def _source(self, seat: int, device: str) -> str:
        kit = self._kits[seat]
        return f"board {seat}" if device == "board" or kit.pad == "board" else kit.readers[0]

    def _devices(self, seat: int) -> list[str]:
        kit = self._kits[seat]
        return [name for name, has in (("pad", kit.pad != "none"), ("board", kit.board)) if has]

    def _seat(self, seat: int, device: str) -> Any:
        if seat not in self._kits:
            raise ValueError(f"seat must be from 1 to {len(self._kits)}.")
        if device not in ("pad", "board"):
            raise ValueError("device must be pad or board.")
        if device not in self._devices(seat):
            raise ValueError(f"Seat {seat} has no {device}.")
        return self._table.seat(seat)

    def _uid(self, seat: int, card: int) -> str:
        if card not in PLACES:
            raise ValueError("card must be from 1 to 4.")
        return self._kits[seat].cards[card - 1]
