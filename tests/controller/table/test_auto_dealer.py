"""The automatic dealer, the turn clock and moves in advance, on a fake clock."""

import pytest

from controller import orders
from controller.engine.commands import Call, Next, Pulse, Raise, SitOut
from controller.engine.events import Dealt, Pulsed, SeatNote
from controller.engine.refusal import Refused
from controller.table.attendance import STILL_THERE
from controller.table.auto_dealer import READING, WARNING
from tests.support.evening import VARIANTS

# One of each game, and every variant of a small family.
GAMES = [
    variant.id
    for variant in VARIANTS.values()
    if variant in [each for each in VARIANTS.values() if each.game == variant.game][:2]
]


def heard(table):
    """Every event from now on, with its time."""
    events = []
    table.table.parts.committed.on_commit = lambda new: events.extend((table.now, e) for e in new)
    return events


@pytest.mark.parametrize("variant", GAMES)
def test_a_match_needs_no_dealer_after_the_start(party, variant):
    table = party(variant=variant, hands=2)
    table.play_match()
    assert table.wall.champions
    assert table.notice is None
    table.wait(600)
    assert table.wall.phase == "match_over"


@pytest.mark.parametrize("variant", GAMES)
def test_the_clock_alone_finishes_a_hand_of_any_game(party, variant):
    table = party(variant=variant, turn_clock=20, guests=2)
    table.order(Next())
    while not table.game.result:
        table.wait(15)
        for player in table.game.seated():
            if player.sitting_out:
                table.order(SitOut(player.seat, False), phone=player.name)
        assert table.now < 5000
    assert table.notice is None


def test_it_is_off_at_a_physical_table_unless_the_file_says(evening, party):
    assert not evening().wall.auto_dealer
    assert evening(auto_dealer=True).wall.auto_dealer
    assert party().wall.auto_dealer
    assert not party(auto_dealer=False).wall.auto_dealer


def test_it_does_not_start_the_match(party):
    table = party()
    table.wait(600)
    assert table.wall.phase == "lobby"


def test_it_pulses_once_or_twice_a_hand_at_varied_moments(party):
    table = party(hands=12, ties="split")
    events = heard(table)
    table.order(Next())
    table.play_until(lambda: table.game.phase == "match_over", step=3)
    hands = []
    for at, event in events:
        if isinstance(event, Dealt):
            dealt = at
            hands.append([])
        elif isinstance(event, Pulsed):
            hands[-1].append(round(at - dealt))
    assert {len(pulses) for pulses in hands} == {1, 2}
    assert len({pulses[0] for pulses in hands}) > 6


def test_it_keeps_to_the_houses_limit_on_pulses(party):
    for limit in 0, 1:
        table = party(hands=4, pulses_per_hand=limit, ties="split")
        events = heard(table)
        table.play_match()
        assert sum(isinstance(event, Pulsed) for _, event in events) == 4 * limit


def test_a_card_locked_in_the_warning_stays(party):
    table = party()
    table.order(Next())
    table.play_until(lambda: table.wall.countdown, step=0.5)
    assert table.wall.countdown == WARNING
    before = table.draws(1)
    table.wait(WARNING - 1)
    table.order(orders.Lock(1, 2, True), phone="Han")
    table.wait(1.5)
    assert [was == now for was, now in zip(before, table.draws(1), strict=True)][:4] == [
        False,
        True,
        False,
        False,
    ]


def test_a_result_stays_long_enough_to_read_even_across_a_restart(party):
    table = party()
    table.order(Next())
    table.play_until(lambda: table.game.result)
    table.wait(READING - 1)
    table.restart()
    table.wait(READING)
    assert table.game.deals == 1
    table.wait(20)
    assert table.game.deals == 2


@pytest.mark.parametrize("stop", [orders.Pause(True), orders.SetAutoDealer(False)])
def test_the_host_can_stop_it_even_in_its_warning(party, stop):
    table = party()
    table.order(Next())
    table.play_until(lambda: table.wall.countdown, step=0.5)
    table.order(stop)
    table.restart()
    table.wait(600)
    assert table.game.pulses == 0


def test_the_host_can_step_in(party):
    table = party()
    table.order(Next())
    for _ in range(2):
        table.order(Pulse())
    table.play_until(lambda: table.game.result)
    assert table.game.pulses == 2
    table.wait(2.1)
    table.order(Next())
    table.wait(READING * 3)
    assert (table.game.deals, table.game.in_hand) == (2, True)


def test_it_waits_in_an_empty_room_and_goes_on_when_a_phone_is_back(party):
    table = party(turn_clock=5)
    table.order(Next())
    table.looking.clear()
    table.restart()
    step = table.game.step
    table.wait(600)
    assert (table.game.step, table.wall.unattended) == (step, True)
    table.looking.add("Leia")
    table.wait(7)
    assert table.game.step > step
    table.looking.clear()
    table.wait(STILL_THERE + WARNING)
    step = table.game.step
    table.wait(600)
    assert table.game.step == step


def test_it_ends_no_match_because_players_are_resting(party):
    table = party(guests=2, ties="split")
    table.order(Next())
    table.play_until(lambda: table.game.result)
    table.order(SitOut(2, True), phone="Lando")
    table.wait(600)
    assert (table.wall.phase, table.game.deals) == ("showdown", 1)
    table.order(SitOut(2, False), phone="Lando")
    table.wait(20)
    assert table.game.deals == 2


def test_it_finishes_the_hand_of_players_who_sit_out_from_the_next(party):
    table = party(guests=2, ties="split")
    table.order(Next())
    for seat, phone in (1, "Han"), (2, "Lando"):
        table.order(SitOut(seat, True), phone=phone)
    table.play_until(lambda: table.game.result)
    table.wait(600)
    assert (table.game.deals, table.wall.unattended) == (1, True)


class TestTheTurnClock:
    @pytest.fixture
    def table(self, party):
        table = party(turn_clock=20, pulses_per_hand=0)
        table.order(Next())
        return table

    def test_it_checks_where_that_is_free(self, table):
        table.wait(15)
        assert (table.game.turn, table.wall.seconds_left) == (1, 5)
        table.wait(5)
        assert (table.game.turn, table.game.player(1).folded) == (2, False)
        assert SeatNote(1, "Han", "timed_out") in table.wall.log

    def test_it_folds_to_a_bet(self, table):
        table.order(Raise(1, 10), phone="Han")
        table.wait(20)
        assert table.game.player(2).folded

    def test_two_misses_in_a_row_sit_a_player_out(self, table):
        table.wait(20)
        table.wait(20)
        table.move()
        table.wait(20)
        table.move()
        assert [player.sitting_out for player in table.game.seated()] == [True, False, False]
        table.move()
        table.wait(3)
        assert table.game.turn == 2
        table.wait(20)
        assert not table.game.player(2).sitting_out

    def test_a_pause_stops_it(self, table):
        table.wait(19)
        table.order(orders.Pause(True))
        table.wait(100)
        table.order(orders.Pause(False))
        table.wait(19)
        assert table.game.turn == 1


class TestInAdvance:
    @pytest.fixture
    def table(self, party):
        table = party(auto_dealer=False)
        table.order(Next())
        return table

    def test_it_is_secret_and_made_when_the_turn_comes(self, table):
        before = table.views
        table.order(orders.Ahead(2, True), phone="Lando")
        assert table.views.phones["Lando"].ahead
        assert (table.wall, table.views.dealer) == (before.public, before.dealer)
        assert table.views.phones["Leia"] == before.phones["Leia"]
        table.move()
        assert table.game.turn == 2
        table.wait(2)
        assert table.game.turn == 3

    def test_it_stands_too_but_only_once(self, table):
        for _ in range(3):
            table.move()
        table.order(orders.Ahead(2, True), phone="Lando")
        cards = table.cards(2)
        table.move()
        table.wait(2)
        assert (table.game.turn, table.cards(2)) == (3, cards)
        table.move()
        table.move()
        table.wait(60)
        assert table.game.turn == 2

    @pytest.mark.parametrize("change", ["bet", "cards", "mind", "phone"])
    def test_it_lapses(self, table, change):
        table.order(orders.Ahead(2, True), phone="Lando")
        if change == "cards":
            table.order(Pulse())
        elif change == "mind":
            table.order(orders.Ahead(2, False), phone="Lando")
        elif change == "phone":
            table.approve("new", 2)
        table.order(Raise(1, 10) if change == "bet" else Call(1), phone="Han")
        table.wait(60)
        assert table.game.turn == 2

    def test_it_is_refused_against_a_bet_and_from_anyone_else(self, table):
        for sender in {}, {"phone": "Han"}:
            with pytest.raises(Refused, match="not_yours"):
                table.order(orders.Ahead(3, True), **sender)
        table.order(Raise(1, 10), phone="Han")
        assert table.views.phones["Leia"].ahead is None
        with pytest.raises(Refused, match="not_ahead"):
            table.order(orders.Ahead(3, True), phone="Leia")
