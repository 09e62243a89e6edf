"""A hand of cards as somebody types it."""

from controller.config.errors import ConfigError, quoted, suggestion
from controller.config.variants import CARD_ADVICE
from controller.game.cards import CARDS, DECK, HAND_SIZE, SUITS, Card

_COPIES = {card: DECK.count(card) for card in CARDS}
_SPELLING = str.maketrans(",;\"'_", "    -")


def parse_hand(text: str) -> list[Card]:
    cards = text.split()
    if len(cards) == HAND_SIZE == len(_COPIES.keys() & cards):
        return cards  # most of a million piped hands need no more than this
    cards = text.lower().translate(_SPELLING).split()
    for card in cards:
        if card not in _COPIES:
            raise ConfigError(f"{quoted(card)} is not a card. {_advice(card)}")
    if len(cards) != HAND_SIZE:
        raise ConfigError(
            f"A hand is {HAND_SIZE} cards, not {len(cards)}. "
            "For example: coins-7 sabers-ace idiot flasks-1"
        )
    for card in cards:
        if cards.count(card) > _COPIES[card]:
            raise ConfigError(
                f'"{card}" is there {cards.count(card)} times, but the deck has {_COPIES[card]}. '
                "Replace one."
            )
    return cards


def _advice(word: str) -> str:
    turned = "-".join(reversed(word.replace("-of-", "-").split("-")))  # "ace-of-coins"
    if turned in _COPIES:
        return suggestion(turned, CARDS)
    # A number out of range, as in "coins-12", is no slip of the finger.
    if word.partition("-")[0] in SUITS and not word.partition("-")[2].isalpha():
        return CARD_ADVICE
    return suggestion(word, CARDS, CARD_ADVICE)
