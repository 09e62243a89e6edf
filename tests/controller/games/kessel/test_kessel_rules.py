from collections import Counter

import pytest

from controller.decks.kessel.cards import DECK, family_of
from controller.engine.commands import Fold, Next, Pulse, Remove, SetLocks, Stand, Undo, VoidHand
from controller.engine.events import Rolled
from controller.engine.variant import Phase
from controller.games.kessel.rules import (
    DrawBlood,
    DrawSand,
    KeepNew,
    KeepOld,
    TakeBlood,
    TakeSand,
)
from controller.views.build import public_view
from tests.support.felt import Felt


def test_each_family_has_22_cards():
    kinds = {**dict.fromkeys([*"123456", "impostor"], 3), "sylop": 1}
    assert Counter(DECK) == {f"{f}-{k}": n for f in ("sand", "blood") for k, n in kinds.items()}


def test_the_deal_is_one_card_of_each_family_to_each_seat_and_pile_with_no_ante():
    felt = Felt(8, variant="kessel")
    felt.do(Next())
    for cards in (*(p.held.values() for p in felt.game.players), felt.game.hand.pile):
        assert list(map(family_of, cards)) == ["sand", "blood"]
    assert (felt.each("credits"), felt.game.pot, felt.game.phase) == ([6] * 8, 0, "drawing")


@pytest.mark.parametrize(
    ("draw", "card"),
    [(DrawSand, "sand-5"), (DrawBlood, "blood-5"), (TakeSand, "sand-6"), (TakeBlood, "blood-6")],
)
def test_a_draw_costs_a_credit_and_waits_at_place_three(dealt, draw, card):
    felt = dealt("1 2", "3 4")
    felt.do(draw(1))
    assert felt.game.player(1).cards == ("sand-1", "blood-2", card, None)
    assert (felt.each("credits"), felt.game.pot, felt.game.turn) == ([5, 6], 1, 1)
    assert felt.offered(1) == ["keep-old", "keep-new"]
    assert felt.refuses(Stand(1)) == felt.refuses(DrawSand(1)) == "keep_one_first"


@pytest.mark.parametrize(
    ("keep", "kept", "gone"), [(KeepOld, "blood-2", "blood-5"), (KeepNew, "blood-5", "blood-2")]
)
def test_the_card_not_kept_goes_on_its_own_pile(dealt, keep, kept, gone):
    felt = dealt("1 2", "3 4")
    felt.do(DrawBlood(1), keep(1))
    assert felt.game.player(1).cards == ("sand-1", kept, None, None)
    assert (public_view(felt.game).discards, felt.game.turn) == (("sand-6", gone), 2)


def test_the_room_cannot_tell_what_came_from_the_stock(dealt):
    one, other = dealt("1 2", "3 4", stocks="5 5"), dealt("1 2", "3 4", stocks="sylop 5")
    for move in (DrawSand(1), KeepNew(1)):
        assert one.do(move) == other.do(move)
        assert one.views(2) == other.views(2)


def test_what_is_refused(dealt):
    felt = dealt("1 2", "3 4")
    assert felt.refuses(KeepNew(1)) == "nothing_drawn"
    assert felt.refuses(DrawSand(2)) == "not_your_turn"
    assert felt.refuses(Pulse()) == "no_pulse_in_kessel"
    assert not felt.views(1)[1].offers.get(Fold.action())
    felt.do(SetLocks(1, (1, 2)))
    assert felt.game.player(1).locks == ()


@pytest.mark.parametrize("rounds", [1, 3, 20])
def test_a_hand_lasts_its_rounds_and_the_stock_is_refilled(dealt, rounds):
    felt, turns = dealt("1 2", "3 4", keys={"rounds": rounds}, stacks=(30, 30)), 0
    while seat := felt.game.turn:
        top = public_view(felt.game).discards
        felt.do(DrawSand(seat))
        assert public_view(felt.game).discards == top
        felt.do(KeepNew(seat))
        turns += 1
    held = [card for player in felt.game.players for card in player.held.values()]
    assert sorted([*held, *felt.game.hand.stock, *felt.game.hand.pile]) == sorted(DECK)
    assert (turns, felt.game.phase) == (2 * rounds, Phase.READY)


def test_a_round_in_which_all_stand_is_the_last(dealt):
    felt = dealt("1 2", "3 4")
    felt.do(Stand(1), DrawSand(2), KeepOld(2))
    assert felt.offered(1) == ["stand", "draw-sand", "take-sand", "draw-blood", "take-blood"]
    felt.do(Stand(1), Stand(2))
    assert (felt.game.round, felt.game.phase) == (2, Phase.READY)


@pytest.mark.parametrize(
    ("hand", "dice", "values"),
    [
        ("impostor 4", (1, 4), (4, 4)),
        ("impostor 4", (5, 3), (3, 4)),
        ("sylop impostor", (5, 2), (2, 2)),
        ("impostor impostor", (1, 6, 6, 3), (6, 6)),
        ("sylop 3", (), (3, 3)),
        ("sylop sylop", (), (0, 0)),
    ],
)
def test_an_impostor_takes_its_better_die_and_a_sylop_the_other_card(dealt, hand, dice, values):
    felt = dealt(hand, "1 6")
    events = felt.finish(*dice)
    seat = public_view(felt.game).seat(1)
    assert (seat.shown.values, seat.dice) == (values, dice)
    assert seat.shown.cards == felt.game.player(1).cards[:2]
    assert sum((e.dice for e in events if isinstance(e, Rolled)), ()) == dice


def test_the_winner_takes_back_its_stake_and_the_others_are_taxed(dealt):
    felt = dealt("1 1", "2 2", "1 4")
    for seat in (1, 2, 3):
        felt.do(DrawSand(seat), KeepOld(seat))
    felt.finish()
    assert (felt.each("credits"), felt.each("won")) == ([6, 4, 2], [0, -2, -4])
    assert (felt.each("score"), felt.game.pot, felt.game.sabacc_pot) == ([1, 0, 0], 0, 0)


def test_all_who_tie_for_best_win(dealt):
    felt = dealt("2 2", "sylop 2", "3 3", ties="replay")
    felt.do(DrawSand(1), KeepOld(1), DrawSand(2), KeepOld(2))
    felt.finish()
    assert (felt.each("credits"), felt.each("score")) == ([6, 6, 5], [1, 1, 0])


def test_a_player_who_has_staked_everything_can_only_stand_and_may_still_win(dealt):
    felt = dealt("1 1", "2 2", stacks=(1, 6))
    felt.do(DrawSand(1), KeepOld(1), Stand(2))
    assert (felt.offered(1), felt.refuses(TakeSand(1))) == (["stand"], "cannot_stake")
    felt.finish()
    assert felt.each("credits") == [1, 5]


def test_a_player_with_no_credits_is_out_and_the_next_seat_acts_first(dealt):
    felt = dealt("1 1", "2 2", "1 6", stacks=(6, 6, 2))
    felt.finish()
    felt.do(Next())
    assert (felt.each("credits"), felt.game.order) == ([6, 5, 0], (2, 1))


@pytest.mark.parametrize(("hands", "stack", "why"), [(None, 5, "broke"), (1, 9, "hands")])
def test_credits_decide_the_match(dealt, hands, stack, why):
    felt = dealt("1 1", "1 6", stacks=(6, stack), hands=hands)
    felt.finish()
    felt.do(Next())
    assert (felt.champions(), felt.game.ended) == ((1,), why)


def test_the_table_keeps_the_credits_even_with_real_chips(dealt):
    felt = dealt("1 1", "1 4", stakes="chips")
    felt.finish()
    assert felt.each("credits") == [6, 3]


def test_the_stake_and_the_tax_are_the_variants(dealt):
    felt = dealt("1 1", "2 2", keys={"stake": 2, "sabacc_tax": 3})
    felt.do(Stand(1), DrawSand(2), KeepOld(2))
    felt.finish()
    assert felt.each("credits") == [6, 1]


def test_a_void_hand_returns_the_stakes(dealt):
    felt = dealt("1 2", "3 4")
    felt.do(DrawSand(1), KeepNew(1), TakeBlood(2), VoidHand())
    assert (felt.each("credits"), felt.each("cards"), felt.game.pot) == ([6, 6], [(), ()], 0)


def test_undo_takes_back_a_stand(dealt):
    felt = dealt("1 2", "3 4")
    felt.do(Stand(1), Undo())
    assert (felt.game.turn, felt.game.player(1).moved) == (1, None)


def test_a_pile_can_be_emptied_by_a_player_who_is_removed(dealt):
    felt = dealt("1 2", "3 4", "2 2")
    felt.do(TakeSand(1), Remove(1))
    assert felt.refuses(TakeSand(2)) == "no_discard"
    felt.finish()
    assert (felt.each("credits"), felt.game.pot) == ([0, 5, 6], 0)
