"""The 76 cards of the novels, with their eight characters."""

from controller.decks.suits import SUIT_VALUES
from controller.engine.variant import Card

CHARACTERS = (
    *("idiot", "queen", "endurance", "balance"),
    *("demise", "moderation", "evil-one", "star"),
)
DECK: tuple[Card, ...] = (*SUIT_VALUES, *CHARACTERS, *CHARACTERS)
