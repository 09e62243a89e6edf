import pytest

from controller.engine.refusal import Refused
from controller.orders import ApprovePhone, AskToPair, Pause, Unpair
from tests.support import commands


def sees(table, phone):
    view = table.views.phones.get(phone)
    return view.hand.cards if view and view.hand else ()


def approve(table, phone, seat):
    table.order(AskToPair(seat, by_dealer=True), phone=phone)
    table.order(ApprovePhone(table.views.phones[phone].request))


def test_a_sequence_pressed_at_the_seat_pairs_the_phone_for_good(evening):
    table = evening()
    table.press("next")
    table.pair("mine", 1)
    assert table.wall.log[-1].what == "phone_paired"
    assert (table.notice, table.wall.seats[0].selected) == (None, ())
    table.restart()
    assert sees(table, "mine") == table.cards(1)


@pytest.mark.parametrize("pad", ["slots", "tap"])
def test_chip_cards_prove_a_seat_too(evening, pad):
    table = evening(pad=pad, display="none")
    table.press("next")
    table.order(AskToPair(2), phone="mine")
    for card in table.views.phones["mine"].sequence:
        if pad == "tap":
            table.tap(2, card)
        else:
            table.place(2, card)
            table.lift(2, card)
    assert sees(table, "mine") == table.cards(2)


def test_a_guests_request_does_not_swallow_a_tap(evening):
    table = evening(pad="tap")
    table.order(AskToPair(1), phone="guest")
    card = table.views.phones["guest"].sequence[0]
    table.tap(1, card)
    assert table.locked(1) == [card]


def test_a_guest_cannot_prove_a_seat_from_another(evening):
    table = evening()
    table.press("next")
    table.order(AskToPair(1), phone="guest")
    table.press(*table.views.phones["guest"].sequence, seat=2)
    assert sees(table, "guest") == ()


def test_a_player_pairing_does_not_pair_a_guest_who_asked_too(evening):
    table = evening()
    table.press("next")
    table.order(AskToPair(1), phone="guest")
    table.pair("mine", 1)
    assert table.views.phones["guest"].status == "failed"
    assert sees(table, "mine") == table.cards(1)


def test_requests_expire_and_are_few(evening):
    table = evening()
    for guest in range(50):
        table.order(AskToPair(1), phone=str(guest))
    assert len(table.views.phones) == 3
    table.wait(181)
    assert not table.views.phones


def test_an_approved_phone_is_blind_until_the_next_deal(evening):
    table = evening()
    table.press("next")
    approve(table, "late", 1)
    assert (sees(table, "late"), table.views.phones["late"].hand.worth) == ((), None)
    with pytest.raises(Refused, match="holder_has_privilege"):
        table.order(commands.Exchange(1, (1, 2, 3)), phone="late")
    table.order(commands.Exchange(1, ()), phone="late")
    table.stand_pat()
    table.press("next", "next")
    assert sees(table, "late") == table.cards(1) != ()


@pytest.mark.parametrize("ending", [Unpair(1), commands.Remove(1)])
def test_pairing_ends_when_revoked_or_when_the_seat_changes_hands(evening, ending):
    table = evening()
    table.pair("mine", 1)
    table.order(ending)
    assert not table.views.phones


def test_a_computers_seat_cannot_be_paired(evening):
    with pytest.raises(Refused, match="not_pairable"):
        evening(bots=1).order(AskToPair(3), phone="guest")


@pytest.mark.parametrize(
    "command",
    [commands.Exchange(1, ()), commands.Next(), commands.Rename(2, "x"), Pause(True)],
)
@pytest.mark.parametrize("sender", [{"phone": "lando"}, {"phone": "guest"}, {"computer": True}])
def test_nobody_acts_beyond_their_own_seat(evening, sender, command):
    table = evening()
    table.pair("lando", 2)
    table.press("next")
    before = table.views
    with pytest.raises(Refused, match="not_yours"):
        table.order(command, **sender)
    assert table.views == before


def test_the_dealer_cannot_show_a_hand_or_probe_it_for_a_privilege(evening):
    table = evening()
    table.press("next")
    with pytest.raises(Refused, match="holder_has_privilege"):
        table.order(commands.Exchange(1, (1, 2, 3)))
    for seat in 2, 3:
        table.order(commands.Remove(seat))
    with pytest.raises(Refused, match="holder_shows"):
        table.order(commands.Show(1))


def test_a_double_tap_or_a_stale_page_never_acts_twice(evening):
    table = evening()
    rebuy, token = commands.Rebuy(1, 50), table.wall.token
    table.order(rebuy, id="a", token=token)
    table.order(rebuy, id="a", token=token)
    table.restart()
    table.order(rebuy, id="a", token=token)
    with pytest.raises(Refused, match="stale_page"):
        table.order(rebuy, id="b", token=token)
    assert table.wall.seats[0].credits == 250


def test_a_phone_locks_only_where_there_is_no_pad(evening):
    table, padless = evening(), evening(pad="none")
    for each in (table, padless):
        each.pair("mine", 1)
    padless.order(commands.SetLocks(1, (2,)), phone="mine")
    with pytest.raises(Refused, match="locks_by_pad"):
        table.order(commands.SetLocks(1, (2,)), phone="mine")
    assert (table.locked(1), padless.locked(1)) == ([], [2])
