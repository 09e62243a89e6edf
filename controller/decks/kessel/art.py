"""The name and the picture of each card. The drawings are in `drawings/`."""

from pathlib import Path

from controller.decks.deck import Deck
from controller.decks.kessel.cards import FAMILIES, IMPOSTOR, SYLOP, family_of, kind_of
from controller.engine.variant import Card
from controller.faces import Face
from controller.language import _, pgettext

DRAWINGS = Path(__file__).parent / "drawings"
MARKS = {IMPOSTOR: "?", SYLOP: "="}  # until the showdown gives them a value
LISTED: tuple[Card, ...] = tuple(f"{family}-{kind}" for kind in MARKS for family in FAMILIES)
SUITS: tuple[Card, ...] = tuple(f"{family}-1" for family in FAMILIES)
ADVICE = "A card is a family (sand, blood) and 1 to 6 or sylop, as in sand-3."
INKS = {"sand": "#74450a", "blood": "#8c1420"}


def family_name(family: str) -> str:
    return pgettext("family", "Sand") if family == "sand" else pgettext("family", "Blood")


def card_name(card: Card) -> str:
    return {
        "sand-impostor": _("Sand Impostor"),
        "blood-impostor": _("Blood Impostor"),
        "sand-sylop": _("Sand Sylop"),
        "blood-sylop": _("Blood Sylop"),
    }.get(card) or f"{family_name(family_of(card))} {kind_of(card)}"


def face(card: Card, value: int) -> Face:
    family, kind = family_of(card), kind_of(card)
    look = DRAWINGS, INKS[family], f"{family}-frame"
    if kind in MARKS:
        return Face(card_name(card), value, card, card, *look, "" if value else MARKS[kind])
    return Face(family_name(family), int(kind), family, card, *look)


LOOK = Deck(card_name, face, LISTED, SUITS, ADVICE)
