"""In each game but the four-card one, a computer player against three who follow a rule of thumb.

A game's rule is `benchmarks/thumb_GAME.py`, which has:

    VARIANT                             the id of the variant to play
    decide(public, hand)                its command, or None when it is content
    pulse(public, rng), if it likes     whether the dealer pulses now
    SHARE, if it likes                  the computer's target, where that is not 35%

The rule's `decide` is asked of each of its seats after every change, on its turn or not, as the
computer's is. `pulse` is asked once after each move, when no seat wants to change its locks.
Stakes are closed, every hand starts with fresh credits, and the computer moves one seat a hand.

    python -m benchmarks.game_bots GAME [HANDS [SEED]]
"""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import fmean
from time import thread_time
from types import ModuleType
from typing import Any, NamedTuple, cast

from benchmarks.bots import Share
from benchmarks.figures import Figure, percentile
from controller import computer_player
from controller.config.variants import load_variants
from controller.engine.commands import Command, Move, Next, Pulse
from controller.engine.house import HouseRules
from controller.engine.play import new_game, play
from controller.engine.rules import rules_of
from controller.engine.state import Game
from controller.views.build import public_view, seat_view

GAMES = sorted(file.stem.removeprefix("thumb_") for file in Path(__file__).parent.glob("thumb_*"))
PLAYERS = [(name, False) for name in ("First", "Second", "Third", "Fourth")]
RULES = HouseRules(betting="closed")


class Outcome(NamedTuple):
    share: Share  # of the hands that somebody won
    seconds: list[float]  # the CPU time of each of the computer's decisions
    credits: tuple[float, float]  # gained in a hand, by the computer and by one of the others


def measure(name: str, hands: int = 10_000, seed: int = 2) -> Outcome:
    thumb, rng = import_module(f"benchmarks.thumb_{name}"), Random(seed)
    fresh = new_game(load_variants()[thumb.VARIANT], RULES, PLAYERS)
    shares, mine, theirs = [], [], []
    seconds: list[float] = []
    for number in range(hands):
        computer = number % len(PLAYERS) + 1
        game = _play_hand(fresh, thumb, computer, rng, seconds)
        if game.result and (winners := game.result.winners):
            shares.append((computer in winners) / len(winners))
        gains = [player.credits - game.rules.credits for player in game.players]
        mine.append(gains.pop(computer - 1))
        theirs += gains
    return Outcome(Share.of(shares), seconds, (fmean(mine), fmean(theirs)))


class _Lazy:
    """A view that is built only if more than `known` is asked of it. Views are most of the cost."""

    def __init__(self, build: Callable[[], Any], **known: object) -> None:
        self._build = build
        vars(self).update(known)

    @cached_property
    def whole(self) -> Any:
        return self._build()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.whole, name)


def _lazy_public(game: Game) -> _Lazy:
    known = {
        name: getattr(game, name)
        for name in ("phase", "awaits", "turn", "round", "variant", "rules")
    }
    return _Lazy(partial(public_view, game), discards=rules_of(game).top_discards(game), **known)


def _lazy_hand(game: Game, seat: int) -> _Lazy:
    cards = game.player(seat).cards
    held = list(filter(None, cards))
    return _Lazy(partial(seat_view, game, seat), seat=seat, cards=cards, held=held)


def _play_hand(
    game: Game, thumb: ModuleType, computer: int, rng: Random, seconds: list[float]
) -> Game:
    def wish(public: _Lazy, seat: int) -> Command | None:
        if seat != computer:
            return cast(Command | None, thumb.decide(public, _lazy_hand(game, seat)))
        views = public.whole, seat_view(game, seat)
        start = thread_time()
        command = computer_player.decide(*views, rng)
        seconds.append(thread_time() - start)
        return command

    game, pulsed = play(game, Next(), rng)[0], False
    while game.in_hand:
        public = _lazy_public(game)
        # With no stasis, only the seat whose turn it is can want anything.
        seats = game.order if game.rules.lock_limit else filter(None, [game.turn])
        wishes = list(filter(None, [wish(public, seat) for seat in seats]))
        if locks := [command for command in wishes if not isinstance(command, Move)]:
            commands = locks
        elif not pulsed and hasattr(thumb, "pulse") and thumb.pulse(public, rng):
            commands, pulsed = [Pulse()], True
        else:
            commands, pulsed = wishes or [Pulse() if game.awaits == "pulse" else Next()], False
        for command in commands:
            game, _events = play(game, command, rng)
    return game


def figures(name: str, hands: int = 10_000, seed: int = 2) -> Iterator[Figure]:
    share, seconds, (mine, theirs) = measure(name, hands, seed)
    slow = 1000 * percentile(seconds, 0.99)
    least = getattr(import_module(f"benchmarks.thumb_{name}"), "SHARE", None)
    target = (f"{least:.0%}", share.mean >= least) if least else ("", None)
    yield Figure(f"{name}: a computer's share of the wins", str(share), *target)
    yield Figure(f"{name}: its credits a hand", f"{mine:+.2f} against {theirs:+.2f}")
    found = f"p99 {slow:.1f} ms, most {1000 * max(seconds):.1f} ms (n={len(seconds)})"
    yield Figure(f"{name}: CPU time of its decision", found, "p99 20 ms", slow < 20)


def game_bots(folder: Path, scale: float) -> Iterator[Figure]:
    for name in GAMES:
        yield from figures(name, int(10_000 * scale))


if __name__ == "__main__":
    print(*figures(sys.argv[1], *map(int, sys.argv[2:])), sep="\n")
