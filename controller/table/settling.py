"""Players get to see new cards, and to lock them, before the dealer may go on."""

from collections.abc import Collection

from controller.game.refusal import Refused
from controller.journal.saved import Saved

# A board that keeps reconnecting is never faulty for long, and must not stall the table.
LONGEST_REFRESH = 15.0


class Settling:
    def __init__(self) -> None:
        self.edition = 0
        self._faces: object = None
        self._draws: object = None
        self._displayed: dict[int, int] = {}
        self._fresh_edition = 0  # the last edition with a new card in it
        self._fresh_at = 0.0
        self._visible_at: float | None = None
        self._awaited: set[int] = set()

    def displayed(self, seat: int, edition: int) -> None:
        self._displayed[seat] = edition

    def follow(self, now: float, saved: Saved, working: Collection[int]) -> None:
        game = saved.game
        draws = [player.draws for player in game.players]
        hands = [(player.cards, player.bot) for player in game.players]
        faces = (hands, draws, game.variant, saved.desk.language, saved.desk.adopted.kits)
        if faces != self._faces:
            self._faces = faces
            self.edition += 1
        if draws != self._draws:
            self._draws = draws
            self._fresh_edition, self._fresh_at, self._visible_at = self.edition, now, None
            self._awaited = set()
        behind = {seat for seat in working if self._displayed.get(seat, 0) < self._fresh_edition}
        if behind - self._awaited:  # a board that comes back is waited for, but only once
            self._awaited |= behind
            self._fresh_at, self._visible_at = now, None
        if self._visible_at is None and (not behind or now >= self._fresh_at + LONGEST_REFRESH):
            self._visible_at = now

    def deadline(self, now: float, window: float) -> float | None:
        """When the wait ends at the latest, or None if it is over."""
        if self._visible_at is None:
            return self._fresh_at + LONGEST_REFRESH
        return self._visible_at + window if now < self._visible_at + window else None

    def check(self, now: float, window: float) -> None:
        if self.deadline(now, window) is not None:
            raise Refused("displays_settling" if self._visible_at is None else "lock_window")
