"""A seat whose one live card shows its whole hand."""

from itertools import product

import pytest

from controller.config.table import parse_config
from controller.devices.faces import hand_in, live_pictures
from controller.engine.commands import MoveSeat, Remove, Rename, SeatPlayer
from controller.engine.refusal import Refused
from controller.orders import AskToPair, SwapCard
from controller.table.inputs import CardPressed, CardShown
from controller.views.hand_controls import SEQUENCE_CONTROLS
from controller.words.hand import hand_picture
from controller.words.messages import word
from tests.support.evening import VARIANTS, card_id

CONTROLS = ("up", "down", "push", "menu", "exit")
SPARE, OTHER = "24587CD1FFFF", "24587CD1EEEE"
NOTHING = (None,) * 5


@pytest.fixture
def hands(evening):
    def dealt(**settings):
        table = evening(**{"seats": 2, "pad": "none", "display": "hand", "places": 5} | settings)
        table.press("next")
        return table

    return dealt


@pytest.fixture
def party(evening):
    return evening(party=True, seats=2, pad="none", display="none", places=5)


def board(seat):
    return card_id(seat, 1)


def says(table, card):
    views = table.views
    at = views.cards[card]
    return hand_picture(views.public, at, views.seats[at.seat - 1])


def shows(table, card):
    return hand_in(live_pictures(table.views)[card].pixels, table.wall.variant, "en")


@pytest.mark.parametrize("more", ["", 'display = "cards"'])
def test_a_seat_that_lists_one_live_card_has_five_places(more):
    (seat,) = parse_config(f'[[seat]]\nlive_cards = ["A1"]\n{more}', "table.toml", VARIANTS).seats
    assert (seat.has_hand_board, seat.places) == (True, 5)


def test_a_board_shows_its_own_hand_beside_every_other_kind_of_seat(hands):
    table = hands(seats=4, bots=1, display=["hand", "cards", "none", "hand"])
    assert shows(table, board(1)) == table.cards(1)
    assert table.cards(4)[0]
    assert shows(table, board(4)) == NOTHING
    assert [seat.has_hand_board for seat in table.wall.seats] == [True, False, False, True]


@pytest.mark.parametrize("variant", VARIANTS)
def test_three_presses_check_call_or_stand_in_every_game(hands, variant):
    table = hands(variant=variant, betting="open")
    made = 0
    while table.wall.in_hand and made < 8:
        if not (turn := table.wall.turn):
            table.press("pulse" if table.wall.awaits == "pulse" else "next")
            continue
        offers, token = table.wall.seat(turn).offers, table.wall.token
        least = offers.get("call") or offers.own[0]
        if not least.takes(0):  # this variant lets nobody stand pat
            table.work(board(turn), *["up", "menu"] * least.counts[0])
        table.work(board(turn), "push", "push")
        assert table.views.cards[board(turn)].choice.offer.key == least.key
        table.work(board(turn), "menu")
        assert table.wall.token != token
        made += 1
    assert made >= 2


def test_any_card_is_locked_and_freed_and_only_the_free_places_flash(hands):
    table = hands()
    table.work(board(1), "up", "exit", "up", "up", "exit", "down", "exit", "exit")
    assert table.locked(1) == [1, 3]
    before = live_pictures(table.views)[board(1)]
    table.press("pulse")
    after = live_pictures(table.views)[board(1)]
    assert after.face == before.face
    assert [pane.still for pane in after.panes] == [True, False, True, False, False]
    changed = [old.key != new.key for old, new in zip(before.panes, after.panes, strict=True)]
    assert changed == [False, True, False, True, False]


@pytest.mark.parametrize("pad", ["tap", "slots", "board"])
def test_with_chip_cards_the_pad_locks(hands, pad):
    table = hands(pad=pad)
    table.work(board(1), "up", "exit")
    (table.tap if pad == "tap" else table.place)(1, 2)
    assert [place.locked for place in says(table, board(1)).places] == [False, True, False, False]


def test_a_pulse_waits_for_a_padlock_to_go_and_sends_no_words_ahead_of_the_cards(hands):
    table = hands()
    table.work(board(1), "up", "exit", "up", "exit")
    table.slow_displays = True
    table.work(board(1), "exit")
    before = live_pictures(table.views)
    table.press("pulse")
    assert (table.wall.pulses, live_pictures(table.views)) == (0, before)
    table.send(CardShown(board(1), table.views.edition))
    assert table.wall.pulses == 1


def test_marked_cards_are_exchanged_by_the_first_move_shown(hands):
    table = hands(betting="closed")
    turn = table.wall.turn
    before = table.draws(turn)
    table.work(board(turn), "up", "up", "menu", "up", "menu", "push", "push", "menu")
    assert [b - a for a, b in zip(before, table.draws(turn), strict=True)] == [0, 1, 1, 0, 0]


@pytest.mark.parametrize("display", ["hand", "cards"])
def test_a_yes_counts_only_against_the_picture_that_asked(hands, display):
    table = hands(betting="open", display=display)
    card, pot = board(table.wall.turn), table.wall.pot
    table.work(card, "push" if display == "hand" else "up", "up", "push")
    bet_5 = table.views.cards[card].question
    table.work(card, "up")
    for seen in None, bet_5:
        table.send(CardPressed(card, "menu", seen=seen))
    assert table.wall.pot == pot
    table.work(card, "menu")
    assert table.wall.pot == pot + 10


def test_quick_presses_all_count(hands):
    table = hands(betting="open", waits=True)
    card = board(table.wall.turn)
    for control in "up", "up", "up", "exit", "push", "up", "push", "up", "up":
        table.send(CardPressed(card, control))
    assert (table.locked(table.wall.turn), says(table, card).status) == ([3], "Bet 15?")


def test_no_two_presses_make_a_move_and_nor_does_a_fist(hands):
    table = hands(betting="open")
    card, turn = board(table.wall.turn), table.wall.turn
    for pair in product(CONTROLS, repeat=2):
        table.work(card, *pair)
        table.wait(30)
    for held in range(3):
        for step, control in enumerate(("push", "push", "menu")):
            table.work(card, control, held=step == held)
        table.wait(30)
    assert table.wall.turn == turn


def test_a_no_that_comes_after_the_question_has_lapsed_frees_nothing(hands):
    table = hands(betting="open")
    turn = table.wall.turn
    table.work(board(turn), "up", "exit", "push", "push")
    table.press("pulse")
    table.work(board(turn), "exit")
    assert table.locked(turn) == [1]


def test_a_phone_is_proved_on_the_controls_and_a_slip_locks_nothing(hands):
    table = hands()
    for slip in 1, 0:
        table.order(AskToPair(2), phone="phone")
        if slip:
            table.work(board(2), "menu")
        sequence = table.views.phones["phone"].sequence
        table.work(board(2), *(SEQUENCE_CONTROLS[(n - 1 + slip) % 4] for n in sequence))
    assert table.views.phones["phone"].hand.cards == table.cards(2)
    assert (table.locked(2), table.views.cards[board(2)].pairing) == ([], False)


def test_a_lost_board_is_named_holds_up_no_pulse_and_a_spare_shows_its_hand_at_once(hands):
    table = hands(pad="slots")
    table.find(SPARE, "04FFFFFFFFFFFF")
    with pytest.raises(Refused, match="card_works"):
        table.order(SwapCard(1, 1, SPARE))
    table.lose(board(1))
    assert word(table.wall.faults[0].message).startswith("Seat 1's board: flat or out of contact")
    table.press("pulse")
    table.order(SwapCard(1, 1, SPARE))
    table.restart()
    table.find(SPARE)
    table.find(board(1))
    assert (shows(table, SPARE), shows(table, board(1))) == (table.cards(1), NOTHING)
    table.place(1, 1)
    assert (table.wall.pulses, table.locked(1)) == (1, [1])


@pytest.mark.parametrize("lost", [True, False])
def test_an_approved_phone_sees_this_hand_only_in_place_of_a_lost_board(hands, lost):
    table = hands()
    if lost:
        table.lose(board(1))
    table.approve("phone", 1)
    assert table.views.phones["phone"].hand.cards == (table.cards(1) if lost else ())


def test_a_spare_for_a_working_board_shows_nothing_of_the_hand_just_played(hands):
    table = hands()
    table.stand_pat()
    table.press("next")
    table.find(SPARE)
    table.order(SwapCard(1, 1, SPARE))
    assert shows(table, SPARE) == NOTHING
    table.press("next")
    assert shows(table, SPARE) == table.cards(1) != NOTHING


def test_at_a_party_a_board_takes_a_free_seat_keeps_it_and_goes_with_its_player(party):
    party.find(SPARE)
    assert word(party.wall.notice.message) == "A board has taken seat 3."
    party.order(Rename(3, "Rey"))
    party.order(MoveSeat(3, 1))
    party.restart()
    party.find(SPARE)
    party.press("next")
    assert [seat.name for seat in party.wall.seats if seat.has_hand_board] == ["Rey"]
    assert shows(party, SPARE) == party.cards(1) != NOTHING


def test_a_board_takes_an_unnamed_seat_only_if_nobody_has_been_dealt_cards_there(party):
    for seat in 3, 4:
        party.order(SeatPlayer(seat, f"Seat {seat}"))
    party.find(OTHER)
    party.press("next")
    party.find(SPARE)
    assert [party.views.cards[card].seat for card in (OTHER, SPARE)] == [3, 5]
    assert shows(party, SPARE) == NOTHING


def test_a_board_whose_player_has_left_shows_nobody_s_cards_until_it_is_pushed(party):
    party.find(SPARE)
    party.order(Remove(3))
    party.order(SeatPlayer(3, "Rey"))
    party.find(SPARE)
    party.press("next")
    assert (party.views.dealer.spare_cards, shows(party, SPARE)) == ((SPARE,), NOTHING)
    party.work(SPARE, "push")
    assert party.views.cards[SPARE].seat == 4


def test_while_a_party_s_board_is_lost_another_waits_as_its_spare(party):
    party.find(SPARE)
    party.press("next")
    party.lose(SPARE)
    party.find(OTHER)
    party.order(SwapCard(3, 1, OTHER))
    party.find(SPARE)
    assert (shows(party, OTHER), shows(party, SPARE)) == (party.cards(3), NOTHING)
    assert len(party.wall.seats) == 3
