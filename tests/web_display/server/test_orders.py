"""Requests good and bad, and the console's every action."""

import html
from dataclasses import asdict

import pytest

from controller.engine.house import HouseRules
from tests.support.phones import Visitor, approved, bare_table, signed_in
from tests.support.table import demo_table
from tests.support.waiting import until

RULES = asdict(HouseRules(lock_window=0)) | {"variant": "old-republic"}


def test_a_bad_bet_is_refused_by_name_and_changes_nothing(table, dealer, han):
    dealer.do("next")
    before = table.views
    for to in [-5, 0, 7.5, 10.0, True, "10", None, [10], 10**30, float("nan"), float("inf")]:
        answer = han.post("raise", seat=1, to=to)
        assert (answer.status_code, "“to”" in answer.json["error"]) == (400, True), to
    for to in [1, 196, 10**8]:
        assert han.post("raise", seat=1, to=to).status_code in (400, 409), to
    assert table.views is before


def test_a_malformed_body_is_refused_and_changes_nothing(table, dealer):
    before = table.views
    bodies = [b"", b"[]", b"null", b"{", b"\xff\xfe\x00", b"[" * 3500 + b"]" * 3500, b"9" * 7000]
    for body in bodies:
        answer = dealer.http.post("/dealer/next", data=body)
        assert (answer.status_code, "JSON" in answer.json["error"]) == (400, True)
    assert dealer.post("next", padding="x" * 9000).status_code == 413
    assert dealer.post("next", token=None).status_code == 400
    assert dealer.post("next", id=None).status_code == 400
    assert table.views is before


def test_a_bad_field_is_refused_and_changes_nothing(table, dealer):
    before = table.views
    for action, fields in [
        *(("rename", {"seat": 1, "name": name}) for name in ["x" * 21, " ", 7, "\ud800"]),
        *(("remove", {"seat": seat}) for seat in [0, -1, 9, True, "1"]),
        *(("exchange", {"seat": 1, "places": p}) for p in [[1, 1], [6], [[1]], [True], "12"]),
        *(("rules", RULES | bad) for bad in [{"ante": 0}, {"variant": "x"}, {"hints": "yes"}]),
        ("rules", RULES | {"lock_window": float("nan")}),
        ("lock", {"seat": 8, "place": 1}),
        ("correct", {"seat": 1, "points": 5, "reason": "x" * 81}),
        ("rebuy", {"seat": 1, "amount": -5}),
        ("language", {"language": "tlh"}),
    ]:
        answer = dealer.post(action, **fields)
        assert (answer.status_code, bool(answer.json["error"])) == (400, True), (action, fields)
    assert table.views is before


def test_a_repeated_id_acts_once(table, dealer):
    body = {"seat": 1, "amount": 50, "id": "once"}
    dealer.do("rebuy", **body)
    dealer.do("rebuy", **body)
    assert table.wall.seats[0].credits == 250


def test_a_stale_page_cannot_act(table, dealer, han):
    dealer.do("next")
    seen = table.wall.token
    han.do("call", seat=1)
    dealer.do("raise", seat=2, to=100)
    assert han.post("call", seat=1, token=seen).status_code == 409
    assert table.wall.seats[0].bet == 0


def test_a_stale_console_cannot_remove_the_seats_next_player(table, dealer):
    seen = table.wall.token
    dealer.do("remove", seat=2)
    dealer.do("seat", seat=2, name="Greedo")
    assert dealer.post("remove", seat=2, token=seen).json["code"] == "stale_page"
    assert table.wall.seats[1].seated


def test_a_phone_is_offered_only_its_legal_moves(table, dealer, han):
    def offered():
        moves = ["call", "raise", "fold", "exchange", "show", "sit-out"]
        return {move for move in moves if f'data-post="/seat/{move}"' in han.sees()}

    assert offered() == {"sit-out"}
    dealer.do("next")
    assert offered() == {"call", "raise"}
    han.do("call", seat=1)
    assert offered() == set()
    dealer.do("raise", seat=2, to=10)
    assert offered() == {"call", "raise", "fold"}
    han.do("raise", seat=1, to=30)
    dealer.do("fold", seat=2)
    assert offered() == {"show", "sit-out"}
    han.do("show", seat=1)
    assert table.wall.seats[0].shown


def test_the_hint_needs_both_the_house_rule_and_the_players_wish(table, dealer, han):
    han.http.set_cookie("sabacc_hint", "on")
    dealer.do("next")
    assert "Chance to win" not in han.sees()
    dealer.do("void")
    dealer.do("rules", **RULES | {"hints": True})
    dealer.do("next")
    assert "Chance to win" in han.sees()
    han.http.delete_cookie("sabacc_hint")
    assert "Chance to win" not in han.sees()


def test_a_phone_speaks_its_own_language(table, dealer):
    def language(**headers):
        return phone.http.get("/seat", headers=headers).text.split('lang="')[1][:2]

    phone = Visitor(table)
    assert language(Accept_Language="de, ru-RU;q=0.8, en;q=0.5") == "ru"
    dealer.do("language", language="ru")
    assert language(Accept_Language="en-GB") == "en"
    assert language(Accept_Language="de") == "ru"
    phone.http.set_cookie("sabacc_language", "en")
    assert language(Accept_Language="ru") == "en"


def test_the_console_runs_the_table_and_its_corrections_are_public(table, dealer):
    dealer.do("rules", **RULES | {"variant": "Corellian", "hands": 3, "ante": 10})
    dealer.do("seat", seat=3, name="Chewie")
    dealer.do("sit-out", seat=3, out=True)
    dealer.do("next")
    assert (table.wall.variant.id, table.wall.pot) == ("corellian", 20)
    for undo in "undo", "back":
        dealer.do("raise", seat=1, to=40)
        dealer.do(undo)
        assert table.wall.pot == 20
    dealer.do("pause", paused=True)
    assert dealer.post("pulse").status_code == 409
    dealer.do("pause", paused=False)
    dealer.do("lock", seat=2, place=3, on=True)
    kept = table.views.seats[1].cards[2]
    dealer.do("pulse")
    until(lambda: table.wall.pulses == 1)
    assert (table.locked(2), table.views.seats[1].cards[2]) == ([3], kept)
    dealer.do("correct", seat=1, points=-4, reason="spilt the blue milk")
    assert "spilt the blue milk" in Visitor(table, "/").sees()
    dealer.do("last-hand")
    assert table.wall.last_hand
    dealer.do("void")
    assert table.wall.seats[0].credits == 200
    dealer.do("remove", seat=3)
    assert not any(seat.name == "Chewie" for seat in table.wall.seats)


def test_the_console_ends_a_match_and_clears_the_evening(table, dealer):
    dealer.do("next")
    dealer.do("raise", seat=1, to=10)
    dealer.do("fold", seat=2)
    dealer.do("end-match")
    assert "Match won by: Han" in dealer.sees()
    assert table.wall.standings
    dealer.do("new-evening")
    assert not table.wall.standings


def test_the_console_shuts_the_table_down(monkeypatch, table, dealer):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    dealer.do("shut-down")
    assert table.daemon.stopping.is_set()


def test_a_folded_player_rejoins_a_tie_from_the_phone():
    with bare_table(3, seed=59) as table:
        dealer = signed_in(table)
        phone = approved(table, dealer, 3)
        dealer.do("next")
        dealer.do("raise", seat=1, to=10)
        dealer.do("call", seat=2)
        phone.do("fold", seat=3)
        while turn := table.wall.turn:
            dealer.do("call" if table.wall.phase == "betting" else "exchange", seat=turn, places=[])
        dealer.do("next")
        assert "Rejoin for 15" in phone.sees()
        phone.do("answer-tie", seat=3, yes=True)
        dealer.do("next")
        assert table.wall.seats[2].holding


def test_a_spare_tag_is_bound_to_a_lost_card_in_mid_hand():
    with demo_table(pad="slots", display="none") as table:
        dealer = signed_in(table)
        dealer.do("next")
        table.virtual.seat(2).place_tag("04DEADBEEF0102", 1)
        until(lambda: table.views.dealer.spare_tags)
        assert "04DEADBEEF0102" in dealer.sees()
        dealer.do("bind", seat=2, place=4, uid="04deadbeef0102")
        until(lambda: table.locked(2) == [4])


@pytest.mark.parametrize("name", ["<b>Лэндо</b>", "=1+1", "'\"><i>%(x)s {{7}}"])
def test_names_and_reasons_stay_text(table, dealer, han, name):
    dealer.do("rename", seat=1, name=name)
    dealer.do("next")
    dealer.do("correct", seat=1, points=1, reason=name)
    Visitor(table).do("pair", seat=1, by_dealer=True)
    for page in han.sees(), dealer.sees(), Visitor(table).sees():
        assert name in html.unescape(page)
        assert "<b>Лэндо" not in page
        assert "><i>%" not in page


def test_a_shared_pads_fault_is_told_once():
    with demo_table(3, pad="tap", display="none") as table:
        table.bench.unplug(1, "pad")
        assert signed_in(table).sees().count("The shared pad") == 1
        assert Visitor(table, "/").sees().count("The shared pad") == 1
