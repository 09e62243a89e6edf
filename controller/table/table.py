"""The table without its thread: inputs and orders go in, with the time, and views come out."""

from contextlib import suppress

from controller import orders
from controller.engine.commands import Pulse
from controller.engine.refusal import Message, Refused
from controller.orders import Order
from controller.table import config_changes, showing, unattended
from controller.table.authority import authorise, has_acted, mark_acted
from controller.table.hearing import hear
from controller.table.inputs import CardPressed, Input, Pressed
from controller.table.obeying import carry_out
from controller.table.parts import Parts
from controller.table.party import open_party
from controller.table.pulse import Stage
from controller.table.transactions import Transaction
from controller.views.private import Views

DISK_RETRY = 1.0


class Table:
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self._retry_at = 0.0
        self._acted = False  # unasked, so that there may be more to do once it has been shown

    def open(self, now: float) -> None:
        parts = self.parts
        with suppress(Refused), parts.transaction(now) as change:
            config_changes.take_up(change, parts.in_file)
            if parts.party:
                open_party(change, parts.party, parts.in_file)
        self.tick(now)

    def take(self, given: Input, now: float) -> None:
        """A device has no one to answer, so its refusals go to the wall."""
        if isinstance(given, Pressed | CardPressed):
            self.parts.attendance.hear(now)
        try:
            hear(self.parts, given, now)
        except Refused as refusal:
            self.parts.notices.refuse_press(refusal.message, now)
        self.tick(now)

    def obey(self, order: Order, now: float) -> None:
        parts = self.parts
        if has_acted(parts.state, order):
            return
        with parts.transaction(now) as change:
            authorise(change, order, parts.committed.recent)
            carry_out(parts, change, order, now)
            if not isinstance(order.command, orders.ShutDown):  # which must not need the disk
                mark_acted(change, order)
        parts.attendance.hear_order(order, parts.state, now)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Do whatever has come due."""
        parts = self.parts
        self._acted = False
        parts.notices.expire(now)
        parts.attendance.look(parts.committed.saved, now)
        parts.follow_displays(now)
        try:
            if parts.committed.fault:
                parts.pulse.cancel()
                if now < self._retry_at:
                    return
                self._retry_at = now + DISK_RETRY
            parts.committed.mend()
            with parts.transaction(now) as change:
                self._advance_pulse(change, now)
            self._acted = unattended.act(parts, now)
        except Refused as refusal:
            if not parts.committed.fault:
                parts.notices.post(refusal.message, now, refusal=True)

    def deadline(self, now: float) -> float | None:
        """When `tick` next has something to do."""
        parts = self.parts
        if parts.committed.needs_mending:
            return self._retry_at
        deadlines = (
            parts.pulse.deadline(now),
            parts.settling.deadline(now, parts.game.rules.lock_window),
            parts.pace.deadline(now),
            parts.phones.deadline(),
            parts.cards.deadline(),
            parts.notices.deadline,
            parts.auto_pulse.deadline,
            now if self._acted else None,
            *unattended.deadlines(parts, now),
        )
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def views(self, now: float) -> Views:
        return showing.views(self.parts, now)

    def _advance_pulse(self, change: Transaction, now: float) -> None:
        parts = self.parts
        game, pulse = change.game, parts.pulse
        if not game.in_hand or change.state.paused:
            pulse.cancel()
        allowed = game.rules.auto_pulse and parts.can_pulse(now)
        if parts.auto_pulse.is_due(now, allowed, parts.committed.log):
            pulse.press(now, game.rules.pulse_countdown)
        resting = map(game.player, parts.tags.resting(game))
        live = [player.seat for player in resting if player.held.keys() - player.fixed]
        dead = parts.tags.dead(parts.faults)
        match pulse.advance(now, live, dead, parts.settling.padlocks_gone_at()):
            case Stage.FIRED:
                change.play(Pulse(unheard=pulse.silent))
            case Stage.LAPSED:
                lapse = Message("pulse_lapsed", {"seats": pulse.silent})
                parts.notices.post(lapse, now, refusal=True)
