from dataclasses import replace

import pytest

from benchmarks.game_bots import measure
from controller.engine.commands import SetLocks, Stand
from controller.engine.variant import Phase
from controller.games.spike.computer import best_locks, chance, own_move
from controller.games.spike.rules import Gain, Swap
from tests.support.spike import SPIKE, SpikeFelt

RIVALS = (7, 8), (-7, -8), (6, 8)


@pytest.mark.parametrize(
    ("round", "hand", "top", "move"),
    [
        (1, (0, 0), 5, Stand(1)),
        (1, (4, 10), -4, Swap(1, (2,))),
        (2, (0, 6), 9, Gain(1)),
        (3, (3, -3), 9, Stand(1)),
        (3, (3, -2), 9, Stand(1)),
        (3, (3, 5, -3, -5), -9, Stand(1)),
        (3, (10, 8, 2, 1), 9, Gain(1, (1,))),
    ],
)
def test_its_obvious_moves(round, hand, top, move):
    felt = SpikeFelt(4)
    felt.play_until("drawing", round)
    felt.give(hand, *RIVALS, top=top)
    assert own_move(*felt.views(1)) == move
    assert own_move(*felt.views(2)) is None


def chance_with(hand, phase):
    felt = SpikeFelt(4)
    felt.play_until(phase, round=3)
    felt.give(hand, *RIVALS)
    return chance(*felt.views(1))


def test_its_chance_follows_the_ranking_and_allows_for_a_double():
    hands = (0, 0), (1, -1), (9, -9), (1, 2, -3), (5, -4), (4, -5), (10, 10)
    chances = [chance_with(hand, Phase.READY) for hand in hands]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.99 and chances[-1] < 0.01
    assert chance_with((0, 0), Phase.BETTING) == pytest.approx(5 / 6 + 1 / 24, abs=0.01)


@pytest.mark.parametrize(("hand", "locks"), [((3, -3), (1, 2)), ((10, 10), ())])
def test_it_locks_what_is_worth_keeping_if_there_is_stasis(hand, locks):
    for stasis in False, True:
        felt = SpikeFelt(4, variant=replace(SPIKE, stasis=stasis))
        felt.give(hand, *RIVALS)
        assert best_locks(*felt.views(1)) == locks * stasis
        felt.do(SetLocks(1, locks), SetLocks(2, (1, 2)))
        assert best_locks(*felt.views(1)) == locks * stasis


def test_it_plays_whole_hands_against_the_rule_of_thumb():
    assert len(measure("spike", hands=8).seconds) == 8 * SPIKE.rounds
