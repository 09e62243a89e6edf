from collections import Counter
from random import Random

import pytest

from controller.computer_player import advise, decide
from controller.engine.commands import Call, Fold, Next, Pulse, Raise, SetLocks, Undo, VoidHand
from controller.games.coruscant.rules import EndChoice
from controller.views.build import public_view, seat_view
from controller.words.events import word_event
from tests.support.coruscant import CoruscantFelt


@pytest.mark.parametrize("places", [4, 5])
def test_the_deal_takes_one_ante_and_fills_every_place(places):
    felt = CoruscantFelt(3, places=places)
    assert [len(player.held) for player in felt.game.players] == [places] * 3
    assert (felt.game.pot, felt.game.sabacc_pot) == (15, 0)
    assert word_event(felt.log[-1]).startswith("The gold die sets the target")


def test_one_seat_of_four_places_gives_everyone_four_cards():
    felt = CoruscantFelt(3)
    felt.do(VoidHand())
    felt.set(2, draws=(0,) * 4)
    felt.do(Next())
    assert [len(player.held) for player in felt.game.players] == [4] * 3


def test_the_gold_die_has_two_zeros_and_the_silver_die_is_even():
    felt, targets, suits = CoruscantFelt(), Counter(), Counter()
    for _ in range(1200):
        felt.do(VoidHand(), Next())
        targets[felt.game.hand.target] += 1
        suits[felt.game.hand.suit] += 1
    assert targets == pytest.approx({0: 400, 5: 200, -5: 200, 10: 200, -10: 200}, abs=50)
    assert suits == pytest.approx({"circles": 400, "squares": 400, "triangles": 400}, abs=50)


def test_a_hand_goes_through_its_stages_and_pulses_once():
    felt = CoruscantFelt()
    for phase in "choosing", "betting", "shift", "adding", "betting", "ready":
        felt.play_until(phase)
        if phase != "shift":
            assert felt.refuses(Pulse()) == "not_time_for_pulse"
    assert felt.game.pulses == 1


def test_the_shift_replaces_just_what_was_not_kept_when_the_choice_ended():
    felt = CoruscantFelt()
    before = felt.each("cards")
    felt.choose(1, 2, 4)
    felt.do(SetLocks(1, (1,)))
    felt.choose(2)
    felt.play_until("adding")
    after = felt.each("cards")
    assert [new == old for new, old in zip(after[0], before[0], strict=True)] == [0, 1, 0, 1, 0]
    assert Counter(felt.game.hand.discards) == Counter([*before[0][::2], *before[1]])
    felt.choose(1, 5)
    assert felt.game.player(1).locks == (2, 4, 5)


def test_eight_players_who_keep_nothing_are_served_from_the_discards():
    felt = CoruscantFelt(8)
    felt.play_until("adding")
    assert [len(player.held) for player in felt.game.players] == [5] * 8
    assert felt.has_every_card()
    felt.play_until("showdown")
    assert felt.has_every_card()


def test_whoever_ends_with_no_card_plays_the_first():
    felt = CoruscantFelt()
    felt.play_until("adding")
    first = felt.game.player(1).cards[0]
    felt.play_until("showdown")
    assert felt.game.player(1).shown.cards == (first,)


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        (("squares+5", "circles+4"), "The total nearer to the target wins: +5 against +4."),
        (("sylop squares+4", "triangles+6"), "More cards of the suit win: 1 against 0."),
        (("squares+6", "triangles+4"), "The higher total wins: +6 against +4."),
        (("squares+9 squares-4", "squares+5"), "The highest positive card wins: +9 against +5."),
    ],
)
def test_the_wall_says_what_decided(hands, why):
    felt = CoruscantFelt()
    assert felt.show_down(*hands, target=5).winners == (1,)
    assert (felt.why(), felt.each("credits")) == (why, [205, 195])


def test_hands_with_no_positive_card_are_level_and_split():
    felt = CoruscantFelt(3)
    result = felt.show_down("squares-5", "squares-1 squares-4", "circles+1", target=-5)
    assert (result.how, result.winners, felt.each("credits")) == ("split", (1, 2), [203, 202, 195])


def test_a_player_who_is_all_in_still_chooses_and_wins_only_the_main_pot():
    felt = CoruscantFelt(3, stacks=(10, 200, 200))
    felt.give("sylop", "circles+1", "circles+2")
    for seat in 1, 2, 3:
        felt.choose(seat, 1)
    felt.do(Raise(1, 5), Raise(2, 25), Call(3), Pulse())
    assert felt.game.turn == 1
    felt.play_until("showdown")
    assert felt.each("credits") == [30, 210, 170]


def test_undo_reopens_a_choice_but_never_the_shift():
    felt = CoruscantFelt()
    felt.choose(1, 2)
    felt.do(Undo(), SetLocks(1, (3,)))
    assert (felt.game.turn, felt.game.player(1).locks) == (1, (3,))
    felt.play_until("adding")
    assert felt.refuses(Undo()) == "nothing_to_undo"


@pytest.mark.parametrize("slip", [[VoidHand()], [Raise(1, 5), Fold(2)]])
def test_kept_cards_are_kept_again_when_the_end_of_the_hand_is_undone(slip):
    felt = CoruscantFelt()
    felt.choose(1, 2)
    felt.choose(2, 3)
    felt.do(*slip, SetLocks(1, (5,)), SetLocks(2, ()), Undo())
    assert felt.each("locks") == [(2,), (3,)]


def test_only_the_holder_is_given_the_running_total():
    felt = CoruscantFelt()
    felt.give("circles+7 squares-2", "", target=5)
    assert seat_view(felt.game, 1).worth.category == "unchosen"
    felt.do(SetLocks(1, (1, 2), by_holder=False))
    worth = seat_view(felt.game, 1).worth
    assert (worth.category, worth.total, worth.target) == ("on_target", 5, 5)
    assert seat_view(felt.game, 1, blind=True).worth is None


def test_the_room_sees_the_same_whatever_the_cards_that_are_not_chosen():
    seen = []
    for rest in "sylop sylop circles+5", "squares-9 triangles+1 squares+10":
        felt = CoruscantFelt()
        felt.give(f"circles+1 circles+2 {rest}", "circles+3")
        felt.game.hand.stock = felt.game.hand.stock[:: 1 if seen else -1]
        seen.append([felt.choose(1, 1, 2), felt.choose(2, 1)])
        for phase in "shift", "adding", "ready", "showdown":
            felt.play_until(phase)
            seen[-1] += felt.log, public_view(felt.game)
    assert seen[0] == seen[1]
    assert felt.game.player(1).shown.cards == ("circles+1", "circles+2")


def test_the_hint_keeps_a_sure_thing_and_sets_aside_a_poor_hit():
    felt = CoruscantFelt(4)
    hands = "circles+2 circles+3 sylop squares+9 squares+8", "squares+5 triangles+9 triangles+8"
    felt.give(hands[0], f"{hands[1]} triangles+10 squares+10", "", "", target=5)
    strong, weak = advise(*felt.views(1)), advise(*felt.views(2))
    assert (strong.lock, strong.move, weak.lock) == ((1, 2, 3), EndChoice(1), ())
    assert strong.chance > 0.7 > 0.25 > weak.chance


def test_after_the_shift_the_hint_adds_to_what_was_kept():
    felt = CoruscantFelt()
    felt.choose(1, 1)
    felt.play_until("adding")
    felt.give("squares+9 circles+5 squares-4 circles-4 triangles+10", "", target=5)
    assert advise(*felt.views(1)).lock == (1, 4)


@pytest.mark.parametrize("places", [4, 5])
def test_the_chances_that_computers_give_themselves_add_up_to_about_one(places):
    felt, rng, sums = CoruscantFelt(4, places=places, betting="closed", hands=60), Random(1), []
    while len(sums) < 50:
        wishes = (decide(*felt.views(seat), rng) for seat in felt.game.order)
        if felt.game.phase == "ready":
            sums.append(sum(advise(*felt.views(seat)).chance for seat in felt.game.order))
        felt.do(next(filter(None, wishes), Pulse() if felt.game.awaits == "pulse" else Next()))
    assert sum(sums) / len(sums) == pytest.approx(1, abs=0.25)
