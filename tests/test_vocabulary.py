"""The shared code names no game, and nothing that belongs to one."""

import ast
import re
import sys
from enum import Enum

from controller.engine import commands
from controller.engine.drawing import DRAWING
from controller.engine.events import EVENTS
from controller.engine.variant import BETTING
from controller.games.known import RULESETS
from tests.support.programs import ROOT

PACKAGES = ("controller", "web_display", "hardware", "firmware")
SUFFIXES = (".py", ".html", ".js", ".css", ".sql")
EXEMPT = re.compile(r"controller/(decks/|games/\w+/|journal/migrations\.py)")

PLAIN = set()


def spelled(name):
    """`CallHand`, `call-hand` and `CALL_HAND` are one word."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).lower()


def vocabulary(ruleset):
    rules, package = ruleset.rules, ruleset.rules.__module__.rpartition(".")[0]
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{package}.")]
    classes = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__.startswith(package)
    ]
    names = {
        rules.game,
        *ruleset.built_in,
        *(each.__name__ for each in classes if issubclass(each, commands.Move | EVENTS["SeatEvent"].__base__)),
        *(member.value for each in classes if issubclass(each, Enum) for member in each),
        *(stage.phase for stage in rules.stages if stage not in (BETTING, DRAWING)),
        *rules.house_rules,
        *(re.sub(r"[-+]?\d+$", "", card) for card in rules.deck),
    }
    return {spelled(name) for name in names if isinstance(name, str)}
