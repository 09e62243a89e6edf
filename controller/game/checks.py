"""Checks on what a command says, whatever the state of play."""

import unicodedata
from typing import Literal, get_args, get_origin, get_type_hints

from controller.game.cards import PLACES
from controller.game.refusal import Refused
from controller.game.rules import MAX_NAME, MAX_REASON, RULE_RANGES, HouseRules
from controller.game.state import Game, Player

_RULE_TYPES = get_type_hints(HouseRules)
# Control codes, text-direction tricks, halves of characters and line breaks.
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_EMOJI_JOINER = "\u200d"


def whole(number: object, least: int, most: int) -> bool:
    return type(number) is int and least <= number <= most


def seat_at(game: Game, seat: int) -> Player:
    if not whole(seat, 1, len(game.players)):
        raise Refused("bad_seat", malformed=True)
    return game.players[seat - 1]


def player_at(game: Game, seat: int) -> Player:
    player = seat_at(game, seat)
    if not player.seated:
        raise Refused("seat_empty", seat=seat)
    return player


def check_places(places: tuple[int, ...]) -> None:
    if len({place for place in places if type(place) is int and place in PLACES}) != len(places):
        raise Refused("bad_places", malformed=True)


def clean_name(game: Game, seat: int, name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if not _is_line(name, MAX_NAME):
        raise Refused("bad_name", malformed=True, most=MAX_NAME)
    for other in game.seated():
        if other.seat != seat and other.name.casefold() == name.casefold():
            raise Refused("name_taken", malformed=True, name=other.name)
    return name


def clean_reason(reason: str) -> str:
    reason = reason.strip()
    if not _is_line(reason, MAX_REASON):
        raise Refused("bad_reason", malformed=True, most=MAX_REASON)
    return reason


def _is_line(text: str, longest: int) -> bool:
    if len(text) > longest:
        return False
    letters = text.replace(_EMOJI_JOINER, "").strip()
    return bool(letters) and not any(unicodedata.category(c) in _UNPRINTABLE for c in letters)


def check_rules(rules: HouseRules) -> None:
    for rule, kind in _RULE_TYPES.items():
        value = getattr(rules, rule)
        if rule in RULE_RANGES:
            least, most = RULE_RANGES[rule]
            kinds = (int, float) if kind is float else get_args(kind) or (kind,)
            if type(value) not in kinds or not (value is None or least <= value <= most):
                raise Refused("bad_rule_number", malformed=True, rule=rule, least=least, most=most)
        elif value not in (get_args(kind) if get_origin(kind) is Literal else (True, False)):
            raise Refused("bad_rule_choice", malformed=True, rule=rule)
