"""A party on a fake clock: joining, vouching, and how its evening opens and ends."""

import pytest

from controller import orders
from controller.config.table import Party
from controller.engine.commands import EndMatch, Next, Remove, Undo
from controller.engine.refusal import Refused
from tests.support.party import PartyEvening


def names(table):
    return [seat.name for seat in table.wall.seats if seat.seated]


def refusal(call, *args, **sender):
    with pytest.raises(Refused) as refused:
        call(*args, **sender)
    return refused.value.message.code


def test_a_party_starts_empty_and_grows_to_eight(party):
    table = party(guests=0)
    assert names(table) == []
    for number in range(8):
        table.join(f"Guest {number}")
    assert len(names(table)) == 8
    assert refusal(table.join, "Ninth") == "table_full"
    table.order(Next())
    assert all(phone.hand.cards for phone in table.views.phones.values())


def test_a_second_tap_on_join_takes_no_second_seat(party):
    table = party(guests=1)
    table.order(orders.Join("Another"), phone="Han")
    assert names(table) == ["Han"]


def test_a_name_that_is_at_the_table_gives_no_seat(party):
    table = party()
    assert refusal(table.order, orders.Join(" han "), phone="stranger") == "name_taken"
    assert "stranger" not in table.views.phones


def test_a_physical_table_keeps_its_pairing_at_the_seat(evening):
    assert refusal(evening().order, orders.Join("Rey"), phone="Rey") == "join_at_seat"


def test_a_closed_table_needs_the_dealers_word(party):
    table = party()
    table.order(orders.CloseTable(True))
    table.join("Rey")
    assert "Rey" not in names(table)
    ((number, name),) = table.views.dealer.newcomers
    assert (name, table.views.phones["Rey"].request) == ("Rey", number)
    table.order(orders.ApprovePhone(number))
    assert names(table)[-1] == "Rey"
    assert table.views.phones["Rey"].status == "paired"


@pytest.mark.parametrize("asking", [orders.Join("Rey"), orders.AskToPair(1, by_dealer=True)])
def test_the_dealer_alone_can_decline_a_phone(party, asking):
    table = party()
    table.order(orders.CloseTable(True))
    table.order(asking, phone="Rey")
    number = table.views.phones["Rey"].request
    assert refusal(table.order, orders.DeclinePhone(number), phone="Han") == "not_yours"
    table.order(orders.DeclinePhone(number))
    assert (set(table.views.phones), table.views.dropped) == ({*names(table)}, {"Rey": "declined"})
    assert refusal(table.order, orders.ApprovePhone(number)) == "request_gone"


def test_a_late_guest_never_sees_the_hand_of_the_seats_last_player(party):
    table = party(auto_dealer=False)
    table.order(Next())
    table.order(Remove(1))
    table.join("Rey")
    assert table.views.phones["Rey"].hand.cards == ()
    table.order(Undo())
    assert table.cards(1)
    assert (table.views.phones["Rey"].seat, table.views.phones["Rey"].hand.cards) == (4, ())


def test_undo_takes_back_the_last_move_and_leaves_those_who_came_since(party):
    table = party(auto_dealer=False)
    table.order(Next())
    table.move()
    table.move()
    table.join("Rey")
    table.join("Finn")
    for turn in 2, 1:
        table.order(Undo())
        assert (table.game.turn, names(table)[3:]) == (turn, ["Rey", "Finn"])
    assert refusal(table.order, Undo()) == "nothing_to_undo"
    assert [table.views.phones[name].seat for name in ("Rey", "Finn")] == [4, 5]


def test_undoing_a_removal_at_a_full_table_sends_the_newcomer_back(party):
    table = party(guests=8, auto_dealer=False)
    table.order(Next())
    table.order(Remove(1))
    table.join("Finn")
    table.order(Undo())
    assert names(table)[0] == "Han"
    assert "Finn" not in table.views.phones
    assert table.views.dropped["Finn"] == "seat_changed"


class TestComingBackInAnotherBrowser:
    @pytest.fixture
    def table(self, party):
        table = party(auto_dealer=False)
        table.order(Next())
        table.approve("new", 1)
        self.number = table.views.phones["new"].request
        return table

    def test_the_dealer_and_another_player_together_give_the_cards(self, table):
        assert table.views.phones["new"].blind
        table.restart()
        table.order(orders.Vouch(2, self.number), phone="Lando")
        assert table.views.phones["new"].hand.cards == table.cards(1)
        assert table.wall.log[-1].witness == "Lando"

    def test_no_phone_vouches_for_itself_or_another_that_is_blind(self, table):
        table.approve("second", 2)
        for phone, seat in ("new", 1), ("second", 2):
            assert (
                refusal(table.order, orders.Vouch(seat, self.number), phone=phone) == "cannot_vouch"
            )

    def test_neither_the_dealer_nor_a_phone_that_joined_since_the_deal_vouches(self, table):
        table.join("Puppet")
        assert refusal(table.order, orders.Vouch(4, self.number), phone="Puppet") == "cannot_vouch"
        assert refusal(table.order, orders.Vouch(2, self.number)) == "not_yours"
        assert refusal(table.order, orders.Vouch(2, self.number), phone="Puppet") == "not_yours"

    def test_a_word_for_one_phone_does_not_count_for_the_next(self, table):
        table.restart()
        table.approve("thief", 1)
        assert refusal(table.order, orders.Vouch(2, self.number), phone="Lando") == "request_gone"
        assert table.views.phones["thief"].blind

    def test_a_player_alone_gives_nothing(self, table):
        table.order(orders.AskToPair(3, by_dealer=True), phone="thief")
        asked = table.views.phones["thief"].request
        assert refusal(table.order, orders.Vouch(2, asked), phone="Lando") == "request_gone"


def test_guests_of_last_time_who_have_not_come_are_not_dealt_in(party):
    table = party()
    table.looking = {"Han", "Leia"}
    table.restart()
    table.wait(2)
    table.order(Next())
    assert names(table) == ["Han", "Leia"]


def test_an_evening_ends_on_a_podium_and_the_next_knows_its_phones(party):
    table = party(hands=1, ties="split")
    assert refusal(table.order, orders.EndEvening()) == "no_evening"
    table.play_match()
    table.order(orders.EndEvening())
    assert table.wall.evening_over
    table.restart()
    assert (names(table), table.wall.standings, table.wall.evening_over) == ([], (), False)
    assert table.views.guests["Lando"] == "Lando"
    table.order(orders.Join("LEIA"), phone="borrowed")
    assert names(table) == ["Leia"]


def test_a_new_evening_has_nothing_left_of_the_last(party):
    table = party()
    table.order(orders.AddComputer())
    table.order(orders.Unpair(2), phone="Lando")
    table.order(orders.SetAutoDealer(False))
    table.party = Party(new_evening=True)
    table.restart()
    assert (names(table), table.wall.auto_dealer) == ([], True)


def test_a_new_evening_in_mid_hand_opens_on_the_file_as_it_is_now(party):
    table = party()
    table.order(Next())
    table.party = Party(new_evening=True)
    table.restart(ante=7)
    assert (table.wall.phase, table.wall.rules.ante) == ("lobby", 7)


def test_one_more_match_takes_the_podium_down(party):
    table = party(hands=1, ties="split")
    table.play_match()
    table.order(orders.EndEvening())
    table.wait(5)
    table.order(Next())
    assert not table.wall.evening_over
    assert table.wall.standings


def test_a_computer_takes_no_name_that_a_person_has_had(party):
    table = party(guests=0, hands=1, ties="split")
    table.join("Threepio")
    table.join("Han")
    table.play_match()
    table.order(Remove(1))
    table.order(orders.AddComputer())
    assert names(table) == ["Artoo", "Han"]


def test_seats_only_lays_out_more_and_turns_nobody_away(party):
    table = party()
    for seats, shown in (6, 6), (2, 3):
        table.party = Party(seats=seats)
        table.restart()
        assert (len(table.wall.seats), len(names(table))) == (shown, 3)


def test_a_real_table_gets_its_seats_and_its_button_back_after_a_party(tmp_path):
    table = PartyEvening(tmp_path, guests=1, seats=3)
    table.order(orders.AddComputer())
    table.order(Next())
    table.party = None
    table.restart()
    assert not table.wall.auto_dealer
    table.order(EndMatch())
    table.wait(5)
    table.order(Next())
    assert names(table) == ["Han", "Threepio", "Seat 3"]
    table.close()
