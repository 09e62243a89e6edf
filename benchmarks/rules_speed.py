"""Whole hands a second, beside pokerkit's.

Both play the same four-player no-limit draw game: ante, four cards each, a round of betting (a
check, a bet and three calls), two cards exchanged by everyone, the same betting again, and a
showdown. pokerkit ranks by a bare sum, so that its poker evaluator does not count against it.
We shuffle with the operating system's randomness, as the daemon does; pokerkit keeps its own
generator, which is faster.
"""

from collections.abc import Callable, Iterable, Sequence
from statistics import harmonic_mean
from time import process_time
from types import SimpleNamespace
from typing import Any

from pokerkit import Automation, BettingStructure, Deck, Opening, State, Street

from controller.config.variants import load_variants
from controller.engine.cards import FairRandom
from controller.engine.commands import Call, Next, Raise
from controller.engine.house import house_rules
from controller.engine.play import new_game, play
from controller.games.four_card.hands import HAND_SIZE
from controller.games.four_card.rules import Exchange

PLAYERS = 4
ANTE, BET, STACK = 5, 10, 200
ROUNDS, HANDS_A_ROUND = 40, 25


def poker_table(stacks: Sequence[int], ante: int, rank: Callable[[tuple[Any, ...]], Any]) -> Any:
    """pokerkit playing this game. `rank` orders hands; the greater wins."""

    def from_game(hole: Iterable[Any], board: Iterable[Any] = ()) -> Any:
        return rank(tuple(hole))

    hand_type: Any = SimpleNamespace(from_game=from_game, from_game_or_none=from_game)
    streets = (
        Street(False, (False,) * HAND_SIZE, 0, False, Opening.POSITION, ante, None),
        Street(False, (), 0, True, Opening.POSITION, ante, None),
    )
    return State(
        automations=tuple(Automation),
        deck=Deck.STANDARD,
        hand_types=(hand_type,),
        streets=streets,
        betting_structure=BettingStructure.NO_LIMIT,
        ante_trimming_status=True,
        raw_antes=ante,
        raw_blinds_or_straddles=0,
        bring_in=0,
        raw_starting_stacks=stacks,
        player_count=len(stacks),
    )


def _their_hand() -> None:
    table = poker_table([STACK] * PLAYERS, ANTE, lambda cards: sum(ord(c.rank) for c in cards))
    for drawing in (True, False):
        table.check_or_call()
        table.complete_bet_or_raise_to(BET)
        for _ in range(PLAYERS - 1):
            table.check_or_call()
        for index in range(PLAYERS * drawing):
            table.stand_pat_or_discard(table.hole_cards[index][:2])
    assert not table.status


def _our_hand() -> Callable[[], None]:
    variant, rng = load_variants()["old-republic"], FairRandom()
    rules = house_rules({"ante": ANTE, "credits": STACK, "ties": "split"})
    players = [(f"Player {seat}", False) for seat in range(1, PLAYERS + 1)]
    betting = (Call(1), Raise(2, BET), Call(3), Call(4), Call(1))
    exchanges = [Exchange(seat, (1, 2)) for seat in range(1, PLAYERS + 1)]
    commands = (Next(), *betting, *exchanges, *betting, Next())

    def hand() -> None:
        game = new_game(variant, rules, players)
        for command in commands:
            game, _ = play(game, command, rng)
        assert game.result

    return hand


def _rate(hand: Callable[[], None]) -> float:
    start = process_time()
    for _ in range(HANDS_A_ROUND):
        hand()
    return HANDS_A_ROUND / (process_time() - start)


def measure() -> tuple[float, float]:
    """Ours and pokerkit's, by CPU time, in short rounds taken turn about to share any load."""
    our_hand = _our_hand()
    rounds = [(_rate(our_hand), _rate(_their_hand)) for _ in range(ROUNDS)]
    ours, theirs = map(harmonic_mean, zip(*rounds, strict=True))
    return ours, theirs
