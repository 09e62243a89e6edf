"""The live cards: each one's signal and test pattern, and why one may not be there."""

from collections.abc import Iterator
from dataclasses import dataclass

from controller.config.table import Config
from controller.maker.doctor import Finding
from controller.maker.live_cards import LiveCards, numerals_of
from controller.maker.patterns import card_pattern
from controller.maker.site import Site
from controller.maker.watch import Watch
from hardware.drivers.card_link import Enrolment, EnrolmentError
from hardware.drivers.reports import FaultKind

WEAK_DBM = -75
HOTSPOT_CLIENTS = 7  # the fewest that a Pi's hotspot is reported to take
FLASH = "Plug it in and run `sabacc flash --cards`."
REMEDIES = {
    FaultKind.STALE: ("does not refresh", "Charge it, and reseat its panel's ribbon."),
    FaultKind.WRONG_VERSION: ("runs another version of the firmware", FLASH),
}


@dataclass
class CardCheck:
    id: str
    seat: int | None  # None for a spare
    numeral: str
    watch: Watch
    patterns: int = 0
    picture: bytes = b""

    @property
    def name(self) -> str:
        place = f"Seat {self.seat}'s card {self.numeral}".strip() if self.seat else "A spare card"
        return f"{place} ({self.id})"

    def fault(self) -> FaultKind | None:
        return next((fault.kind for fault in self.watch.faults()), None)


class CardChecks:
    """A driver that starts whatever happens, and keeps the reason if it could not."""

    def __init__(self, config: Config, enrolment: Enrolment, site: Site) -> None:
        self._cards = LiveCards(enrolment, site, config.cards.port)
        self.link = self._cards.link
        self.link.set_options(config.firmware.for_cards)
        self.checks: list[CardCheck] = []
        self.failure: Finding | None = None
        self._config = config
        self._enrolled: dict[str, str | None] = {}

    def start(self) -> None:
        try:
            self._cards.start()
        except EnrolmentError as error:
            self.failure = Finding("FAIL", str(error))
        except OSError as error:
            self.failure = Finding("FAIL", *self._cards.start_failure(error))
        else:
            self._show_patterns()

    def close(self) -> None:
        self._cards.close()

    def show_next_pattern(self, check: CardCheck) -> None:
        title = f"Seat {check.seat}" if check.seat else "Spare"
        inverted = bool(check.patterns % 2)
        check.picture = card_pattern(title, check.numeral, check.id, inverted=inverted)
        check.patterns += 1
        self._cards.show(check.id, check.picture)

    def settled(self) -> bool:
        """A spare is waited for only if it is in contact, as it may well be in its box."""
        connected = self.link.connected()
        return all(
            self._cards.shown(check.id) or check.fault() in REMEDIES
            for check in self.checks
            if check.id in connected or (check.seat and check.id in self._enrolled)
        )

    def findings(self) -> Iterator[Finding]:
        if self.failure:
            yield self.failure
            return
        link = self.link
        yield Finding("ok", f"Port {link.port} is open for live cards.")
        missing = False
        for check in self.checks:
            signal, fault = link.signal(check.id), check.fault()
            if check.id not in self._enrolled:
                yield Finding("FAIL", f"{check.name} is not enrolled, or was revoked.", FLASH)
            elif fault in REMEDIES:
                yield Finding("FAIL", f"{check.name} {REMEDIES[fault][0]}.", REMEDIES[fault][1])
            elif signal is None:
                missing |= bool(check.seat)
                yield Finding("FAIL" if check.seat else "note", f"{check.name} is not in contact.")
            else:
                yield from self._in_contact(check, signal)
        if missing:
            yield Finding("note", self._likeliest_cause(), self._cards.advice())

    def _show_patterns(self) -> None:
        self._enrolled = self._cards.enrolment.cards()
        places: dict[str, tuple[int | None, str]] = {
            card: (number, numeral)
            for number, seat in enumerate(self._config.seats, 1)
            for numeral, card in zip(
                numerals_of(len(seat.live_cards)), seat.live_cards, strict=True
            )
        }
        places |= {card: (None, "") for card in self._enrolled if card not in places}
        self.checks = [CardCheck(card, *at, self._cards.watch(card)) for card, at in places.items()]
        for check in self.checks:
            self.show_next_pattern(check)

    def _in_contact(self, check: CardCheck, signal: int) -> Iterator[Finding]:
        if self._cards.shown(check.id):
            yield Finding("ok", f"{check.name} drew a test pattern. Signal: {signal} dBm.")
        else:
            yield Finding("FAIL", f"{check.name} drew no test pattern.", self._cards.advice())
        if signal < WEAK_DBM:
            advice = "A hand weakens it further. Bring the router nearer, and clear of metal."
            yield Finding("note", f"{check.name} has a weak signal.", advice)
        pads = any(seat.live_cards[1:] and seat.cards for seat in self._config.seats)
        if pads and not check.seat and not self._enrolled[check.id]:
            yield Finding("note", f"{check.name} has no tag.", "`sabacc setup` learns it.")

    def _likeliest_cause(self) -> str:
        count = len(self.link.connected())
        if not count:
            return "No card is in contact: if they are awake, suspect the network."
        if count >= HOTSPOT_CLIENTS:
            return f"{count} cards are in contact: suspect the missing ones, or a limit on clients."
        return "Other cards are in contact, so the network works: suspect the missing ones."
