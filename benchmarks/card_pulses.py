"""Pulses while live cards drop out and the table is killed. A card is judged by its glass."""

import math
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from benchmarks.hosting import NAMES, Hosted, hosted
from benchmarks.waiting import until
from controller.cli.daemon import Daemon
from controller.devices.faces import hand_in, live_card_in
from controller.engine.variant import Card
from controller.faces import PLACE_WINDOWS
from controller.views.private import Views
from hardware.drivers.card_link import Enrolment
from hardware.virtual.dealer_pins import DealerPins
from hardware.virtual.table import Kit, VirtualCard, VirtualTable

Place = tuple[int, int]  # seat and place
Hand = dict[Place, tuple[Card | None, int]]  # the card at each place, and its draw counter

KITS = (Kit("none", "cards", 5), Kit("board", "cards"))
HANDS = (Kit("none", "hand", 5), Kit("none", "hand", 5), Kit("board", "hand", 5))
DROPS, RETURNS, REBOOTS = 0.25, 0.5, 0.02  # the chance of each, at a pulse
KILL_EVERY = 20


@dataclass
class Tally:
    judged: int = 0
    wrong: int = 0
    locked: int = 0
    locked_shifted: int = 0
    locked_flashed: int = 0
    free_shifted: int = 0
    drops: int = 0
    reboots: int = 0
    kills: int = 0


@contextmanager
def enrolled(table: VirtualTable, data_dir: Path) -> Iterator[str]:
    """Switches the cards on and gives table.toml. Their port is held while no daemon has it."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        table.connect_cards(Enrolment(data_dir), port)
        config = table.config_text(NAMES, 0, {"betting": "closed", "lock_window": 0})
        yield f"{config}\n[cards]\nport = {port}\n"


def cards_at(table: VirtualTable) -> dict[Place, VirtualCard]:
    """A board that shows a whole hand is at each of its seat's places."""
    return {
        (seat.number, place): card
        for seat in table.seats
        for place, card in zip(seat.places, cycle(seat.live_cards))
    }


def pulse_with_dropouts(
    folder: Path,
    pulses: int,
    kill_every: int = KILL_EVERY,
    drops: float = DROPS,
    seed: int = 1,
    kits: Sequence[Kit] = KITS,
) -> Tally:
    with (
        VirtualTable(folder / "devices", kits, fast=True, seed=seed) as table,
        enrolled(table, folder / "data") as config,
    ):
        evening = Evening(table, Random(seed), drops)
        for done in range(0, pulses, kill_every):
            with hosted(config, folder / "data", _confiding) as daemon:
                evening.play_until_killed(daemon, min(kill_every, pulses - done))
        with hosted(config, folder / "data", _confiding) as daemon:
            evening.judge(daemon)
    return evening.tally


def card_pulses(folder: Path, scale: float) -> Iterator[Figure]:
    yield _figure(folder, int(1000 * scale), KITS, "live cards")


def hand_pulses(folder: Path, scale: float) -> Iterator[Figure]:
    yield _figure(folder, int(1000 * scale), HANDS, "whole hands")


def _figure(folder: Path, count: int, kits: Sequence[Kit], what: str) -> Figure:
    tally = pulse_with_dropouts(folder, count, kits=kits)
    found = (
        f"{tally.wrong} of {tally.judged:,} settled cards wrong; of {tally.locked:,} locked, "
        f"{tally.locked_shifted} shifted and {tally.locked_flashed} flashed; "
        f"{tally.drops} drop-outs, {tally.reboots} router reboots, {tally.kills} SIGKILLs"
    )
    faults = tally.wrong + tally.locked_shifted + tally.locked_flashed
    return Figure(f"{count:,} pulses with {what}", found, "none", not faults)


class Evening:
    """A card that never returns, or keeps its face out of range, ends it with a TimeoutError."""

    def __init__(self, table: VirtualTable, rng: Random, drops: float) -> None:
        self.tally = Tally()
        self._table, self._rng, self._drops = table, rng, drops
        self._cards = cards_at(table)
        self._away: dict[Place, Callable[[], None]] = {}  # with what brings each back
        self._before: Views | None = None  # as they were at the last press of Pulse
        self._locked: set[Place] = set()
        self._flashes: dict[Place, int] = {}  # of the cards that have stayed in contact since

    def play_until_killed(self, daemon: Hosted, pulses: int) -> None:
        """The kill falls in the last pulse: before it is rolled, or as its faces go out."""
        if not _views(daemon).public.in_hand:
            daemon.press("next")
        for left in reversed(range(pulses)):
            self.judge(daemon)
            self._bring_back()
            self._lock_or_free(daemon)
            before = self._note_locks(self.judge(daemon))
            daemon.press("pulse")
            time.sleep(self._rng.uniform(0, 0.02))
            self._drop_out()
            if left:
                _await_pulse(daemon, before)
        daemon.process.kill()
        self._flashes.clear()
        self.tally.kills += 1

    def judge(self, daemon: Hosted) -> Views:
        """At the first moment that the table calls itself settled, and hears all it should."""
        views = until(lambda: self._if_settled(_views(daemon)))
        hand = _hand(views)
        for at in self._cards:
            if at not in self._away:
                self.tally.judged += 1
                # No face is right too, from a card that knows of a reboot before the table does.
                self.tally.wrong += self._face(at, views) not in (hand[at][0], None)
        for at, card in self._cards.items():
            if not card.flat():
                self._await_face(at, views, None if at in self._away else hand[at][0])
        if self._before:
            self._judge_locks(_hand(self._before), hand)
            self._before = None
        return views

    def _judge_locks(self, before: Hand, after: Hand) -> None:
        for at in self._cards:
            if at in self._locked:
                self.tally.locked += 1
                self.tally.locked_shifted += before[at] != after[at]
                self.tally.locked_flashed += self._flashed(at) > self._flashes.get(at, math.inf)
            else:
                self.tally.free_shifted += before[at] != after[at]

    def _if_settled(self, views: Views) -> Views | None:
        faults = views.public.faults
        missing = {
            (seat, place)
            for seat, place in self._cards
            if any(
                f.seat == seat and place in f.message.args.get("places", [place]) for f in faults
            )
        }
        only_cards = all(fault.device == "card" for fault in faults)
        heard = only_cards and missing == self._away.keys()
        return views if views.public.can_pulse and heard else None

    def _note_locks(self, views: Views) -> Views:
        """A card on a pad is locked by lying there, whatever the table has noticed."""
        self._before, self._locked = views, set()
        for seat, public in zip(self._table.seats, views.public.seats, strict=True):
            locks = public.locked if seat.kit.pad == "none" else seat.lying()
            self._locked |= {(seat.number, place) for place, on in enumerate(locks, 1) if on}
        self._flashes = {at: self._flashed(at) for at in self._cards if at not in self._away}
        return views

    def _lock_or_free(self, daemon: Hosted) -> None:
        views = _views(daemon)
        held = [at for at, (card, _) in _hand(views).items() if card and at not in self._away]
        if not held:
            return
        number, place = self._rng.choice(held)
        seat, locked = self._table.seat(number), views.public.seat(number).locked[place - 1]
        if seat.kit.pad != "none":
            (seat.lift if seat.lying()[place - 1] else seat.place)(place)
            return
        card = self._cards[number, place]
        until(lambda: self._face((number, place), _views(daemon)))
        with suppress(TimeoutError):  # a press that was held up is meant to be lost
            while seat.kit.display == "hand" and (at := _cursor(daemon, card)) != place:
                card.press("up")
                until(lambda: _cursor(daemon, card) != at, 5)
            card.press("exit")
            until(lambda: _views(daemon).public.seat(number).locked[place - 1] != locked, 5)

    def _drop_out(self) -> None:
        if self._rng.random() < REBOOTS:
            self._table.router.reboot()
            self._flashes.clear()
            self.tally.reboots += 1
        at, card = self._rng.choice(list(self._cards.items()))
        if self._rng.random() < self._drops and at not in self._away:
            ways = (card.unplug, card.plug), (card.flatten, card.charge)
            leave, come_back = self._rng.choice(ways)
            leave()
            for place in self._places_of(card):
                self._away[place] = come_back
                self._flashes.pop(place, None)
            self.tally.drops += 1

    def _bring_back(self) -> None:
        for card, come_back in {self._cards[at]: way for at, way in self._away.items()}.items():
            if self._rng.random() < RETURNS:
                come_back()
                for at in self._places_of(card):
                    del self._away[at]

    def _places_of(self, card: VirtualCard) -> list[Place]:
        return [at for at, each in self._cards.items() if each is card]

    def _is_hand(self, at: Place) -> bool:
        return self._table.seat(at[0]).kit.display == "hand"

    def _flashed(self, at: Place) -> int:
        """On a whole hand's board, any voltage on that place counts."""
        card = self._cards[at]
        return card.drives(PLACE_WINDOWS[at[1] - 1]) if self._is_hand(at) else card.flashes()

    def _face(self, at: Place, views: Views) -> Card | None:
        glass = self._cards[at].pixels(), views.public.variant, views.public.language
        return hand_in(*glass)[at[1] - 1] if self._is_hand(at) else live_card_in(*glass)

    def _await_face(self, at: Place, views: Views, face: Card | None) -> None:
        until(lambda: self._face(at, views) == face)


def _hand(views: Views) -> Hand:
    return {
        (seat.seat, place): drawn
        for seat in views.seats
        for place, drawn in enumerate(zip(seat.cards, seat.draws, strict=True), 1)
    }


def _cursor(daemon: Hosted, card: VirtualCard) -> int:
    return _views(daemon).cards[card.id].cursor


def _await_pulse(daemon: Hosted, before: Views) -> None:
    """A pulse that was refused, or was held and has lapsed, is pressed again."""

    def rolled() -> bool:
        public = _views(daemon).public
        if public.pulses == before.public.pulses and public.can_pulse:
            daemon.press("pulse")
        return public.pulses > before.public.pulses

    until(rolled)


def _views(daemon: Hosted) -> Views:
    daemon.line.send(None)
    views: Views = daemon.line.recv()
    return views


def _confiding(daemon: Daemon, pins: DealerPins, line: Connection) -> None:
    """As `dealing`, but it answers every question with the views, hidden cards and all."""
    with daemon.serving("127.0.0.1", 0) as port:
        line.send(port)
        told = daemon.feed.latest
        while True:
            if button := line.recv():
                pins.press(button)
                line.send(time.monotonic())
            else:
                daemon.feed.wait(told, 0.01)  # or the questions would take the table's time
                daemon.loop.catch_up()
                told = daemon.feed.latest
                line.send(told)
