"""A game that the shared code has never heard of. Each `test_every_game.py` plays it too."""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from controller.computer_player import decide
from controller.cues.cue import cues_of
from controller.engine.commands import ChangeRules, EndMatch, MoveSeat, Next, Stand, Undo, VoidHand
from controller.engine.house import house_rules
from controller.journal.export import history_json
from controller.journal.history import History
from controller.orders import ApprovePhone
from controller.words.events import word_event
from controller.words.messages import word
from tests.support.evening import Evening, card_id
from tests.support.games import EVERY_GAME, EVERY_VARIANT, installed
from tests.support.phones import bare_table, handsets
from tests.support.programs import ROOT
from tests.support.waiting import until

_, Retain, Nudge = EVERY_GAME["quarry"].rules.actions


@pytest.fixture(autouse=True)
def _installed():
    with installed("quarry"):
        yield


@pytest.fixture
def table(tmp_path):
    """Han has buttons, and Lando has live cards."""
    settings = {"seats": 2, "display": ["eink", "cards"], "betting": "closed"}
    with closing(Evening(tmp_path, variant="quarry", **settings)) as table:
        yield table


def log(table):
    return [word_event(event) for event in table.wall.log]


def deal_and_stand(table):
    table.press("next")
    while table.wall.phase == "retaining":
        table.order(Stand(table.wall.turn))


def drift(table):
    return table.wall.own - table.wall.dice[0]


def test_its_die_its_move_and_its_event_are_in_its_own_words_after_a_restart(table):
    table.press("next")
    [die], cards = table.wall.dice, table.cards(1)
    table.press(1, 3, "ok", seat=1)
    assert [new == old for new, old in zip(table.cards(1), cards, strict=True)][:3] == [1, 0, 1]
    table.work(card_id(2, 1), "up", "push", "menu")
    table.press(1, "fold", 2, "ok", seat=1)  # the nudges, their second page, and the sixth
    table.work(card_id(2, 1), "up", "up", "push", "down", "down", "push", "menu")
    table.restart()
    assert log(table)[-5:] == [
        f"The die sets the quarry: {die}.",
        "Han retains I, III.",
        "Lando stands.",
        "Han nudges the quarry by +3.",
        "Lando nudges the quarry by +2.",
    ]
    table.press("next")
    [hand] = json.loads("".join(history_json(History(table.folder), None)))["hands"]
    assert [step["by"] for step in hand["steps"] if "by" in step] == [3, 2]


def test_its_state_lasts_for_the_match_and_goes_with_the_player(table):
    deal_and_stand(table)
    table.order(Nudge(1, -2))
    table.order(Nudge(2, 3))
    table.order(Undo())
    table.order(VoidHand())
    table.order(MoveSeat(1, 2))
    table.restart()
    table.press("next")
    assert drift(table) == -2
    assert [(s.name, len(s.own)) for s in table.wall.seats] == [("Lando", 6), ("Han", 5)]
    table.order(EndMatch())
    table.press("next", "next")
    assert (drift(table), [len(seat.own) for seat in table.wall.seats]) == (0, [6, 6])


def test_its_house_rule_is_chosen_worded_and_stored(table):
    rules = house_rules(table.wall.house.flat() | {"drift": "Fades"})
    table.order(ChangeRules(table.wall.variant, rules))
    assert log(table)[-1] == "New rules for the hands to come: nudges fade with the hand."
    deal_and_stand(table)
    table.order(Nudge(1, 1))
    table.order(VoidHand())
    table.restart()
    table.press("next")
    assert drift(table) == 0


def test_five_cards_on_a_seat_of_four_places_are_refused_and_nothing_is_lost(table):
    table.order(ChangeRules(replace(EVERY_VARIANT["quarry"], cards=5), table.wall.house))
    before = table.wall
    table.press("next")
    refusal = "Han cannot be dealt in: this game needs a seat with 5 places."
    assert word(table.wall.notice.message) == refusal
    assert (table.wall.phase, table.wall.seats) == ("lobby", before.seats)


def test_the_die_that_is_rolled_at_the_deal_is_no_pulse_to_the_room(table):
    before = table.wall
    table.press("next")
    assert [cue.name for cue in cues_of(before, table.wall, table.wall.log)] == ["deal"]


def test_its_computer_plays_a_hand(table):
    table.press("next")
    while seat := table.wall.turn:
        table.order(decide(table.wall, table.views.seats[seat - 1], table.rng))
    assert any("nudges" in line for line in log(table))


def test_a_phone_in_a_browser_retains_cards_and_opens_the_nudges(browser):
    with bare_table(variant="quarry", betting="closed") as table, handsets(browser) as phones:
        phone = phones.open(f"{table.url}/seat")
        phone.tap("#chair-1")
        table.order(ApprovePhone(int(phone.inner_text(".ticket"))))

        def tap(control):
            """As a person would: once the page shows the table as it is, and is ready."""
            phone.wait_for_selector(f'html:not([data-busy]) [data-token="{table.wall.token}"]')
            phone.tap(control)

        table.order(Next())
        tap("#place-2 .card")
        tap("#retain:enabled")
        until(lambda: table.wall.turn == 2)
        table.order(Stand(2))
        tap("#moves summary")
        tap("#moves button:text-is('Nudge +3')")
        until(lambda: table.wall.turn == 2)
        assert "Han retains II." in log(table) and drift(table) == 3


FOUND_AT_START = """
from pathlib import Path
from controller.games import known
known.RULESETS.update(known.find(Path("tests/games"), "tests.games"))
from controller.cli import main
from controller.config.table import parse_config
from controller.config.variants import load_variants
from tests.support.evening import config_text
text = config_text(variant="quarry", drift="fades")
print(parse_config(text, "table.toml", load_variants()).rules["drift"])
main(["score", "--variant", "quarry", "circles+1", "sylop", "squares-3"])
"""


def test_table_toml_and_the_commands_know_a_game_that_is_there_from_the_start():
    command = [sys.executable, "-c", FOUND_AT_START]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert said.stdout.startswith("fades") and "Astray by 2." in said.stdout, said.stderr
