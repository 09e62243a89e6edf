from dataclasses import fields
from itertools import product
from typing import Literal, get_args, get_origin

import pytest

from controller.config.variants import load_variants
from controller.engine import events as ev
from controller.engine.house import HouseRules
from controller.engine.variant import Worth
from controller.games.four_card.hands import Category
from controller.games.four_card.rules import Exchanged
from controller.words.events import word_event
from controller.words.results import word_result

VARIANT = load_variants()["old-republic"]
PLAYERS = tuple(ev.Stack(seat, name, 0, 200) for seat, name in enumerate(["Han", "Leia", "Bo"], 1))
NAME = "<b>%(seat)s"
SAMPLES = {
    "name": [NAME],
    "was": ["Lando"],
    "reason": ["100% misdeal"],
    "points": [-3, 3],
    "variant": [VARIANT],
    "rules": [HouseRules()],
    "players": [PLAYERS],
    "places": [(), (2,), (1, 4)],
    "locks": [{1: ()}, {1: (1, 2), 2: (3,)}],
    "unheard": [(), (2,)],
    "held": [{}],
    "cards": [("idiot", "coins-7", "sabers-ace", "dark-jedi")],
    "values": [(0, 7, 15, -14)],
    "worth": [Worth(category, 8, 8) for category in Category],
    "winners": [(1,), (1, 2)],
    "events": [("Staked",), ("Folded", "Paid"), ("Renamed",)],
    "game": ["four-card"],
    "action": ["stand"],
    "taken": [None, "coins-7"],
    "discarded": [None, "idiot"],
    "credits": [0, -5],
    "others": [()],
    "merits": [()],
    "names": [(), ("Bo",)],
    "witness": ["Bo"],
    "dice": [(2, 2), (2, 5)],
    "why": [None, *get_args(ev.Ending)],
    "changed": [(), ("variant", *HouseRules().flat())],
}
# The other games' moves, dice and events are worded as they are played, in `test_every_game.py`.
CLASSES = [
    kind
    for kind in ev.EVENTS.values()
    if not kind.__subclasses__() and getattr(kind, "game", "four-card") == "four-card"
]


def samples(field):
    if get_origin(field.type) is Literal:
        return get_args(field.type)
    return [False, True] if field.type is bool else SAMPLES.get(field.name, [2])


@pytest.mark.parametrize("kind", CLASSES)
def test_every_event_is_a_sentence_and_a_name_stays_text(kind):
    for values in product(*map(samples, fields(kind))):
        sentence = word_event(kind(*values))
        assert sentence.endswith(".")
        assert "%(" not in sentence.replace(NAME, "")
        assert (NAME in sentence) == issubclass(kind, ev.SeatEvent | ev.Joined)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (ev.Staked(1, "Han", "raise", 15, 20, True), "Han raises to 20 and is all-in."),
        (ev.Staked(1, "Han", "call", 15, 20, False), "Han calls 15."),
        (Exchanged(1, "Han", (4, 1)), "Han exchanges 2 cards: I, IV."),
        (ev.Corrected(1, "Han", -3, "slip"), "Han: the dealer corrects the score by −3 (slip)."),
        (ev.Pulsed(2, {1: (3,), 2: ()}, ()), "Pulse 2: 1 card stays in stasis."),
        (ev.MatchEnded(2, (1, 2, 3), PLAYERS), "Han, Leia and Bo share match 2."),
        (ev.MatchEnded(2, (), PLAYERS), "Match 2 ends with no winner."),
        (
            ev.MatchEnded(2, (1,), PLAYERS, "broke"),
            "Only one player has credits left. Han wins match 2.",
        ),
    ],
)
def test_an_event_says_what_happened(event, sentence):
    assert word_event(event) == sentence


POINTS_17 = Worth(Category.POINTS, 17, 17)
POINTS_3 = Worth(Category.POINTS, 26, 3)
SPECIAL = Worth(Category.SPECIAL, 12, 23)
BUST = Worth(Category.BUST, 48, -2)


@pytest.mark.parametrize(
    ("how", "winners", "worths", "sentence"),
    [
        ("best_hand", (1,), [POINTS_17, POINTS_3, BUST], "Han wins with 17 points."),
        ("best_hand", (2,), [POINTS_17, SPECIAL], "Leia wins with Jedi Hand."),
        ("best_hand", (1,), [POINTS_3, BUST], "Han wins with 3 points."),
        ("all_folded", (1,), [BUST], "Han wins: everyone else folds."),
        ("split", (1, 2), [POINTS_3] * 2, "Han and Leia tie with 3 points and split the pot."),
        ("replay", (1, 2), [BUST] * 2, "Every hand is bust. The pot stays for a replay."),
        ("void", (), [], "The hand is void, and all stakes go back."),
    ],
)
def test_a_result_says_who_won_and_why(how, winners, worths, sentence):
    shown = [ev.Shown(seat, "", (), (), worth, "four-card") for seat, worth in enumerate(worths, 1)]
    assert word_result(ev.HandEnded(how, winners, None, 0, PLAYERS), shown, {}, VARIANT) == sentence
