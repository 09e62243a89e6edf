import pytest

from controller.cli.demo import NAMES
from controller.engine.commands import EndMatch
from controller.orders import SetLanguage
from tests.support.phones import Visitor, approved, bare_table, handsets, signed_in
from tests.support.russian import english_in, words_of
from tests.support.stage import scenes, staged
from tests.support.table import demo_table
from tests.support.waiting import until

PLAYERS = ("Хан", "Лэндо", "Лея", "Чуи")


def assert_russian(html):
    assert '<html lang="ru">' in html
    assert english_in(words_of(html), NAMES) == set()


def test_english_is_found_in_text_and_in_attributes():
    page = '<p title="Pot">Han ставит <b>all-in</b> (IV). Запустите sabacc doctor.</p>'
    assert english_in(words_of(page), ["Han"]) == {"Pot", "all", "in"}


@pytest.mark.parametrize("seats", [2, 4])
def test_the_wall_is_russian_in_every_scene_whoever_looks(tmp_path, seats):
    with staged(tmp_path, seats=seats, names=PLAYERS, language="ru", pulse_countdown=3) as wall:
        wall.app.config["LISTENS_ON"] = "127.0.0.1"
        for _scene in scenes(wall.evening):
            assert_russian(wall.get("/", headers={"Accept-Language": "en"}).text)


def test_phones_the_console_and_the_history_are_russian_through_a_match():
    with bare_table(language="ru", hints=True) as table:
        stranger = Visitor(table)
        assert_russian(stranger.sees())
        assert_russian(stranger.http.page("/dealer"))
        assert_russian(stranger.http.get("/history").text)
        dealer = signed_in(table)
        phones = {seat: approved(table, dealer, seat) for seat in (1, 2)}
        phones[1].http.set_cookie("sabacc_hint", "on")
        stranger.do("pair", seat=1, by_dealer=True)

        def look():
            for visitor in (stranger, dealer, *phones.values()):
                assert_russian(visitor.sees())

        look()
        dealer.do("next")
        phones[1].do("raise", seat=1, to=20)
        dealer.do("pulse")
        while seat := table.wall.turn:
            look()
            if table.wall.phase == "exchange":
                phones[seat].do("exchange", seat=seat, places=[1])
            else:
                phones[seat].do("call", seat=seat)
        look()
        dealer.do("next")
        dealer.do("correct", seat=2, points=-3, reason="опечатка")
        look()
        table.order(EndMatch())
        look()
        for path in ("/history", "/history/match/1", "/history/hand/1"):
            page = stranger.http.get(path)
            assert page.status_code == 200
            assert_russian(page.text)


def test_the_workbench_and_pairing_are_russian_and_the_cards_change_language():
    with demo_table(language="ru") as table:
        phone = Visitor(table, address="127.0.0.1")

        def bench():
            return phone.http.get("/bench", headers={"Accept-Language": "en"}).text

        def pixels():
            table.faces(1)
            return table.bench.seats()[0].pixels

        assert_russian(bench())
        phone.do("pair", seat=1)
        assert_russian(phone.sees())
        phone.do("leave", seat=1)
        table.press("next")
        faces, russian = table.faces(1), pixels()
        assert_russian(bench())

        table.order(SetLanguage("en"))
        until(lambda: all(now != was for now, was in zip(pixels(), russian, strict=True)))
        assert table.faces(1) == faces
        assert "Sabacc workbench" in bench()


def test_errors_and_refusals_are_russian():
    with bare_table(language="ru") as table:
        table.daemon.app.view_functions["history.matches"] = lambda: 1 / 0
        dealer, stranger = signed_in(table), Visitor(table)
        for path, status in [
            ("/nowhere", 404),
            ("/dealer/next", 405),
            ("/sealed", 410),
            ("/bench", 403),
            ("/history", 500),
        ]:
            page = stranger.http.get(path)
            assert page.status_code == status
            assert_russian(page.text)
        for answer in (
            stranger.post("call", seat=1),
            Visitor(table, "/dealer").post("sign-in", pin="не тот"),
            dealer.post("pulse"),
            dealer.post("undo"),
            dealer.post("rename", seat=1, name="Lando"),
        ):
            assert english_in(answer.json["error"], NAMES) == set()


@pytest.mark.parametrize(
    ("table_speaks", "browser_asks", "chosen", "expected"),
    [
        ("en", "ru-RU,ru;q=0.9,en;q=0.8", None, "ru"),
        ("ru", "en-GB", None, "en"),
        ("en", "de,ru;q=0.5", None, "ru"),
        ("ru", "de", None, "ru"),
        ("ru", "ru", "en", "en"),
        ("en", "ru", "xx", "ru"),
    ],
)
def test_a_phone_takes_its_switch_then_its_browser_then_the_table(
    table_speaks, browser_asks, chosen, expected
):
    with bare_table(language=table_speaks) as table:
        http = Visitor(table).http
        if chosen:
            http.set_cookie("sabacc_language", chosen)
        asks = {"Accept-Language": browser_asks}
        question = {"en": "Which seat is yours?", "ru": "Где ваше место?"}[expected]
        assert question in http.page("/seat", headers=asks)
        assert f'<html lang="{table_speaks}">' in http.get("/", headers=asks).text


def test_an_open_wall_follows_the_table_while_each_phone_keeps_its_own(browser):
    with bare_table() as table, handsets(browser) as phones:
        wall = phones.open(table.url, locale="en-GB")
        console = phones.console(table, locale="en-GB")
        han = phones.approved(table, console, 1, locale="en-GB")
        lando = phones.approved(table, console, 2, locale="ru-RU")

        console.tap("[data-open=table]")
        console.tap("#table-language [lang=ru]")
        wall.wait_for_selector("html[lang=ru] #headline >> text=Занимайте места")
        console.wait_for_selector("#table-language [lang=ru][aria-pressed=true]")
        console.tap("#next")
        wall.wait_for_selector("#headline >> text=Ходит Han")
        han.wait_for_selector("#status >> text=Your turn")
        lando.wait_for_selector("#status >> text=Ставки: ходит Han")
        assert english_in(words_of(wall.content()), NAMES) == set()
