"""Whether anybody is at the table. Nothing is dealt, pulsed or timed in an empty room."""

from collections.abc import Callable, Collection

from controller.journal.saved import Saved, TableState
from controller.orders import Order

STILL_THERE = 60.0  # seconds after a press, or after a player's page was last open
LOOK_EVERY = 1.0


class Attendance:
    def __init__(self) -> None:
        self.open_pages: Callable[[], Collection[str]] = tuple  # the phones that are looking
        self.phones: set[str] = set()  # that have been here since the table started
        self.next_look = 0.0
        self._until = 0.0

    def hear(self, now: float) -> None:
        self._until = now + STILL_THERE

    def hear_order(self, order: Order, state: TableState, now: float) -> None:
        if order.by_dealer:
            self.hear(now)
        elif order.phone:
            self._hear_phones([order.phone], state, now)

    def look(self, saved: Saved, now: float) -> None:
        self.next_look = now + LOOK_EVERY
        self._hear_phones(self.open_pages(), saved.state, now)

    def _hear_phones(self, phones: Collection[str], state: TableState, now: float) -> None:
        """Only a phone that has a seat counts."""
        if seated := {pairing.phone for pairing in state.pairings.values()}.intersection(phones):
            self.phones |= seated
            self.hear(now)

    def anyone(self, saved: Saved, now: float) -> bool:
        """Someone who is out of credits counts, since they are waiting for the match to end.

        Sitting out begins with the next deal, so it does not stop the hand that is under way.
        """
        game = saved.game
        people = (player for player in game.seated() if not player.bot)
        playing = (not each.sitting_out or (game.in_hand and each.dealt_in) for each in people)
        return now < self._until and any(playing)
