"""Every game that is found, played at the table by each of its means."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from controller.engine.house import HouseRules
from controller.engine.refusal import Refused
from controller.journal.history import History
from controller.journal.saved import Saved
from tests.support import commands as c
from tests.support.evening import VARIANTS, Evening
from tests.support.fair_play import twins
from tests.support.tours import game_of, on_buttons, on_live_cards, tour


@pytest.fixture
def sit_down(tmp_path):
    evenings = []

    def sit_down(variant, **settings):
        evenings.append(Evening(tmp_path, variant=variant, **settings))
        return evenings[-1]

    yield sit_down
    for evening in evenings:
        evening.close()


def seen_by_all_but(evening, seat):
    views = evening.views
    others = [hand for hand in views.seats if hand.seat != seat]
    phones = {name: v for name, v in views.phones.items() if v.seat != seat or v.blind}
    cards = [card for card in views.cards.values() if card.seat != seat]
    return views.public, views.dealer, others, phones, cards


def check_hidden_cards(evening, rng):
    """Whatever they are, everybody but their holder sees the same."""
    committed = evening.table.parts.committed
    saved = committed.saved
    for seat, twin in twins(saved.game, rng):
        expected = seen_by_all_but(evening, seat)
        committed.saved = Saved(twin, saved.state)
        assert seen_by_all_but(evening, seat) == expected
        committed.saved = saved


def test_on_buttons_every_move_is_made_and_no_hidden_card_is_seen(sit_down, each_game):
    evening, rng = sit_down(each_game.id, places=each_game.places_needed), Random(1)
    evening.pair("lando", 2)
    for _ in tour(evening, on_buttons):
        if game_of(evening).in_hand and "blind" not in evening.views.phones:
            evening.approve("blind", 1)
            assert evening.views.phones["blind"].hand.cards == ()
        check_hidden_cards(evening, rng)
    assert evening.wall.sabacc_pot == 0
    assert History(evening.folder).match(1).finished


def test_on_live_cards_every_move_is_made_and_survives_a_restart(sit_down, each_game):
    evening = sit_down(each_game.id, display="cards", places=5)
    for scene in tour(evening, on_live_cards):
        game, before = game_of(evening), evening.views
        evening.restart()
        assert game_of(evening) == game, scene
        assert (evening.wall, evening.views.seats) == (before.public, before.seats), scene


def test_a_choice_survives_a_restart_and_a_void_gives_everything_back(sit_down, each_game):
    evening = sit_down(each_game.id, betting="closed", places=each_game.places_needed)
    credits = [seat.credits for seat in evening.wall.seats]
    evening.press("next")
    evening.press(1, "ok", seat=1)
    evening.press(1, seat=evening.wall.turn)
    evening.wait(60)  # for the notice to go, in a game where that button does nothing
    before = evening.views
    evening.restart()
    assert (evening.wall, evening.views.seats) == (before.public, before.seats)
    evening.order(c.VoidHand())
    assert [seat.credits for seat in evening.wall.seats] == credits
    assert (evening.wall.pot, evening.wall.sabacc_pot) == (0, 0)


def test_the_first_move_on_offer_takes_only_ok_and_back_undoes_it(sit_down, each_game):
    evening = sit_down(each_game.id, betting="closed", places=each_game.places_needed)
    evening.press("next")
    before = evening.views
    evening.press(*[1] * (not before.public.seat(1).offers.own[0].takes(0)), "ok", seat=1)
    assert evening.wall.turn == 2
    evening.press("back")
    assert (evening.wall.seats, evening.views.seats) == (before.public.seats, before.seats)


def test_a_double_press_does_not_discard_the_card_just_drawn(sit_down):
    evening = sit_down("kessel", waits=True)
    evening.press("next")
    evening.slow_displays = True
    evening.press(1, "ok", "ok", seat=1)
    assert (evening.notice, evening.wall.turn) == ("move_too_soon", 1)
    evening.wait(1)
    evening.press("ok", seat=1)
    assert evening.wall.turn == 1
    evening.finish_refresh()
    drawn = evening.cards(1)[2]
    evening.press(1, "ok", seat=1)
    assert (evening.cards(1)[0], evening.cards(1)[2], evening.wall.turn) == (drawn, None, 2)


def test_another_game_waits_for_the_next_match_and_leaves_the_house_rules_as_they_were(sit_down):
    evening = sit_down("old-republic", credits=90)
    house = evening.wall.house
    evening.press("next")
    evening.order(c.ChangeRules(VARIANTS["kessel"], house))
    evening.order(c.VoidHand())
    evening.press("next")
    assert (evening.wall.variant.id, evening.wall.changing_game) == ("old-republic", True)
    evening.order(c.EndMatch())
    evening.press("next")
    assert (evening.wall.variant.id, evening.wall.seat(1).credits) == ("kessel", 6)
    evening.restart()
    evening.order(c.ChangeRules(VARIANTS["old-republic"], evening.wall.house))
    assert (evening.wall.rules, evening.wall.seat(1).credits) == (house, 90)


def test_a_move_of_another_game_is_refused(sit_down):
    evening = sit_down("kessel")
    evening.press("next")
    with pytest.raises(Refused) as refused:
        evening.order(c.Exchange(1, ()))
    assert refused.value.message.code == "not_this_game"


def test_the_smallest_seat_limits_every_hand(tmp_path):
    with closing(Evening(tmp_path, variant="traditional", display="none", places=5)) as evening:
        assert (evening.wall.hand_limit, evening.wall.rules.lock_limit) == (5, 5)
        evening.order(c.SetPlaces(2, 4))
        evening.press("next")
        assert evening.wall.hand_limit == 4


@pytest.mark.parametrize(("hands", "ending"), [(None, "broke"), (1, "hands")])
def test_the_four_card_game_can_be_played_for_credits(sit_down, hands, ending):
    evening = sit_down("old-republic", seats=2)
    rules = HouseRules(
        win_by="credits", credits=10, own=(("ties", "split"),), target_score=1, lock_window=0
    )
    evening.order(c.ChangeRules(VARIANTS["old-republic"], replace(rules, hands=hands)))
    evening.order(c.Correct(1, 500, "a lead"))
    evening.order(c.Correct(2, 400, "a lead"))
    while evening.wall.phase != "match_over":
        evening.stand_pat()
        evening.press("next")
    wall = evening.wall
    assert wall.ending == ending
    assert wall.winners == (max(wall.seats, key=lambda seat: seat.credits).seat,)
    assert wall.chart[-1] == tuple(seat.credits - 10 for seat in wall.seats)
