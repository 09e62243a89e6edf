"""What is engraved on the table and printed for its players."""

from collections.abc import Iterable

from controller.engine.house import HouseRules
from controller.engine.limits import MAX_SEATS
from controller.engine.variant import Variant
from controller.faces.hand import HandPicture, Place
from controller.games.known import DEFAULT_GAME, RULESETS, face_of, listed_faces, words_of
from controller.games.ruleset import Reference
from controller.language import _, pgettext, spoken
from controller.words.hand import control_words
from controller.words.results import ranking_rules
from hardware.plans.build import Ranking, ValuesCard, Wording

# The cards in the drawings, by their number in the default game's deck.
PICTURED, ON_GLASS = (56, 32, 27, 13, 49), (47, 21, 34, 1, 50)
MOST_HANDS_ABOVE_TIES = 8  # more fill the back of a values card, so its ties go on the front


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
    deck, ids = RULESETS[DEFAULT_GAME].deck, RULESETS[DEFAULT_GAME].rules.deck
    suits = tuple(deck.face(card, 0) for card in deck.suits)
    hand = tuple(deck.face(ids[number], 0) for number in PICTURED)
    glass = HandPicture(
        tuple(Place(deck.face(ids[n], 0), cursor=n == ON_GLASS[0]) for n in ON_GLASS),
        credits="185",
        status=_("Your turn"),
        controls=control_words({"up": "point", "push": "moves", "exit": "lock"}),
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
    reference = words_of(variant).reference(variant, HouseRules())
    card = ValuesCard(variant.id, reference.name, tuple(listed_faces(variant)), notes=())
    best_first = pgettext("values card", "Hands, best first")
    if reference.compact:
        notes = (
            (pgettext("values card", "Ranked cards"), reference.ranks),
            (reference.special, reference.recipe),
            (pgettext("values card", "The exchange"), reference.turn),
            (best_first, reference.summary),
        )
        return card._replace(notes=notes)
    deciders = " ".join([*ranking_rules(variant)[1:], reference.ties]).strip()
    ties = pgettext("values card", "Ties, in this order"), deciders
    hands = tuple(
        (kind.name, kind.meaning, tuple(face_of(each, variant) for each in kind.example))
        for kind in reference.ranking
    )
    front = ((pgettext("values card", "Values"), f"{reference.ranks}."), *how_to_play(reference))
    if len(hands) > MOST_HANDS_ABOVE_TIES:
        return card._replace(notes=(*front, ties), ranking=Ranking(best_first, hands, ()))
    return card._replace(notes=front, ranking=Ranking(best_first, hands, (ties,)))
