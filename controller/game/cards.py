"""The 76 cards. A card is its id, such as `coins-7`, `sabers-ace` or `idiot`."""

Card = str

SUITS = ("staves", "sabers", "flasks", "coins")
NUMBERS = tuple(str(number) for number in range(1, 12))
RANKS = ("commander", "mistress", "master", "ace")
CHARACTERS = (
    "idiot",
    "rancor",
    "jedi-knight",
    "jedi-master",
    "dark-jedi",
    "sith-lord",
    "smuggler",
    "bounty-hunter",
)

SUIT_VALUES: dict[Card, int] = {
    f"{suit}-{rank}": value for suit in SUITS for value, rank in enumerate(NUMBERS + RANKS, 1)
}
CARDS: tuple[Card, ...] = (*SUIT_VALUES, *CHARACTERS)
DECK: tuple[Card, ...] = (*CARDS, *CHARACTERS)

HAND_SIZE = 4
PLACES = (1, 2, 3, 4)  # a seat's chip cards and displays, I to IV


def emblem(card: Card) -> str:
    """The card's suit, or the character itself."""
    return card.partition("-")[0] if card in SUIT_VALUES else card
