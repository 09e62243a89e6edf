"""How the chosen cards rank, against a target and a suit."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from controller.decks.spike.cards import SYLOP, suit_of
from controller.engine.variant import Card


class Category(StrEnum):
    ON_TARGET = "on_target"
    OFF_TARGET = "off_target"
    UNCHOSEN = "unchosen"  # of a player who has chosen no card yet, so it is never shown


class Merits(NamedTuple):
    """What decides between two hands, in turn. More is better."""

    nearness: int  # 0 on the target, and less by one for each step away
    suited: int
    total: int
    highest: int


# No merit spans 256, so a later one never outweighs an earlier.
WEIGHTS = tuple(256**power for power in (3, 2, 1, 0))


def is_suited(card: Card, suit: str) -> bool:
    return suit_of(card) in (suit, SYLOP)


def merits(values: Sequence[int], suited: int, target: int) -> Merits:
    total = sum(values)
    return Merits(-abs(total - target), suited, total, max(0, *values))
