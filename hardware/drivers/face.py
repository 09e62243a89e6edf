"""A card as the displays know it."""

from typing import NamedTuple

SUIT_EMBLEMS = ("staves", "sabers", "flasks", "coins")
CHARACTER_EMBLEMS = (
    "idiot",
    "rancor",
    "jedi-knight",
    "jedi-master",
    "dark-jedi",
    "sith-lord",
    "smuggler",
    "bounty-hunter",
)


class Face(NamedTuple):
    emblem: str  # with a suit, the values 12 to 15 are Commander, Mistress, Master and Ace
    title: str  # already translated: "Coins", "Commander of Coins", "Охотник за головами"
    value: int
