"""The 76 cards, and the kinds of hand."""

from enum import StrEnum
from typing import NamedTuple

from controller.game.rules import Card

SUITS = ("staves", "sabers", "flasks", "coins")
NUMBERS = tuple(str(number) for number in range(1, 12))
RANKS = ("commander", "mistress", "master", "ace")
CHARACTERS = (
    *("idiot", "queen", "endurance", "balance"),
    *("demise", "moderation", "evil-one", "star"),
)
SUIT_VALUES: dict[Card, int] = {
    f"{suit}-{rank}": value for suit in SUITS for value, rank in enumerate(NUMBERS + RANKS, 1)
}
DECK: tuple[Card, ...] = (*SUIT_VALUES, *CHARACTERS, *CHARACTERS)


class Category(StrEnum):
    IDIOTS_ARRAY = "idiots_array"
    PURE_SABACC = "pure_sabacc"
    FAIRY_EMPRESS = "fairy_empress"
    POINTS = "points"
    BOMB_OUT = "bomb_out"


class Merits(NamedTuple):
    """What decides between two hands, in order. More is better."""

    kind: int
    distance: int  # from zero
    sign: int
