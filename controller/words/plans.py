"""What is engraved on the table and printed for its players."""

from collections.abc import Iterable

from controller.game.rules import MAX_SEATS, Variant
from controller.language import _, pgettext, spoken
from controller.rulesets.known import DEFAULT_GAME, RULESETS, face_of, listed_faces, words_of
from controller.rulesets.ruleset import Reference
from hardware.drivers.art import Controls, HandPicture, Place
from hardware.plans import Ranking, ValuesCard, Wording

# Suit cards, whose values are the same in every variant.
PICTURED = "coins-commander", "flasks-3", "sabers-mistress", "staves-master", "coins-5"
ON_GLASS = "coins-3", "sabers-7", "flasks-5", "staves-2", "coins-6"


def wording(variants: Iterable[Variant]) -> Wording:
    engraved = {
        "pulse": pgettext("engraved", "Pulse"),
        "next": pgettext("engraved", "Next"),
        "back": pgettext("engraved", "Back"),
        "ok": pgettext("engraved", "OK"),
        "fold": pgettext("engraved", "Fold"),
        "1 does": pgettext("engraved", "Less"),
        "2 does": pgettext("engraved", "More"),
        "3 does": pgettext("engraved", "Pot"),
        "4 does": pgettext("engraved", "All in"),
        "ok does": pgettext("engraved", "Check · call · bet"),
        "fold does": pgettext("engraved", "Hold to fold · press to clear"),
        "stasis": pgettext("engraved", "Stasis"),
        "free": pgettext("engraved", "Free cards"),
        "tap": pgettext("engraved", "Tap to lock"),
    }
    seats = tuple(_("Seat %(seat)s") % {"seat": seat} for seat in range(1, MAX_SEATS + 1))
    art = RULESETS[DEFAULT_GAME].art
    suits = tuple(art.face(card, 0) for card in art.SUITS)
    hand = tuple(art.face(card, 0) for card in PICTURED)
    glass = HandPicture(
        tuple(Place(art.face(card, 0)) for card in ON_GLASS),
        credits="185",
        status=_("Your turn"),
        controls=Controls(
            rocker=pgettext("pictured control", "Move"),
            push=pgettext("pictured control", "Choose"),
            exit=pgettext("pictured control", "Lock"),
        ),
    )
    cards = tuple(map(_values_card, variants))
    return Wording(spoken(), engraved, seats, suits, cards, hand, glass)


def how_to_play(reference: Reference) -> tuple[tuple[str, str], ...]:
    return (
        (pgettext("values card", "To win"), reference.aim),
        (pgettext("values card", "Your turn"), reference.turn),
        (pgettext("values card", "The pulse"), reference.pulse),
        (pgettext("values card", "The stakes"), reference.stakes),
    )


def _values_card(variant: Variant) -> ValuesCard:
    reference = words_of(variant).reference(variant)
    card = ValuesCard(variant.id, reference.name, tuple(listed_faces(variant)), notes=())
    best_first = pgettext("values card", "Hands, best first")
    if variant.game == DEFAULT_GAME:
        notes = (
            (pgettext("values card", "Ranked cards"), reference.ranks),
            (reference.special, reference.recipe),
            (pgettext("values card", "The exchange"), reference.turn),
            (best_first, reference.summary),
        )
        return card._replace(notes=notes)
    hands = tuple(
        (kind.name, kind.meaning, tuple(face_of(each, variant) for each in kind.example))
        for kind in reference.ranking
    )
    return card._replace(
        notes=((pgettext("values card", "Values"), f"{reference.ranks}."), *how_to_play(reference)),
        ranking=Ranking(best_first, hands, (pgettext("values card", "Ties"), reference.ties)),
    )
