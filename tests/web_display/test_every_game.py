"""The pages in every game that is found."""

import html
import re
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from controller.engine.commands import Remove, SeatPlayer
from controller.engine.events import Moved
from controller.engine.house import HouseRules
from controller.engine.offers import SHARED
from controller.games.known import reference, words_of
from controller.language import LANGUAGES, speaking
from controller.orders import SetLanguage
from controller.words.events import word_ending, word_event
from controller.words.moves import move_label
from tests.support.browsing import Browsing
from tests.support.evening import Evening
from tests.support.games import EVERY_VARIANT, TESTS_OWN, Explorer, installed
from tests.support.russian import english_in
from tests.support.russian import words_of as words_on
from tests.support.stage import LONG_NAMES
from tests.support.tours import step, tour
from tests.web_display.wall.test_rail_layout import INSPECT
from tests.web_display.wall.test_wall_in_a_browser import WATCHER
from web_display.server.listener import Server
from web_display.wall.headline import headline

OTHER_PAGES = ("/dealer", "/overlay", "/rules", "/history", "/history/match/1", "/history/hand/1")
# What a slip in a sentence or a template leaves in the text.
UNWORDED = re.compile(r"\bNone\b|\bUndefined\b|%\(|\w_\w|\{[\w']|\(['\d-]+,\)|\w\(\w+=")


def check_words(pages, paths, language):
    """Gives the pages, by path."""
    pages.evening.order(SetLanguage(language))
    drawn = {path: pages.get(path).text for path in paths}
    for path, text in zip(paths, map(words_on, drawn.values()), strict=True):
        assert not UNWORDED.search(text), (path, language)
        if language == "ru" and pages.evening.wall.variant.game not in TESTS_OWN:
            assert english_in(text, LONG_NAMES) == set(), path
    return drawn


def check_moves_are_told_apart(wall, said):
    """`said` gathers the sentences of the game's own moves, and what each was said of."""
    for language in LANGUAGES:
        with speaking(language):
            for seat in wall.seats:
                moves = [each for offer in seat.offers.own for each in offer.complete]
                assert len({move_label(wall, seat, each, None) for each in moves}) == len(moves)
            for move in (event for event in wall.log if isinstance(event, Moved)):
                sentence, verb = word_event(replace(move, name="Han")), move.action.split("-")[0]
                assert said.setdefault(sentence, verb) == verb, sentence


# Draws each scene of a phone, with all its folds open, and lists what is wider than the screen.
TOO_WIDE = """(scenes) => scenes.map((html) => {
  document.querySelector("main").innerHTML = html;
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  return [...document.querySelectorAll("main *")]
    .filter((e) => e.getBoundingClientRect().right > innerWidth + 1)
    .map((e) => e.id || e.className || e.tagName);
})"""


def check_layout(page, pages, scenes):
    with closing(Server(pages.app, "127.0.0.1", 0)) as server, closing(pages.feed):
        server.start()
        page.add_init_script(path=WATCHER)
        screens = ("/", 1920, 1080, INSPECT), ("/seat", 360, 640, TOO_WIDE)
        for path, width, height, inspect in screens:
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"http://127.0.0.1:{server.port}{path}")
            page.wait_for_function("() => updates > 0")
            page.evaluate("document.fonts.ready.then(() => null)")
            mains = [re.search(r"(?s)<main[^>]*>(.*)</main>", s[path])[1] for s in scenes.values()]
            wrong = zip(scenes, page.evaluate(inspect, mains), strict=True)
            assert {scene: faults for scene, faults in wrong if faults} == {}, path


def test_every_move_is_made_from_a_page_that_is_worded_and_fits(tmp_path, each_game, request):
    settings = {"variant": each_game.id, "places": each_game.places_needed, "hints": True}
    with closing(Evening(tmp_path, names=LONG_NAMES, **settings)) as evening:
        pages, said, scenes = Browsing(evening), {}, {}
        made, pictures, phases = set(), set(), set()
        for seat in (2, 3):
            pages.phone(seat)

        def make_move(evening, offer, move):
            secret = offer.reveals or offer.secret_counts
            blind = move.seat == 3 and offer.action not in SHARED and not secret
            if (offer.key, blind) in made:
                return evening.order(move, at_seat=True)
            made.add((offer.key, blind))
            return (pages.on_console if blind else pages.on_phone)(offer, move)

        for scene in tour(evening, make_move):
            wall = evening.wall
            scenes[scene] = check_words(pages, ("/", "/seat"), "ru")  # whose words are the longer
            check_moves_are_told_apart(wall, said)
            if wall.phase in phases:
                continue
            phases.add(wall.phase)
            if wall.turn:
                check_words(pages, ("/", "/seat"), "en")
            if (
                wall.awaits == "moves" or wall.phase == "showdown"
            ):  # the console is the dearest page
                check_words(pages, ("/dealer",), "ru")
            pictures |= {*re.findall(r'src="(/pictures[^"]+)"', scenes[scene]["/"])}
            state = pages.get("/api/state").json
            assert (state["game"], state["phase"]) == (each_game.game, wall.phase)
            assert state["discards"] == [card for card in wall.discards if card]
            assert (state["sabacc_pot"], state["dice"]) == (wall.sabacc_pot, [*wall.dice] or None)
        assert phases >= {stage.phase for stage in each_game.stages}
        for language in LANGUAGES:
            check_words(pages, OTHER_PAGES, language)
        for picture in pictures:
            with closing(pages.get(html.unescape(picture))) as served:
                assert served.mimetype.startswith("image/")
        check_layout(request.getfixturevalue("page"), pages, scenes)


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


def test_a_winner_who_leaves_takes_the_win_along(tmp_path, each_game):
    settings = {"variant": each_game.id, "places": each_game.places_needed, "betting": "closed"}
    with closing(Evening(tmp_path, **settings)) as evening:
        explorer = Explorer()
        while not (evening.wall.result and evening.wall.result.bonus):
            step(evening, explorer)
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


@pytest.mark.parametrize("variant", EVERY_VARIANT.values(), ids=EVERY_VARIANT)
def test_each_example_is_a_hand_of_its_kind(variant):
    with installed(variant.game):
        for kind in reference(variant).ranking:
            worth = variant.appraise(kind.example, HouseRules())
            assert words_of(variant).category_name(worth.category, variant) == kind.name
            assert Counter(kind.example) <= Counter(variant.deck)
