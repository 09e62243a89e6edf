"""The table without its thread: inputs and orders go in, with the time, and views come out.

It sends each to the part whose job it is, inside a transaction. No part knows of the table.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random

from controller.config.table import Config
from controller.game.commands import Move, MoveSeat, Next, Pulse, SetLocks, SitOut, Undo
from controller.game.events import TableNote
from controller.game.play import ACTIONS, can_undo, check, next_step, offers
from controller.game.refusal import Message, Refused
from controller.game.rules import HouseRules, Variant
from controller.game.state import Game
from controller.journal.saved import FileSettings, TableState
from controller.journal.store import Journal
from controller.table import config_changes, inputs
from controller.table.authority import authorise, has_acted, mark_acted, privileged
from controller.table.computers import last_moves
from controller.table.custody import for_displays
from controller.table.inputs import Input, PadRead
from controller.table.live_cards import LiveCards
from controller.table.notices import Faults, Notices
from controller.table.pairing import Phones, move_with_phone
from controller.table.pulse import AutoPulse, PendingPulse, Stage
from controller.table.stasis import Stasis
from controller.table.transactions import Committed, Transaction
from controller.table.variant_ids import with_listed_ids
from controller.table.waits import Pace, Settling
from controller.views import orders
from controller.views.build import public_view
from controller.views.buttons import HOLD, meaning_of, selection
from controller.views.orders import Order
from controller.views.private import DealerView, Views
from controller.views.public import Fault, PublicSeat, PublicView

DISK_RETRY = 1.0
DEALER_BUTTONS = {"pulse": Pulse(), "next": Next(), "back": orders.Back()}


class Table:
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
        self._configured, self._seats = config is not None, config.seats if config else ()
        self._has_box = bool(config and config.dealer.next_pin is not None)
        self._variants = tuple(variants.values())
        self._rng, self._shut_down = rng, shut_down
        bare = FileSettings(self._variants[0], HouseRules(), "en", ())
        self._in_file = config_changes.settings_of(config) if config else bare
        stored = journal.load() if config else None
        saved, log = stored or (config_changes.first_evening(self._in_file), ())
        saved = with_listed_ids(saved, variants)
        self._party = config.party if config else None
        if self._party:
            self._in_file = config_changes.keeping_devices(self._in_file, saved.state.from_file)
        self.committed = Committed(journal, saved, log)
        self.notices = Notices()
        self._faults = Faults()
        self._stasis = Stasis(self._seats, saved)
        self._pulse = PendingPulse(ask_scan)
        self._auto_pulse = AutoPulse(rng)
        self._settling = Settling()
        self._pace = Pace(waits)
        self._phones = Phones()
        self._cards = LiveCards(self._seats, self._phones, waits=waits)
        self._retry_at = 0.0

    @property
    def _game(self) -> Game:
        return self.committed.saved.game

    @property
    def _state(self) -> TableState:
        return self.committed.saved.state

    def open(self, now: float) -> None:
        with suppress(Refused), self._transaction(now) as change:
            config_changes.take_up(change, self._in_file)
            if self._party:
                config_changes.take_up_party(change, self._party)
        self.tick(now)

    def take(self, given: Input, now: float) -> None:
        """A device has no one to answer, so its refusals go to the wall."""
        try:
            match given:
                case inputs.Pressed(None, button):
                    with self._transaction(now) as change:
                        self._carry_out(change, Order(DEALER_BUTTONS[button]), now)
                    self.notices.clear_refusal()
                case inputs.Pressed(int(seat), button, held):
                    self._seat_press(seat, HOLD if held else button, now)
                case PadRead():
                    self._pad_read(given, now)
                case inputs.FaultsChanged(source, faults):
                    self._faults.by_source[source] = faults
                case inputs.Displayed(display, edition) | inputs.CardShown(display, edition):
                    self._settling.displayed(display, edition)
                case inputs.CardHeard():
                    self._cards.hear(given)
                case inputs.CardPressed():
                    with self._transaction(now) as change:
                        if command := self._cards.press(change, self._public(now), given, now):
                            authorise(change, order := Order(command, at_seat=True), ())
                            self._carry_out(change, order, now)
        except Refused as refusal:
            self.notices.refuse_press(refusal.message, now)
        self.tick(now)

    def obey(self, order: Order, now: float) -> None:
        if has_acted(self._state, order):
            return
        with self._transaction(now) as change:
            authorise(change, order, self.committed.recent)
            self._carry_out(change, order, now)
            if not isinstance(order.command, orders.ShutDown):  # which must not need the disk
                mark_acted(change, order)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Do whatever has come due."""
        self.notices.expire(now)
        self._follow_displays(now)
        try:
            if self.committed.fault:
                self._pulse.cancel()
                if now < self._retry_at:
                    return
                self._retry_at = now + DISK_RETRY
            self.committed.mend()
            with self._transaction(now) as change:
                self._advance_pulse(change, now)
        except Refused as refusal:
            if not self.committed.fault:
                self.notices.post(refusal.message, now, refusal=True)

    def deadline(self, now: float) -> float | None:
        """When `tick` next has something to do."""
        if self.committed.needs_mending:
            return self._retry_at
        deadlines = (
            self._pulse.deadline(now),
            self._settling.deadline(now, self._game.rules.lock_window),
            self._pace.deadline(now),
            self._phones.deadline(),
            self._cards.deadline(),
            self.notices.deadline,
            self._auto_pulse.deadline,
        )
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def views(self, now: float) -> Views:
        game = self._game
        dealer = DealerView(
            variants=self._variants,
            can_undo=can_undo(game),
            roster=game.roster,
            waiting_phones=self._phones.waiting(),
            spare_tags=self._stasis.spare_tags(self._state),
            lockable=tuple(sorted(self._stasis.by_hand(game, self._faults))),
            spare_cards=self._cards.spares(self._state),
            replaceable=self._cards.replaceable(game),
        )
        return Views(
            public=self._public(now),
            seats=tuple(for_displays(self.committed.saved, p.seat) for p in game.players),
            phones=self._phones.views(self.committed.saved, self._stasis.padless(game)),
            dealer=dealer,
            # Anyone could walk round and read a computer's hand.
            blank=self._stasis.displaced | {player.seat for player in game.players if player.bot},
            edition=self._settling.edition,
            editions=self._settling.editions,
            dropped=dict(self._phones.dropped),
            cards=self._cards.views(),
        )

    @contextmanager
    def _transaction(self, now: float) -> Iterator[Transaction]:
        """If the body raises, nothing has changed."""
        before, change = self._game, Transaction(self.committed.saved, self._rng)
        self._follow_room(change, now)  # so that a pulse in the body finds the locks up to date
        yield change
        game = change.game
        if game.deals != before.deals:
            self._stasis.free_commanded(change)
        if (game.phase, game.turn, game.pot) != (before.phase, before.turn, before.pot):
            change.set_state(selected=(), dialled=None, option=None)
        self._follow_room(change, now)
        self.committed.commit(change)
        if game.step != before.step:
            self._pace.follow(before, game, now)
            self.notices.move_on()
        self._follow_displays(now)

    def _follow_room(self, change: Transaction, now: float) -> None:
        """Bring the locks into line with the pads, and the phones with who holds each seat."""
        self._stasis.displaced = config_changes.displaced(change.state.from_file, self._in_file)
        self._stasis.follow_pads(change, only_add=self._pulse.scanning)
        self._phones.expire(change, now)

    def _follow_displays(self, now: float) -> None:
        boards = {seat for seat, kit in enumerate(self._seats, 1) if kit.has_panel}
        working = boards - self._faults.seats("board") - self._faults.seats("display")
        self._cards.follow(self.committed.saved, self._stasis.displaced, now)
        self._settling.follow(now, self.committed.saved, working, self._cards.working())

    def _carry_out(self, change: Transaction, order: Order, now: float) -> None:
        match command := order.command:
            case orders.ShutDown():
                self.notices.post(Message("shutting_down"), now)
                self._shut_down()
            case _ if not self._configured:
                raise Refused("not_configured")
            case Move(seat):
                if order.by_dealer and not isinstance(command, SitOut):
                    change.note(seat, "acted_for")
                self._move(change, command)
            case orders.Lock() | SetLocks():
                self._stasis.obey(change, order, self._faults, only_add=self._pulse.scanning)
            case orders.Select(seat, place, on):
                player = change.player(seat)
                offered = offers(change.game, seat)
                if not offered.with_cards or place not in player.held:
                    raise Refused("press_out_of_turn", name=player.name)
                selected = selection(offered, change.state.selected, place, on)
                change.set_state(selected=selected, option=None)
            case Pulse():
                self._check_pulse(now)
                self._pulse.press(now, change.game.rules.pulse_countdown)
            case Next():
                self._next(change, now)
            case orders.Back() if self._pulse.state != "idle":
                self._pulse.cancel()
                self.notices.post(Message("pulse_cancelled"), now)
            case orders.Back() | Undo():
                self._check_no_pulse()
                change.play(Undo())
            case orders.Pause(paused):
                if paused != change.state.paused:
                    change.set_state(paused=paused)
                    change.events.append(TableNote("paused" if paused else "resumed"))
            case orders.SetLanguage(language):
                change.set_state(language=language)
            case MoveSeat():
                move_with_phone(change, command)
            case orders.BindTag():
                self._stasis.bind(change, command)
            case orders.SwapCard():
                self._cards.swap(change, command)
            case orders.AskToPair() | orders.ApprovePhone() | orders.Unpair():
                self._phones.obey(change, order, now)
            case _:
                change.play(command)

    def _move(self, change: Transaction, move: Move) -> None:
        if not isinstance(move, SitOut):
            self._check_playing()
        if type(move) not in ACTIONS:  # a move with cards: new ones would shift unseen
            self._check_no_pulse()
        change.play(move)

    def _next(self, change: Transaction, now: float) -> None:
        self._check_playing()
        self._check_no_pulse()
        config_changes.take_up(change, self._in_file)
        check(change.game, Next())
        if change.game.in_hand:
            showdown = next_step(change.game) == "showdown"
            self._settling.check(now, change.game.rules.lock_window if showdown else 0)
        self._pace.press_next(now)
        for command in (*last_moves(change.game), Next()):
            change.play(command)
        if self._party:
            config_changes.fill_seats(change)

    def _seat_press(self, seat: int, button: str, now: float) -> None:
        if seat in self._stasis.displaced:
            raise Refused("seats_moved")
        with self._transaction(now) as change:
            name, place = change.player(seat).name, int(button) if button.isdigit() else None
            attempts = self._phones.prove(change, seat, place, now)
        # A phone's sequence, right or wrong, must not dial a bet or select a card.
        if attempts and button != HOLD:
            if all(request.failed for request in attempts):
                raise Refused("sequence_wrong", name=name)
        else:
            view = self._public(now)
            _, move, selected, dialled, option = meaning_of(view, view.seat(seat), button)
            if isinstance(move, SitOut) and move.out:
                self._pace.check_sit_out(now)
            if move:
                self._pace.check_second_move(now, self._settling)
            try:
                with self._transaction(now) as change:
                    if move:
                        self._move(change, move)
                    else:
                        change.set_state(selected=selected, dialled=dialled, option=option)
            except Refused:
                # Saying no to a count that some hands may choose would tell what is not held.
                if move and privileged(self._game, move):
                    return
                raise
        self.notices.move_on()

    def _pad_read(self, read: PadRead, now: float) -> None:
        set_down = self._stasis.read(self._state, read.seats, read.reading)
        self._pulse.answer(read.seats, read.reading.scan)
        if len(read.reading.slots) == 1:  # a tapped tag is gone before its fault can be read
            for fault in self._stasis.strangers(self._state, read.seats):
                self.notices.post(fault.message, now, refusal=True)
        for seat, place in set_down:
            with self._transaction(now) as change:
                pad = self._stasis.kind(seat)
                attempts = self._phones.prove(change, seat, place, now) if pad != "none" else []
            if pad == "tap":
                with self._transaction(now) as change:
                    self._stasis.tap(change, (seat, place), attempts, only_add=self._pulse.scanning)

    def _advance_pulse(self, change: Transaction, now: float) -> None:
        game, pulse = change.game, self._pulse
        if not game.in_hand or change.state.paused:
            pulse.cancel()
        allowed = game.rules.auto_pulse and self._can_pulse(now)
        if self._auto_pulse.is_due(now, allowed, self.committed.log):
            pulse.press(now, game.rules.pulse_countdown)
        live = [seat for seat in self._stasis.resting(game) if game.player(seat).cards]
        dead = self._stasis.dead(self._faults)
        match pulse.advance(now, live, dead, self._settling.padlocks_gone_at()):
            case Stage.FIRED:
                change.play(Pulse(unheard=pulse.silent))
            case Stage.LAPSED:
                lapse = Message("pulse_lapsed", {"seats": pulse.silent})
                self.notices.post(lapse, now, refusal=True)

    def _check_playing(self) -> None:
        if self.committed.fault:
            raise Refused(self.committed.fault.code)
        if self._state.paused:
            raise Refused("table_paused")

    def _check_no_pulse(self) -> None:
        if self._pulse.state != "idle":
            raise Refused("pulse_pending")

    def _check_pulse(self, now: float) -> None:
        self._check_playing()
        self._check_no_pulse()
        check(self._game, Pulse())
        self._settling.check(now, self._game.rules.lock_window)

    def _can_pulse(self, now: float) -> bool:
        with suppress(Refused):
            self._check_pulse(now)
            return True
        return False

    def _public(self, now: float) -> PublicView:
        game, pulse, committed = self._game, self._pulse, self.committed
        view = public_view(game, 0 if self._party else len(self._seats))
        faults = [Fault(None, "journal", m) for m in (committed.fault, committed.recovery) if m]
        moved = bool(self._stasis.displaced or self._cards.moved)
        faults += [Fault(None, "config", Message("seats_moved"))] * moved
        faults += [*self._faults.all(), *self._cards.faults(game)]
        settling = game.in_hand and self._settling.deadline(now, game.rules.lock_window)
        return replace(
            view,
            seats=tuple(map(self._public_seat, view.seats)),
            configured=self._configured,
            has_dealer_box=self._has_box,
            language=self._state.language,
            paused=self._state.paused or committed.fault is not None,
            pulse=pulse.state,
            countdown=pulse.countdown(now),
            held_by=pulse.silent if pulse.state == "held" else (),
            settling=bool(settling or self._pace.deadline(now)),
            can_pulse=self._can_pulse(now),
            faults=(*faults, *self._stasis.strangers(self._state)),
            notice=self.notices.current,
            log=tuple(committed.log),
        )

    def _public_seat(self, seat: PublicSeat) -> PublicSeat:
        state, in_turn = self._state, seat.seat == self._game.turn
        kit = self._seats[seat.seat - 1] if seat.seat <= len(self._seats) else None
        return replace(
            seat,
            selected=state.selected if in_turn else (),
            dialled=state.dialled if in_turn else None,
            option=state.option if in_turn else None,
            has_buttons=bool(kit and kit.has_panel),
            has_live_cards=bool(kit and kit.live_cards),
            pad=kit.pad if kit else "none",
            paired=seat.seat in state.pairings,
        )
