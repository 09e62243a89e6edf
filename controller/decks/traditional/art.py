"""The name and the picture of each card. The drawings are in `drawings/`."""

from pathlib import Path

from controller.decks.deck import Deck
from controller.decks.suit_names import card_advice, suit_card_name, suit_name
from controller.decks.suits import RANKS, SUIT_VALUES, SUITS
from controller.decks.traditional.cards import CHARACTERS
from controller.engine.variant import Card
from controller.faces import Face
from controller.language import pgettext

DRAWINGS = Path(__file__).parent / "drawings"

INKS = {"staves": "#3d4f12", "sabers": "#8a1538", "flasks": "#0b4f5c", "coins": "#7a3e00"}


def card_name(card: Card) -> str:
    if card in SUIT_VALUES:
        return suit_card_name(card)
    return {
        "idiot": pgettext("card", "Idiot"),
        "queen": pgettext("card", "Queen"),
        "endurance": pgettext("card", "Endurance"),
        "balance": pgettext("card", "Balance"),
        "demise": pgettext("card", "Demise"),
        "moderation": pgettext("card", "Moderation"),
        "evil-one": pgettext("card", "Evil One"),
        "star": pgettext("card", "Star"),
    }[card]


def face(card: Card, value: int) -> Face:
    if card in CHARACTERS:
        title = card_name(card)
        label = title if card == "idiot" else ""  # the only one that a hand is named for
        return Face(title, value, card, card, DRAWINGS, frame="night-frame", label=label)
    suit, rank = card.split("-")
    # A numbered card shows its number as its value, so its title is the suit alone.
    title = card_name(card) if rank in RANKS else suit_name(suit)
    picture = rank if rank in RANKS else f"number-{rank}"
    return Face(title, SUIT_VALUES[card], suit, picture, DRAWINGS, INKS[suit], "day-frame")


LOOK = Deck(card_name, face, CHARACTERS, tuple(f"{s}-1" for s in SUITS), card_advice(CHARACTERS))
