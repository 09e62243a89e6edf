from random import Random

import pytest

from benchmarks.game_bots import measure
from controller.computer_player import advise, decide
from controller.engine.commands import Next, Stand
from controller.games.kessel.rules import DrawBlood, DrawSand, KeepNew, KeepOld, TakeBlood
from tests.support.felt import Felt


def choice(felt, seat=1):
    return decide(*felt.views(seat), Random(0))


@pytest.mark.parametrize(
    ("hand", "piles", "move"),
    [
        ("1 1", "6 6", Stand),
        ("sylop sylop", "1 1", Stand),
        ("1 5", "6 1", TakeBlood),
        ("2 5", "6 sylop", TakeBlood),
        ("5 1", "6 6", DrawSand),
        ("sylop 6", "6 6", DrawBlood),
    ],
)
def test_the_obvious_turn(dealt, hand, piles, move):
    assert choice(dealt(hand, "3 4", "4 3", piles=piles, stocks="2 2")) == move(1)


@pytest.mark.parametrize(("stocks", "move"), [("2 2", KeepNew), ("6 6", KeepOld)])
def test_it_keeps_the_better_card(dealt, stocks, move):
    felt = dealt("1 2", "3 4", stocks=stocks, keys={"rounds": 1})
    felt.do(DrawSand(1))
    assert choice(felt) == move(1)


def test_it_stands_without_credits_and_waits_for_its_turn(dealt):
    felt = dealt("1 6", "3 4", keys={"stake": 7})
    assert (choice(felt), choice(felt, 2)) == (Stand(1), None)


def test_a_better_hand_has_a_better_chance_in_the_last_round(dealt):
    hands = ("sylop sylop", "1 1", "4 4", "2 5")
    felts = [dealt(hand, "3 3", "3 3", keys={"rounds": 1}) for hand in hands]
    chances = [advise(*felt.views(1)).chance for felt in felts]
    assert chances == sorted(set(chances), reverse=True)
    assert chances[0] > 0.99
    assert chances[-1] > 0


def test_a_rival_who_stands_is_feared(dealt):
    stood, drew = dealt("3 4", "4 4"), dealt("3 4", "4 4")
    stood.do(Stand(1))
    drew.do(DrawSand(1), KeepOld(1))
    assert advise(*stood.views(2)).chance < advise(*drew.views(2)).chance


def test_computers_play_a_match_to_its_end():
    felt = Felt(3, variant="kessel")
    while not felt.game.ended:
        felt.do(choice(felt, felt.game.turn) if felt.game.turn else Next())
    assert (felt.game.ended, sum(map(bool, felt.each("credits")))) == ("broke", 1)


def test_the_benchmark_repeats_with_its_seed():
    first, again = measure("kessel", 4), measure("kessel", 4)
    assert (first.share, first.credits) == (again.share, again.credits)
    assert first.credits[1] < 0
