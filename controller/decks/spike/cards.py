"""The 62 cards of Corellian Spike: three suits from −10 to +10, and two sylops."""

from controller.engine.variant import Card

SUITS = ("circles", "squares", "triangles")
SYLOP = "sylop"
VALUES: dict[Card, int] = {
    **{f"{suit}{n * sign:+}": n * sign for suit in SUITS for sign in (1, -1) for n in range(1, 11)},
    SYLOP: 0,
}
DECK: tuple[Card, ...] = (*VALUES, SYLOP)


def suit_of(card: Card) -> str:
    return card.rstrip("+-0123456789")
