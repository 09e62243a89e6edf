"""The phone and the console say what is true, and what to do next."""

import html
import re
from contextlib import closing

import pytest

from controller.decks.four_card.art import card_name
from controller.engine.commands import Call, EndMatch, Fold, Next, Pulse, Raise, Remove
from controller.games.four_card.rules import Exchange
from controller.orders import ShutDown, Unpair
from tests.support.phones import Visitor, approved, bare_table, signed_in
from tests.support.table import demo_table
from tests.support.waiting import until


def control(page, name):
    return html.unescape(re.search(rf'<button id="{name}"[^>]*>', page.sees())[0])


def play_out(table):
    while seat := table.wall.turn:
        table.order(Exchange(seat, ()) if table.wall.phase == "exchange" else Call(seat))
    table.order(Next())


@pytest.mark.parametrize(
    ("command", "reason"),
    [(Unpair(1), "The dealer has unpaired"), (Remove(1), "has left the table"), (None, "Another")],
)
def test_a_phone_back_at_the_chooser_is_told_why_and_nobody_else_is(
    table, dealer, han, command, reason
):
    if command:
        table.order(command)
    else:
        approved(table, dealer, 1)
    assert reason in han.sees()
    assert 'id="dropped"' not in Visitor(table).sees()


def test_a_pulse_says_which_cards_shifted_until_the_next_exchange(table, han):
    table.order(Next())
    for place in 1, 3:
        han.do("lock", seat=1, place=place, on=True)
    table.order(Pulse())
    until(lambda: table.wall.pulses == 1)
    assert "Pulse 1 shifted: II, IV." in han.sees()
    for place in 2, 4:
        han.do("lock", seat=1, place=place, on=True)
    table.order(Pulse())
    until(lambda: table.wall.pulses == 2)
    assert "Pulse 2: all your cards stayed." in han.sees()
    for command in Call(1), Call(2), Exchange(1, (1,)):
        table.order(command)
    assert "data-pulsed" not in han.sees()


def test_a_restart_does_not_change_what_a_pulse_did(tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        han = approved(table, signed_in(table), 1)
        table.order(Next())
        han.do("lock", seat=1, place=1, on=True)
        table.order(Pulse())
        until(lambda: table.wall.pulses)
    with bare_table(data_dir=tmp_path) as table:
        han.http.application = table.daemon.app
        assert "Pulse 1 shifted: II, III, IV." in han.sees()


def test_a_showdown_shows_the_rivals_cards_the_winnings_and_why_the_match_ends():
    with bare_table(hands=1) as table:
        han = approved(table, signed_in(table), 1)
        table.order(Next())
        assert "Playing 1 hand" in han.sees()
        assert 'id="shown-' not in han.sees()
        play_out(table)
        page = html.unescape(han.sees())
        rival = re.search(r'id="shown-2".*?</section>', page, re.S)[0]
        assert re.findall('alt="(.*?)"', rival) == [*map(card_name, table.views.seats[1].cards)]
        assert re.search(r"205<small[^>]*>\+10<", page)
        assert "All the match's hands are played." in page


def test_a_broke_player_is_sent_for_a_rebuy_and_not_told_to_wait():
    with bare_table(3) as table:
        dealer = signed_in(table)
        phones = {seat: approved(table, dealer, seat) for seat in (1, 2)}
        for command in Next(), Raise(1, 195), Call(2), Fold(3):
            table.order(command)
        assert not any("rebuy" in phone.sees() for phone in phones.values())
        play_out(table)
        [broke] = [seat.seat for seat in table.wall.seats if not seat.credits]
        assert "Ask the dealer for a rebuy" in phones[broke].sees()
        table.order(Next())
        pages = [phones[broke].sees(), (phone := approved(table, dealer, broke)).sees()]
        for page in pages:
            assert "Ask the dealer for a rebuy" in page
            assert "next deal." not in page.partition('id="players"')[0]
        table.order(EndMatch())
        assert "rebuy" not in phone.sees()


@pytest.mark.parametrize(("pad", "warning"), [("tap", "locks or frees"), ("slots", "can shift")])
def test_pairing_by_chip_cards_warns_of_the_locks_only_in_a_hand(pad, warning):
    with demo_table(pad=pad, display="none") as table:
        phone = Visitor(table)
        phone.do("pair", seat=1)
        assert warning not in phone.sees()
        table.order(Next())
        assert warning in phone.sees()


def test_the_dealer_can_sit_a_player_out_in_mid_hand_and_back_in(table, dealer):
    table.order(Next())
    assert '"out": true' in control(dealer, "sit-2")
    dealer.do("sit-out", seat=2, out=True)
    assert table.wall.seats[1].holding
    assert '"out": false' in control(dealer, "sit-2")


def test_the_consoles_questions_say_what_would_happen_now(table, dealer):
    assert "disabled" in control(dealer, "end-match")
    assert "One more hand" in control(dealer, "last-hand")
    assert "credits at once" in dealer.sees()
    table.order(Next())
    assert re.search("is void.*no winner", control(dealer, "end-match"), re.S)
    assert "This hand is the last" in control(dealer, "last-hand")
    assert "For newcomers and the next match" in dealer.sees()
    play_out(table)
    assert 'data-ask="The match ends now, and the highest' in control(dealer, "end-match")
    assert "One more hand" in control(dealer, "last-hand")


def test_no_last_hand_is_promised_in_a_match_that_is_decided():
    with bare_table(hands=1) as table:
        table.order(Next())
        play_out(table)
        assert "disabled" in control(signed_in(table), "last-hand")


def test_a_streams_last_frame_says_that_the_table_is_shutting_down(table, han):
    with closing(han.http.get("/seat/events", buffered=False)) as stream:
        assert b"data-stopping" not in next(stream.response)
        table.order(ShutDown())
        table.daemon.loop.close()
        [last] = stream.response
    assert b"data-stopping" in last
