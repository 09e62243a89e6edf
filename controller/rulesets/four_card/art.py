"""Which picture each card has. The drawings are in `drawings/`."""

from pathlib import Path

from controller.game.rules import Card
from controller.language import pgettext
from controller.rulesets.four_card import cards
from controller.rulesets.four_card.names import card_name, suit_name
from hardware.drivers.art import Face, Pips

DRAWINGS = Path(__file__).parent / "drawings"
LISTED: tuple[Card, ...] = cards.CHARACTERS
SUITS: tuple[Card, ...] = tuple(f"{suit}-1" for suit in cards.SUITS)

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


def face(card: Card, value: int) -> Face:
    if card in cards.CHARACTERS:
        return Face(card_name(card), value, card, card, DRAWINGS, label=_label(card))
    suit, rank = card.split("-")
    value = cards.SUIT_VALUES[card]
    if rank in cards.RANKS:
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
