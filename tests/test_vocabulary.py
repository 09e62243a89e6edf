"""The shared code names no game, and nothing that belongs to one."""

import re
import sys
from enum import Enum

import pytest

from controller.engine.commands import Move
from controller.engine.drawing import DRAWING
from controller.engine.events import Event
from controller.engine.variant import BETTING
from tests.support.games import EVERY_GAME
from tests.support.programs import ROOT

OWN = re.compile(r"controller/(decks/|games/\w+/|journal/migrations\.py)")
SHARED = {
    name: path.read_text(encoding="utf-8")
    for package in ("controller", "web_display", "hardware/plans")
    for path in sorted((ROOT / package).rglob("*"))
    if path.suffix in (".py", ".html", ".js", ".css", ".sql")
    and not OWN.match(name := path.relative_to(ROOT).as_posix())
}
# Plain words that a game uses too: where the shared code may have each, and what it means there.
PLAIN = {
    "sabacc": "",  # the program's name, the second pot, and a cue
    "bust": "controller/(config/cues|cues/|words/results)|web_display/seat/",  # a cue, a statistic
    "points": "controller/(journal/|words/events)|web_display/(wall|dealer|history)",  # a score
    "exchanged": "controller/journal/",  # a column of the exports
    "draw": r"controller/(engine|words)/events\.py|web_display/seat/",  # a stake, a place's count
    "refund": "controller/(engine/|words/events)",  # of stakes
    "pair": "controller/(table|views|words)/|web_display/(server|seat)/",  # a phone with a seat
    "dice": r"controller/words/events|web_display/.*\.(html|css)|web_display/wall/public_json",
    "gain": "web_display/server/",  # a rise in a score
    "swap": "web_display/wall/",  # an icon
    "star": "web_display/(wall|bench)/templates/",  # an icon
    "special": "web_display/wall/",  # `Reference.special`
}


def words(name):
    return re.findall(r"[a-z]+", re.sub(r"\B(?=[A-Z])", " ", name).lower())


def vocabulary(ruleset):
    """Its moves, events, stages, cards, kinds of hand and house rules."""
    rules, package = ruleset.rules, ruleset.rules.__module__.rpartition(".")[0] + "."
    modules = [module for name, module in sys.modules.items() if name.startswith(package)]
    classes = {
        each for module in modules for each in vars(module).values() if isinstance(each, type)
    }
    classes = [each for each in classes if each.__module__.startswith(package)]
    return {
        *(each.__name__ for each in classes if issubclass(each, Move | Event)),
        *(one.name.lower() for each in classes if issubclass(each, Enum) for one in each),
        *(stage.phase for stage in rules.stages if stage not in (BETTING, DRAWING)),
        *rules.deck,
        *rules.statistics,
        *rules.house_rules,
    }


def spellings(name):
    """`call-hand`, `call_hand`, `CallHand` and `Call Hand`, or one word only where it is a name."""
    parts = words(name)
    if parts[1:]:
        return rf"\b({'[-_]'.join(parts)}|{' ?'.join(parts).title()})\b"
    [word] = parts
    quoted, selector = rf"""["']{word}([-+]\d*)?["']""", rf"[.#]{word}\b(?![-(])(?=[^;=\n]* \{{ )"
    return f"{quoted}|{selector}"


def found(ruleset, sources):
    """Each of the game's names that is in these files, with the file."""
    patterns = {"-".join(words(name)): spellings(name) for name in vocabulary(ruleset)}
    for id in (ruleset.rules.game, *ruleset.built_in):  # even within a name or a comment
        patterns[id] = rf"(?i)(?<![a-z]){'[-_]?'.join(words(id))}(?![a-z])"
        patterns[id] += f"|(?-i:{' '.join(words(id)).title()})"
    return {
        (name, file)
        for file, text in sources.items()
        for lower in [text.lower()]
        for name, pattern in patterns.items()
        if all(part in lower for part in name.split("-"))  # which is much the quicker
        and re.search(pattern, text)
        and not (name in PLAIN and re.match(PLAIN[name], file))
    }


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_shared_code_has_none_of_a_games_words(game):
    assert found(EVERY_GAME[game], SHARED) == set()


@pytest.mark.parametrize(
    ("game", "name", "line"),
    [
        ("kessel", "kessel", "def _is_kessel(view):"),
        ("kessel", "keep-new", "case KeepNew():"),
        ("kessel", "sand", 'card.startswith("sand-")'),
        ("four-card", "exchange", "{% if view.phase == 'exchange' %}"),
        ("four-card", "ties", 'rules["ties"]'),
        ("four-card", "idiots-array", ".worth:is(.idiots_array) b { color: red; }"),
        ("spike", "nulrhek", ".worth.nulrhek b { color: red; }"),
        ("spike", "swap", 'if offer.action == "swap":'),
    ],
)
def test_a_games_word_would_be_found(game, name, line):
    assert found(EVERY_GAME[game], {"controller/views/new.py": line}) == {
        (name, "controller/views/new.py")
    }
