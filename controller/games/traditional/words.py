"""What the pages and commands say about Traditional Sabacc."""

from collections.abc import Callable, Mapping, Sequence

from controller.decks.suit_names import rank_values
from controller.decks.suits import SUIT_VALUES, SUITS
from controller.decks.traditional.cards import CHARACTERS
from controller.engine.commands import Move
from controller.engine.events import Moved, Shown
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.variant import TIE_CARD, Card, Variant, Worth
from controller.games.ruleset import Decider, Kind, Reference, Turn
from controller.games.traditional.hands import Category
from controller.games.traditional.rules import WINS_SABACC_POT, Traditional
from controller.language import _, addition, numerals, pgettext, points, signed
from controller.views.public import PublicSeat, PublicView

REFUSALS: Mapping[str, Callable[[], str]] = {
    "hand_is_full": lambda: _("The hand is full at %(limit)d cards. Trade one, or stand."),
    "too_soon_to_call": lambda: _("The hand cannot be called before round %(round)d."),
    "already_called": lambda: _("This round is already the last."),
}


def category_name(category: str, variant: Variant | None = None) -> str:
    return {
        "idiots_array": pgettext("hand", "Idiot's Array"),
        "pure_sabacc": pgettext("hand", "Pure Sabacc"),
        "fairy_empress": pgettext("hand", "Fairy Empress"),
        "points": pgettext("hand", "Points"),
        "bomb_out": pgettext("hand", "Bomb-out"),
    }[category]


def title() -> str:
    return _("Traditional Sabacc")


def word_worth(worth: Worth, variant: Variant | None = None) -> str:
    total = {"total": signed(worth.total)}
    if worth.category == Category.POINTS:
        return points(worth.total)
    if worth.category == Category.BOMB_OUT:
        return _("Bomb-out at %(total)s") % total
    if worth.category == Category.PURE_SABACC and worth.total < 0:
        return _("Pure Sabacc at %(total)s") % total
    return category_name(worth.category)


def arithmetic(values: Sequence[int], worth: Worth) -> str:
    return f"{addition(values)} = {signed(worth.total)}"


def explain(worth: Worth, variant: Traditional) -> str:
    """For `sabacc score`, which is in English."""
    target, total = variant.target, signed(worth.total)
    favoured = (worth.total > 0) == variant.positive_wins
    opposite = signed(-worth.total)
    sign = f"It {'beats' if favoured else 'loses to'} {opposite}."
    reason = {
        "idiots_array": "exactly an Idiot, a 2 and a 3. Nothing beats it.",
        "pure_sabacc": f"the total is exactly {total}. {sign} An Idiot's Array beats both.",
        "fairy_empress": "exactly the two Queens. Only the Array or a Pure Sabacc beats it.",
        "points": f"no named hand. The total farthest from zero wins. {sign}",
        "bomb_out": f"the total is over {target}, under −{target} or zero, so it cannot win.",
    }[worth.category]
    if worth.category in WINS_SABACC_POT:
        reason += "\nIf it wins, it takes the sabacc pot too."
    return f"{category_name(worth.category)}: {reason}"


def deciders(variant: Traditional) -> Mapping[str, Decider]:
    def total(hand: Shown, _: object) -> str:
        return signed(hand.worth.total)

    def after(hand: Shown, drawn: Sequence[Card]) -> str:
        return word_worth(variant.worth([*hand.cards, *drawn]))

    sign = _("Positive beats negative") if variant.positive_wins else _("Negative beats positive")
    found = {
        "kind": Decider(_("The better hand wins"), lambda hand, _: word_worth(hand.worth)),
        "distance": Decider(_("The total farther from zero wins"), total),
        "sign": Decider(sign, total),
    }
    if variant.sudden_demise:
        rule = _("In a sudden demise each takes one more card, and the better hand wins")
        found[TIE_CARD] = Decider(rule, after)
    return found


def reference(variant: Traditional, rules: HouseRules) -> Reference:
    words = {**vars(variant), "negative": signed(-variant.target)}
    array = _("exactly an Idiot, a 2 and a 3")
    meanings = [array, _("exactly %(target)d or %(negative)s"), _("exactly the two Queens")]
    meanings += [_("the farther from zero the better")]
    meanings += [_("over %(target)d, under %(negative)s, or zero")]
    examples = _examples(variant)
    built_in = {"Traditional": pgettext("variant", "Traditional")}
    return Reference(
        name=built_in.get(variant.name, variant.name),
        aim=_("Get near %(target)d or %(negative)s, but not past it.") % words,
        pitch=_("From the novels: draw, bluff and call the hand."),
        ranks=rank_values(),
        special=category_name(Category.IDIOTS_ARRAY),
        recipe=array,
        turn=_turn_rule(variant) % words,
        brief="draw, trade",
        ranking=[
            Kind(category_name(category), meaning % words, examples.get(category, ()))
            for category, meaning in zip(Category, meanings, strict=True)
        ],
        summary=_(
            "An Idiot, a 2 and a 3; exactly %(target)d or %(negative)s; the two Queens; "
            "the total farthest from zero. Past ±%(target)d, or zero, bombs out."
        )
        % words,
        pulse=_pulse_rule(variant),
        ties=_tie_rule(variant),
        stakes=_stakes_rule(variant) % words,
    )


def _turn_rule(variant: Traditional) -> str:
    rule = _("Draw a card, trade one for a new one, or stand.")
    if variant.call_from_round < variant.rounds:
        rule += " " + _("From round %(call_from_round)d, you may call the hand instead.")
        return f"{rule} " + _("A call makes the round the last, as round %(rounds)d always is.")
    return f"{rule} " + _("Round %(rounds)d is the last.")


def _pulse_rule(variant: Traditional) -> str:
    rule = _("The dealer may pulse at any moment. Every card that is not in stasis then shifts.")
    if variant.stasis_turns_up:
        return f"{rule} " + _("A card that stays is turned face up.")
    return rule


def _tie_rule(variant: Traditional) -> str:
    rule = _("Hands that are still level split the pot.")
    if variant.sudden_demise:
        return f"{rule} " + _("A sudden demise wins no sabacc pot.")
    return rule


def _stakes_rule(variant: Traditional) -> str:
    rule = _("The best hand takes the pot; an Array or a Pure Sabacc, the sabacc pot too.")
    if variant.penalty_percent:
        return f"{rule} " + _("Bombing out costs %(penalty_percent)d per cent of the pot.")
    return rule


def _examples(variant: Traditional) -> dict[str, tuple[Card, ...]]:
    """A hand of each kind, with this variant's values."""
    hands: list[tuple[Card, ...]] = [("idiot", "flasks-2", "sabers-3"), ("queen", "queen")]
    hands += [("coins-ace", "staves-8"), ("sabers-master", "flasks-9", "queen")]
    hands += [("staves-mistress", "coins-commander")]
    # For a host's own target: the fewest cards that reach it, and that pass it.
    for total in (variant.target, variant.target - 1, variant.target + 1):
        aces, rest = divmod(total - 2, 15)
        if 0 <= aces <= 3:
            last = [*SUIT_VALUES][rest]
            hands.append((*(f"{suit}-ace" for suit in SUITS[1 : aces + 1]), last, "coins-1"))
    hands += [(card, "coins-1") for card in CHARACTERS]
    return {variant.worth(hand).category: hand for hand in reversed(hands)}


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
    who = {"name": seat.name, "cards": numerals(seat.selected)}
    coach = {
        "draw": _("%(name)s: press OK to draw a card, or Fold for another move."),
        "trade": _("%(name)s: press OK to trade the selected card."),
        "call-hand": _("%(name)s: press OK to call the hand, or Fold for another move."),
    }.get(offer.action, _("%(name)s: OK stands. Tap Fold for other moves, or I–IV to trade."))
    if seat.selected:
        detail = _("Selected to trade: %(cards)s.")
    elif view.round == view.last_round:
        detail = _("This is the last turn before the showdown.")
    elif seat.offers.get("call-hand"):
        detail = _("A call makes this round the last.")
    else:
        detail = _("It is too soon to call the hand.")
    full = not seat.offers.get("draw")
    return Turn(
        title=(_("%(name)s to trade or stand") if full else _("%(name)s to draw, trade or stand"))
        % who,
        detail=detail % who,
        warning=_("Only one card can be traded in a turn.") if seat.selected[1:] else "",
        coach=coach % who,
        phone=_("Your turn: choose a move, or tap a card to trade"),
        console=_("Trade this card"),
    )


def label(offer: Offer, chosen: int) -> str:
    return {
        "stand": pgettext("button", "Stand"),
        "draw": _("Draw a card"),
        "trade": _("Trade the card"),
        "call-hand": _("Call the hand"),
    }[offer.action]


def hint(move: Move) -> str:
    return {
        "stand": _("Stand."),
        "draw": _("Draw a card."),
        "trade": _("Trade card %(cards)s."),
        "call-hand": _("Call the hand."),
    }[move.action()] % {"cards": numerals(getattr(move, "places", ()))}


def sentence(moved: Moved) -> str:
    return {
        "draw": _("%(name)s draws a card."),
        "trade": _("%(name)s trades card %(places)s for a new one."),
        "call-hand": _("%(name)s calls the hand: this round is the last."),
    }[moved.action]


def status(seat: PublicSeat) -> str:
    if not seat.moved:
        return ""
    return {
        "stand": _("Stood"),
        "draw": _("Drew a card"),
        "trade": _("Traded a card"),
        "call-hand": _("Called the hand"),
    }[seat.moved.action]


def figure(worth: Worth) -> str:
    return signed(worth.total)
