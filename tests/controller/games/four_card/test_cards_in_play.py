from collections import Counter
from dataclasses import replace

import pytest

from controller.decks.four_card.cards import DECK
from controller.engine.commands import Call, Fold, Next, Pulse, Raise, SetLocks
from controller.engine.events import Pulsed
from controller.engine.play import offers, play
from controller.games.four_card.hands import PLACES
from controller.games.four_card.rules import Exchange, Exchanged
from tests.support.felt import Felt

PRIVILEGED = "jedi-master coins-1 coins-2 coins-3"
PLAIN = "coins-4 coins-1 coins-2 coins-3"


def dealt(seats=3, **rules):
    felt = Felt(seats, **{"betting": "closed", **rules})
    felt.do(Next())
    return felt


def test_an_exchange_replaces_the_chosen_cards_even_when_they_are_locked():
    felt = dealt()
    felt.do(SetLocks(1, (2,)))
    before, top = felt.game.player(1).cards, felt.game.hand.stock[:2]
    assert felt.do(Exchange(1, (4, 2))) == [Exchanged(1, "Han", (2, 4))]
    han = felt.game.player(1)
    assert han.cards == (before[0], top[0], before[2], top[1])
    assert felt.game.hand.discards == (before[1], before[3])
    assert (han.draws, felt.views(1)[0].seat(1).own.exchanged, felt.game.turn) == (
        (1, 2, 1, 2),
        2,
        2,
    )


def test_players_exchange_in_turn():
    felt = dealt()
    assert felt.refuses(Exchange(2, ())) == "not_your_turn"
    assert felt.refuses(Next()) == "waiting_for_moves"


def test_a_privilege_is_judged_on_the_hand_held_at_that_moment():
    felt = dealt()
    felt.give(PRIVILEGED)
    assert felt.moves(1).exchange == (0, 1, 2, 3, 4)
    assert offers(felt.game, 1, blind=True).with_cards.counts == (0, 1, 2)
    felt.give(PLAIN)
    assert felt.refuses(Exchange(1, (1, 2, 3))) == "exchange_count"


def test_a_refused_exchange_reads_the_same_whatever_the_hand_holds():
    felt = dealt()
    felt.game = replace(felt.game, variant=replace(felt.game.variant, privilege_exchange=(4,)))
    messages = []
    for hand in (PRIVILEGED, PLAIN):
        felt.give(hand)
        messages.append(felt.refusal(Exchange(1, (1, 2, 3))).message)
    assert messages[0] == messages[1]


def test_nobody_stands_pat_in_imperial_classic():
    assert dealt(variant="imperial-classic").refuses(Exchange(1, ())) == "exchange_count"


def test_the_stock_lasts_when_eight_players_exchange_everything():
    felt = dealt(8, variant="corellian")
    felt.do(*(Exchange(seat, PLACES) for seat in range(1, 9)))
    assert (len(felt.game.hand.stock), len(felt.game.hand.discards)) == (12, 32)
    assert felt.each("draws") == [(2, 2, 2, 2)] * 8


def test_a_pulse_gathers_discards_and_folded_hands_and_spares_locked_cards():
    felt = dealt(betting="open")
    felt.do(Raise(1, 5), Call(2), Fold(3), Exchange(1, (1,)), SetLocks(1, (3, 2)))
    before = felt.game.player(1).cards
    assert felt.do(Pulse(unheard=(2,))) == [Pulsed(1, {1: (2, 3), 2: ()}, (2,), {1: 4, 2: 4})]
    assert felt.game.player(1).cards[1:3] == before[1:3]
    assert felt.each("draws") == [(3, 1, 1, 2), (2, 2, 2, 2), (1, 1, 1, 1)]
    assert (felt.game.hand.discards, len(felt.game.hand.stock)) == ((), 68)


def test_the_pulse_is_uniform_over_every_loose_card():
    felt = dealt(2)
    felt.do(SetLocks(1, (1, 2)), SetLocks(2, (4,)), Exchange(1, (3, 4)))
    han, lando = felt.each("cards")
    loose = Counter(DECK) - Counter([*han[:2], lando[3]])
    pulses = 7300
    seen = [Counter() for _ in range(5)]
    for _ in range(pulses):
        after, _events = play(felt.game, Pulse(), felt.rng)
        refilled = after.player(1).cards[2:] + after.player(2).cards[:3]
        for place, card in zip(seen, refilled, strict=True):
            place[card] += 1
    for place in seen:
        assert place.keys() == loose.keys()
        expected = {card: pulses * copies / loose.total() for card, copies in loose.items()}
        chi_square = sum((place[card] - due) ** 2 / due for card, due in expected.items())
        assert 30 < chi_square < 115  # both tails, beyond 1 in 5,000 on about 65 degrees


def test_a_pulse_comes_only_between_the_deal_and_the_showdown():
    felt = Felt()
    assert felt.refuses(Pulse()) == "no_hand_to_pulse"
    felt.hand(20, 19, 18)
    assert felt.refuses(Pulse()) == "no_hand_to_pulse"


def test_the_house_may_limit_the_pulses_in_each_hand():
    felt = dealt(pulses_per_hand=1)
    felt.do(Pulse())
    assert felt.refuses(Pulse()) == "no_pulses_left"
    felt.show_down(20, 19, 18)
    felt.do(Next(), Pulse())
    assert felt.game.pulses == 1


def test_under_a_lock_limit_the_earliest_placed_count():
    felt = dealt(lock_limit=2)
    felt.do(SetLocks(1, (4, 1, 3)))
    assert felt.game.player(1).locks == (4, 1)


def test_a_card_left_on_the_pad_takes_the_new_deal_and_starts_locked():
    felt = Felt()
    assert felt.do(SetLocks(1, (2,))) == []
    assert (felt.game.step, felt.game.undo) == (0, ())
    felt.do(Next())
    assert (felt.game.player(1).locks, felt.game.player(1).draws) == ((2,), (1, 1, 1, 1))
    assert play(felt.game, SetLocks(1, (2,)), felt.rng)[0] is felt.game


@pytest.mark.parametrize("places", [(0,), (5,), (1, 1), (True,), (1.0,), ("1",)])
def test_impossible_places_are_malformed(places):
    assert dealt().refusal(Exchange(1, places)).malformed
    assert dealt().refusal(SetLocks(1, places)).malformed


def test_printing_a_game_gives_no_hidden_card_away():
    felt = dealt()
    felt.do(Exchange(1, (1, 2)))
    assert "coins-" not in repr(felt.game)
