"""What pages and displays need to know of a deck. Several games may use the same one."""

from collections.abc import Callable
from typing import NamedTuple

from controller.engine.variant import Card
from controller.faces import Face


class Deck(NamedTuple):
    card_name: Callable[[Card], str]  # in the nominative, whatever the sentence
    face: Callable[[Card, int], Face]  # of a card that has this value
    listed: tuple[Card, ...]  # the cards whose values players must look up
    suits: tuple[Card, ...]  # one card of each suit or family
    advice: str  # how a card's id is spelled, for the command line
