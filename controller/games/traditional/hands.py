"""The kinds of hand."""

from enum import StrEnum
from typing import NamedTuple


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
