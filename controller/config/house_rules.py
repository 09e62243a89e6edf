"""The house rules, as the [game] section of table.toml sets them."""

from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from controller.config.checks import Check, as_id, choice, flag, seconds, whole
from controller.config.section import Section
from controller.game.rules import RULE_RANGES, HouseRules

RULE_KEYS = tuple(field.name for field in fields(HouseRules))


def read_house_rules(game: Section) -> HouseRules:
    if "hands" in game and "target_score" in game:
        raise game.error(
            "hands:", "a match ends either by hands or by target_score. Remove one of the two."
        )
    settings: dict[str, Any] = {
        field.name: game.get(field.name, _check(field.name, field.type), field.default)
        for field in fields(HouseRules)
    }
    return HouseRules(**settings)


def _check(name: str, kind: Any) -> Check[Any]:
    if get_origin(kind) is Literal:
        return choice(get_args(kind))
    if kind is bool:
        return flag
    if kind is float:
        return seconds(*RULE_RANGES[name])
    number = whole(*RULE_RANGES[name])
    if kind is int:
        return number
    # TOML has no null, so a limit is lifted in words.
    return lambda value: None if as_id(str(value)) in ("no-limit", "none") else number(value)
