"""What the pages and commands say about Kessel Sabacc."""

from collections.abc import Callable, Mapping, Sequence

from controller.decks.kessel.art import card_name
from controller.decks.kessel.cards import IMPOSTOR, family_of, kind_of
from controller.engine.commands import Move
from controller.engine.events import Event, Moved, Rolled, Shown
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.variant import Card, Variant, Worth
from controller.games.kessel import token_words
from controller.games.kessel.hands import Category
from controller.games.kessel.rules import Kessel
from controller.games.kessel.token_state import Token
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.games.ruleset import Decider, Kind, Reference, Turn
from controller.language import _, ngettext, pgettext
from controller.views.public import PublicSeat, PublicView

REFUSALS: Mapping[str, Callable[[], str]] = {
    "keep_one_first": lambda: _("A card has been drawn: first keep the old card or the new one."),
    "nothing_drawn": lambda: _("No card has been drawn, so there is none to choose."),
    "cannot_stake": lambda: _("%(name)s has too few credits to draw, and can only stand."),
    "no_discard": lambda: _("That discard pile is empty."),
    "no_pulse_in_kessel": lambda: _("Kessel Sabacc has no pulse."),
    "choose_die_first": lambda: _("The dice have been rolled: first choose one of them."),
    "one_token_a_turn": lambda: _("Only one token can be played in a turn."),
    "embargoed": lambda: _("%(name)s is under an embargo, and can only stand."),
}


def category_name(category: str, variant: Variant | None = None) -> str:
    return {
        "pure_sabacc": pgettext("hand", "Pure Sabacc"),
        "sabacc": pgettext("hand", "Sabacc"),
        "difference": pgettext("hand", "Difference"),
        "unrolled": pgettext("hand", "Up to the dice"),
    }[category]


def title() -> str:
    return _("Kessel Sabacc")


def word_worth(worth: Worth, variant: Variant | None = None) -> str:
    if worth.category == Category.DIFFERENCE:
        return _("Difference %(total)d") % {"total": worth.total}
    return category_name(worth.category)


def arithmetic(values: Sequence[int], worth: Worth) -> str:
    low, high = sorted(values[:2])
    if worth.category == Category.UNROLLED:
        return _("%(most)s and %(last)s") % {"most": high or "?", "last": "?"}
    return f"{high} − {low} = {worth.total}"


def explain(worth: Worth, variant: Kessel) -> str:
    """For `sabacc score`, which is in English."""
    if worth.category == Category.PURE_SABACC:
        return "Pure Sabacc: both sylops. Nothing beats it."
    better = "a higher Sabacc" if variant.terms.cook_the_books else "a lower Sabacc"
    beaten = f"Only {better} or a Pure Sabacc beats it."
    if prime := variant.terms.prime_sabacc:
        beaten = f"A Pure Sabacc is best, then a Sabacc of {prime}s, and then {better}."
    reason = {
        "sabacc": f"equal values. {beaten}",
        "difference": "unequal values. The smaller difference wins, and then the lower sum.",
    }[worth.category]
    return f"{word_worth(worth)}: {reason}\nIf it loses, its tax is {variant.tax(worth)}."


def deciders(variant: Kessel) -> Mapping[str, Decider]:
    def pair(hand: Shown, drawn: Sequence[Card]) -> str:
        return " + ".join(map(str, sorted(hand.values)))

    of_tokens = {
        "prime": Decider(_("Under Prime Sabacc, the chosen sabacc wins"), pair),
        "cooked": Decider(_("Under Cook the Books, the higher sabacc wins"), pair),
    }
    return {
        "kind": Decider(_("The better hand wins"), lambda hand, _: word_worth(hand.worth)),
        "difference": Decider(_("The smaller difference wins"), lambda hand, _: hand.worth.total),
        "sum": Decider(_("The lower sum wins"), pair),
        **(of_tokens if variant.tokens else {}),
    }


def reference(variant: Kessel, rules: HouseRules) -> Reference:
    numbers = {"stake": variant.stake, "tax": variant.sabacc_tax, "rounds": variant.rounds}
    # Tokens can make a higher sabacc the better one.
    equal = _("equal values") if variant.tokens else _("equal values, the lower the better")
    kinds = (
        (Category.PURE_SABACC, _("both sylops"), ("sand-sylop", "blood-sylop")),
        (Category.SABACC, equal, ("sand-2", "blood-2")),
        (Category.DIFFERENCE, _("the smaller the better"), ("sand-3", "blood-4")),
    )
    names = {
        "Kessel": pgettext("variant", "Kessel"),
        "Kessel with shift tokens": pgettext("variant", "Kessel with shift tokens"),
    }
    about = Reference(
        name=names.get(variant.name, variant.name),
        aim=_("Make your Sand and Blood cards equal, and low."),
        pitch=_("Two cards, equal and low. The last with credits wins."),
        ranks=_("A sylop copies the other card. An impostor takes the better of two dice"),
        special=category_name(Category.PURE_SABACC),
        recipe=_("both sylops"),
        turn=ngettext(
            "Stand, or stake %(stake)d on a card from a stock or pile, then keep it or the old "
            "one. A hand has %(rounds)d round.",
            "Stand, or stake %(stake)d on a card from a stock or pile, then keep it or the old "
            "one. A hand has %(rounds)d rounds, or ends when all stand.",
            variant.rounds,
        )
        % numbers,
        brief=f"draw for {variant.stake}",
        ranking=[Kind(category_name(kind), meaning, cards) for kind, meaning, cards in kinds],
        summary=_(
            "Both sylops; equal values, the lower the better; "
            "the smallest difference, and then the lowest sum."
        ),
        pulse=_("There is no pulse: a card changes only when you change it."),
        ties=_("All who tie for best win the hand."),
        stakes=_(
            "The best hand takes back its stake. The others lose theirs, and pay their "
            "difference as a tax, or %(tax)d for a Sabacc. With no credits left, you are out. "
            "A hand that you miss costs as much as it cost its heaviest loser."
        )
        % numbers,
        piles=(_("Sand discards"), _("Blood discards")),
    )
    if not variant.tokens:
        return about
    return about._replace(
        turn=_("You may play a token first.") + " " + about.turn,
        brief=f"{about.brief}, tokens",
        pitch=_("The same, with tokens to play on your rivals."),
        pulse=_("There is no pulse: only a draw or a token changes your cards."),
        badges_name=_("Shift tokens"),
        badges_rule=token_words.rule(variant.tokens),
        badges=[token_words.badge(token) for token in Token],
    )


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
    words = {"name": seat.name, "stake": max(each.cost for each in (offer, *seat.offers.own))}
    title = _("%(name)s to draw or stand")
    if told := token_words.turn(view, seat, offer):
        title, detail, coach, phone = told
    elif offer.action.startswith("keep"):
        title = _("%(name)s to keep one card")
        detail = _("The new card is at III. The one not kept is discarded face up.")
        coach = _("%(name)s: press OK to keep the old card, or I and then OK for the new one.")
        phone = _("Keep the old card or the new one")
    elif words["stake"]:
        detail = _("A draw costs %(stake)d. Standing is free.")
        coach = _("%(name)s: press OK to stand, or choose a draw with I–IV and then press OK.")
        phone = _("Your turn: draw a card or stand")
    else:
        detail = _("Too few credits are left for a draw.")
        coach = _("%(name)s: press OK to stand.")
        phone = _("Your turn: you can only stand")
    return Turn(title % words, detail % words, "", coach % words, phone, label(offer, 0))


def label(offer: Offer, chosen: int) -> str:
    if isinstance(offer.move, PlayToken):
        return token_words.name(offer.move.which)
    if isinstance(offer.move, ChooseDie):
        return _("Prime: %(value)d") % vars(offer.move)
    if offer.card:
        return _("Take %(card)s") % {"card": card_name(offer.card)}
    return {
        "stand": pgettext("button", "Stand"),
        "draw-sand": _("Draw Sand"),
        "draw-blood": _("Draw Blood"),
        "keep-old": _("Keep the old card"),
        "keep-new": _("Keep the new card"),
    }[offer.action]


def hint(move: Move) -> str:
    if isinstance(move, PlayToken | ChooseDie):
        return token_words.hint(move)
    return {
        "stand": _("Stand."),
        "draw-sand": _("Draw from the Sand stock."),
        "draw-blood": _("Draw from the Blood stock."),
        "take-sand": _("Take the Sand discard."),
        "take-blood": _("Take the Blood discard."),
        "keep-old": _("Keep the old card."),
        "keep-new": _("Keep the new card."),
    }[move.action()]


def sentence(event: Event) -> str:
    if isinstance(event, Rolled):
        return _("%(name)s rolls %(dice)s.")
    if not isinstance(event, Moved):
        return token_words.sentence(event)
    if event.taken:
        return _("%(name)s takes a discard: %(taken)s.")
    return (
        _("%(name)s discards: %(discarded)s.") if event.discarded else _("%(name)s draws a card.")
    )


def status(seat: PublicSeat) -> str:
    """Where tokens are played, the room needs to know the stakes, and who is still standing."""
    standing = _("Stood") if seat.own.standing and not seat.offers.own else ""
    moved = _moved(seat.moved) if seat.moved else standing
    staked = _("Stake %(stake)d") % {"stake": seat.own.stake} if seat.own.stake else ""
    return " · ".join(filter(None, [staked, moved]))


def _moved(moved: Moved) -> str:
    return {
        "stand": _("Stood"),
        "draw-sand": _("Drew Sand"),
        "draw-blood": _("Drew Blood"),
        "take-sand": _("Took the discard"),
        "take-blood": _("Took the discard"),
        "keep-old": _("Kept the old card"),
        "keep-new": _("Kept the new card"),
    }[moved.action]


def objection(cards: Sequence[Card]) -> str:
    if len({*map(family_of, cards)}) == 1:
        return "A hand is one sand card and one blood card. For example: sand-3 blood-5"
    for card in cards:
        if kind_of(card) == IMPOSTOR:
            return (
                "An impostor has no value until its dice are rolled. "
                f"Give the value rolled, as in {family_of(card)}-4."
            )
    return ""


def figure(worth: Worth) -> str:
    return "?" if worth.category == Category.UNROLLED else str(worth.total)
