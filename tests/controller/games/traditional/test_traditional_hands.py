from dataclasses import replace

import pytest

from controller.engine.commands import (
    Call,
    EndMatch,
    Fold,
    Next,
    Pulse,
    Raise,
    Remove,
    SetLocks,
    Stand,
    Undo,
    VoidHand,
)
from controller.engine.events import Awarded, Charged, TurnedUp
from controller.engine.house import HouseRules
from controller.engine.variant import Phase
from controller.games.traditional.rules import CallHand, Draw, Trade
from tests.support.felt import VARIANTS, Felt

PURE, TWENTY, ALSO_TWENTY = "coins-ace staves-8", "coins-10 staves-10", "sabers-10 flasks-10"
LOW, BOMB, ALSO_BOMB = "coins-4 staves-5", "flasks-ace sabers-ace", "star balance"


def test_each_player_antes_to_both_pots_and_gets_two_cards():
    felt = Felt(variant="traditional")
    felt.do(Next())
    assert (felt.game.pot, felt.game.sabacc_pot, felt.game.phase) == (15, 15, Phase.BETTING)
    assert [len(held) for held in felt.each("held")] == [2, 2, 2]


def test_a_draw_adds_a_card_and_a_trade_replaces_one(deal):
    felt = deal(LOW, TWENTY, betting="closed")
    felt.on_top("star", "queen")
    felt.do(Draw(1), Trade(2, (1,)))
    assert felt.each("held") == [
        {1: "coins-4", 2: "staves-5", 3: "star"},
        {1: "queen", 2: "staves-10"},
    ]


def test_a_trade_is_of_one_card_that_is_held(deal):
    felt = deal(LOW, TWENTY, betting="closed")
    assert felt.refuses(Trade(1, (1, 2))) == felt.refuses(Trade(1, ())) == "card_count"
    assert felt.refuses(Trade(1, (3,))) == "bad_places"


@pytest.mark.parametrize("places", [4, 5])
def test_a_hand_holds_as_many_cards_as_a_seat_has_places(deal, places):
    felt = deal(LOW, TWENTY, places=places, betting="closed")
    felt.do(*[Draw(1), Stand(2)] * (places - 2))
    assert felt.refuses(Draw(1)) == "hand_is_full"


def test_an_empty_stock_does_not_hand_back_the_traded_card(deal):
    felt = deal(LOW, TWENTY, betting="closed")
    felt.game.hand = replace(felt.game.hand, stock=(), discards=("star",))
    felt.do(Trade(1, (1,)))
    assert (felt.game.player(1).held[1], felt.game.hand.discards) == ("star", ("coins-4",))


@pytest.mark.parametrize(("keys", "round"), [({}, 2), ({"call_from_round": 3}, 3)])
def test_after_a_call_the_others_finish_the_round(deal, keys, round):
    felt = deal(LOW, TWENTY, PURE, keys=keys, betting="closed")
    felt.stand_until(round - 1)
    assert felt.refuses(CallHand(1)) == "too_soon_to_call"
    felt.stand_until(round)
    felt.do(Stand(1), CallHand(2))
    assert felt.refuses(CallHand(3)) == "already_called"
    felt.do(Draw(3))
    assert felt.game.phase == Phase.READY


@pytest.mark.parametrize(("keys", "last"), [({}, 10), ({"rounds": 1}, 1)])
def test_the_last_round_calls_itself(deal, keys, last):
    felt = deal(LOW, TWENTY, keys=keys, betting="closed")
    felt.stand_until(last)
    felt.do(Stand(1), Stand(2))
    assert felt.game.phase == Phase.READY


def test_undo_takes_back_a_call_but_not_a_card_that_was_seen(deal):
    felt = deal(LOW, TWENTY, betting="closed")
    felt.stand_until(2)
    felt.do(CallHand(1), Undo())
    assert (felt.game.turn, felt.views(1)[0].last_round) == (1, 10)
    felt.do(Draw(1))
    assert felt.refusal(Undo())


def test_a_card_is_face_up_from_the_pulse_that_it_survives_until_it_goes(deal):
    felt = deal(LOW, TWENTY, betting="closed")

    def face_up():
        return [card for card in felt.views(2)[0].seat(1).face_up if card]

    felt.do(SetLocks(1, (1, 2)))
    assert face_up() == []
    felt.do(Pulse(), SetLocks(1, (1,)))
    assert face_up() == LOW.split()
    assert not any(isinstance(event, TurnedUp) for event in felt.do(Pulse()))
    assert face_up() == ["coins-4"]
    felt.do(Trade(1, (1,)))
    assert face_up() == []


def test_a_key_keeps_cards_in_stasis_hidden(deal):
    felt = deal(LOW, TWENTY, keys={"stasis_turns_up": False})
    events = felt.do(SetLocks(1, (1,)), Pulse())
    assert felt.game.player(1).held[1] == "coins-4"
    assert "coins-4" not in repr((events, felt.views(2)[0]))


@pytest.mark.parametrize(
    ("hand", "left"), [(PURE, 0), ("idiot flasks-2 flasks-3", 0), ("queen queen", 10), (TWENTY, 10)]
)
def test_only_an_array_or_a_pure_sabacc_takes_the_sabacc_pot(deal, hand, left):
    felt = deal(hand, LOW)
    felt.finish()
    assert (felt.each("credits"), felt.each("score")) == ([210 - left, 190], [1, 0])
    assert ("sabacc pot" in felt.why()) == (not left)


@pytest.mark.parametrize(("percent", "penalty"), [(10, 3), (50, 19), (0, 0)])
def test_a_penalty_goes_into_the_sabacc_pot_before_it_is_won(deal, percent, penalty):
    felt = deal(PURE, BOMB, keys={"penalty_percent": percent}, ante=19)
    felt.finish()
    assert felt.each("credits") == [238 + penalty, 162 - penalty]


def test_a_penalty_is_at_most_what_the_player_has(deal):
    felt = deal(TWENTY, BOMB, ante=50, stacks=(200, 103))
    felt.finish()
    assert (felt.game.player(2).credits, felt.game.sabacc_pot) == (0, 103)


def test_if_all_bomb_out_the_pot_goes_to_the_sabacc_pot(deal):
    felt = deal(BOMB, ALSO_BOMB)
    felt.finish()
    assert (felt.game.result.how, felt.game.pot, felt.game.sabacc_pot) == ("no_winner", 0, 22)
    assert felt.each("score") == [0, 0]


@pytest.mark.parametrize(
    ("others", "credits", "sabacc_pot"),
    [((LOW, BOMB), [30, 205, 158], 22), ((ALSO_BOMB, BOMB), [30, 158, 158], 69)],
)
def test_a_side_pot_is_won_or_lost_by_its_own_contenders(deal, others, credits, sabacc_pot):
    felt = deal(TWENTY, *others, stacks=(15, 200, 200))
    felt.do(Call(1), Raise(2, 25), Call(3), Call(1))
    felt.finish()
    assert felt.game.result.winners == (1,)
    assert felt.each("credits") == credits
    assert felt.game.sabacc_pot == sabacc_pot


def test_positive_beats_negative_and_the_wall_says_so(deal):
    felt = deal("balance balance", "coins-11 staves-11")
    felt.finish()
    assert felt.game.result.winners == (2,)
    assert felt.why() == "Positive beats negative: 22 against −22."


def test_a_sudden_demise_wins_no_sabacc_pot_and_costs_no_penalty(deal):
    felt = deal(TWENTY, ALSO_TWENTY, LOW)
    felt.on_top("coins-9", "coins-3")
    felt.finish()
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([190, 205, 190], 15)
    assert felt.game.player(2).shown.cards == tuple(ALSO_TWENTY.split())
    assert felt.why() == (
        "In a sudden demise each takes one more card, and the better hand wins: "
        "Pure Sabacc against Bomb-out at 29."
    )


def test_a_pure_sabacc_that_needs_a_sudden_demise_leaves_the_sabacc_pot(deal):
    felt = deal(PURE, "sabers-ace flasks-8")
    felt.on_top("idiot", "queen")
    felt.finish()
    assert (felt.game.result.winners, felt.game.sabacc_pot) == ((1,), 10)


@pytest.mark.parametrize("cards", [("coins-1", "staves-1"), ("coins-9", "coins-5")])
def test_those_who_tie_again_or_all_bomb_out_split_and_each_count_a_win(deal, cards):
    felt = deal(TWENTY, ALSO_TWENTY)
    felt.on_top(*cards)
    felt.finish()
    assert (felt.each("credits"), felt.each("score")) == ([195, 195], [1, 1])


def test_without_sudden_demise_tied_sabaccs_split_both_pots(deal):
    felt = deal(PURE, "sabers-ace flasks-8", keys={"sudden_demise": False})
    felt.finish()
    assert (felt.each("credits"), felt.game.hand.tie_cards) == ([200, 200], ())


def test_a_win_by_folds_takes_the_hand_pot_only(deal):
    felt = deal(PURE, LOW)
    felt.do(Raise(1, 10), Fold(2))
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([200, 190], 10)


def test_a_void_hand_gives_back_both_antes(deal):
    felt = deal(PURE, LOW)
    felt.do(Raise(1, 10), VoidHand())
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([200, 200], 0)


def test_a_removed_players_ante_stays_in_the_sabacc_pot_after_a_void(deal):
    felt = deal(PURE, LOW, TWENTY)
    felt.do(Remove(3), VoidHand())
    assert (felt.each("credits")[:2], felt.game.sabacc_pot) == ([200, 200], 5)


def test_with_real_chips_the_log_says_who_owes_and_who_takes_the_sabacc_pot(deal):
    events = deal(PURE, BOMB, stakes="chips", betting="closed").finish()
    owed = [(e.seat, e.why, e.amount) for e in events if isinstance(e, Charged | Awarded)]
    assert owed == [(2, "penalty", 0), (1, "won", 0)]


def test_the_richest_wins_the_match_and_then_the_sabacc_pot_is_shared(deal):
    felt = deal(TWENTY, LOW)
    felt.finish()
    felt.do(EndMatch())
    assert (felt.champions(), felt.each("credits")) == ((1,), [205, 195])


def test_the_variant_sets_the_length_of_a_match_unless_the_house_does():
    variant = VARIANTS["traditional"]
    assert variant.in_force(HouseRules()).hands == 10
    assert replace(variant, hands=3).in_force(HouseRules()).hands == 3
    assert variant.in_force(HouseRules(hands=7)).hands == 7


def test_the_default_lock_limit_lets_a_fifth_card_be_locked(deal):
    hand = "coins-1 coins-2 coins-3 coins-4 coins-5"
    felt = deal(hand, TWENTY, places=5)
    felt.do(SetLocks(1, (1, 2, 3, 4, 5)), Pulse())
    assert felt.game.player(1).cards == tuple(hand.split())
