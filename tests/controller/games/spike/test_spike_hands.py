import pytest

from controller.config.errors import ConfigError
from controller.config.variants import load_variants
from controller.decks.spike.cards import VALUES
from controller.engine.commands import (
    EndMatch,
    Fold,
    Next,
    Pulse,
    Raise,
    SetLocks,
    Stand,
    Undo,
    VoidHand,
)
from controller.engine.variant import Phase
from controller.games.known import reference
from controller.games.spike.rules import Gain, Swap
from tests.support.spike import SPIKE, SpikeFelt


def pile(felt):
    return [VALUES[card] for card in felt.game.hand.pile]


def test_the_deal_is_two_antes_two_cards_each_and_one_face_up():
    felt = SpikeFelt(3)
    assert (felt.game.pot, felt.game.sabacc_pot, felt.each("credits")) == (15, 15, [190] * 3)
    assert [len(felt.values(seat)) for seat in (1, 2, 3)] == [2, 2, 2]
    assert len(pile(felt)) == 1 and felt.has_every_card()


def test_a_round_is_turns_then_betting_then_the_dice():
    felt = SpikeFelt()
    assert felt.refuses(Stand(2)) == "not_your_turn"
    assert felt.refuses(Pulse()) == "not_time_for_pulse"
    felt.do(Stand(1), Stand(2))
    assert (felt.game.phase, felt.refuses(Gain(1))) == (Phase.BETTING, "not_drawing")
    felt.play_until("dice")
    assert felt.refuses(Next()) == "waiting_for_pulse"
    felt.play_until(Phase.READY)
    assert (felt.game.round, felt.game.pulses) == (3, 3)
    assert felt.refuses(Pulse()) == "not_time_for_pulse"


@pytest.mark.parametrize(
    ("move", "hand", "discards"),
    [(Gain(1), [1, 2, 7], [9]), (Gain(1, (1,)), [7, 2], [9, 1]), (Swap(1, (2,)), [1, 9], [2])],
)
def test_gaining_and_swapping(move, hand, discards):
    felt = SpikeFelt()
    felt.give((1, 2), (3, 4), top=9, stock=[7])
    felt.do(move)
    assert (felt.values(1), pile(felt), felt.game.turn) == (hand, discards, 2)
    assert felt.refuses(Undo()) == "nothing_to_undo"


def test_only_one_card_is_given_up_and_it_must_be_held():
    felt = SpikeFelt()
    for move in Swap(1, ()), Swap(1, (1, 2)), Gain(1, (1, 2)):
        assert felt.refuses(move) == "card_count"
    assert felt.refuses(Swap(1, (3,))) == "bad_places"


def test_a_hand_as_large_as_the_smallest_seat_must_discard_to_gain():
    felt = SpikeFelt(places=5)
    felt.give((1, 2, 3, 4), (5, 6, 7, 8))
    felt.do(Gain(1))
    assert len(felt.values(1)) == 5
    felt.set(1, draws=(0,) * 4, cards=felt.game.player(1).cards[:4])
    assert felt.refuses(Gain(2)) == "card_count"


def test_standing_can_be_undone():
    felt = SpikeFelt()
    felt.do(Stand(1), Undo())
    assert (felt.game.turn, felt.game.player(1).moved) == (1, None)


def test_a_double_deals_every_hand_again_at_its_size_and_shows_none_of_it():
    felt = SpikeFelt()
    felt.play_until("dice")
    felt.give((1, 2), (3, 4, 5), stock=[-1, -2, -3, -4, -5])
    felt.do(SetLocks(1, (1,)))
    felt.roll(4, 4)
    assert (felt.values(1), felt.values(2), pile(felt)) == ([-1, -2], [-3, -4, -5], [9])
    assert felt.has_every_card()


def test_any_other_roll_changes_no_hand():
    felt = SpikeFelt()
    before = felt.each("cards")
    felt.play_until(Phase.READY)
    assert felt.each("cards") == before


def test_a_folded_hand_goes_face_down():
    felt = SpikeFelt(3)
    felt.play_until(Phase.BETTING)
    before = pile(felt)
    felt.do(Raise(1, 10), Fold(2))
    assert pile(felt) == before and felt.has_every_card()


def test_an_empty_stock_is_refilled_from_all_the_discards_but_the_top_one():
    felt = SpikeFelt()
    stock, top = felt.game.hand.stock, felt.game.hand.pile
    felt.lay(stock=(), discards=stock[:20], pile=stock[20:] + top)
    felt.do(Gain(1))
    assert (felt.game.hand.pile, felt.game.hand.discards) == (top, ())
    assert felt.has_every_card()


def test_only_a_zero_takes_the_sabacc_pot():
    felt = SpikeFelt()
    felt.show_down((5, -4), (5, -7))
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([200, 190], 10)
    felt.do(Next())
    felt.show_down((5, -4), (5, -5))
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([190, 210], 0)
    assert felt.each("score") == [1, 1]


def test_the_last_player_in_takes_only_the_hand_pot_even_with_a_zero():
    felt = SpikeFelt()
    felt.give((0, 0), (1, 2))
    felt.do(Stand(1), Stand(2), Raise(1, 10), Fold(2))
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([200, 190], 10)
    assert felt.why() == "Han wins: everyone else folds."


@pytest.mark.parametrize(
    ("best", "second", "why"),
    [
        ((0, 0), (1, -1), "The better hand wins: Pure Sabacc against Sabacc Pair."),
        ((3, -4), (5, -3), "The total nearer to zero wins: −1 against +2."),
        ((4, -3), (3, -4), "Positive beats negative: +1 against −1."),
        ((2, -2), (3, 3, -6), "The lower pair, set or run wins: 2 against 3."),
        ((2, 2, -4), (2, -2), "More cards win: 3 against 2."),
        ((8, -7), (4, -3), "The higher sum of positive cards wins: 8 against 4."),
        ((1, 6, -7), (3, 4, -7), "The highest positive card wins: +6 against +4."),
    ],
)
def test_the_wall_names_what_decided_the_hand(best, second, why):
    felt = SpikeFelt(3)
    felt.show_down((10, 10), second, best)
    prize = "" if sum(best) else " The winner takes the sabacc pot too."
    assert (felt.game.result.winners, felt.why()) == ((3,), why + prize)


def test_equal_hands_draw_until_one_card_is_nearest_zero():
    felt = SpikeFelt(3)
    felt.show_down((5, -5), (5, -5), (5, -5), stock=[2, 3, 2, -1, 1])
    view = felt.views(1)[0]
    assert [len(seat.tie_cards) for seat in view.seats] == [2, 1, 2]
    assert felt.why() == (
        "Level hands each draw a card, and the nearest to zero wins: +2, +1 against +2, −1."
        " The winner takes the sabacc pot too."
    )
    assert felt.each("credits") == [190, 190, 220] and felt.has_every_card()


def test_equal_hands_split_only_if_the_deck_runs_out():
    felt = SpikeFelt()
    felt.play_until(Phase.READY)
    felt.give((5, -5), (5, -5), stock=[2, 2])
    felt.lay(stock=felt.game.hand.stock[:3])
    felt.do(Next())
    assert (felt.game.result.how, felt.each("credits")) == ("split", [200, 200])


def test_a_short_stack_wins_the_main_pot_and_the_sabacc_pot_but_no_side_pot():
    felt = SpikeFelt(3, stacks=(200, 200, 20))
    felt.play_until(Phase.BETTING)
    felt.do(Raise(1, 50))
    felt.show_down((5, -4), (5, -7), (5, -5))
    assert felt.each("credits") == [220, 140, 60]


def test_a_void_hand_gives_back_both_antes():
    felt = SpikeFelt()
    felt.do(Gain(1), Stand(2), Raise(1, 10), VoidHand())
    assert (felt.each("credits"), felt.game.sabacc_pot) == ([200, 200], 0)


def test_with_real_chips_the_table_counts_only_hands_won():
    felt = SpikeFelt(stakes="chips")
    felt.show_down((5, -5), (5, -7))
    assert (felt.each("credits"), felt.each("score")) == ([200, 200], [1, 0])


def test_neither_the_larger_stack_nor_the_share_out_decides_the_match():
    felt = SpikeFelt(stacks=(200, 220))
    felt.show_down((5, -4), (5, -7))
    felt.do(EndMatch())
    assert (felt.champions(), felt.each("credits"), felt.each("net")) == (
        (1,),
        [205, 215],
        [0, -10],
    )


def hosts(folder, keys):
    (folder / "ours.toml").write_text(f'game = "spike"\nname = "Ours"\n{keys}\n')
    return load_variants(folder)["ours"]


def test_a_variant_file_sets_the_rounds_and_the_hands(tmp_path):
    felt = SpikeFelt(variant=hosts(tmp_path, "rounds = 2\nhands = 1"))
    felt.show_down((5, -4), (5, -7))
    assert felt.game.pulses == 2
    felt.do(Next())
    assert felt.game.ended == "hands"
    assert "2 rounds" in reference(felt.game.variant).turn


def test_a_match_is_ten_hands_unless_the_house_says():
    assert (SpikeFelt().game.rules.hands, SpikeFelt(hands=3).game.rules.hands) == (10, 3)
    assert (SPIKE.rounds, SPIKE.stasis) == (3, False)


def test_with_stasis_a_locked_card_survives_a_double(tmp_path):
    felt = SpikeFelt(variant=hosts(tmp_path, "stasis = true"))
    felt.play_until("dice")
    felt.give((1, 2), (3, 4), stock=[-1, -2, -3])
    felt.do(SetLocks(1, (2,)))
    felt.roll(6, 6)
    assert (felt.values(1), felt.values(2)) == ([-1, 2], [-2, -3])


@pytest.mark.parametrize("line", ["rounds = 0", "hands = 0", 'stasis = "maybe"', "round = 2"])
def test_a_mistake_in_a_variant_file_is_named(tmp_path, line):
    with pytest.raises(ConfigError, match=line.split()[0]):
        hosts(tmp_path, line)
