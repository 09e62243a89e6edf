"""Shift tokens as players meet them: the buttons, the pages, the words and the computer."""

import html
import json
import re
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.token_matches import measure
from controller.cli import main
from controller.computer_player import decide
from controller.cues.cue import cues_of
from controller.engine.commands import Rename, Stand
from controller.engine.fields import adapter, checked
from controller.engine.variant import Variant
from controller.games.kessel import token_words
from controller.games.kessel.token_state import Holding, Token
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.views.build import public_view
from controller.words.events import word_event
from tests.support.evening import VARIANTS, Evening, card_id
from tests.web_display.test_every_game import Browsing
from web_display.wall.legend import seat_labels
from web_display.wall.public_json import public_json


@pytest.fixture
def sit_down(tmp_path):
    def sit_down(tokens, **settings):
        """A hand just dealt, in which every seat holds these tokens."""
        evenings.append(evening := Evening(tmp_path, variant="kessel-tokens", **settings))
        evening.press("next")
        held = tuple(map(Token, tokens.split()))
        for player in evening.table.parts.committed.saved.game.players:
            player.own = Holding(tokens=held, at_the_deal=held)
        evening.order(Rename(1, "Han 100%s"))
        return evening

    evenings = []
    yield sit_down
    evenings[0].close()


def test_five_buttons_reach_any_token_and_any_rival_across_restarts(sit_down):
    evening = sit_down("markdown target-tariff", seats=8)
    labels = []
    for button in ("fold", "2", "fold", "3", "ok"):
        evening.restart()
        labels.append(seat_labels(evening.wall, evening.wall.seat(1))[button])
        evening.press(button, seat=1)
    assert labels == ["More moves", "Target Tariff", "More moves", *["Target Tariff: Rey"] * 2]
    assert (evening.wall.seat(8).credits, evening.wall.turn) == (4, 1)


def test_live_cards_swap_hands(sit_down):
    evening = sit_down("direct-transaction", display="cards")
    hands = [evening.cards(seat) for seat in (1, 2, 3)]
    evening.work(card_id(1, 1), "down", "push", "up", "push", "menu")
    assert [evening.cards(seat) for seat in (3, 2, 1)] == hands


def test_one_board_plays_a_token_on_a_rival(sit_down):
    evening = sit_down("exhaustion", display="hand", pad="none", places=5)
    hand = evening.cards(3)[:2]
    evening.work(card_id(1, 1), "push", "down", "push", "up", "push", "menu")
    assert evening.wall.discards == hand


def test_a_restart_between_the_roll_and_the_choice_keeps_the_dice(sit_down):
    evening = sit_down("prime-sabacc")
    evening.rng.seed(1)
    evening.press("fold", 1, "ok", seat=1)
    _low, high = evening.wall.own.dice
    evening.restart()
    evening.press(1, "ok", seat=1)
    assert [badge.title for badge in token_words.badges(evening.wall, None)] == [
        f"Prime Sabacc: {high}"
    ]


def test_the_consoles_own_button_plays_a_token_and_shows_the_dealer_no_card(sit_down):
    evening = sit_down("direct-transaction", seats=2)
    pages, hidden = Browsing(evening), {*evening.cards(1), *evening.cards(2)} - {None}
    [body] = re.findall(r"/dealer/play-token\" data-body='(.*?)'", pages.get("/dealer").text)
    sent = json.loads(body) | {"id": "1", "token": evening.wall.token}
    evening.order(checked(PlayToken, sent))
    assert "Han 100%s and Lando swap hands." in pages.get("/").text
    # The phone is one that the dealer approved in this hand.
    for path in ("/", "/dealer", "/seat", "/api/state", "/history/hand/1"):
        text = pages.get(path).text
        assert {card for card in hidden if card in text} <= {*evening.wall.discards}


def test_every_page_names_the_token_that_decided_the_hand(sit_down):
    evening = sit_down("cook-the-books", seats=2)
    pages = Browsing(evening)
    evening.order(PlayToken(1, Token.COOK_THE_BOOKS))
    assert 'id="in-force"' in pages.get("/").text
    evening.stand_pat()
    for seat, player in enumerate(evening.table.parts.committed.saved.game.players, 1):
        player.cards = (f"sand-{seat}", f"blood-{seat}", None, None)
    evening.press("next")
    told = "the higher sabacc wins: 2 + 2 against 1 + 1. Cook the Books decides the hand."
    for path in ("/", "/seat", "/dealer", "/history/hand/1"):
        assert told in pages.get(path).text, path


def test_the_rules_page_has_a_picture_and_a_line_for_each_token(sit_down):
    pages = Browsing(sit_down(""))
    text = html.unescape(pages.get("/rules").text)
    urls = re.findall(r'src="(/pictures/badges.*?)"', text)
    pictures = {pages.http.get(url, buffered=True).data for url in urls}
    assert len(pictures) == 16
    assert all(token_words.meaning(token) in text for token in Token)


@pytest.mark.parametrize(
    ("token", "target", "title", "change"),
    [
        ("general-tariff", None, "Leia plays General Tariff", "Taxed: Han −1, Lando −1."),
        ("target-audit", 2, "Leia plays Target Audit on Lando", "Taxed: Lando −3."),
        ("embezzlement", None, "Leia plays Embezzlement", "Leia takes 1 from these stakes: Han."),
        (
            *("exhaustion", 1, "Leia plays Exhaustion on Han"),
            "Han discards Sand 1 and Blood 2, and gets two new cards.",
        ),
    ],
)
def test_a_token_is_a_moment_and_a_cue(with_tokens, token, target, title, change):
    felt = with_tokens("1 2", "3 4", "4 3")
    felt.draw()
    felt.stand()
    before, events = public_view(felt.game), felt.use(token, target)
    [cue] = cues_of(before, public_view(felt.game), events)
    facts = json.loads(json.dumps(cue.facts))
    assert (cue.name, facts["seats"], facts["token"], facts["target"]) == (
        "token",
        [3],
        token,
        target,
    )
    assert word_event(events[0]).startswith(f"{title}.")
    felt.stand()
    assert token_words.moment(public_view(felt.game))[:3:2] == (title, change)
    felt.stand()
    assert token_words.moment(public_view(felt.game)) is None


def test_programs_see_the_tokens_that_each_seat_still_holds(with_tokens, dealt):
    def listed(felt):
        return [seat["tokens"] for seat in json.loads(public_json(public_view(felt.game)))["seats"]]

    felt = with_tokens("1 2", "3 4", tokens=["refund markdown", "embargo"])
    felt.use("markdown")
    assert (listed(felt), listed(dealt("1 2", "3 4"))) == ([["refund"], ["embargo"]], [[], []])


def test_a_variant_stored_without_tokens_is_the_plain_game():
    stored = {"game": "kessel", "id": "kessel", "name": "Kessel"}
    stored |= {"credits": 6, "rounds": 3, "stake": 1, "sabacc_tax": 1}
    assert adapter(Variant).validate_python(stored) == VARIANTS["kessel"]


def test_score_ranks_hands_under_tokens():
    best_first = ["sylop sylop", "2 2", "6 6", "1 1", "sylop 1", "5 6", "sylop 6"]
    lines = "".join("sand-{} blood-{}\n".format(*hand.split()) for hand in best_first)
    options = ["--markdown", "yes", "--cook-the-books", "yes", "--prime-sabacc", "2", "--json", "-"]
    scored = CliRunner().invoke(
        main, ["score", "--variant", "kessel-tokens", *options], input=lines
    )
    ranks = [json.loads(line)["rank"] for line in scored.output.splitlines()]
    assert (len(ranks), ranks) == (len(best_first), sorted({*ranks}, reverse=True))


@pytest.mark.parametrize(
    ("hand", "token", "played"),
    [
        ("6 6", "cook-the-books", True),
        ("1 1", "cook-the-books", False),
        ("sylop 1", "markdown", False),
        ("1 6", "free-draw", True),
        ("1 1", "free-draw", False),
        ("1 6", "direct-transaction", True),
        ("1 1", "direct-transaction", False),
        ("2 2", "general-audit", True),
    ],
)
def test_the_computer_plays_a_token_only_when_it_helps(with_tokens, hand, token, played):
    felt = with_tokens("3 3", "4 4", hand, piles="impostor impostor", tokens=["", "", token])
    felt.stand(2)
    assert isinstance(decide(*felt.views(3), Random(0)), PlayToken) == played


def test_the_computer_knocks_out_a_rival_and_chooses_its_own_die(with_tokens):
    felt = with_tokens("4 4", "1 2", "3 3", stacks=(6, 6, 2), tokens=["target-tariff", "", ""])
    assert decide(*felt.views(1), Random(0)) == PlayToken(1, Token.TARGET_TARIFF, 3)
    felt = with_tokens("4 4", "1 2")
    felt.use("prime-sabacc", dice=(2, 4))
    assert decide(*felt.views(1), Random(0)) == ChooseDie(1, 4)


def test_the_computer_stands_on_what_the_tokens_in_force_make_good(with_tokens):
    felt = with_tokens("1 2", "6 6", piles="impostor impostor", tokens=["cook-the-books", ""])
    felt.use("cook-the-books")
    felt.stand()
    assert decide(*felt.views(2), Random(0)) == Stand(2)


def test_the_benchmark_repeats_with_its_seed():
    assert measure(2, 1, hold_back=False)[0] == measure(2, 1, hold_back=False)[0]
