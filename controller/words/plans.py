"""What is engraved on the table and printed for its players."""

from collections.abc import Iterable

from controller.game.cards import CHARACTERS, RANKS, SUIT_VALUES, SUITS
from controller.game.rules import MAX_SEATS, Variant
from controller.words.cards import card_name
from controller.words.language import _, pgettext, spoken
from controller.words.names import rank_name
from controller.words.variants import exchange_rule, special_name, special_recipe, variant_name
from hardware.drivers.face import Face
from hardware.plans import ValuesCard, Wording


def wording(variants: Iterable[Variant]) -> Wording:
    engraved = {
        "pulse": pgettext("engraved", "Pulse"),
        "next": pgettext("engraved", "Next"),
        "back": pgettext("engraved", "Back"),
        "ok": pgettext("engraved", "OK"),
        "fold": pgettext("engraved", "Fold"),
        "stasis": pgettext("engraved", "Stasis"),
        "free": pgettext("engraved", "Free cards"),
        "tap": pgettext("engraved", "Tap to lock"),
    }
    seats = tuple(_("Seat %(seat)s") % {"seat": seat} for seat in range(1, MAX_SEATS + 1))
    return Wording(spoken(), engraved, seats, tuple(map(_values_card, variants)))


def _values_card(variant: Variant) -> ValuesCard:
    characters = tuple(Face(card, card_name(card), variant.value(card)) for card in CHARACTERS)
    values = {rank_name(rank): SUIT_VALUES[f"{SUITS[0]}-{rank}"] for rank in RANKS}
    ranks = ", ".join(f"{name}\N{NO-BREAK SPACE}{value}" for name, value in values.items())
    order = _(
        "Exactly 23; exactly 46; an Idiot, a 2 and a 3; the special hand; "
        "the highest total, less 23 if over 23. Over 46 is a bust."
    )
    notes = (
        (pgettext("values card", "Ranked cards"), ranks),
        (special_name(variant), special_recipe(variant)),
        (pgettext("values card", "The exchange"), exchange_rule(variant)),
        (pgettext("values card", "Hands, best first"), order),
    )
    return ValuesCard(variant.id, variant_name(variant), characters, notes)
