"""What the pages and commands say about the four-card game."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice, product
from typing import cast

from controller.decks.four_card.art import card_name
from controller.decks.four_card.cards import DECK
from controller.decks.suit_names import rank_values
from controller.decks.suits import SUIT_VALUES
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.variant import Card, Variant, Worth
from controller.games.four_card import names as naming
from controller.games.four_card.hands import HAND_SIZE, Category, cards_fitting
from controller.games.four_card.replays import AnswerTie, TieAnswered
from controller.games.four_card.rules import Exchange, Exchanged, FourCard
from controller.games.pieces import Badge
from controller.games.ruleset import Decider, HouseRule, Kind, Reference, Turn
from controller.language import _, addition, ngettext, numerals, one_of, pgettext, points, signed
from controller.views.public import PublicSeat, PublicView

REFUSALS: Mapping[str, Callable[[], str]] = {
    "no_tie_to_answer": lambda: _("%(name)s has no tie to answer."),
    "already_answered": lambda: _("That answer already stands for %(name)s."),
    "cannot_afford_rejoin": lambda: _(
        "Rejoining costs %(cost)s, which is more than %(name)s has. The dealer can give a rebuy."
    ),
    "exchange_count": lambda: _(
        "That number of cards cannot be exchanged. Anyone may exchange this many: %(allowed)s."
    ),
    "nothing_to_show": lambda: _(
        "%(name)s has nothing to show. Only a hand that everyone folded to is shown by choice."
    ),
}


def category_name(category: str, variant: Variant | None = None) -> str:
    special = naming.special_name(cast(FourCard, variant)) if variant else None
    return {
        "pure_sabacc": pgettext("hand", "Pure Sabacc"),
        "sabacc": pgettext("hand", "Sabacc"),
        "idiots_array": pgettext("hand", "Idiot's Array"),
        "special": special or pgettext("hand", "Special Hand"),
        "points": pgettext("hand", "Points"),
        "bust": pgettext("hand", "Bust"),
    }[category]


def title() -> str:
    return _("Four-card Sabacc")


def word_worth(worth: Worth, variant: Variant | None = None) -> str:
    """Without a variant, as the log says it."""
    if worth.category == Category.POINTS:
        return points(worth.score)
    if worth.category == Category.BUST and not variant:
        return _("bust at %(total)d") % {"total": worth.total}
    return category_name(worth.category, variant)


def arithmetic(values: Sequence[int], worth: Worth) -> str:
    total = f"{addition(values)} = {signed(worth.total)}"
    if worth.category == Category.BUST:
        return f"{total}; {worth.total + worth.score} − {worth.total} = {signed(worth.score)}"
    if worth.category == Category.POINTS and worth.score != worth.total:
        return f"{total}; {worth.total} − {worth.total - worth.score} = {worth.score}"
    if worth.category == Category.POINTS:
        return total
    return _("%(sum)s; scores %(score)s") % {"sum": total, "score": worth.score}


def explain(worth: Worth, variant: FourCard) -> str:
    """For `sabacc score`, which is in English."""
    reduced = "A total over 23 counts 23 less. " if worth.total != worth.score else ""
    reason = {
        "pure_sabacc": "the total is exactly 23. Nothing beats it.",
        "sabacc": "the total is exactly 46. Only a Pure Sabacc beats it.",
        "idiots_array": "an Idiot, a 2 and a 3. Only a total of 23 or 46 beats it.",
        "special": f"{naming.special_recipe(variant)}. "
        "Only a total of 23 or 46, or an Idiot's Array, beats it.",
        "points": f"no named hand. {reduced}The highest points win.",
        "bust": "the total is over 46, so it cannot win.",
    }[worth.category]
    bonus = "" if worth.category == Category.BUST else f", and {variant.bonus} more if it wins"
    name = category_name(worth.category, variant)
    return f"{name}: {reason}\nIt scores {points(worth.score)}{bonus}."


def deciders(variant: FourCard) -> Mapping[str, Decider]:
    return {
        "kind": Decider(_("The better hand wins"), lambda hand, _: word_worth(hand.worth, variant)),
        "points": Decider(_("More points win"), lambda hand, _: signed(hand.worth.score)),
    }


def reference(variant: FourCard, rules: HouseRules) -> Reference:
    replay = rules["ties"] == "replay"
    meanings = [_("exactly 23"), _("exactly 46"), _("Idiot, 2 and 3"), _("the special hand")]
    meanings += [_("over 23, take off 23"), _("over 46")]
    extra = " ".join(map(str, variant.privileged_counts))
    examples = _examples(variant.special, tuple(variant.values.items()))
    return Reference(
        name=naming.variant_name(variant),
        aim=_("Aim for a total of 23."),
        pitch=_("Reach 23, and lock your best cards before they shift."),
        ranks=rank_values(),
        special=naming.special_name(variant),
        recipe=naming.special_recipe(variant),
        turn=naming.exchange_rule(variant),
        brief=" ".join(map(str, variant.exchange)) + (extra and f" ({extra})"),
        ranking=[
            Kind(category_name(category, variant), meaning, examples.get(category, ()))
            for category, meaning in zip(Category, meanings, strict=True)
        ],
        summary=_(
            "Exactly 23; exactly 46; an Idiot, a 2 and a 3; the special hand; "
            "the highest total, less 23 if over 23. Over 46 is a bust."
        ),
        pulse=_(
            "The dealer may pulse at any moment. Every card that is not in stasis then shifts."
        ),
        ties=_("A tie is played again, for the same pot.")
        if replay
        else _("A tie splits the pot."),
        stakes=_("The best hand takes the pot and 10 points. Every shown hand scores its points."),
        stages={"exchange": pgettext("phase", "Exchange")},
        compact=True,
    )


@lru_cache(maxsize=16)
def _examples(
    special: tuple[str, ...], values: tuple[tuple[Card, int], ...]
) -> dict[str, tuple[Card, ...]]:
    """A hand of each kind, with these values."""
    rules = FourCard("", "", values=dict(values), exchange=(), special_name="", special=special)
    fitting = [sorted(cards_fitting(pattern), key=DECK.index) for pattern in special]
    starts: list[tuple[Card, ...]]
    starts = [("coins-9", "sabers-5", "staves-2"), ("coins-ace", "sabers-master", "flasks-11")]
    starts += [("idiot", "flasks-2", "sabers-3"), *islice(product(*fitting), 0, 2000, 7)]
    found: dict[str, tuple[Card, ...]] = {}
    for start in starts:
        for more in islice(combinations(SUIT_VALUES, HAND_SIZE - len(start)), 60):
            if all(DECK.count(card) >= (start + more).count(card) for card in start):
                found.setdefault(rules.appraise(start + more, HouseRules()).category, start + more)
    return found


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
    count, who = len(seat.selected), {"name": seat.name}
    if count:
        detail = ngettext("%(count)s card is selected.", "%(count)s cards are selected.", count)
        coach = _("%(name)s: press OK to exchange the selected cards.")
    else:
        detail = _("Select the cards to exchange, or stand pat.")
        coach = _("%(name)s: select the cards to exchange with I–IV, then press OK.")
        if 0 in offer.counts:
            coach = _("%(name)s: select cards to exchange with I–IV, or press OK to keep them all.")
    return Turn(
        title=_("%(name)s to exchange") % who,
        detail=detail % {"count": count},
        warning=_exchange_warning(cast(FourCard, view.variant), count),
        coach=coach % who,
        phone=_("Your turn: tap the cards to exchange"),
        console=_("Exchange these, keep the rest"),
    )


def _exchange_warning(variant: FourCard, count: int) -> str:
    """The same words whether or not the player holds a privilege card."""
    if count in variant.exchange:
        return ""
    if count in variant.privilege_exchange:
        return ngettext(
            "Exchanging %(count)s card needs a privilege card: %(cards)s.",
            "Exchanging %(count)s cards needs a privilege card: %(cards)s.",
            count,
        ) % {"count": count, "cards": one_of(map(card_name, variant.privilege_cards))}
    if count == 0:
        return _("This variant does not let you stand pat.")
    return ngettext(
        "This variant does not let you exchange %(count)s card.",
        "This variant does not let you exchange %(count)s cards.",
        count,
    ) % {"count": count}


def label(offer: Offer, chosen: int) -> str:
    if isinstance(offer.move, AnswerTie):
        if not offer.move.yes:
            return _("Take the answer back")
        if offer.action == "closed":
            return _("Demand closed betting")
        return _("Rejoin for %(amount)s") % {"amount": offer.cost} if offer.cost else _("Rejoin")
    if offer.action == "show":
        return _("Show the hand")
    if not chosen:
        return _("Stand pat")
    text = ngettext("Exchange %(count)s card", "Exchange %(count)s cards", chosen)
    return text % {"count": chosen}


def hint(move: Exchange) -> str:
    if not move.places:
        return _("Keep all four.")
    return _("Exchange: %(cards)s.") % {"cards": numerals(move.places)}


def sentence(event: Exchanged | TieAnswered) -> str:
    if isinstance(event, TieAnswered):
        return {
            ("rejoin", True): _("%(name)s asks to rejoin for the replay."),
            ("rejoin", False): _("%(name)s stays out of the replay."),
            ("closed", True): _("%(name)s demands a replay with closed stakes."),
            ("closed", False): _("%(name)s drops the demand for closed stakes."),
        }[event.answer, event.yes]
    if not event.places:
        return _("%(name)s stands pat.")
    return ngettext(
        "%(name)s exchanges %(count)s card: %(places)s.",
        "%(name)s exchanges %(count)s cards: %(places)s.",
        len(event.places),
    )


def status(seat: PublicSeat) -> str:
    count = seat.own.exchanged
    if (rejoin := seat.offers.get("rejoin")) and not seat.own.tie_yes:
        return _("May rejoin for %(amount)s") % {"amount": rejoin.cost}
    if count is None or seat.offers.own:
        return ""
    if not count:
        return _("Stood pat")
    return ngettext("Exchanged %(count)s card", "Exchanged %(count)s cards", count) % {
        "count": count
    }


def badges(view: PublicView, seat: PublicSeat | None) -> list[Badge]:
    if not (seat and seat.own.tie_yes):
        return []
    return [Badge(_("Rejoins") if seat.folded else _("Demands closed betting"))]


def house_rules() -> Mapping[str, HouseRule]:
    ties = {
        "replay": (pgettext("ties", "Replay"), _("ties are replayed")),
        "split": (pgettext("ties", "Split"), _("ties are split")),
    }
    array = {
        "suit-cards": (_("Suit cards"), _("Idiot's Array of suit cards")),
        "by-value": (_("By value"), _("Idiot's Array by value")),
    }
    return {
        "ties": HouseRule(_("Ties"), ties),
        "idiots_array": HouseRule(_("The Array's 2 and 3"), array),
    }


def figure(worth: Worth) -> str:
    return signed(worth.score)
