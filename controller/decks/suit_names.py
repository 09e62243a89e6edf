"""The names of the cards in `suits.py`."""

from collections.abc import Sequence

from controller.decks.suits import RANKS, SUIT_VALUES, SUITS
from controller.engine.variant import Card
from controller.language import _, pgettext


def suit_card_name(card: Card) -> str:
    suit, rank = card.split("-")
    if rank in RANKS:
        return _("%(rank)s of %(suit)s") % {"rank": rank_name(rank), "suit": suit_of(suit)}
    # Translators: here the suit is in the nominative, because "1 Монет" reads as a miscount.
    return _("%(number)s of %(suit)s") % {"number": rank, "suit": suit_name(suit)}


def suit_name(suit: str) -> str:
    return {
        "staves": pgettext("suit", "Staves"),
        "sabers": pgettext("suit", "Sabers"),
        "flasks": pgettext("suit", "Flasks"),
        "coins": pgettext("suit", "Coins"),
    }[suit]


def suit_of(suit: str) -> str:
    """The suit as it follows "of", which in Russian is the genitive."""
    return {
        "staves": pgettext("suit after 'of'", "Staves"),
        "sabers": pgettext("suit after 'of'", "Sabers"),
        "flasks": pgettext("suit after 'of'", "Flasks"),
        "coins": pgettext("suit after 'of'", "Coins"),
    }[suit]


def rank_name(rank: str) -> str:
    return {
        "commander": pgettext("rank", "Commander"),
        "mistress": pgettext("rank", "Mistress"),
        "master": pgettext("rank", "Master"),
        "ace": pgettext("rank", "Ace"),
    }[rank]


def rank_values() -> str:
    values = {rank_name(rank): SUIT_VALUES[f"{SUITS[0]}-{rank}"] for rank in RANKS}
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{value}" for name, value in values.items())


def card_advice(characters: Sequence[Card]) -> str:
    return (
        f"A card is a suit ({', '.join(SUITS)}) and 1 to 11 or a rank "
        f"({', '.join(RANKS)}), as in coins-7, or one of: {', '.join(characters)}."
    )
