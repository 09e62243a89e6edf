"""One computer player against three simple ones.

The game is `old-republic` with closed stakes, ties shared, and one pulse after the exchange,
of which the computer is not told. The simple players never exchange, and lock all four cards
when they hold 20 points or better.
"""

from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from controller.computer_player import decide
from controller.config.variants import load_variants
from controller.engine.commands import Command, Next, Pulse, SetLocks
from controller.engine.house import HouseRules
from controller.engine.limits import MAX_CREDITS
from controller.engine.play import new_game, play
from controller.engine.state import Game
from controller.games.four_card.hands import PLACES
from controller.games.four_card.rules import Exchange
from controller.views.build import public_view, seat_view

COMPUTER = 1
PLAYERS = [("Computer", True), ("Second", False), ("Third", False), ("Fourth", False)]
RULES = HouseRules(
    betting="closed", own=(("ties", "split"),), ante=1, credits=MAX_CREDITS, target_score=1_000_000
)


@dataclass(frozen=True)
class Share:
    """The computer's share of the wins, give or take `margin` at 95% confidence."""

    mean: float
    margin: float

    @classmethod
    def of(cls, shares: list[float]) -> "Share":
        return cls(fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares)))

    def __str__(self) -> str:
        low, high = self.mean - self.margin, self.mean + self.margin
        return f"{self.mean:.1%} (95% interval {low:.1%} to {high:.1%})"


def measure(hands: int = 10_000, seed: int = 2) -> Share:
    rng = Random(seed)
    game = new_game(load_variants()["old-republic"], RULES, PLAYERS)
    shares = []
    for _ in range(hands):
        game, _events = play(game, Next(), rng)
        while command := _next_command(game, rng):
            game, _events = play(game, command, rng)
        for command in (Pulse(), Next()):
            game, _events = play(game, command, rng)
        winners = game.result.winners if game.result else ()
        shares.append((COMPUTER in winners) / len(winners))
    return Share.of(shares)


def _next_command(game: Game, rng: Random) -> Command | None:
    if game.turn and game.turn != COMPUTER:
        return Exchange(game.turn, ())
    for player in game.holders():
        locks = (
            PLACES if game.variant.appraise([*player.held.values()], game.rules).score >= 20 else ()
        )
        if not player.bot and player.locks != locks:
            return SetLocks(player.seat, locks)
    return decide(public_view(game), seat_view(game, COMPUTER), rng)
