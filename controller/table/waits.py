"""What Pulse and Next wait for: new cards to be seen and locked, and a double press to pass.

New cards settle like this:

    stage        what happens                               next stage
    any          a card is drawn                            refreshing
    any          a display comes back with old faces        refreshing, once for each and a draw
    refreshing   every working display shows the new cards  lock window
    refreshing   LONGEST_REFRESH passes                     lock window
    lock window  the house's `lock_window` passes           settled

A display here is a seat board, known by its seat, or a live card, known by its id. Whenever
what some displays should show changes, those displays get a new edition number, and each reports
that number once it shows it. The others have nothing to report.
"""

from collections.abc import Collection, Mapping

from controller.engine.refusal import Refused
from controller.engine.state import Game
from controller.engine.variant import Phase
from controller.journal.saved import Saved
from controller.views.private import WHOLE_HAND

# A board that keeps reconnecting is never faulty for long, and must not stall the table.
LONGEST_REFRESH = 15.0
PADLOCK_GOES = 2.0  # the longest that a pulse waits for a freed live card to say so
DOUBLE_PRESS = 0.7  # Next is deaf for this long after it has acted
RESULT_RESTS = 2.0  # and for this long once a result is on the wall
LATE_FOLD = 3.0  # a hold that ends this soon after the hand was meant as a fold

Display = int | str


class Settling:
    def __init__(self) -> None:
        self.edition = 0  # the newest
        self.editions: dict[Display, int] = {}  # the one in which each display last changed
        self._contents: dict[Display, tuple[object, object]] = {}  # its draws, and all else
        self._draws: object = None
        self._displayed: dict[Display, int] = {}
        self._fresh_editions: dict[Display, int] = {}  # the last to bring each a new card
        self._fresh_at = 0.0
        self._visible_at: float | None = None  # None while refreshing
        self._working: set[Display] = set()
        self._returned: set[Display] = set()  # since the last draw, with old faces
        self._padlocked: dict[str, set[int]] = {}
        self._freed: dict[str, tuple[int, float]] = {}  # in which edition, and when

    def displayed(self, display: Display, edition: int) -> None:
        self._displayed[display] = edition

    def follow(
        self,
        now: float,
        saved: Saved,
        boards: Collection[int],
        cards: Mapping[str, tuple[int, int]],
    ) -> None:
        """`boards` and `cards` are those that work, the cards with their seats and places."""
        game = saved.game
        padlocked = {
            card: {locked for locked in game.player(seat).locks if at in (locked, WHOLE_HAND)}
            for card, (seat, at) in cards.items()
        }
        parts: dict[Display, tuple[int, slice]] = {seat: (seat, slice(None)) for seat in boards}
        for card, (seat, at) in cards.items():
            parts[card] = seat, slice(None) if at == WHOLE_HAND else slice(at - 1, at)
        self._number_changes(saved, parts, padlocked)
        self._freed = {card: freed for card, freed in self._freed.items() if card in cards}
        for card, places in padlocked.items():
            if self._padlocked.get(card, set()) - places:
                self._freed[card] = self.editions[card], now
        self._padlocked = padlocked
        draws = [player.draws for player in game.players]
        if draws != self._draws:
            self._draws = draws
            self._fresh_at, self._visible_at = now, None
            self._returned = set()
        behind = {d for d in parts if self._displayed.get(d, 0) < self._fresh_editions[d]}
        if returned := behind - self._working - self._returned:
            self._returned |= returned
            self._fresh_at, self._visible_at = now, None
        self._working = set(parts)
        if self._visible_at is None and (not behind or now >= self._fresh_at + LONGEST_REFRESH):
            self._visible_at = now

    def _number_changes(
        self,
        saved: Saved,
        parts: Mapping[Display, tuple[int, slice]],
        padlocked: Mapping[str, set[int]],
    ) -> None:
        """`parts` gives each display's seat, and which places of that hand it shows."""
        game, edition = saved.game, self.edition + 1
        style = game.variant, saved.state.language, saved.state.from_file.kits
        for display, (seat, part) in parts.items():
            content: tuple[object, object] = (), ()
            if seat <= len(game.players):
                player = game.player(seat)
                rest = player.cards[part], player.bot, padlocked.get(str(display)), style
                content = (seat, part, player.draws[part]), rest
            before = self._contents.get(display)
            if content != before:
                self._contents[display] = content
                self.edition = edition
                self.editions = self.editions | {display: edition}  # views hold the old one
                if before is None or content[0] != before[0]:
                    self._fresh_editions[display] = edition

    def padlocks_gone_at(self) -> float:
        """Ink is slow, and a card must not shift while it still says that it is locked."""
        waits = (
            freed_at + PADLOCK_GOES
            for card, (edition, freed_at) in self._freed.items()
            if self._displayed.get(card, 0) < edition
        )
        return max(waits, default=0.0)

    def deadline(self, now: float, window: float) -> float | None:
        """When the wait ends at the latest, or None if it is over."""
        if self._visible_at is None:
            return self._fresh_at + LONGEST_REFRESH
        return self._visible_at + window if now < self._visible_at + window else None

    def check(self, now: float, window: float) -> None:
        if self.deadline(now, window) is not None:
            raise Refused("displays_settling" if self._visible_at is None else "lock_window")


class Pace:
    """Keeps a slip of the finger from becoming a move."""

    def __init__(self, waits: bool) -> None:
        self._waits = waits
        self._next_at = 0.0
        self._sit_out_at = 0.0
        self._second_move_at: float | None = None  # while a turn with the cards is half made

    def follow(self, before: Game, after: Game, now: float) -> None:
        if not self._waits:
            return
        turns = [(game.deals, game.pulses, game.phase, game.turn) for game in (before, after)]
        half_made = after.awaits == "moves" and turns[0] == turns[1]
        self._second_move_at = now + DOUBLE_PRESS if half_made else None
        if after.phase == before.phase:
            return
        if after.phase in (Phase.SHOWDOWN, Phase.MATCH_OVER):
            self._next_at = now + RESULT_RESTS
        if before.in_hand and not after.in_hand:
            self._sit_out_at = now + LATE_FOLD

    def press_next(self, now: float) -> None:
        if self.deadline(now):
            raise Refused("next_too_soon")
        self._next_at = now + DOUBLE_PRESS * self._waits

    def check_second_move(self, now: float, settling: Settling) -> None:
        """A double press of OK must not throw away a card that its player has not yet seen."""
        at = self._second_move_at
        if at is not None and (now < at or settling.deadline(now, 0)):
            raise Refused("move_too_soon")

    def check_sit_out(self, now: float) -> None:
        if now < self._sit_out_at:
            raise Refused("fold_too_late")

    def deadline(self, now: float) -> float | None:
        """When Next will act again, or None if it would now."""
        return self._next_at if now < self._next_at else None
