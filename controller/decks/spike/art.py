"""The name and the picture of each card. The drawings are in `drawings/`.

A card is a star chart, its number a constellation of its suit. A negative card is the negative of
its positive twin, so that a hand's signs can be read from across the table.
"""

from pathlib import Path

from controller.decks.deck import Deck
from controller.decks.spike.cards import SUITS, SYLOP, VALUES, suit_of
from controller.engine.variant import Card
from controller.faces import Face
from controller.language import pgettext, with_sign

DRAWINGS = Path(__file__).parent / "drawings"
ADVICE = (
    f"A card is a suit ({', '.join(SUITS)}), a sign and 1 to 10, "
    f"as in circles+5 or squares-10, or {SYLOP}."
)
POSITIVE_INK, NEGATIVE_INK = "#0d5236", "#7d1420"


def suit_name(card: Card) -> str:
    return {
        "circles": pgettext("suit", "Circles"),
        "squares": pgettext("suit", "Squares"),
        "triangles": pgettext("suit", "Triangles"),
        SYLOP: pgettext("card", "Sylop"),
    }[suit_of(card)]


def card_name(card: Card) -> str:
    return suit_name(card) if card == SYLOP else f"{suit_name(card)} {with_sign(VALUES[card])}"


def face(card: Card, value: int) -> Face:
    if card == SYLOP:
        name = suit_name(card)
        return Face(name, 0, card, card, DRAWINGS, frame="sylop-frame", label=name)
    value = VALUES[card]
    return Face(
        suit_name(card),
        value,
        sign=suit_of(card),
        picture=f"constellation-{abs(value)}",
        drawings=DRAWINGS,
        ink=NEGATIVE_INK if value < 0 else POSITIVE_INK,
        frame="chart-frame",
        figures=f"{value:+}",
        centred=True,
        negative=value < 0,
    )


LOOK = Deck(card_name, face, (SYLOP,), tuple(f"{suit}+1" for suit in SUITS), ADVICE)
