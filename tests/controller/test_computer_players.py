from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from benchmarks.bots import measure
from controller.computer_player import Advice, advise, decide
from controller.decks.four_card.cards import DECK
from controller.engine.commands import Call, Fold, Next, Pulse, Raise, SetLocks
from controller.engine.house import HouseRules
from controller.engine.match import next_step
from controller.games.four_card.computer import Odds, weigh
from controller.games.four_card.replays import AnswerTie
from controller.games.four_card.rules import Exchange, Show
from tests.support.felt import VARIANTS, Felt

PURE_SABACC = "coins-11 coins-5 coins-6 coins-1"


def holding(hand, seats=3, **rules):
    felt = Felt(seats, **rules)
    felt.do(Next())
    felt.give(hand)
    return felt


def wishes(felt, seat):
    """Let the seat do all that it wants to, and return what that was."""
    done = []
    while command := decide(*felt.views(seat), felt.rng):
        felt.do(command)
        done.append(command)
        assert len(done) < 8
    return done


def test_a_pure_sabacc_is_kept_and_locked_whole():
    views = holding(PURE_SABACC).views(1)
    advice = advise(*views)
    assert (weigh(*views)[0], advice.lock) == ((), (1, 2, 3, 4))
    assert 0.75 < advice.chance < 1


def test_the_one_card_that_spoils_a_hand_is_exchanged_and_left_to_the_pulse():
    views = holding("coins-4 dark-jedi flasks-4 staves-5").views(1)
    assert (weigh(*views)[0], advise(*views).lock) == ((2,), (1, 3, 4))


def test_on_the_turn_to_exchange_no_lock_is_advised_for_cards_about_to_go():
    felt = holding("coins-4 dark-jedi flasks-4 staves-5", betting="closed")
    advice = advise(*felt.views(1))
    assert (advice.move, advice.lock, advice.bet) == (Exchange(1, (2,)), None, None)
    felt.do(Exchange(1, (2,)))
    assert advise(*felt.views(1)).lock is not None


@pytest.mark.parametrize(
    ("hand", "facing", "bet"),
    [
        (PURE_SABACC, None, "raise"),
        (PURE_SABACC, 195, "call"),
        ("coins-7 staves-6 flasks-6 sabers-5", None, "call"),
        ("coins-7 staves-6 flasks-6 sabers-5", 195, "fold"),
    ],
)
def test_the_hint_says_how_to_bet(hand, facing, bet):
    felt = holding(hand, seats=2, pulses_per_hand=0)
    assert advise(*felt.views(2)).bet is None
    if facing:
        felt.do(Call(1))
        felt.do(Raise(2, facing))
    assert advise(*felt.views(1)).bet == bet


def test_a_lock_limit_is_spent_on_the_three_cards_of_an_array():
    advice = advise(*holding("idiot coins-9 coins-2 coins-3", lock_limit=3).views(1))
    assert advice.lock == (1, 3, 4)


def test_nothing_is_locked_once_no_pulse_can_come():
    felt = holding(PURE_SABACC, pulses_per_hand=0)
    assert advise(*felt.views(1)).lock == ()


def test_a_hand_that_cannot_be_locked_is_worth_less_while_a_pulse_may_come():
    chances = [advise(*holding(PURE_SABACC, lock_limit=n).views(1)).chance for n in (4, 0)]
    assert chances[1] < chances[0] / 2


def test_advice_does_not_depend_on_the_other_hands():
    felt = holding("coins-4 coins-9 coins-ace coins-2")
    before = advise(*felt.views(1))
    felt.give(None, 23, 46)
    assert advise(*felt.views(1)) == before


def test_there_is_no_advice_without_cards():
    assert advise(*Felt().views(1)) == Advice(None, (), 0.0)


@pytest.mark.parametrize(
    "hand",
    [
        "coins-4 coins-9 idiot rancor",
        "idiot coins-2 coins-9 rancor",
        "jedi-knight sabers-4 idiot rancor",
    ],
)
def test_the_counted_odds_match_trying_every_draw(hand):
    cards = hand.split()
    odds = Odds(VARIANTS["old-republic"], HouseRules(), rivals=3, tries=3, pulse=1)
    loose = list((Counter(DECK) - Counter(cards[:2])).elements())
    tried = [odds.after_pulse([*cards[:2], *two], (1, 2, 3, 4)) for two in combinations(loose, 2)]
    assert odds.after_pulse(cards, (1, 2)) == pytest.approx(fmean(tried), abs=0.01)


@pytest.mark.parametrize(("hand", "answers"), [(PURE_SABACC, (Call, Raise)), (25, (Fold,))])
def test_a_large_bet_is_met_only_with_a_good_hand(hand, answers):
    felt = holding(None, seats=2, pulses_per_hand=0)
    felt.do(Call(1), Call(2), Exchange(1, ()), Exchange(2, ()), Call(1), Raise(2, 60))
    felt.give(hand)
    assert isinstance(wishes(felt, 1)[-1], answers)


@pytest.mark.parametrize(("total", "shows"), [(20, True), (48, False)])
def test_a_survivor_shows_only_when_it_pays(total, shows):
    felt = holding(total, seats=2)
    felt.do(Raise(1, 5), Fold(2))
    assert wishes(felt, 1) == [Show(1)] * shows


@pytest.mark.parametrize(("stack", "rejoins"), [(200, True), (25, False)])
def test_a_tie_is_rejoined_when_the_stake_can_be_spared(stack, rejoins):
    felt = Felt(stacks=(200, 200, stack))
    felt.do(Next(), Raise(1, 10), Call(2), Fold(3), SetLocks(3, (1,)))
    felt.show_down(20, 20)
    assert wishes(felt, 3) == [SetLocks(3, ())] + [AnswerTie(3, True)] * rejoins


@pytest.mark.parametrize("variant", sorted(VARIANTS))
def test_computers_play_only_legal_moves_and_always_come_to_rest(variant):
    dice = Random(variant)
    felt = Felt(
        dice.randint(2, 4),
        variant=variant,
        credits=40,
        lock_limit=dice.randint(0, 4),
        stakes=dice.choice(["credits", "credits", "chips"]),
        own=dice.choice([(), (("idiots_array", "by-value"),)]),
    )
    while felt.game.deals < 3:
        for _ in range(60):
            if not any(wishes(felt, seat) for seat in felt.each("seat")):
                break
        game = felt.game
        assert next_step(game) or game.awaits == "pulse"
        first = game.in_hand and not game.pulses and game.rules.pulses_per_hand is None
        felt.do(Pulse() if first or game.awaits == "pulse" else Next())


def test_the_computer_wins_far_more_than_its_share():
    share = measure(hands=300)
    assert share.mean - share.margin > 0.3
