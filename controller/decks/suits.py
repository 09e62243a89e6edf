"""The four suits of fifteen cards that both decks of 76 have."""

from controller.engine.variant import Card

SUITS = ("staves", "sabers", "flasks", "coins")
NUMBERS = tuple(str(number) for number in range(1, 12))
RANKS = ("commander", "mistress", "master", "ace")
SUIT_VALUES: dict[Card, int] = {
    f"{suit}-{rank}": value for suit in SUITS for value, rank in enumerate(NUMBERS + RANKS, 1)
}
