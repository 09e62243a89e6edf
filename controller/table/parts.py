"""The parts of the table, the transaction that keeps them in step, and the checks they share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random

from controller.config.table import Config
from controller.engine.commands import Pulse
from controller.engine.house import HouseRules
from controller.engine.play import check
from controller.engine.refusal import Refused
from controller.engine.state import Game
from controller.engine.variant import Variant
from controller.journal.saved import FileSettings, TableState
from controller.journal.store import Journal
from controller.table import config_changes
from controller.table.attendance import Attendance
from controller.table.auto_dealer import AutoDealer
from controller.table.live_cards import LiveCards
from controller.table.notices import Faults, Notices
from controller.table.pairing import Phones
from controller.table.pulse import AutoPulse, PendingPulse
from controller.table.stasis import Stasis
from controller.table.tags import Tags
from controller.table.transactions import Committed, Transaction
from controller.table.turn_timers import MovesAhead, TurnClock
from controller.table.variant_ids import with_listed_ids
from controller.table.waits import Pace, Settling


class Parts:
    def __init__(
        self,
        config: Config | None,
        variants: Mapping[str, Variant],
        journal: Journal,
        rng: Random,
        *,
        ask_scan: Callable[[int], None],
        shut_down: Callable[[], None],
        waits: bool = True,
    ) -> None:
        self.configured, self.seats = config is not None, config.seats if config else ()
        self.has_box = bool(config and config.dealer.next_pin is not None)
        self.variants = tuple(variants.values())
        self.rng, self.shut_down = rng, shut_down
        bare = FileSettings(self.variants[0], HouseRules(), "en", ())
        self.in_file = config_changes.settings_of(config) if config else bare
        stored = journal.load() if config else None
        saved, log = stored or (config_changes.first_evening(self.in_file), ())
        saved = with_listed_ids(saved, variants)
        self.party = config.party if config else None
        if self.party:
            self.in_file = config_changes.keeping_devices(self.in_file, saved.state.from_file)
        self.committed = Committed(journal, saved, log)
        self.notices = Notices()
        self.faults = Faults()
        self.tags = Tags(self.seats, saved)
        self.stasis = Stasis(self.tags, self.faults)
        self.pulse = PendingPulse(ask_scan)
        self.auto_pulse = AutoPulse(rng)
        self.attendance = Attendance()
        self.auto_dealer = AutoDealer(rng, waits=waits)
        self.ahead, self.clock = MovesAhead(rng, waits=waits), TurnClock()
        self.settling = Settling()
        self.pace = Pace(waits)
        self.phones = Phones()
        self.cards = LiveCards(self.seats, self.phones, waits=waits)

    @property
    def game(self) -> Game:
        return self.committed.saved.game

    @property
    def state(self) -> TableState:
        return self.committed.saved.state

    @contextmanager
    def transaction(self, now: float) -> Iterator[Transaction]:
        """If the body raises, nothing has changed."""
        before, change = (
            self.game,
            Transaction(self.committed.saved, self.rng, party=bool(self.party)),
        )
        self.follow_room(change, now)  # so that a pulse in the body finds the locks up to date
        yield change
        game = change.game
        if game.deals != before.deals:
            self.stasis.free_commanded(change)
        if (game.phase, game.turn, game.pot) != (before.phase, before.turn, before.pot):
            change.clear_choices()
        if self.state.evening_over and (game.phase != before.phase or not game.standings):
            change.set_state(evening_over=False)
        self.follow_room(change, now)
        self.committed.commit(change)
        if game.step != before.step:
            self.pace.follow(before, game, now)
            self.notices.move_on()
        self.ahead.lapse(self.committed.saved)
        self.follow_displays(now)

    def follow_room(self, change: Transaction, now: float) -> None:
        """Bring the locks into line with the pads, and the phones with who holds each seat."""
        self.tags.displaced = config_changes.displaced(change.state.from_file, self.in_file)
        self.stasis.follow_pads(change, only_add=self.pulse.scanning)
        self.phones.expire(change, now)

    def follow_displays(self, now: float) -> None:
        boards = {seat for seat, kit in enumerate(self.seats, 1) if kit.has_panel}
        working = boards - self.faults.seats("board") - self.faults.seats("display")
        self.cards.follow(self.committed.saved, self.tags.displaced, now)
        self.settling.follow(now, self.committed.saved, working, self.cards.working())

    def is_settling(self, now: float) -> bool:
        """Whether Pulse and Next have to wait."""
        cards = self.game.in_hand and self.settling.deadline(now, self.game.rules.lock_window)
        return bool(cards or self.pace.deadline(now))

    def check_playing(self) -> None:
        if self.committed.fault:
            raise Refused(self.committed.fault.code)
        if self.state.paused:
            raise Refused("table_paused")

    def check_no_pulse(self) -> None:
        if self.pulse.state != "idle":
            raise Refused("pulse_pending")

    def check_pulse(self, now: float) -> None:
        self.check_playing()
        self.check_no_pulse()
        check(self.game, Pulse())
        self.settling.check(now, self.game.rules.lock_window)

    def can_pulse(self, now: float) -> bool:
        with suppress(Refused):
            self.check_pulse(now)
            return True
        return False
