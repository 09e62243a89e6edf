"""The two families of 22 cards in Kessel Sabacc."""

from controller.engine.variant import Card

FAMILIES = ("sand", "blood")
IMPOSTOR, SYLOP = "impostor", "sylop"
KINDS = (*"123456" * 3, *[IMPOSTOR] * 3, SYLOP)
DECK: tuple[Card, ...] = tuple(f"{family}-{kind}" for family in FAMILIES for kind in KINDS)


def family_of(card: Card) -> str:
    return card.partition("-")[0]


def kind_of(card: Card) -> str:
    return card.partition("-")[2]
