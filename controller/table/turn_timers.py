"""Moves that the table makes for a person: one chosen in advance, and one when time runs out.

Both are worked out with the cards face down. Neither is stored, so a restart forgets them.
"""

import math
from dataclasses import replace
from random import Random

from controller.engine.betting import high_bet
from controller.engine.commands import Move
from controller.engine.offers import Offer
from controller.engine.play import offers
from controller.engine.refusal import Refused
from controller.engine.rules import rules_of
from controller.engine.state import Game
from controller.journal.saved import Saved

AHEAD_AFTER = (0.8, 2.0)  # seconds, as a quick player takes, so that the choice stays secret
MISSES = 2  # in a row, to be sat out
SAT_OUT_TURN = 3.0  # seconds for each turn that is left in their hand
COUNTED_FROM = 10  # the seconds of a turn that are shown


def free_move(game: Game, seat: int) -> Offer | None:
    """The check or the stand that the seat could make if it were its turn, and costs nothing."""
    player = game.player(seat)
    if game.turn is None or not player.cards or (player.acted and seat != game.turn):
        return None
    if game.awaits == "bets" and player.all_in:
        return None
    offered = offers(replace(game, turn=seat), seat, blind=True)
    offer = offered.get("call") or next(iter(offered.own), None)
    return offer if offer and not (offer.cost or offer.choices) and offer.takes(0) else None


def least_move(game: Game, seat: int) -> Move:
    """For the seat in turn: a free move, or else a fold, or else the least that the game allows."""
    offered = offers(game, seat, blind=True)
    offer = free_move(game, seat) or offered.get("fold") or offered.own[0].complete[0]
    if offer.takes(0):
        return offer.move
    places = tuple(game.player(seat).held)[: min(offer.counts)]
    return replace(offer.move, places=places)  # type: ignore[call-arg]


def _basis(game: Game, seat: int) -> object:
    player, judged = game.player(seat), rules_of(game).as_played(game)
    return game.deals, game.round, game.stage, high_bet(game), player.draws, player.acted, judged


class MovesAhead:
    def __init__(self, rng: Random, *, waits: bool) -> None:
        self._rng, self._pace = rng, float(waits)
        self.chosen: dict[str, object] = {}  # by phone: how things stood
        self._at: float | None = None

    def choose(self, game: Game, phone: str, seat: int, *, on: bool) -> None:
        if not on:
            self.chosen.pop(phone, None)
        elif free_move(game, seat):
            self.chosen[phone] = _basis(game, seat)
        else:
            raise Refused("not_ahead")

    def lapse(self, saved: Saved) -> None:
        game, pairings = saved.game, saved.state.pairings.items() if self.chosen else ()
        now = {each.phone: _basis(game, seat) for seat, each in pairings if free_move(game, seat)}
        self.chosen = {phone: was for phone, was in self.chosen.items() if now.get(phone) == was}

    def due(self, saved: Saved, now: float, *, running: bool) -> Move | None:
        pairing = saved.state.pairings.get(seat := saved.game.turn or 0)
        if not (running and pairing and pairing.phone in self.chosen):
            self._at = None
            return None
        if self._at is None:
            self._at = now + self._rng.uniform(*AHEAD_AFTER) * self._pace
        if now < self._at:
            return None
        self._at = None
        del self.chosen[pairing.phone]
        return least_move(saved.game, seat)

    @property
    def deadline(self) -> float | None:
        return self._at


class TurnClock:
    def __init__(self) -> None:
        self._turn: object = None
        self._ends: float | None = None
        self._misses: dict[tuple[int, int], int] = {}  # by seat and tenure

    def is_up(self, game: Game, now: float, *, running: bool) -> bool:
        """A turn that a pause or a pulse interrupts starts again."""
        player = game.player(game.turn) if game.turn else None
        if not (running and game.rules.turn_clock and player) or player.bot:
            self._turn = self._ends = None
            return False
        gone = player.sitting_out and self._misses.get((player.seat, player.tenure), 0) >= MISSES
        turn = player.seat, _basis(game, player.seat), game.pot, gone
        if turn != self._turn or self._ends is None:
            allowed = min(game.rules.turn_clock, SAT_OUT_TURN if gone else math.inf)
            self._turn, self._ends = turn, now + allowed
        return now >= self._ends

    def miss(self, game: Game, seat: int) -> bool:
        """Returns whether that was one too many."""
        key = seat, game.player(seat).tenure
        self._turn, self._misses[key] = None, self._misses.get(key, 0) + 1
        return self._misses[key] >= MISSES

    def forgive(self, game: Game, seat: int) -> None:
        self._misses.pop((seat, game.player(seat).tenure), None)

    def seconds_left(self, now: float) -> int | None:
        left = math.inf if self._ends is None else self._ends - now
        return math.ceil(left) if 0 < left <= COUNTED_FROM else None

    def deadline(self, now: float) -> float | None:
        if self._ends is None:
            return None
        return self._ends - min(COUNTED_FROM, max(0, math.ceil(self._ends - now) - 1))
