"""The engine's commands and every game's moves, under one name."""

from controller.engine.commands import *  # noqa: F403
from controller.games.known import RULESETS

globals().update({m.__name__: m for game in RULESETS.values() for m in game.rules.actions})
