"""The table on a fake clock, with its devices played by hand."""

from dataclasses import replace
from random import Random

from controller.config.table import Party, parse_config
from controller.config.variants import load_variants
from controller.engine.refusal import Message
from controller.journal.store import Journal
from controller.orders import ApprovePhone, AskToPair, Order
from controller.table.inputs import (
    CardHeard,
    CardPressed,
    CardShown,
    Displayed,
    FaultsChanged,
    PadRead,
    Pressed,
)
from controller.table.parts import Parts
from controller.table.table import Table
from controller.views.public import Fault
from hardware.drivers.reports import FaultKind, PadReading, Slot

NAMES = ("Han", "Lando", "Leia", "Chewie", "Hondo", "Maz", "Bossk", "Rey")
VARIANTS = load_variants()


def uid(seat, card):
    return f"04A1B2C3D4{seat:02X}{card:02X}"


def card_id(seat, place):
    return f"24587CD1{seat:02X}{place:02X}"


def config_text(
    seats=3, pad="slots", display="eink", bots=0, names=NAMES, order=None, places=4, **game
):
    """`order` lists which seats' sections the file has. `display` may list one for each seat."""
    lines = ["[game]"]
    for key, value in ({"lock_window": 0} | game).items():
        lines.append(f"{key} = {str(value).lower() if isinstance(value, bool) else repr(value)}")
    lines += ["[dealer]", "pulse_pin = 17"]
    for seat in order or range(1, seats + 1):
        shows = display if isinstance(display, str) else display[seat - 1]
        readers = {
            "slots": [f"/nowhere/{seat}-{n}" for n in range(places)],
            "tap": ["/nowhere/tap"],
        }
        lines += ["[[seat]]", f"name = {names[seat - 1]!r}", f"pad = {pad!r}", f"places = {places}"]
        lines += [f"display = {shows!r}", f"bot = {str(seat > seats - bots).lower()}"]
        if pad != "none":
            lines.append(f"cards = {[uid(seat, card) for card in range(1, places + 1)]}")
        if pad in readers:
            lines.append(f"readers = {readers[pad]}")
        if count := {"cards": places, "hand": 1}.get(shows):
            lines.append(f"live_cards = {[card_id(seat, place) for place in range(1, count + 1)]}")
        if shows in ("eink", "led") or pad == "board":
            lines.append(f"board = '/nowhere/board-{seat}'")
    return "\n".join(lines)


class Evening:
    def __init__(self, folder, seed=1, waits=False, party=False, **settings):
        self.waits = waits
        self.party = party
        self.folder = folder
        self.now = 1000.0
        self.rng = Random(seed)
        self.lying = {}
        self.dead = set()
        self.mute = set()  # pads that answer no scan, with no fault reported
        self.lost = set()  # live cards that are out of contact
        self.slow_displays = False
        self.shut_down = False
        self.journal = None
        self.restart(**settings)

    def restart(self, **settings):
        self.close()
        self.settings = getattr(self, "settings", {}) | settings
        self.config = parse_config(config_text(**self.settings), "table.toml", VARIANTS)
        if self.party:
            self.config = replace(self.config, party=Party() if self.party is True else self.party)
        self.journal = Journal(self.folder)
        self.scans = []
        parts = Parts(
            *(self.config, VARIANTS, self.journal, self.rng),
            ask_scan=self.scans.append,
            shut_down=lambda: setattr(self, "shut_down", True),
            waits=self.waits,
        )
        self.table = Table(parts)
        self.table.open(self.now)
        for card in self.config.live_cards:
            if card not in self.lost:
                self.table.take(CardHeard(card, None), self.now)
        for seat in range(1, len(self.config.seats) + 1):
            if seat in self.dead:
                self.unplug(seat)
            else:
                self._read(seat)
        self._devices_answer()

    def close(self):
        if self.journal:
            self.journal.close()

    @property
    def views(self):
        return self.table.views(self.now)

    @property
    def wall(self):
        return self.views.public

    @property
    def notice(self):
        return self.wall.notice and self.wall.notice.message.code

    def cards(self, seat):
        return self.views.seats[seat - 1].cards

    def draws(self, seat):
        return self.views.seats[seat - 1].draws

    def locked(self, seat):
        return [place for place, on in enumerate(self.wall.seats[seat - 1].locked, 1) if on]

    def wait(self, seconds):
        """Wake only when the table asks to be woken, as the loop does."""
        end = self.now + seconds
        while (due := self.table.deadline(self.now)) is not None and due <= end:
            self.now = max(self.now + 1e-6, due)
            self.table.tick(self.now)
            self._devices_answer()
        self.now = max(self.now, end)

    def send(self, given):
        self.table.take(given, self.now)
        self._devices_answer()

    def press(self, *buttons, seat=None, held=False):
        for button in buttons:
            self.send(Pressed(seat, str(button), held))

    def work(self, card, *controls, held=False):
        """Press a live card's controls, at a person's pace, and with its ink at rest."""
        for control in controls:
            self.wait(0.5)
            at = self.table.parts.cards.views().get(card)
            self.send(CardPressed(card, control, held, at and at.question))

    def lose(self, card):
        self.lost.add(card)
        self.send(CardHeard(card, FaultKind.MISSING))

    def find(self, card, tag=None):
        self.lost.discard(card)
        self.send(CardHeard(card, None, tag))

    def order(self, command, **sender):
        self.table.obey(Order(command, **sender), self.now)
        self._devices_answer()

    def stand_pat(self):
        """Everyone checks, calls and keeps their cards, up to the showdown."""
        while turn := self.wall.turn:
            self.press("ok", seat=turn)

    def pair(self, phone, seat):
        self.order(AskToPair(seat), phone=phone)
        self.press(*self.views.phones[phone].sequence, seat=seat)

    def approve(self, phone, seat):
        self.order(AskToPair(seat, by_dealer=True), phone=phone)
        self.order(ApprovePhone(self.views.dealer.waiting_phones[-1][0]))

    def place(self, seat, card, tag=None):
        self.lying[seat, card] = tag or uid(seat, card)
        self._read(seat)

    def lift(self, seat, card):
        del self.lying[seat, card]
        self._read(seat)

    def tap(self, seat, card, tag=None):
        for tags in ((tag or uid(seat, card),), ()):
            self.read_tap_pad(Slot(tags, True))

    def read_tap_pad(self, slot):
        self.send(PadRead(tuple(range(1, len(self.config.seats) + 1)), PadReading((slot,))))

    def unplug(self, seat):
        self.dead.add(seat)
        if self.config.seats[seat - 1].pad != "tap":
            self.send(PadRead((seat,), PadReading((Slot((), False),) * 4)))
        message = Message("device_missing", {"device": "pad", "seats": (seat,)})
        self.send(FaultsChanged(f"pad {seat}", (Fault(seat, "pad", message),)))

    def plug(self, seat):
        self.dead.discard(seat)
        self.send(FaultsChanged(f"pad {seat}", ()))
        self._read(seat)

    def finish_refresh(self):
        for seat in (n for n, kit in enumerate(self.config.seats, 1) if kit.has_panel):
            self._confirm(Displayed, seat)
        for card in self.table.parts.cards.working():
            self._confirm(CardShown, card)

    def _confirm(self, report, display):
        """A display reports each edition once."""
        settling = self.table.parts.settling
        if settling._displayed.get(display) != settling.edition:
            self.table.take(report(display, settling.edition), self.now)

    def answer_scan(self, seat, scan):
        antennas = len(self.config.seats[seat - 1].readers) or 4
        tags = [self.lying.get((seat, card)) for card in range(1, antennas + 1)]
        slots = tuple(Slot((tag,) if tag else (), True) for tag in tags)
        self.table.take(PadRead((seat,), PadReading(slots, scan)), self.now)

    def _read(self, seat):
        pad = self.config.seats[seat - 1].pad
        if pad == "tap":
            self.read_tap_pad(Slot((), True))
        elif pad != "none" and seat not in self.dead:
            self.answer_scan(seat, None)
            self._devices_answer()

    def _devices_answer(self):
        while self.scans:
            scan = self.scans.pop()
            for seat, kit in enumerate(self.config.seats, 1):
                if kit.pad in ("slots", "board") and seat not in self.dead | self.mute:
                    self.answer_scan(seat, scan)
        if not self.slow_displays:
            self.finish_refresh()
