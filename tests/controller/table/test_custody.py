"""The dealer alone cannot get a hidden card onto a device, or in front of the room."""

import pytest

from controller.engine.refusal import Refused
from controller.orders import ApprovePhone, AskToPair, BindTag, Lock, SwapCard
from controller.table.live_cards import JOINING
from tests.support import commands as c
from tests.support.evening import card_id

SPARES = [f"24587CD1FF0{number}" for number in range(1, 5)]


@pytest.fixture
def table(evening):
    table = evening(seats=2, display="cards", pad="none", betting="open")
    for spare in SPARES:
        table.find(spare)
    table.press("next")
    return table


def test_a_spare_swapped_in_between_a_void_and_its_undo_shows_nothing(table):
    cards = table.cards(2)
    for command in c.VoidHand(), SwapCard(2, 1, SPARES[0]), c.Undo():
        table.order(command)
    assert table.cards(2) == (None, *cards[1:])
    table.lose(SPARES[0])
    table.order(SwapCard(2, 1, SPARES[1]))
    table.restart()
    assert table.cards(2) == (None, *cards[1:])
    table.order(c.VoidHand())
    table.press("next")
    assert all(table.cards(2))


def test_a_spare_can_neither_see_nor_show_a_survivors_hand(table):
    for command in c.Raise(1, 10), c.Fold(2), SwapCard(1, 3, SPARES[0]):
        table.order(command)
    assert table.cards(1)[2] is None
    table.work(SPARES[0], "up", "push", "menu")
    assert (table.notice, table.wall.shown) == ("holder_shows", [])


def test_a_sequence_entered_on_the_dealers_spares_shows_no_cards(table):
    table.order(c.VoidHand())
    for place, spare in enumerate(SPARES, 1):
        table.order(SwapCard(2, place, spare))
    table.order(c.Undo())
    table.order(AskToPair(2), phone="the dealer's")
    for place in table.views.phones["the dealer's"].sequence:
        table.work(SPARES[place - 1], "push")
    assert table.views.phones["the dealer's"].hand.cards == ()


def test_a_card_is_not_lost_just_because_the_table_has_restarted(table):
    cards = table.cards(2)
    table.lost.add(card_id(2, 1))
    table.restart()
    table.find(SPARES[0])
    with pytest.raises(Refused, match="card_works"):
        table.order(SwapCard(2, 1, SPARES[0]))
    table.wait(JOINING)
    table.order(SwapCard(2, 1, SPARES[0]))
    assert table.cards(2) == cards


def by_hand(table):
    table.order(Lock(2, 1, True))


def by_an_approved_phone(table):
    table.order(AskToPair(2, by_dealer=True), phone="mine")
    table.order(ApprovePhone(table.views.phones["mine"].request))
    table.order(Lock(2, 1, True), phone="mine")


def by_a_bound_tag(table):
    table.tap(2, 1, "04FFFFFFFFFFFF")
    table.order(BindTag(2, 1, "04FFFFFFFFFFFF"))
    table.tap(2, 1, "04FFFFFFFFFFFF")


@pytest.mark.parametrize(
    ("pad", "lock"), [("none", by_hand), ("none", by_an_approved_phone), ("tap", by_a_bound_tag)]
)
def test_a_lock_that_the_dealer_sets_keeps_the_card_and_does_not_turn_it_up(evening, pad, lock):
    table = evening(variant="traditional", pad=pad)
    table.press("next")
    card = table.cards(2)[0]
    lock(table)
    table.restart()
    table.press("pulse")
    assert (table.wall.pulses, table.locked(2), table.cards(2)[0]) == (1, [1], card)
    assert not any(table.wall.seat(2).face_up)


def test_an_order_that_acted_before_a_restart_is_neither_refused_nor_repeated(evening):
    table = evening(variant="traditional")
    table.pair("han", 1)
    table.press("next")
    sent = {"phone": "han", "id": "first", "token": table.wall.token}
    table.order(c.Draw(1), **sent)
    before = table.views.seats
    table.restart()
    table.order(c.Draw(1), **sent)
    assert table.views.seats == before


def test_a_phone_goes_with_its_player_and_not_to_someone_new(evening):
    table = evening()
    table.pair("han", 1)
    table.order(c.MoveSeat(1, 3))
    table.order(c.Rename(3, "Solo"))
    assert table.views.phones["han"].seat == 3
    table.order(c.Rename(3, "Mary", "new"))
    assert table.views.phones == {}
