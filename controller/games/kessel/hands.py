"""The kinds of hand, and the terms on which a showdown judges them."""

from enum import StrEnum
from typing import NamedTuple

# Places I and II hold the two families. This one holds a card that is yet to be kept or discarded.
DRAWN = 3
HIGHEST = 6  # of a card, and of a die
NO_GAP = 10  # the merit of a difference of 0


class Category(StrEnum):
    PURE_SABACC = "pure_sabacc"
    SABACC = "sabacc"
    DIFFERENCE = "difference"
    UNROLLED = "unrolled"  # it holds an impostor, so only the showdown can tell


class Merits(NamedTuple):
    """What decides between two hands, in order. More is better."""

    kind: int
    prime: int
    cooked: int
    difference: int
    sum: int

    @property
    def gap(self) -> int:
        """The difference between the two cards."""
        return NO_GAP - self.difference


class Terms(NamedTuple):
    """What shift tokens have changed about a showdown. Each field is named after its token."""

    major_fraud: bool = False
    markdown: bool = False
    cook_the_books: bool = False
    prime_sabacc: int = 0  # the value chosen

    def merits(self, category: str, one: int, other: int) -> Merits:
        """Of a hand whose cards count for these values."""
        pure, sabacc = category == Category.PURE_SABACC, category == Category.SABACC
        # A Pure Sabacc gets the most of each, so that it stays first when they are added up.
        return Merits(
            kind=-[*Category].index(Category(category)),
            prime=int(bool(self.prime_sabacc) and (pure or (sabacc and one == self.prime_sabacc))),
            cooked=self.cook_the_books * (HIGHEST + 1 if pure else one * sabacc),
            difference=NO_GAP - abs(one - other) * (category == Category.DIFFERENCE),
            sum=-one - other,
        )
