"""The pages agree with the game, and with the devices that the players really have."""

import html
import re
from dataclasses import replace

import pytest

from controller.words.results import ranking_rules
from tests.support import commands as c
from tests.support.evening import VARIANTS
from tests.support.phones import Visitor, approved, bare_table, signed_in
from tests.support.russian import english_in, words_of
from tests.support.waiting import until
from web_display.server.phrases import variant_title
from web_display.wall.scores import score_chart

GAMES = "old-republic", "traditional", "corellian-spike", "kessel"


def text(page):
    return " ".join(words_of(page).split())


def read(table, path):
    return Visitor(table).http.page(path)


def play_hand(table):
    """Everyone checks and stands."""
    table.order(c.Next())
    while (wall := table.wall).phase != "ready":
        if wall.phase == "exchange":
            table.order(c.Exchange(wall.turn, ()))
        elif wall.turn:
            offers = table.views.seats[wall.turn - 1].offers
            table.order((offers.get("call") or offers.own[0]).move)
        else:
            table.order(c.Pulse())
            until(lambda: table.wall.phase != "dice")
    table.order(c.Next())


def test_the_console_asks_before_a_second_phone_takes_a_seat(table, dealer, han):
    for seat in 1, 2:
        Visitor(table).do("pair", seat=seat, by_dealer=True)
    taken, free = re.findall(r'id="request-.*?</section>', dealer.sees(), re.S)
    warning = "Han has a phone already. If you approve this one, that phone loses the seat at once."
    assert f'data-ask="{warning}"' in taken
    assert f"<b>{warning}</b>" in taken
    assert "data-ask" not in free


@pytest.mark.parametrize(("typed", "most"), [(4, 4), (None, 5)])
def test_a_limit_of_four_locks_is_four_and_none_is_the_default(typed, most):
    with bare_table(places=5, variant="traditional") as table:
        dealer = signed_in(table)

        def field():
            return re.search(r'name="lock_limit"[^>]* value="(\d?)"', dealer.sees())[1]

        assert field() == ""
        dealer.do("rules", variant="traditional", lock_limit=3)
        dealer.do("rules", variant="traditional", lock_limit=typed)
        assert field() == str(typed or "")
        assert ("Stasis holds 4 cards at most." in read(table, "/rules")) == bool(typed)
        han = approved(table, dealer, 1)
        table.order(c.Next())
        for place in range(1, 6):
            han.post("lock", seat=1, place=place, on=True)
        assert len(table.locked(1)) == most


@pytest.mark.parametrize(
    ("variant", "sentences"),
    [
        ("old-republic", ["More points win."]),
        ("traditional", ["A sudden demise wins no sabacc pot.", "A second ante of 5"]),
        ("corellian-spike", ["Positive beats negative.", "A second ante of 5"]),
        ("kessel-tokens", ["The lower sum wins.", "the higher sabacc wins."]),
    ],
)
def test_the_rules_list_what_the_showdown_goes_by(variant, sentences):
    with bare_table(variant=variant) as table:
        page = html.unescape(read(table, "/rules"))
    listed = re.findall("<li>(.*?)</li>", re.search('id="deciders">.*?</ol>', page)[0])
    assert listed == ranking_rules(VARIANTS[variant])
    draws_a_card = variant in ("traditional", "corellian-spike")
    assert len(listed) == len(VARIANTS[variant].deciders) + draws_a_card
    assert [each for each in sentences if each not in page] == []


@pytest.mark.parametrize("variant", GAMES)
def test_a_player_with_live_cards_is_never_told_to_press_ok(stage, variant):
    wall = stage(variant=variant, betting="closed", pad="none", display="cards")
    wall.evening.press("next")
    assert not re.search(r"\bOK\b", text(wall.get("/").text))
    if variant != "kessel":
        wall.evening.work("24587CD10101", "menu")
        assert wall.evening.wall.seat(1).selected == (1,)
        assert not re.search(r"\bOK\b", text(wall.get("/").text))


def test_without_a_dealers_box_the_wall_names_the_consoles_button(stage):
    page = text(stage().get("/").text)
    assert re.search(r"\bDeal\b", page)
    assert "Next" not in page


def test_kessel_speaks_of_no_rebuy_no_pulse_and_no_worthless_impostor():
    with bare_table(3, variant="kessel") as table:
        dealer = signed_in(table)
        han = approved(table, dealer, 1)
        play_hand(table)
        table.order(c.Correct(1, 0, "a slip", -table.wall.seat(1).credits))
        table.order(c.SeatPlayer(4, "Rey"))
        table.order(c.Next())
        wall, phone, console = map(text, (read(table, "/"), han.sees(), dealer.sees()))
        assert "Out of the match" in wall
        assert "Waits for the next match" in wall
        assert "out of this match" in phone
        assert re.findall("(?i).{30}rebuy", wall + phone + console) == []
        assert "pulse" not in text(read(table, "/history/match/1"))
        assert not re.search(r"Impostor\W+0", text(read(table, "/history/hand/1")))


@pytest.mark.parametrize("variant", GAMES)
def test_a_seat_with_no_name_is_numbered_in_russian_on_every_page(variant):
    with bare_table(3, variant=variant, language="ru") as table:
        for seat in 1, 2, 3:
            table.order(c.Rename(seat, f"Seat {seat}"))
        dealer = signed_in(table)
        phone = approved(table, dealer, 1)
        play_hand(table)
        pages = [read(table, "/"), phone.sees(), dealer.sees(), Visitor(table).sees()]
        table.order(c.Remove(2))
        table.order(c.EndMatch())
        paths = "/", "/overlay", "/history", "/history/match/1", "/history/hand/1"
        pages += [phone.sees(), dealer.sees(), *(read(table, path) for path in paths)]
    for page in pages:
        assert "Место" in page
        assert "Seat" not in english_in(words_of(page))


def test_a_press_by_someone_who_is_out_of_kessel_offers_no_rebuy(stage):
    evening = stage(variant="kessel").evening
    evening.order(c.Correct(1, 0, "a slip", -6))
    evening.press("ok", seat=1)
    assert evening.notice == "press_when_out"


def test_the_list_of_variants_tells_lookalikes_apart():
    corellian, kessel = VARIANTS["corellian"], VARIANTS["kessel"]
    assert "four-card" in variant_title(corellian, [corellian]).lower()
    both = [kessel, replace(kessel, id="kessel.built-in")]
    titles = [variant_title(each, both) for each in both]
    assert titles == ["Kessel (kessel)", "Kessel (kessel.built-in)"]


def test_the_podium_has_a_leader_who_left_and_no_line_for_whoever_took_the_seat():
    with bare_table(3, variant="traditional") as table:
        play_hand(table)
        leader = max(table.wall.seats, key=lambda seat: seat.net)
        for command in c.Remove(leader.seat), c.SeatPlayer(leader.seat, "Rey"), c.EndMatch():
            table.order(command)
        podium = re.search(r'<ol class="finish.*?</ol>', read(table, "/"), re.S)[0]
        assert text(podium).startswith(f"1 {leader.name} ")
        assert "Rey" not in podium
        assert leader.seat not in score_chart(table.wall).lines
