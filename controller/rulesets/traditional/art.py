"""Which picture each card has. The drawings are in `drawings/`."""

from pathlib import Path

from controller.game.rules import Card
from controller.rulesets.traditional import cards
from controller.rulesets.traditional.names import card_name, suit_name
from hardware.drivers.art import Face

DRAWINGS = Path(__file__).parent / "drawings"
LISTED: tuple[Card, ...] = cards.CHARACTERS
SUITS: tuple[Card, ...] = tuple(f"{suit}-1" for suit in cards.SUITS)

INKS = {"staves": "#3d4f12", "sabers": "#8a1538", "flasks": "#0b4f5c", "coins": "#7a3e00"}


def face(card: Card, value: int) -> Face:
    if card in cards.CHARACTERS:
        title = card_name(card)
        label = title if card == "idiot" else ""  # the only one that a hand is named for
        return Face(title, value, card, card, DRAWINGS, frame="night-frame", label=label)
    suit, rank = card.split("-")
    # A numbered card shows its number as its value, so its title is the suit alone.
    title = card_name(card) if rank in cards.RANKS else suit_name(suit)
    picture = rank if rank in cards.RANKS else f"number-{rank}"
    return Face(title, cards.SUIT_VALUES[card], suit, picture, DRAWINGS, INKS[suit], "day-frame")
