"""Commit, then show: a change counts only once the journal has it."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from controller.engine.commands import Command
from controller.engine.events import Dealt, Event, SeatNote
from controller.engine.play import play
from controller.engine.refusal import Message, Refused
from controller.engine.seating import seat_at
from controller.engine.state import Player
from controller.journal.saved import Saved
from controller.journal.store import DiskFault, Journal
from controller.words.events import word_event

GAMES_REMEMBERED = 64  # an order from a page older than these is stale
LOG_LENGTH = 40

log = logging.getLogger(__name__)


class Transaction:
    """Changes that no one has seen yet. They are committed together, or dropped together."""

    def __init__(self, saved: Saved, rng: Random, *, party: bool = False) -> None:
        self.party = party
        self.game = saved.game
        self.state = saved.state
        self.events: list[Event] = []
        self._rng = rng

    def play(self, command: Command) -> None:
        self.game, events = play(self.game, command, self._rng)
        self.events += events

    def rehearsal(self) -> "Transaction":
        """A copy on which to find out whether something would be refused."""
        return Transaction(Saved(self.game, self.state), Random(0), party=self.party)

    def set_state(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def clear_choices(self) -> None:
        """Forget what the player in turn had chosen on the way to a move."""
        self.set_state(selected=(), dialled=None, option=None, page=0)

    def note(self, seat: int, what: Any) -> None:
        self.events.append(SeatNote(seat, self.player(seat).name, what))

    def player(self, seat: int) -> Player:
        return seat_at(self.game, seat)


class Committed:
    """The state that the journal has, which is the only one that may be shown."""

    def __init__(self, journal: Journal, saved: Saved, events: Sequence[Event]) -> None:
        self._journal = journal
        self.saved = saved
        self.log = deque(events, maxlen=LOG_LENGTH)
        self.recent = deque([saved.game], maxlen=GAMES_REMEMBERED)
        self.fault: Message | None = None
        self.on_commit: Callable[[Sequence[Event]], None] = lambda events: None
        self._recovery_read: Message | None = None

    @property
    def recovery(self) -> Message | None:
        """What became of a damaged journal. It stays on the wall until the next deal."""
        recovery = self._journal.recovery
        return None if recovery is self._recovery_read else recovery

    def commit(self, change: Transaction) -> None:
        changed = change.game is not self.saved.game or change.state != self.saved.state
        if changed or change.events:
            self._write(Saved(change.game, change.state), change.events)

    @property
    def needs_mending(self) -> bool:
        return self.fault is not None or self._journal.disturbed

    def mend(self) -> None:
        """Only a real write tells whether the disk has cleared, or puts deleted files back."""
        if self.needs_mending:
            self._write(self.saved, ())

    def _write(self, saved: Saved, events: Sequence[Event]) -> None:
        recovery = self._journal.recovery
        try:
            self._journal.commit(saved, tuple(events))
        except DiskFault as fault:
            self.fault = fault.message
            raise Refused(fault.message.code) from None
        self.fault = None
        if saved.game.step != self.saved.game.step:
            self.recent.append(saved.game)
        self.saved = saved
        self.on_commit(events)
        for event in events:
            if isinstance(event, Dealt):
                self.log.clear()
                self._recovery_read = recovery
            self.log.append(event)
            if log.isEnabledFor(logging.INFO):
                log.info("%s", word_event(event))
