"""Locks on cards.

A seat with a pad that cards rest on has whatever locks lie there. Every other seat locks by a tap
or by an order. While a pulse scans the pads, locks are only added: a card that was shown as locked
when the dealer pressed must not shift.
"""

from dataclasses import replace

from controller.engine.commands import SetLocks
from controller.engine.refusal import Refused
from controller.engine.state import Game
from controller.orders import Lock, Order
from controller.table import custody
from controller.table.authority import is_holder
from controller.table.notices import Faults
from controller.table.pairing import Request
from controller.table.tags import ChipCard, Tags
from controller.table.transactions import Transaction
from controller.views.buttons import toggled


class Stasis:
    def __init__(self, tags: Tags, faults: Faults) -> None:
        self._tags, self._faults = tags, faults

    def follow_pads(self, change: Transaction, *, only_add: bool) -> None:
        self._tags.note_unlifted(change)
        for seat in self._tags.resting(change.game):
            player = change.player(seat)
            places = [
                place for place in self._tags.lying(change.state, seat) if place in player.places
            ]
            # Shown locks come first, so that the lock limit never drops one for a newcomer.
            kept = [place for place in player.locks if only_add or place in places]
            wanted = tuple(dict.fromkeys([*kept, *places]))
            if wanted[: change.game.rules.lock_limit] != player.locks:
                change.play(SetLocks(seat, wanted, not custody.refitted(change, seat, "tag")))

    def free_commanded(self, change: Transaction) -> None:
        """At the deal, only a card that a pad hears stays locked."""
        self._tags.trust_nothing()
        resting = self._tags.resting(change.game)
        for player in change.game.players:
            if player.locks and player.seat not in resting:
                change.play(SetLocks(player.seat, ()))

    def by_hand(self, game: Game) -> set[int]:
        """The seats whose locks the dealer may set."""
        people = {player.seat for player in game.seated() if not player.bot}
        return people & (self._tags.dead(self._faults) | self._tags.padless(game))

    def obey(self, change: Transaction, order: Order, *, only_add: bool) -> None:
        locks, game = order.command, change.game
        if isinstance(locks, Lock):
            before = change.player(locks.seat).locks
            locks = SetLocks(locks.seat, toggled(before, locks.place, locks.on))
        assert isinstance(locks, SetLocks)
        seats = self.by_hand(game) if order.by_dealer else self._tags.padless(game)
        if not order.computer and change.player(locks.seat).seat not in seats:
            raise Refused("locks_by_pad")
        self._lock(change, replace(locks, by_holder=is_holder(change, order)), only_add=only_add)
        if order.by_dealer:
            if locks.seat in self._tags.resting(game):
                self._tags.trust(change.state, locks.seat, locks.places)
            change.note(locks.seat, "locked_by_hand")

    def tap(
        self, change: Transaction, card: ChipCard, attempts: list[Request], *, only_add: bool
    ) -> None:
        """A tap locks even during a pairing code, since a guest's request must not swallow a lock.

        Once the code is complete, those taps were no choice of locks, so the old locks come back.
        """
        seat, place = card
        player = change.player(seat)
        if player.bot:
            raise Refused("computer_seat", name=player.name)
        before = (r.locks for r in attempts if r.proved == len(r.sequence))
        places = next(before, toggled(player.locks, place, place not in player.locks))
        by_holder = not custody.refitted(change, seat, "tag")
        self._lock(change, SetLocks(seat, places, by_holder), only_add=only_add)

    def _lock(self, change: Transaction, command: SetLocks, *, only_add: bool) -> None:
        limit, before = change.game.rules.lock_limit, change.player(command.seat).locks
        change.play(command)
        if {*change.player(command.seat).locks_given(command.places)} != {*command.places}:
            raise Refused("lock_fixed")
        if len(command.places) > limit:
            raise Refused("lock_limit", limit=limit)
        if only_add and {*before} - {*command.places}:
            raise Refused("pulse_pending")
