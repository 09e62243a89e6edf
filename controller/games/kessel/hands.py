"""The kinds of hand."""

from enum import StrEnum
from typing import NamedTuple

# Places I and II hold the two families. This one holds a card that is yet to be kept or discarded.
DRAWN = 3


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
