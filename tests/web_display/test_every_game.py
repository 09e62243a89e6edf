"""The pages in the games that have a `drawing` phase, and the page that teaches any game."""

import html
import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from controller.engine.commands import EndMatch, Next, Pulse, Remove, SeatPlayer, Stand
from controller.engine.house import HouseRules
from controller.games.known import reference, words_of
from controller.journal.history import History
from controller.orders import ApprovePhone, AskToPair
from controller.views.feed import Feed
from controller.words.events import word_ending
from tests.controller.table.test_every_game import GAMES, on_buttons
from tests.support.evening import VARIANTS, Evening
from tests.support.phones import bare_table
from tests.support.sealed import SealedClient
from tests.support.waiting import until
from web_display.app import create_app
from web_display.dealer.pin import reset_pin
from web_display.wall.headline import headline

PAGES = (
    "/",
    "/overlay",
    "/seat",
    "/dealer",
    "/rules",
    "/history",
    "/history/match/1",
    "/history/hand/1",
)


class Browsing:
    """Every page of an evening, as seat 1's phone and the dealer get them."""

    def __init__(self, evening):
        self.evening, self.feed = evening, Feed(evening.views)
        app = create_app(self.feed, None, History(evening.folder), evening.folder)
        app.config["LISTENS_ON"] = "127.0.0.1"
        app.testing, self.http = True, SealedClient(app)
        self.http.post("/dealer/sign-in", json={"pin": reset_pin(evening.folder)})
        self.http.set_cookie("sabacc_hint", "on")
        evening.order(AskToPair(1, True), phone=self.http.phone)
        evening.order(ApprovePhone(evening.views.dealer.waiting_phones[0][0]))

    def get(self, path):
        self.feed.publish(self.evening.views)
        response = self.http.get(path)
        assert response.status_code == 200, path
        if path in ("/seat", "/dealer"):
            response.data = self.http.page(path)
        return response


@pytest.mark.parametrize("variant", GAMES)
def test_every_page_and_picture_is_served_in_every_phase(tmp_path, variant):
    with closing(Evening(tmp_path, variant=variant, hints=True, hands=1)) as evening:
        pages, rng, phases, pictures = Browsing(evening), Random(2), set(), set()
        pages.get("/")
        evening.press("next")
        while "match_over" not in phases:
            wall = evening.wall
            if wall.phase not in phases:
                phases.add(wall.phase)
                texts = [pages.get(path).text for path in PAGES]
                pictures |= {*re.findall(r'src="(/pictures[^"]+)"', texts[0])}
                state = pages.get("/api/state").json
                assert (state["game"], state["round"]) == (wall.variant.game, wall.round)
                assert state["discards"] == [card for card in wall.discards if card]
                assert (state["sabacc_pot"], state["dice"]) == (
                    wall.sabacc_pot,
                    [*wall.dice] or None,
                )
            if wall.turn:
                on_buttons(evening, wall.turn, rng)
            else:
                evening.press("pulse" if wall.phase == "dice" else "next")
        assert phases == {
            *(stage.phase for stage in VARIANTS[variant].stages),
            "ready",
            "showdown",
            "match_over",
        }
        assert all(
            pages.get(html.unescape(picture)).mimetype == "image/png" for picture in pictures
        )


def test_every_page_tells_of_a_hand_in_which_all_bomb_out(tmp_path):
    with closing(Evening(tmp_path, variant="traditional", betting="closed")) as evening:
        pages = Browsing(evening)
        evening.press("next")
        evening.stand_pat()
        for player in evening.table.parts.committed.saved.game.holders():
            player.cards = ("coins-ace", "sabers-ace", None, None)
        evening.press("next")
        for path in ("/", "/seat", "/dealer", "/api/state", "/history/match/1", "/history/hand/1"):
            assert "No hand can win" in pages.get(path).text
        state = pages.get("/api/state").json
        assert (state["result"], state["winners"], state["sabacc_pot"]) == ("no_winner", [], 33)


@pytest.mark.parametrize("variant", ["old-republic", *GAMES])
def test_a_winner_who_leaves_takes_the_win_along(tmp_path, variant):
    with closing(Evening(tmp_path, variant=variant, betting="closed")) as evening:
        while not (evening.wall.result and evening.wall.result.bonus):
            if seat := evening.wall.turn:
                evening.press("ok", seat=seat)
            else:
                evening.press("pulse" if evening.wall.phase == "dice" else "next")
        winner = evening.wall.seat(evening.wall.result.bonus)
        evening.order(Remove(winner.seat))
        evening.order(SeatPlayer(winner.seat, "Newcomer"))
        assert evening.wall.winners == ()
        title, detail, _ = headline(evening.wall)
        assert title == f"{winner.name} wins"
        assert detail.startswith(word_ending(evening.wall.result))


def test_a_replay_shows_only_the_cards_that_were_held_at_a_pulse(tmp_path):
    with closing(Evening(tmp_path, variant="traditional", seats=2)) as evening:
        evening.press("next")
        evening.place(1, 2)
        evening.press("pulse")
        replay = Browsing(evening).get("/history/hand/1").text
        places = re.findall(r'aria-label="Card (\w+ \w+)"', replay)
        assert places == ["I shifted", "II stayed", "I shifted", "II shifted"]


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({"target_score": 77, "pad": "tap"}, ["77 points", "tap its chip card"], ["lay its chip"]),
        ({"variant": "mos-eisley", "ante": 9}, ["ante is 9", "lay its chip", "Steady blue"], []),
        (
            {"variant": "traditional", "hands": 3},
            ["won most credits after 3 hands", "four cards at most"],
            [],
        ),
        (
            {"variant": "corellian-spike"},
            ["won most credits after 10", "Yee-haa"],
            ["To lock", "Steady"],
        ),
        ({"variant": "kessel"}, ["last player with any credits"], ["To lock", "To bet"]),
        ({"display": "cards", "pad": "none"}, ["Exit button", "rocker"], ["Steady blue"]),
        ({"display": "none", "pad": "none", "betting": "closed"}, ["padlock"], ["To bet"]),
    ],
)
def test_the_rules_page_follows_the_game_the_house_and_the_seat(tmp_path, settings, said, unsaid):
    with closing(Evening(tmp_path, **settings)) as evening:
        pages = Browsing(evening)
        text = html.unescape(pages.get("/rules?seat=1").text).casefold()
        assert [words for words in said if words.casefold() not in text] == []
        assert [words for words in unsaid if words.casefold() in text] == []
        assert all('href="/rules' in pages.get(path).text for path in ("/", "/seat"))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_example_is_a_hand_of_its_kind(variant):
    words = words_of(variant)
    for kind in reference(variant).ranking:
        worth = variant.appraise(kind.example, HouseRules())
        assert words.category_name(worth.category, variant) == kind.name
        assert Counter(kind.example) <= Counter(variant.deck)


MOVES = {
    "traditional": (["#draw"], ["#place-1 .card", "#trade"], "call-hand"),
    "corellian-spike": (["#gain"], ["#place-1 .card", "#swap"], "stand"),
    "kessel": (["#draw-sand", "#keep-new"], ["#take-blood", "#keep-old"], "stand"),
}


def test_a_hand_of_each_game_is_played_on_a_phone_and_the_console(phones):
    with bare_table(betting="closed") as table:
        console = phones.console(table)
        phone = phones.approved(table, console, 1)

        def tap(page, control):
            """As a person would: once the page shows the table as it is, and is ready."""
            before = table.wall.token, table.wall.seat(1).selected
            page.wait_for_selector(f'html:not([data-busy]) [data-token="{table.wall.token}"]')
            page.tap(control)
            until(lambda: (table.wall.token, table.wall.seat(1).selected) != before)

        for variant, (first, second, last) in MOVES.items():
            console.tap("[data-open=rules]")
            console.select_option("[name=variant]", variant)
            tap(console, "#save-rules")
            console.tap("[data-open=play]")
            table.order(Next())
            turns = [first, second]
            while (wall := table.wall).in_hand:
                if wall.turn == 1:
                    for control in turns.pop(0) if turns else ["#stand"]:
                        tap(phone, control)
                elif wall.turn and wall.round == 2:
                    tap(console, f"#{last}-2")
                else:
                    table.order(
                        Stand(2) if wall.turn else Pulse() if wall.phase == "dice" else Next()
                    )
                    until(lambda: table.wall.pulse == "idle")
            assert (turns, wall.variant.id, len(wall.shown)) == ([], variant, 2)
            phone.wait_for_selector("#shown-2 img")
            table.order(EndMatch())
            table.order(Next())
