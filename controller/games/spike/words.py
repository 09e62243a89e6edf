"""What the pages and commands say about Corellian Spike."""

from collections.abc import Callable, Mapping, Sequence

from controller.decks.spike.cards import SYLOP, VALUES
from controller.engine.commands import Stand
from controller.engine.events import Moved, Rolled, Shown
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.variant import TIE_CARD, Variant, Worth
from controller.games.pieces import Medal
from controller.games.ruleset import Decider, Kind, Reference, Turn
from controller.games.spike.hands import Category, merits, pattern
from controller.games.spike.rules import Gain, Spike, Swap
from controller.language import _, addition, ngettext, numerals, pgettext, signed, with_sign
from controller.views.public import PublicSeat, PublicView

REFUSALS: Mapping[str, Callable[[], str]] = {}
EXAMPLES = {
    Category.PURE_SABACC: "sylop sylop",
    Category.FULL_SABACC: "circles+10 squares+10 sylop circles-10 triangles-10",
    Category.FLEET: "circles+4 triangles+4 sylop squares-4 triangles-4",
    Category.YEE_HAA: "squares+6 sylop circles-6",
    Category.RHYLET: "circles+2 squares+2 triangles+2 circles-3 squares-3",
    Category.SQUADRON: "circles+5 squares+5 squares-5 triangles-5",
    Category.GEE_WHIZ: "circles+1 squares+2 triangles+3 circles+4 squares-10",
    Category.STRAIGHT_KHYRON: "triangles+5 circles-6 squares-7 circles+8",
    Category.BANTHAS_WILD: "circles+3 squares+3 triangles+3 circles-9",
    Category.RULE_OF_TWO: "squares+2 circles-2 triangles+7 squares-7",
    Category.PAIR: "circles+4 triangles-4",
    Category.SABACC: "triangles+3 circles+5 squares-8",
    Category.NULRHEK: "squares+7 circles-6",
}


def category_name(category: str, variant: Variant | None = None) -> str:
    return {
        "pure_sabacc": pgettext("hand", "Pure Sabacc"),
        "full_sabacc": pgettext("hand", "Full Sabacc"),
        "fleet": pgettext("hand", "Fleet"),
        "yee_haa": pgettext("hand", "Yee-Haa"),
        "rhylet": pgettext("hand", "Rhylet"),
        "squadron": pgettext("hand", "Squadron"),
        "gee_whiz": pgettext("hand", "Gee Whiz"),
        "straight_khyron": pgettext("hand", "Straight Khyron"),
        "banthas_wild": pgettext("hand", "Banthas Wild"),
        "rule_of_two": pgettext("hand", "Rule of Two"),
        "pair": pgettext("hand", "Sabacc Pair"),
        "sabacc": pgettext("hand", "Sabacc"),
        "nulrhek": pgettext("hand", "Nulrhek"),
    }[category]


def _meaning(category: str) -> str:
    return {
        "pure_sabacc": _("exactly the two sylops"),
        "full_sabacc": _("zero with four tens and a sylop"),
        "fleet": _("zero with four of a kind and a sylop"),
        "yee_haa": _("zero with a pair and a sylop"),
        "rhylet": _("zero with three of one value and two of another"),
        "squadron": _("zero with four of a kind"),
        "gee_whiz": _("zero with 1, 2, 3, 4 and 10"),
        "straight_khyron": _("zero with a run of four"),
        "banthas_wild": _("zero with three of a kind"),
        "rule_of_two": _("zero with two pairs"),
        "pair": _("zero with a pair"),
        "sabacc": _("any other zero"),
        "nulrhek": _("not zero: the nearer the better"),
    }[category]


def title() -> str:
    return _("Corellian Spike")


def word_worth(worth: Worth, variant: Variant | None = None) -> str:
    name = category_name(worth.category)
    return f"{name} {with_sign(worth.total)}" if worth.total else name


def arithmetic(values: Sequence[int], worth: Worth) -> str:
    return f"{addition(values)} = {with_sign(worth.total)}"


def explain(worth: Worth, variant: Spike) -> str:
    """For `sabacc score`, which is in English."""
    if worth.total:
        return (
            f"{word_worth(worth)}: the total is {abs(worth.total)} from zero. "
            "Nearer is better, then positive over negative.\n"
            "If it wins, it takes the hand pot only."
        )
    row = list(Category).index(Category(worth.category)) + 1
    return (
        f"{word_worth(worth)}: {_meaning(worth.category)}. It ranks {row} of {len(Category)}.\n"
        "If it wins, it takes the hand pot and the sabacc pot."
    )


def deciders(variant: Spike) -> Mapping[str, Decider]:
    def total(hand: Shown, _: object) -> str:
        return with_sign(hand.worth.total)

    return {
        "kind": Decider(_("The better hand wins"), lambda hand, _: word_worth(hand.worth)),
        "nearness": Decider(_("The total nearer to zero wins"), total),
        "sign": Decider(_("Positive beats negative"), total),
        "lowness": Decider(
            _("The lower pair, set or run wins"), lambda hand, _: pattern(hand.values)[1]
        ),
        "cards": Decider(_("More cards win"), lambda hand, _: len(hand.cards)),
        "positive": Decider(
            _("The higher sum of positive cards wins"), lambda hand, _: merits(hand.values).positive
        ),
        "highest": Decider(
            _("The highest positive card wins"), lambda hand, _: with_sign(max(hand.values))
        ),
        TIE_CARD: Decider(
            _("Level hands each draw a card, and the nearest to zero wins"),
            lambda _, drawn: ", ".join(with_sign(VALUES[card]) for card in drawn),
        ),
    }


def reference(variant: Spike, rules: HouseRules) -> Reference:
    built_in = variant.name == "Corellian Spike"
    turn = ngettext(
        "Gain a card (you may discard one first), swap one for the top discard, or stand. "
        "A hand has %(count)d round.",
        "Gain a card (you may discard one first), swap one for the top discard, or stand. "
        "A hand has %(count)d rounds.",
        variant.rounds,
    )
    pulse = _("After each round, Pulse rolls two dice. On a double, every hand is dealt again.")
    if variant.stasis:
        pulse = _(
            "After each round, Pulse rolls two dice. "
            "On a double, every card that is not in stasis is replaced."
        )
    return Reference(
        name=_("Corellian Spike") if built_in else variant.name,
        aim=_("Aim for a total of zero."),
        pitch=_("Reach zero, unless the dice change your whole hand."),
        ranks=_("Cards run from −10 to +10. Suits do not count, and pairs and runs ignore signs"),
        special=category_name(Category.PURE_SABACC),
        recipe=_meaning(Category.PURE_SABACC),
        turn=turn % {"count": variant.rounds},
        brief=f"{variant.rounds} × gain or swap",
        ranking=[
            Kind(
                *(category_name(category), _meaning(category), tuple(EXAMPLES[category].split())),
                plain=_("away from zero") if category == Category.NULRHEK else "",
            )
            for category in Category
        ],
        summary=_(
            "Two sylops; zero with a pair and a sylop; zero with a set, a run or a pair; "
            "any other zero; the nearest to zero, positive over negative."
        ),
        pulse=pulse,
        ties=_("Only if the deck runs out do level hands split the pot."),
        stakes=_("The best hand takes the pot, and with a total of zero the sabacc pot too."),
        piles=(pgettext("pile", "Discards"),),
        stages={"dice": pgettext("phase", "Dice")},
        pulse_name=pgettext("phase", "Dice"),
        pulse_button=_("Roll the dice"),
        pulse_awaited=_("The dealer rolls the dice"),
    )


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
    full, chosen = sum(seat.filled) >= view.hand_limit, len(seat.selected)
    detail = _("Gain a card, swap one for the top discard, or stand.")
    coach = _("%(name)s: OK stands. To gain or swap, select a card or tap Fold, then press OK.")
    if full:
        detail = _("The hand is full: discard and gain, swap, or stand.")
        coach = _("%(name)s: OK stands. To gain or swap, select a card with I–IV first.")
    if offer.action == "gain" and seat.has_buttons:
        detail = _("OK takes the top card of the stock.")
        if chosen:
            detail = _("OK discards the selected card and takes the top of the stock.")
    elif offer.action == "swap" and seat.has_buttons:
        detail = _("OK swaps the selected card for the top discard.")
    if offer.action != "stand":
        coach = _("%(name)s: press OK to make the move shown, or tap Fold for another.")
    return Turn(
        title=_("%(name)s to play") % {"name": seat.name},
        detail=detail,
        warning=_("Only one card can be given up in a turn.") if chosen > 1 else "",
        coach=coach % {"name": seat.name},
        phone=_("Your turn: gain, swap or stand. Tap a card to give it up"),
        console=label(offer, chosen),
    )


def label(offer: Offer, chosen: int) -> str:
    if offer.action == "stand":
        return pgettext("button", "Stand")
    if offer.action == "swap":
        return _("Swap for %(value)s") % {"value": with_sign(VALUES[offer.card or SYLOP])}
    return _("Gain a card") if not chosen and offer.takes(0) else _("Discard and gain")


def hint(move: Stand | Gain | Swap) -> str:
    if isinstance(move, Stand):
        return _("Stand.")
    if isinstance(move, Swap):
        return _("Swap card %(place)s for the top discard.") % {"place": numerals(move.places)}
    if move.places:
        return _("Discard card %(place)s and gain a new one.") % {"place": numerals(move.places)}
    return _("Gain a card, and discard none.")


def sentence(event: Moved | Rolled) -> str:
    if isinstance(event, Rolled):
        if event.dice[0] == event.dice[1]:
            return _("The dice show a double: %(dice)s.")
        return _("The dice show %(dice)s, so the hands stay.")
    if event.action == "swap":
        return _("%(name)s takes a discard: %(taken)s. In its place goes: %(discarded)s.")
    if event.discarded:
        return _("%(name)s draws a card, and discards: %(discarded)s.")
    return _("%(name)s draws a card.")


def medals(view: PublicView) -> list[Medal]:
    return [Medal("orb", pgettext("phase", "Dice"), dice=view.dice)]


def status(seat: PublicSeat) -> str:
    if not (moved := seat.moved):
        return ""
    if moved.taken:
        return _("Swapped for %(value)s") % {"value": with_sign(VALUES[moved.taken])}
    if moved.discarded:
        return _("Discarded %(value)s, gained") % {"value": with_sign(VALUES[moved.discarded])}
    return _("Gained a card") if moved.action == "gain" else _("Stood")


def figure(worth: Worth) -> str:
    return signed(worth.total)
