from dataclasses import replace

import pytest

from controller.engine.commands import (
    CallLastHand,
    ChangeRules,
    EndMatch,
    Fold,
    NewEvening,
    Next,
    Raise,
    Rebuy,
    Remove,
    SeatPlayer,
    SitOut,
    VoidHand,
)
from controller.engine.house import HouseRules
from controller.engine.match import next_step
from controller.engine.scores import CHART_HANDS, MAX_STANDINGS
from controller.engine.state import Standing
from controller.games.four_card.rules import Show
from tests.support.felt import VARIANTS, Felt


def test_a_match_runs_to_its_target_and_the_next_starts_afresh():
    felt = Felt(2, target_score=40)
    felt.hand(20, 19)
    assert next_step(felt.game) == "deal"
    felt.hand(20, 22)
    assert (felt.game.phase, felt.game.chart) == ("showdown", ((30, 19), (50, 51)))
    felt.do(Next())
    assert (felt.game.phase, felt.champions()) == ("match_over", (2,))
    assert all(felt.each("shown"))
    assert felt.game.standings == (Standing("Lando", 1, 1, 51), Standing("Han", 1, 0, 50))
    felt.do(Next())
    assert (felt.game.phase, felt.game.match, felt.game.hand_number) == ("lobby", 2, 0)
    assert (felt.each("score"), felt.each("credits")) == ([0, 0], [200, 200])
    felt.do(NewEvening())
    assert felt.game.standings == ()


def test_play_goes_on_while_the_leaders_are_level():
    felt = Felt(2, target_score=20, ties="split")
    felt.hand(20, 20)
    assert next_step(felt.game) == "deal"


def test_play_goes_on_while_a_pot_is_carried():
    felt = Felt(2, hands=2)
    felt.hand(20, 19)
    felt.hand(20, 20)
    assert next_step(felt.game) == "replay"
    felt.hand(20, 19)
    assert next_step(felt.game) == "end_match"


def test_a_void_hand_is_refunded_and_dealt_again_under_its_number():
    felt = Felt(2, hands=2)
    felt.hand(20, 19)
    before = felt.each("credits")
    felt.do(Next(), Raise(2, 50), VoidHand())
    assert (felt.each("credits"), felt.game.pot, felt.each("cards")) == (before, 0, [(), ()])
    assert felt.refuses(VoidHand()) == "no_hand_to_void"
    felt.do(Next())
    assert (felt.game.hand_number, felt.game.turn, felt.game.deals) == (2, 2, 3)


def test_the_last_hand_is_the_one_under_way_or_else_the_next():
    felt = Felt(2)
    felt.hand(20, 19)
    felt.do(CallLastHand())
    assert felt.refuses(CallLastHand()) == "last_hand_called"
    felt.hand(20, 19)
    assert next_step(felt.game) == "end_match"
    felt.do(Next(), Next(), Next(), CallLastHand())
    felt.show_down(20, 20)
    felt.do(Next())
    assert felt.champions() == (1, 2)


def test_a_player_with_no_credits_sits_out_until_a_rebuy():
    felt = Felt(stacks=(5, 200, 200))
    felt.do(Next())
    assert felt.refuses(Rebuy(1, 50)) == "rebuy_in_hand"
    felt.show_down(12, 20, 19)
    felt.do(Next(), Rebuy(1, 50))
    assert felt.each("dealt_in") == [False, True, True]
    felt.show_down(None, 20, 19)
    felt.do(Next())
    assert all(felt.each("dealt_in"))


def test_a_match_ends_when_fewer_than_two_can_play():
    felt = Felt(2, stacks=(5, 200))
    felt.hand(12, 20)
    assert next_step(felt.game) == "end_match"
    felt.do(Rebuy(1, 50))
    assert next_step(felt.game) == "deal"


def test_sitting_out_starts_at_the_next_deal():
    felt = Felt()
    felt.do(Next(), SitOut(2, True))
    felt.show_down(12, 20, 19)
    felt.do(Next())
    assert (felt.game.order, felt.moves(2).sit_in) == ((3, 1), True)


def test_ending_the_match_mid_hand_voids_the_hand():
    felt = Felt()
    assert felt.refuses(EndMatch()) == "match_not_begun"
    felt.do(Next(), Raise(1, 50), EndMatch())
    assert (felt.game.phase, felt.each("credits")) == ("match_over", [200] * 3)
    assert felt.champions() == felt.game.standings == ()


@pytest.mark.parametrize("seats", [0, 1])
def test_a_table_waits_for_two_players(seats):
    felt = Felt(seats)
    assert (next_step(felt.game), felt.refuses(Next())) == (None, "too_few_players")
    felt.do(SeatPlayer(2, "Jabba"), SeatPlayer(4, "Greedo"), Next())
    assert felt.game.phase == "betting"


def test_in_the_lobby_new_rules_and_starting_credits_apply_at_once():
    felt = Felt(2)
    felt.do(ChangeRules(VARIANTS["corellian"], HouseRules(credits=50)))
    assert (felt.game.variant.id, felt.game.coming) == ("corellian", None)
    assert felt.each("credits") == [50, 50]


def test_new_rules_wait_for_the_hand_and_for_the_survivors_show():
    felt = Felt(2)
    felt.do(Next(), ChangeRules(VARIANTS["imperial"], HouseRules(ante=20)))
    felt.give("smuggler staves-1 staves-4 coins-7")
    felt.do(Raise(1, 5), Fold(2), ChangeRules(VARIANTS["imperial"], HouseRules(ante=30)), Show(1))
    assert felt.game.player(1).shown.worth.total == 22
    felt.do(Next())
    assert (felt.game.variant.id, felt.game.pot, felt.game.coming) == ("imperial", 60, None)


def test_between_hands_rules_that_leave_the_result_alone_show_at_once():
    felt = Felt(2)
    felt.hand(20, 19)
    felt.do(ChangeRules(felt.game.variant, HouseRules(hints=True, credits=50)))
    assert (felt.game.rules.hints, felt.each("credits")) == (True, [205, 195])


@pytest.mark.parametrize(
    "change",
    [
        {"ante": 0},
        {"ante": 1.5},
        {"ante": None},
        {"hands": 0},
        {"lock_limit": 6},
        {"lock_window": float("nan")},
        {"betting": "blind"},
        {"hints": "yes"},
    ],
)
def test_rules_out_of_range_are_malformed_and_named(change):
    felt = Felt()
    refusal = felt.refusal(ChangeRules(felt.game.variant, replace(felt.game.rules, **change)))
    assert refusal.malformed
    assert refusal.message.args["field"] in change


def test_the_chart_and_the_standings_stay_bounded():
    felt = Felt(2, target_score=100_000, credits=10_000, betting="closed")
    for _ in range(CHART_HANDS + 5):
        felt.hand(20, 19)
    assert (len(felt.game.chart), felt.game.chart[-1]) == (CHART_HANDS, tuple(felt.each("score")))
    for guest in range(MAX_STANDINGS + 5):
        felt.do(EndMatch(), Next(), Remove(2), SeatPlayer(2, f"Guest {guest}"))
        felt.hand(20, 19)
    assert (len(felt.game.standings), felt.game.standings[0].name) == (MAX_STANDINGS, "Han")


def test_the_leader_does_not_win_by_going_broke():
    felt = Felt(2, stacks=(5, 200))
    felt.set(1, score=100)
    felt.hand(12, 20)
    [ended] = felt.do(Next())
    assert (ended.why, ended.winners) == ("broke", (2,))


@pytest.mark.parametrize(
    ("rules", "why"), [({"hands": 1}, "hands"), ({"target_score": 20}, "target"), ({}, "dealer")]
)
def test_a_match_says_why_it_ended(rules, why):
    felt = Felt(2, **rules)
    felt.hand(12, 20)
    assert felt.do(EndMatch())[-1].why == felt.views(1)[0].ending == why
