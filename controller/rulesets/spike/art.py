"""Which picture each card has. The drawings are in `drawings/`.

A card is a star chart, its number a constellation of its suit. A negative card is the negative of
its positive twin, so that a hand's signs can be read from across the table.
"""

from pathlib import Path

from controller.game.rules import Card
from controller.rulesets.spike import cards
from controller.rulesets.spike.words import suit_name
from hardware.drivers.art import Face

DRAWINGS = Path(__file__).parent / "drawings"
LISTED: tuple[Card, ...] = (cards.SYLOP,)
SUITS: tuple[Card, ...] = tuple(f"{suit}+1" for suit in cards.SUITS)

POSITIVE_INK, NEGATIVE_INK = "#0d5236", "#7d1420"


def face(card: Card, value: int) -> Face:
    if card == cards.SYLOP:
        name = suit_name(card)
        return Face(name, 0, card, card, DRAWINGS, frame="sylop-frame", label=name)
    value = cards.VALUES[card]
    return Face(
        suit_name(card),
        value,
        sign=cards.suit_of(card),
        picture=f"constellation-{abs(value)}",
        drawings=DRAWINGS,
        ink=NEGATIVE_INK if value < 0 else POSITIVE_INK,
        frame="chart-frame",
        figures=f"{value:+}",
        centred=True,
        negative=value < 0,
    )
