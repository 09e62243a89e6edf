import re
from contextlib import closing

import pytest

from controller.engine.commands import NewEvening
from controller.journal.history import History
from tests.controller.journal.test_evenings import win_a_match
from tests.support import commands as do
from tests.support.journals import Sitting
from tests.support.stage import staged
from web_display.history import history_pages


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "wall").mkdir()
    with staged(tmp_path / "wall") as stage:
        stage.app.register_blueprint(history_pages(History(tmp_path / "data")))
        yield stage


def test_an_empty_history_says_so(stage):
    assert "Nothing has been played yet" in stage.get("/history").text
    assert stage.get("/history/export/history.json", buffered=True).json["hands"] == []


def test_every_page_shows_and_names_stay_text(stage, stopped):
    matches = History(stopped.folder).size()[0]
    paths = ["", "/", "/evenings", "/evening/1", *(f"/match/{n + 1}" for n in range(matches))]
    for path in paths + [f"/hand/{n + 1}" for n in range(25)]:
        page = stage.get(f"/history{path}")
        assert page.status_code == 200
        assert "<b>Лэндо" not in page.text
    assert "&lt;b&gt;Лэндо&lt;/b&gt;" in stage.get("/history").text


def test_the_season_is_charted_and_each_evening_ends_on_its_podium(stage, tmp_path):
    with Sitting(tmp_path / "data", ("Han", "Lando")) as sitting:
        for winner in 1, 2, 2:
            win_a_match(sitting, winner)
            sitting.do(NewEvening())
    lines = re.findall(r"<title>(\w+)</title></polyline>", page := stage.get("/history").text)
    assert lines == ["Han", "Lando"]  # the leader's is drawn last, on top
    assert 'points="0.0,100.0 33.3,75.0 66.7,37.5 100.0,0.0"' in page
    for number, order in ("1", ["Han", "Lando"]), ("3", ["Lando", "Han"]):
        assert f'href="/history/evening/{number}"' in page
        last = stage.get(f"/history/evening/{number}").text.rpartition("<section")[2]
        assert re.findall(r"<bdi>(\w+)</bdi>", last) == order


def test_a_replay_has_pictures_of_shown_cards_only(stage, tmp_path):
    def pictured():
        return re.findall(r'src="/pictures/en/([\w-]+)/', stage.get("/history/hand/1").text)

    with Sitting(tmp_path / "data") as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.Fold(3), do.Fold(4))
        assert pictured() == []
        sitting.do(do.Show(1))
        assert tuple(pictured()) == sitting.game.player(1).cards


def test_every_page_leads_back_to_the_hand_the_console_and_the_wall(stage, stopped):
    for path in ("", "/evening/1", "/match/1", "/hand/1"):
        links = re.findall(r'<a [^>]*href="([^"]+)"', stage.get(f"/history{path}").text)
        assert {"/seat", "/dealer", "/"} <= set(links)


def test_a_match_shows_a_correction_made_before_its_first_deal(stage, tmp_path):
    with Sitting(tmp_path / "data") as sitting:
        sitting.do(do.Correct(1, 15, "<handicap>"), do.Next())
    assert "&lt;handicap&gt;" in stage.get("/history/match/1").text


def test_bad_numbers_are_refused(stage, stopped):
    huge = "9" * 5000
    missing = ["/hand/0", "/hand/26", "/hand/-1", "/hand/x", f"/hand/{2**63}", f"/hand/{huge}"]
    missing += ["/match/99", "/match/1?page=2", "?page=2147483646", "/export/journal.db"]
    missing += ["/export/hands.csv?match=99", "/evening/0", "/evening/2", "/evenings?page=2"]
    bad = [f"?page={text}" for text in ("0", "-1", "1.5", "", "²", huge)]
    bad += ["/export/hands.csv?match=x"]
    assert {stage.get(f"/history{path}").status_code for path in missing} == {404}
    assert {stage.get(f"/history{path}").status_code for path in bad} == {400}


def test_exports_download_one_at_a_time(stage, stopped):
    with closing(stage.get("/history/export/hands.csv?match=1")) as first:
        assert first.headers["Content-Disposition"].endswith("sabacc-match-1-hands.csv")
        assert stage.get("/history/export/players.csv").status_code == 503
    assert "Лэндо" in stage.get("/history/export/players.csv", buffered=True).text


def test_damage_is_explained(stage, stopped):
    stopped.file.write_bytes(b"garbage" * 1000)
    for path in ("", "/evening/1", "/hand/1", "/export/hands.csv"):
        page = stage.get(f"/history{path}")
        assert (page.status_code, "sabacc history repair" in page.text) == (503, True)


def test_a_dispute_is_settled_on_a_phone(stage, browser, tmp_path):
    with Sitting(tmp_path / "data", ("W" * 20, "Lando")) as sitting:
        sitting.do(do.Next(), do.SetLocks(2, (4, 2)), do.Pulse(), do.Raise(1, 50), do.Undo())
        sitting.do(do.VoidHand())
    with browser.new_context(viewport={"width": 360, "height": 700}, locale="en") as phone:
        page = phone.new_page()
        page.goto(f"{stage.url}/history")
        for path in ("match/1", "hand/1"):
            page.click("a.row:not(.evening)")
            page.wait_for_url(f"**/{path}")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator(".stasis .seat-2 .locked").all_inner_texts() == ["II", "IV"]
        assert page.locator(".stasis .seat-1 .locked").count() == 0
        assert page.locator(".steps s").inner_text().endswith("bets 50.")
        assert page.locator(".outcome .void").inner_text() == "Void"
