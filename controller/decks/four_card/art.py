"""The name and the picture of each card. The drawings are in `drawings/`."""

from pathlib import Path

from controller.decks.deck import Deck
from controller.decks.four_card.cards import CHARACTERS
from controller.decks.suit_names import card_advice, suit_card_name, suit_name
from controller.decks.suits import RANKS, SUIT_VALUES, SUITS
from controller.engine.variant import Card
from controller.faces.card import Face, Pips
from controller.language import pgettext

DRAWINGS = Path(__file__).parent / "drawings"

INKS = {"staves": "#14502e", "sabers": "#961c1c", "flasks": "#143f80", "coins": "#74450a"}

# How many pips stand in each row, for the numbers 1 to 11.
ROUND_ROWS = ("1", "11", "111", "22", "212", "222", "232", "2222", "333", "2332", "32123")
TALL_ROWS = ("1", "2", "12", "22", "32", "33", "43", "44", "333", "343", "434")
PIPS = {  # the rows, and the width of a pip that is 100 high
    "staves": (TALL_ROWS, 38),
    "sabers": (TALL_ROWS, 38),
    "flasks": (ROUND_ROWS, 76),
    "coins": (ROUND_ROWS, 100),
}


def card_name(card: Card) -> str:
    if card in SUIT_VALUES:
        return suit_card_name(card)
    return {
        "idiot": pgettext("card", "Idiot"),
        "rancor": pgettext("card", "Rancor"),
        "jedi-knight": pgettext("card", "Jedi Knight"),
        "jedi-master": pgettext("card", "Jedi Master"),
        "dark-jedi": pgettext("card", "Dark Jedi"),
        "sith-lord": pgettext("card", "Sith Lord"),
        "smuggler": pgettext("card", "Smuggler"),
        "bounty-hunter": pgettext("card", "Bounty Hunter"),
    }[card]


def face(card: Card, value: int) -> Face:
    if card in CHARACTERS:
        return Face(card_name(card), value, card, card, DRAWINGS, label=_label(card))
    suit, rank = card.split("-")
    value = SUIT_VALUES[card]
    if rank in RANKS:
        return Face(card_name(card), value, suit, rank, DRAWINGS, INKS[suit])
    # A numbered card shows its number as its value, so its title is the suit alone.
    rows, width = PIPS[suit]
    return Face(
        suit_name(suit), value, suit, Pips(rows[int(rank) - 1], width), DRAWINGS, INKS[suit]
    )


def _label(character: Card) -> str:
    return {
        # Translators: a character on a card 10 mm wide, in seven letters or so.
        "idiot": pgettext("small card", "Idiot"),
        "rancor": pgettext("small card", "Rancor"),
        "jedi-knight": pgettext("small card", "Knight"),
        "jedi-master": pgettext("small card", "Master"),
        "dark-jedi": pgettext("small card", "Dark"),
        "sith-lord": pgettext("small card", "Sith"),
        "smuggler": pgettext("small card", "Smuggler"),
        "bounty-hunter": pgettext("small card", "Hunter"),
    }[character]


LOOK = Deck(card_name, face, CHARACTERS, tuple(f"{s}-1" for s in SUITS), card_advice(CHARACTERS))
