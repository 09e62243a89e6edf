from controller.engine.commands import ChangeRules, Remove
from tests.support.evening import VARIANTS


def test_a_bet_is_dialled_and_ok_commits_it(evening):
    table = evening(betting="open")
    table.press("next")
    dialled = []
    for button in (2, 2, 1, 1, 3, 4, 2, "fold", 2, 2, 2):
        table.press(button, seat=1)
        dialled.append(table.wall.seats[0].dialled)
    assert dialled == [5, 10, 5, None, 15, 195, 195, None, 5, 10, 15]
    table.press("ok", seat=1)
    assert (table.wall.pot, table.wall.turn, table.wall.seats[1].dialled) == (30, 2, None)


def test_only_a_held_fold_folds_and_back_undoes_it(evening):
    table = evening(betting="open")
    table.press("next")
    cards = table.cards(2)
    table.press(2, "ok", seat=1)
    table.press("fold", seat=2)
    assert (table.notice, table.cards(2)) == ("hold_to_fold", cards)
    table.press("fold", seat=2, held=True)
    table.press("fold", seat=2, held=True)
    assert (table.cards(2), table.wall.seats[1].sitting_out) == ((), False)
    table.press("back")
    assert table.cards(2) == cards


def test_the_selected_cards_are_exchanged(evening):
    table = evening()
    table.press("next")
    before = table.draws(1)
    table.press(1, 2, 4, 1, seat=1)
    assert table.wall.seats[0].selected == (2, 4)
    table.press("ok", seat=1)
    assert [a != b for a, b in zip(before, table.draws(1), strict=True)] == [0, 1, 0, 1]
    assert table.wall.seats[1].selected == ()


def test_a_refusal_for_want_of_a_privilege_card_shows_the_room_nothing(evening):
    table = evening()
    table.press("next")
    assert "jedi-master" not in table.cards(1)
    table.press(1, 2, 3, seat=1)
    before = table.wall
    table.press("ok", seat=1)
    assert table.wall == before


def test_a_count_that_nobody_may_exchange_is_refused_aloud(evening):
    table = evening(variant="imperial")
    table.press("next")
    table.press(1, "ok", seat=1)
    assert (table.notice, table.wall.turn) == ("exchange_count", 1)


def test_a_press_out_of_turn_does_nothing_but_say_so(evening):
    table = evening()
    table.press("next")
    table.press("ok", seat=2)
    assert (table.notice, table.wall.turn) == ("press_out_of_turn", 1)


def test_holding_fold_between_hands_sits_out_and_comes_back(evening):
    table = evening()
    table.press("fold", seat=3, held=True)
    table.press("next")
    assert table.cards(3) == ()
    table.press("fold", seat=3, held=True)
    table.stand_pat()
    table.press("next", "next")
    assert len(table.cards(3)) == 4


def test_the_survivor_shows_with_ok(evening):
    table = evening(seats=2, betting="open")
    table.press("next")
    table.press(2, "ok", seat=1)
    table.press("fold", seat=2, held=True)
    assert table.wall.seats[0].shown is None
    table.press("ok", seat=1)
    assert table.wall.seats[0].shown.cards == table.cards(1)


def test_ok_answers_a_tie(evening):
    table = evening(betting="open", target_score=100_000, credits=100_000)
    while not (table.wall.result and table.wall.result.how == "replay"):
        table.press("next")
        table.press(2, "ok", seat=table.wall.turn)
        folder = table.wall.turn
        table.press("fold", seat=folder, held=True)
        table.stand_pat()
        table.press("next")
    table.press("ok", seat=folder)
    table.press("ok", seat=folder % 3 + 1)
    table.press("next")
    assert table.wall.closed
    assert len(table.cards(folder)) == 4


def test_with_real_chips_a_seat_only_folds_and_next_ends_the_round(evening):
    table = evening(betting="open", stakes="chips")
    table.press("next")
    table.press("ok", seat=2)
    assert table.notice == "real_chips"
    table.press("fold", seat=2, held=True)
    table.press("next")
    assert (table.wall.phase, table.cards(2)) == ("exchange", ())


def test_a_change_of_variant_redraws_no_hand_under_way(evening):
    table = evening()
    table.press("next")
    edition = table.views.edition
    table.order(ChangeRules(VARIANTS["imperial"], table.wall.rules))
    assert table.views.edition == edition


def test_the_least_bet_is_the_ante_again_once_the_only_bettor_is_removed(evening):
    table = evening(betting="open")
    table.press("next")
    table.press(4, "ok", seat=1)
    table.order(Remove(1))
    table.press(2, seat=2)
    assert table.wall.seats[1].dialled == 5
