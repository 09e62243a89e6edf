"""The 76 cards of the four-card game, with its eight characters."""

from controller.decks.suits import SUIT_VALUES
from controller.engine.variant import Card

CHARACTERS = (
    *("idiot", "rancor", "jedi-knight", "jedi-master"),
    *("dark-jedi", "sith-lord", "smuggler", "bounty-hunter"),
)
DECK: tuple[Card, ...] = (*SUIT_VALUES, *CHARACTERS, *CHARACTERS)
