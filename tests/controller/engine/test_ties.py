from controller.engine.commands import (
    Call,
    CallLastHand,
    EndMatch,
    Fold,
    Next,
    Raise,
    Remove,
    SitOut,
    VoidHand,
)
from controller.engine.events import Staked
from controller.engine.match import next_step
from controller.games.four_card.replays import AnswerTie
from tests.support.felt import Felt


def tied(**rules):
    """Han and Lando tie, Leia stays and loses, Luke folds. Each who stayed has put in 15."""
    felt = Felt(4, **rules)
    felt.do(Next(), Raise(1, 10), Call(2), Call(3), Fold(4))
    felt.show_down(20, 20, 12)
    return felt


def test_a_tie_is_scored_without_the_ten_and_its_pot_stays():
    felt = tied()
    result = felt.game.result
    assert (result.how, result.winners, result.bonus, result.carried) == (
        "replay",
        (1, 2),
        None,
        50,
    )
    assert (felt.each("score"), next_step(felt.game)) == ([20, 20, 12, 0], "replay")


def test_all_who_stayed_play_on_with_no_ante_and_silence_is_no():
    felt = tied()
    felt.do(Next())
    assert felt.each("dealt_in") == [True, True, True, False]
    assert (felt.game.pot, felt.game.replay, felt.game.phase) == (50, True, "betting")
    felt.show_down(12, 13, 14)
    assert (felt.each("credits"), felt.game.own) == ([185, 185, 235, 195], None)


def test_one_who_folded_rejoins_by_paying_the_last_stake():
    felt = tied()
    assert (felt.moves(4).tie, felt.moves(4).rejoin_cost) == ("rejoin", 15)
    assert Staked(4, "Luke", "rejoin", 15, 0, False) in felt.do(AnswerTie(4, True), Next())
    felt.show_down(12, 13, 14, 15)
    assert felt.each("credits") == [185, 185, 185, 245]


def test_an_answer_can_be_taken_back():
    felt = tied()
    felt.do(AnswerTie(4, True), AnswerTie(4, False), Next())
    assert not felt.game.player(4).dealt_in


def test_the_last_stake_grows_with_each_tie():
    felt = tied()
    felt.do(AnswerTie(4, True), Next(), Raise(2, 20), Fold(3), Call(4), Call(1))
    felt.show_down(20, 20, None, 12)
    assert (felt.moves(3).rejoin_cost, felt.game.pot) == (35, 125)


def test_rejoining_needs_the_whole_stake():
    felt = tied(stacks=(200, 200, 200, 19))
    assert felt.moves(4).tie is None
    assert felt.refuses(AnswerTie(4, True)) == "cannot_afford_rejoin"


def test_one_who_rejoins_with_their_last_credit_plays_for_the_carried_pot_only():
    felt = tied(stacks=(200, 200, 200, 20))
    felt.do(AnswerTie(4, True), Next(), Raise(2, 10))
    felt.show_down(12, 13, 14, 15)
    assert felt.each("won") == [0, 0, 30, 65]


def test_anyone_who_stayed_may_demand_a_closed_replay_for_that_hand_only():
    felt = tied()
    felt.do(AnswerTie(3, True), Next())
    assert (felt.game.closed, felt.game.phase) == (True, "exchange")
    felt.show_down(12, 13, 14)
    felt.do(Next())
    assert felt.game.phase == "betting"


def test_when_everyone_busts_the_pot_is_tied_and_the_penalties_apply():
    felt = Felt(2)
    felt.hand(47, 50)
    assert (felt.game.result.how, felt.each("score")) == ("replay", [-1, -4])


def test_a_tie_is_split_by_house_rule():
    felt = tied(ties="split")
    assert (felt.game.result.how, felt.each("won")) == ("split", [25, 25, 0, 0])
    assert felt.refuses(AnswerTie(4, True)) == "no_tie_to_answer"


def test_a_tie_is_split_when_anyone_is_all_in():
    felt = tied(stacks=(200, 200, 15, 200))
    assert (felt.game.pot, felt.each("won")) == (0, [25, 25, 0, 0])


def test_the_last_hand_is_split_with_odd_credits_going_in_playing_order():
    felt = Felt(4)
    felt.hand(13, 12, 11, 10)
    felt.do(CallLastHand())
    felt.hand(20, 12, 20, 20)
    assert felt.each("won") == [6, 0, 7, 7]


def test_ending_the_match_splits_a_carried_pot_among_those_who_stayed():
    felt = tied()
    felt.do(AnswerTie(4, True), EndMatch())
    assert (felt.each("credits"), felt.game.pot) == ([202, 202, 201, 195], 0)


def test_a_replay_that_cannot_be_held_splits_the_pot_and_play_goes_on():
    felt = tied()
    felt.do(Remove(1), SitOut(2, True))
    assert next_step(felt.game) == "deal"
    felt.do(Next())
    assert (felt.each("credits"), felt.game.pot) == ([0, 210, 205, 190], 10)


def test_voiding_a_replay_restores_the_carried_pot_and_the_claims_on_it():
    felt = tied()
    before = felt.each("credits")
    felt.do(AnswerTie(4, True), Next(), Raise(2, 30), VoidHand())
    assert (felt.each("credits"), felt.game.pot) == (before, 50)
    assert (next_step(felt.game), felt.moves(4).rejoin_cost) == ("replay", 15)


def test_a_tie_with_real_chips_is_replayed_and_settled_on_the_felt():
    felt = Felt(stakes="chips", betting="closed")
    felt.hand(20, 20, 12)
    felt.do(Next())
    assert (felt.game.replay, felt.game.pot, felt.each("credits")) == (True, 0, [200] * 3)
