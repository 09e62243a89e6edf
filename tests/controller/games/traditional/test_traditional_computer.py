from random import Random

import pytest

from benchmarks.game_bots import measure
from controller import computer_player
from controller.engine.commands import Pulse, SetLocks, Stand
from controller.games.traditional import computer
from controller.games.traditional.rules import CallHand, Draw, Trade

RIVAL = "flasks-11 sabers-11"


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("coins-ace staves-8", Stand(1)),
        ("queen queen", Stand(1)),
        ("idiot coins-2 coins-3", Stand(1)),
        ("coins-4 staves-5", Draw(1)),
        ("coins-9 staves-ace", Trade(1, (2,))),
        ("star coins-4 staves-5 coins-1", Trade(1, (1,))),
    ],
)
def test_it_makes_the_obvious_move(deal, hand, move):
    assert computer.own_move(*deal(hand, RIVAL, betting="closed").views(1)) == move


def test_it_calls_a_winning_hand_and_not_a_poor_one(deal):
    felt = deal("coins-ace staves-8", "coins-4 staves-5", betting="closed")
    felt.stand_until(2)
    assert computer.own_move(*felt.views(1)) == CallHand(1)
    felt.do(Stand(1))
    assert computer.own_move(*felt.views(2)) == Draw(2)


def test_it_breaks_up_a_good_hand_that_a_face_up_one_beats(deal):
    felt = deal("coins-10 staves-11", RIVAL, betting="closed")
    assert computer.own_move(*felt.views(1)) == Stand(1)
    before = computer.chance(*felt.views(1))
    felt.do(SetLocks(1, (1, 2)), SetLocks(2, (1, 2)), Pulse())
    assert isinstance(computer.own_move(*felt.views(1)), Trade)
    assert computer.chance(*felt.views(1)) < before / 2


@pytest.mark.parametrize(
    ("hand", "limit", "locks"),
    [
        ("coins-ace staves-8", 4, (1, 2)),
        ("idiot coins-2 coins-3", 4, (1, 2, 3)),
        ("star coins-10", 4, (2,)),
        ("coins-ace staves-8", 0, ()),
    ],
)
def test_it_locks_what_is_worth_keeping(deal, hand, limit, locks):
    assert computer.best_locks(*deal(hand, RIVAL, lock_limit=limit).views(1)) == locks


def test_its_locks_settle_whatever_a_rival_locks(deal):
    felt = deal("coins-ace staves-5", RIVAL, betting="closed")
    felt.do(Stand(1), computer_player.decide(*felt.views(1), Random(1)), SetLocks(2, (1, 2)))
    assert computer_player.decide(*felt.views(1), Random(1)) is None


def test_better_hands_have_better_chances(deal):
    hands = ("idiot coins-2 coins-3", "coins-ace staves-8", "coins-ace staves-6", "star star")
    chances = [computer.chance(*deal(hand, RIVAL).views(1)) for hand in hands]
    assert 1 == chances[0] > chances[1] > chances[2] > chances[3] > 0


def test_it_plays_whole_hands_against_the_rule_of_thumb():
    outcome = measure("traditional", hands=2)
    assert len(outcome.seconds) >= 2 * 8
