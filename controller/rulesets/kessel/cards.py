"""The two decks of 22, and the kinds of hand."""

from enum import StrEnum
from typing import NamedTuple

from controller.game.rules import Card

FAMILIES = ("sand", "blood")  # at places I and II
DRAWN = 3  # the place of a card that is neither kept nor discarded yet
IMPOSTOR, SYLOP = "impostor", "sylop"
KINDS = (*"123456" * 3, *[IMPOSTOR] * 3, SYLOP)
DECK: tuple[Card, ...] = tuple(f"{family}-{kind}" for family in FAMILIES for kind in KINDS)


class Category(StrEnum):
    PURE_SABACC = "pure_sabacc"
    SABACC = "sabacc"
    DIFFERENCE = "difference"
    UNROLLED = "unrolled"  # it holds an impostor, so only the showdown can tell


class Merits(NamedTuple):
    """What decides between two hands, in order. More is better."""

    kind: int
    difference: int
    sum: int


def family_of(card: Card) -> str:
    return card.partition("-")[0]


def kind_of(card: Card) -> str:
    return card.partition("-")[2]
