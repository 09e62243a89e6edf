import pytest

from controller.engine.commands import Call, Fold, Next, Raise, Rebuy, Remove
from controller.engine.events import Paid, Staked
from controller.engine.match import next_step
from controller.games.four_card.rules import Exchange, Show
from tests.support.felt import Felt, Moves


def dealt(seats=3, **rules):
    felt = Felt(seats, **rules)
    felt.do(Next())
    return felt


def payments(events):
    return [(event.seat, event.why, event.amount) for event in events if isinstance(event, Paid)]


@pytest.mark.parametrize(
    ("betting", "course"),
    [
        ("open", ["betting"] * 2 + ["exchange"] * 2 + ["betting"] * 2),
        ("closed", ["exchange"] * 2),
    ],
)
def test_the_course_of_a_hand(betting, course):
    felt = dealt(2, betting=betting)
    phases = []
    while seat := felt.game.turn:
        phases.append(felt.game.phase)
        felt.do(Exchange(seat, ()) if felt.moves(seat).exchange else Call(seat))
    assert (phases, felt.game.phase, felt.game.pot) == (course, "ready", 10)


def test_the_first_to_act_rotates_from_seat_one():
    felt, firsts = Felt(), []
    for _ in range(4):
        felt.do(Next())
        firsts.append(felt.game.turn)
        felt.show_down(20, 19, 18)
    assert firsts == [1, 2, 3, 1]


def test_the_least_bet_is_the_ante_and_the_least_raise_is_the_last():
    felt = dealt()
    assert felt.moves(1) == Moves(call=0, raise_to=(5, 195), pot_raise=15)
    assert felt.refuses(Raise(1, 4)) == felt.refuses(Raise(1, 196)) == "raise_out_of_range"
    assert felt.do(Raise(1, 20)) == [Staked(1, "Han", "bet", 20, 20, False)]
    assert felt.moves(2) == Moves(call=20, raise_to=(40, 195), pot_raise=75, fold=True)


@pytest.mark.parametrize("to", [0, -5, 7.5, 10**30, True, "10"])
def test_an_impossible_bet_is_malformed(to):
    assert dealt().refusal(Raise(1, to)).malformed


def test_one_folds_only_when_facing_a_bet():
    assert dealt().refuses(Fold(1)) == "no_bet_to_fold_to"


def test_a_short_all_in_does_not_reopen_the_betting():
    felt = dealt(stacks=(200, 30, 200))
    felt.do(Raise(1, 20), Raise(2, 25))
    assert felt.moves(3).raise_to == (45, 195)
    felt.do(Call(3))
    assert felt.moves(1) == Moves(call=5, fold=True)
    assert felt.refuses(Raise(1, 45)) == "cannot_raise"


def test_short_all_ins_that_add_up_to_a_raise_do():
    felt = dealt(4, stacks=(200, 35, 45, 200))
    felt.do(Raise(1, 20), Raise(2, 30), Raise(3, 40), Call(4))
    assert felt.moves(1).raise_to == (60, 195)


def test_a_short_ante_is_all_in_and_wins_only_its_share():
    felt = dealt(stacks=(2, 200, 200))
    assert (felt.game.player(1).all_in, felt.game.turn) == (True, 2)
    assert payments(felt.show_down(22, 21, 20)) == [(1, "pot", 6), (2, "side_pot", 6)]


def test_an_uncalled_bet_goes_back_before_the_side_pots_are_paid():
    felt = dealt(stacks=(200, 20, 50))
    assert payments(felt.do(Raise(1, 195), Call(2), Call(3))) == [(1, "uncalled", 150)]
    assert felt.game.phase == "exchange"
    assert payments(felt.show_down(20, 22, 21)) == [(2, "pot", 60), (3, "side_pot", 60)]
    assert (felt.each("credits"), felt.each("gained")) == ([150, 60, 60], [20, 32, 21])


def test_a_side_pot_whose_contenders_all_bust_is_tied_among_them():
    felt = dealt(stacks=(2, 200, 200))
    paid = payments(felt.show_down(10, 48, 50))
    assert paid == [(1, "pot", 6), (2, "split", 3), (3, "split", 3)]
    assert felt.each("score") == [20, -2, -4]


def test_the_survivor_takes_the_pot_and_the_ten_and_may_show_until_the_next_deal():
    felt = dealt()
    felt.give(17)
    events = felt.do(Raise(1, 20), Fold(2), Fold(3))
    assert payments(events) == [(1, "uncalled", 20), (1, "pot", 15)]
    assert (felt.each("score"), felt.each("shown")) == ([10, 0, 0], [None] * 3)
    assert felt.each("cards")[1:] == [(), ()]
    assert felt.refuses(Show(2)) == "nothing_to_show"
    unshown = felt.game
    felt.do(Show(1))
    assert (felt.game.player(1).gained, felt.game.chart) == (27, ((27, 0, 0),))
    assert felt.refuses(Show(1)) == "nothing_to_show"
    felt.game = unshown
    felt.do(Next())
    assert felt.refuses(Show(1)) == "nothing_to_show"


def test_a_bust_survivor_still_wins():
    felt = dealt(2)
    felt.give(48)
    felt.do(Raise(1, 5), Fold(2))
    assert (felt.each("score"), felt.each("credits")) == ([10, 0], [205, 195])


def test_a_player_removed_mid_hand_folds_and_leaves_what_was_called():
    felt = dealt()
    felt.do(Raise(1, 10), Raise(2, 50))
    assert payments(felt.do(Remove(2))) == [(2, "uncalled", 40)]
    assert (felt.game.turn, felt.moves(3).call) == (3, 10)
    assert payments(felt.show_down(22, None, 21)) == [(1, "pot", 45)]


def test_removing_the_last_rival_leaves_a_survivor():
    felt = dealt(2)
    felt.do(Remove(1))
    assert (felt.game.result.how, felt.each("credits")) == ("all_folded", [0, 205])


def test_with_real_chips_the_table_tracks_only_folds():
    felt = dealt(stakes="chips")
    assert (felt.game.turn, next_step(felt.game)) == (None, "end_betting")
    assert felt.moves(3) == Moves(fold=True)
    assert felt.refuses(Call(1)) == felt.refuses(Raise(1, 5)) == "real_chips"
    assert felt.refuses(Rebuy(1, 5)) == "rebuy_with_chips"
    felt.do(Fold(3))
    assert felt.refuses(Fold(3)) == "not_in_hand"
    felt.do(Next(), Exchange(1, ()), Exchange(2, ()), Next())
    assert payments(felt.show_down(20, 21)) == []
    assert (felt.each("credits"), felt.each("score")) == ([200] * 3, [20, 31, 0])


def test_side_pots_show_before_the_showdown():
    felt = Felt(stacks=(200, 30, 200))
    felt.do(Next(), Raise(1, 50))
    assert felt.views(1)[0].pots == ()
    felt.do(Call(2), Call(3))
    pots = [(pot.amount, pot.seats) for pot in felt.views(1)[0].pots]
    assert pots == [(90, (1, 2, 3)), (50, (1, 3))]
