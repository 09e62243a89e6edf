"""Live cards at the table: their faces, their controls, and what happens when one is lost."""

from itertools import product

import pytest

from controller.devices.faces import live_card_in, live_pictures
from controller.engine.refusal import Refused
from controller.orders import AskToPair, SwapCard
from controller.table.inputs import CardPressed, CardShown
from controller.words.messages import word
from controller.words.moves import caption
from tests.support import evening as support
from tests.support.evening import card_id, uid

SPARE, SPARE_TAG = "24587CD1FFFF", "04FFFFFFFFFFFF"
CONTROLS = ("up", "down", "push", "menu", "exit")


@pytest.fixture
def live(evening):
    def dealt(**settings):
        table = evening(**{"seats": 2, "pad": "none", "display": "cards"} | settings)
        table.press("next")
        return table

    return dealt


def says(table, card):
    views = table.views
    at = views.cards[card]
    return caption(views.public, at, views.seats[at.seat - 1].offers)


def shows(table, card):
    pixels, *_ = live_pictures(table.views).get(card, (b"", None))
    return live_card_in(pixels, table.wall.variant, "en")


def choose(table, seat, title):
    """Rock until the card shows that move, and push."""
    card = card_id(seat, 1)
    for _ in range(8):
        table.work(card, "up")
        if says(table, card).title.startswith(title):
            return table.work(card, "push")
    pytest.fail(f"Seat {seat} was never offered {title}")


def make(table, seat, title):
    choose(table, seat, title)
    table.work(card_id(seat, 1), "menu")


def test_each_card_shows_its_own_place_and_otherwise_its_back(live):
    table = live(seats=4, bots=1, places=5, display=["cards", "cards", "none", "cards"])
    for seat in 1, 2:
        assert [shows(table, card_id(seat, n)) for n in range(1, 5)] == [*table.cards(seat)[:4]]
    assert table.cards(4)[0]
    assert shows(table, card_id(1, 5)) is shows(table, card_id(4, 1)) is None


def test_a_whole_match_is_played_on_the_cards_alone(live):
    table = live(seats=3, betting="open", hands=3, waits=True)
    first, second, third = ((table.wall.turn + n - 1) % 3 + 1 for n in range(3))
    choose(table, first, "Bet 5")
    table.work(card_id(first, 1), "up", "up", "up", "down")
    assert says(table, card_id(first, 1)).title == "Bet 15?"
    table.work(card_id(first, 1), "menu")
    make(table, second, "Raise to 30")
    make(table, third, "Fold")
    assert shows(table, card_id(third, 1)) is None
    make(table, first, "Call 15")
    assert table.wall.pot == 75
    make(table, third, "Sit out")

    before = table.draws(first)
    for place in 2, 3:
        table.work(card_id(first, place), "menu")
    assert says(table, card_id(first, 2)).title == "II · Marked"
    make(table, first, "Exchange 2 cards")
    assert [now - was for was, now in zip(before, table.draws(first), strict=True)] == [0, 1, 1, 0]

    def play_out(bet):
        while turn := table.wall.turn:
            offers = table.wall.seat(turn).offers
            call = offers.get("call")
            make(table, turn, ("Fold" if call.cost else bet) if call else "Stand pat")
        table.wait(3)

    play_out("Check")
    table.press("next")
    table.wait(3)
    table.press("next")
    assert not table.wall.seat(third).holding
    play_out("All in")
    (winner,) = table.wall.winners
    make(table, winner, "Show the hand")
    assert table.wall.seat(winner).shown
    make(table, third, "Come back")

    table.press("next")
    assert table.wall.seat(third).holding
    play_out("Bet")
    table.press("next")
    assert table.wall.phase == "match_over"


def test_a_tie_is_answered_on_a_card(live, monkeypatch):
    table = live(betting="open", ties="replay")
    variant = table.wall.variant
    worth = variant.appraise(table.views.seats[0].held, table.wall.rules)
    monkeypatch.setattr(type(variant), "appraise", lambda *_: worth)
    while turn := table.wall.turn:
        table.work(card_id(turn, 1), "up", "push", "menu")
    table.press("next")
    make(table, 1, "Demand closed betting")
    assert table.wall.seat(1).own.tie_yes


@pytest.mark.parametrize("betting", ["open", "closed"])
def test_no_two_presses_make_a_move_and_nor_does_any_squeeze(live, betting):
    table = live(betting=betting, waits=True)
    card, token = card_id(table.wall.turn, 1), table.wall.token
    for pair in product(CONTROLS, repeat=2):
        table.work(card, *pair)
        table.wait(30)
    for held in range(3):
        for step, control in enumerate(("up", "push", "menu")):
            table.work(card, control, held=step == held)
        table.wait(30)
    for control in "up", "push", "menu":  # a fist closes on them all at once
        table.wait(0.03)
        table.send(CardPressed(card, control))
    table.work(card, "menu")
    table.wait(30)
    table.work(card, "up", "push")
    table.work(card_id(table.wall.turn, 2), "push", "menu")  # another card in the same fist
    assert (table.wall.token, table.notice) == (token, None)


@pytest.mark.parametrize("then", [lambda t: t.wait(21), lambda t: t.press("pulse")])
def test_a_question_lapses_with_time_or_a_pulse(live, then):
    table = live(betting="open")
    turn = table.wall.turn
    wall = table.wall
    choose(table, turn, "All in: 195")
    assert table.wall == wall  # what a player is weighing is not public
    then(table)
    table.work(card_id(turn, 1), "menu")
    assert (table.wall.turn, table.wall.pot) == (turn, 10)


def test_a_phone_is_proved_by_pushing_the_cards_in_its_order(live):
    table = live()
    table.order(AskToPair(2), phone="phone")
    for place in table.views.phones["phone"].sequence:
        table.work(card_id(2, place), "push")
    assert table.views.phones["phone"].hand.cards == table.cards(2)


@pytest.mark.parametrize("pad", ["none", "tap", "slots", "board"])
def test_a_locked_card_says_so_and_is_sent_nothing_new_at_a_pulse(live, pad):
    table = live(pad=pad, places=5)
    locked, free = card_id(1, 2), card_id(1, 3)
    table.work(locked, "exit")
    if pad != "none":
        assert table.locked(1) == []
        (table.tap if pad == "tap" else table.place)(1, 2)
    assert says(table, locked).locked
    before = live_pictures(table.views)
    table.press("pulse")
    after = live_pictures(table.views)
    assert after[locked] == before[locked]
    assert after[free][1] != before[free][1]


@pytest.mark.parametrize("answers", [True, False])
def test_a_pulse_waits_until_a_freed_card_no_longer_says_that_it_is_locked(live, answers):
    table = live()
    table.work(card_id(1, 1), "exit")
    table.slow_displays = True
    table.work(card_id(1, 1), "exit")
    table.press("pulse")
    table.wait(1)
    assert (table.wall.pulses, table.wall.pulse) == (0, "pending")
    table.finish_refresh() if answers else table.wait(1.1)
    assert table.wall.pulses == 1


def test_settling_waits_for_the_cards_in_contact_and_no_others(live):
    table = live(display=["cards", "eink"])
    table.lose(card_id(1, 4))
    table.slow_displays = True
    table.press("pulse")
    table.send(support.Displayed(2, table.views.edition))
    for place in 1, 2, 3:
        assert not table.wall.can_pulse
        table.send(CardShown(card_id(1, place), table.views.edition))
    assert table.wall.can_pulse
    (fault,) = table.wall.faults
    assert word(fault.message).startswith("Seat 1's card IV: flat or out of contact. Do not trust")


def test_a_card_that_drops_out_during_a_pulse_is_waited_for_when_it_returns(live):
    table, card = live(), card_id(1, 1)
    table.slow_displays = True
    table.press("pulse")
    table.lose(card)
    table.finish_refresh()
    assert not table.wall.settling
    table.find(card)
    assert table.wall.settling
    table.finish_refresh()
    assert not table.wall.settling


def test_a_spare_takes_a_lost_cards_place_and_tag_for_good(live):
    table = live(pad="slots")
    old, face = card_id(1, 2), table.cards(1)[1]
    table.find(SPARE, SPARE_TAG)
    with pytest.raises(Refused, match="card_works"):
        table.order(SwapCard(1, 2, SPARE))
    table.lose(old)
    with pytest.raises(Refused, match="not_a_spare_card"):
        table.order(SwapCard(1, 2, card_id(2, 1)))
    table.order(SwapCard(1, 2, SPARE))
    table.restart()
    table.find(SPARE, SPARE_TAG)
    table.find(old)
    table.place(1, 2, SPARE_TAG)
    assert (shows(table, SPARE), shows(table, old)) == (face, None)
    assert (table.locked(1), table.wall.faults) == ([2], ())

    table.lose(card_id(2, 3))  # the first card, charged again, is now the spare
    table.order(SwapCard(2, 3, old))
    table.place(2, 3, uid(1, 2))
    assert (shows(table, old), table.locked(2), table.wall.faults) == (table.cards(2)[2], [3], ())


def swap_a_flat_card_on_the_pad(table):
    table.find(SPARE, SPARE_TAG)
    table.place(1, 2)
    table.lose(card_id(1, 2))
    table.order(SwapCard(1, 2, SPARE))


@pytest.mark.parametrize("restarts", [0, 1, 2])
@pytest.mark.parametrize("pad", ["slots", "board"])
def test_a_flat_card_on_the_pad_keeps_its_lock_through_a_swap_until_it_is_lifted(
    live, pad, restarts
):
    table = live(pad=pad)
    face = table.cards(1)[1]
    swap_a_flat_card_on_the_pad(table)
    assert table.wall.log[-1].what == "card_swapped"
    for _ in range(restarts):
        table.restart()
        table.find(SPARE, SPARE_TAG)
    table.press("pulse")
    assert (table.wall.pulses, table.locked(1), shows(table, SPARE)) == (1, [2], face)
    assert table.wall.faults == ()
    table.lift(1, 2)
    assert table.locked(1) == []
    table.place(1, 2)
    assert (table.locked(1), table.wall.faults[0].message.code) == ([], "unknown_tag")


def test_a_swapped_card_lifted_while_the_table_is_off_is_free_once_its_pad_answers(live):
    table = live(pad="slots")
    swap_a_flat_card_on_the_pad(table)
    table.unplug(1)
    table.lying.clear()
    table.restart()
    assert table.locked(1) == [2]
    table.plug(1)
    assert (table.locked(1), table.journal.load()[0].state.unlifted) == ([], {})


def test_seats_that_move_in_mid_hand_show_no_faces_until_the_next_deal(live):
    table = live(seats=3)
    table.restart(order=[2, 1, 3])
    assert {at.seat for at in table.views.cards.values()} == {3}
    assert [fault.message.code for fault in table.wall.faults] == ["seats_moved"]


def test_a_card_given_to_another_seat_in_mid_hand_shows_no_face(live, monkeypatch):
    table = live()
    table.find(SPARE)
    table.lose(card_id(1, 2))
    table.order(SwapCard(1, 2, SPARE))
    moves = {(1, 3): card_id(2, 3), (2, 3): card_id(1, 3), (2, 4): SPARE}
    monkeypatch.setattr(support, "card_id", lambda *at: moves.get(at) or card_id(*at))
    table.restart()
    assert not table.views.cards.keys() & moves.values()
    while turn := table.wall.turn:
        make(table, turn, "Stand pat")
    table.press("next", "next")
    assert (shows(table, SPARE), table.wall.seat(1).name) == (table.cards(2)[3], "Han")
