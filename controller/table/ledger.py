"""Commit, then show: the state is adopted only once the journal has it."""

import logging
from collections import deque
from collections.abc import Sequence

from controller.game.events import Dealt, Event
from controller.game.refusal import Message, Refused
from controller.journal.saved import Saved
from controller.journal.store import DiskTrouble, Journal
from controller.table.draft import Draft
from controller.words.events import word_event

LOG_LENGTH = 40

log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, journal: Journal, saved: Saved, events: Sequence[Event]) -> None:
        self._journal = journal
        self.saved = saved
        self.log = deque(events, maxlen=LOG_LENGTH)
        self.trouble: Message | None = None
        self._recovery_read: Message | None = None

    @property
    def recovery(self) -> Message | None:
        """What became of a damaged journal. It stays on the wall until the next deal."""
        recovery = self._journal.recovery
        return None if recovery is self._recovery_read else recovery

    def commit(self, draft: Draft) -> None:
        changed = draft.game is not self.saved.game or draft.desk != self.saved.desk
        if changed or draft.events:
            self._write(Saved(draft.game, draft.desk), draft.events)

    def retry(self) -> None:
        """Only a real write tells whether the disk has cleared."""
        self._write(self.saved, ())

    def _write(self, saved: Saved, events: Sequence[Event]) -> None:
        recovery = self._journal.recovery
        try:
            self._journal.commit(saved, tuple(events))
        except DiskTrouble as trouble:
            self.trouble = trouble.message
            raise Refused(trouble.message.code) from None
        self.trouble = None
        self.saved = saved
        for event in events:
            if isinstance(event, Dealt):
                self.log.clear()
                self._recovery_read = recovery
            self.log.append(event)
            if log.isEnabledFor(logging.INFO):
                log.info("%s", word_event(event))
