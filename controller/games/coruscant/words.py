"""What the pages and commands say about Coruscant Shift."""

from collections.abc import Callable, Mapping, Sequence

from controller.decks.spike.art import suit_name
from controller.engine.events import Shown
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.variant import Variant, Worth
from controller.games.coruscant.hands import Category, Merits
from controller.games.coruscant.rules import (
    ADDING,
    CHOOSING,
    SHIFT,
    ChoiceEnded,
    Coruscant,
    EndChoice,
    TargetRolled,
)
from controller.games.pieces import Medal
from controller.games.ruleset import Decider, Kind, Reference, Turn
from controller.language import _, addition, numerals, one_of, pgettext, with_sign
from controller.views.public import PublicSeat, PublicView

REFUSALS: Mapping[str, Callable[[], str]] = {}
GOLD, SILVER = "#f2c14e", "#d3d9e2"
SIGNS = {"circles": "●", "squares": "■", "triangles": "▲"}


def title() -> str:
    return _("Coruscant Shift")


def category_name(category: str, variant: Variant | None = None) -> str:
    return {
        "on_target": pgettext("hand", "On target"),
        "off_target": pgettext("hand", "Off target"),
        "unchosen": _("No card chosen"),
    }[category]


def _miss(worth: Worth) -> int:
    return worth.total - (worth.target or 0)


def word_worth(worth: Worth, variant: Variant | None = None) -> str:
    words = {"total": with_sign(worth.total), "miss": abs(_miss(worth))}
    if _miss(worth):
        return _("%(total)s, off by %(miss)d") % words
    return _("%(total)s, on target") % words


def figure(worth: Worth) -> str:
    return "–" if worth.category == Category.UNCHOSEN else with_sign(worth.total)


def arithmetic(values: Sequence[int], worth: Worth) -> str:
    words = {"target": with_sign(worth.target or 0), "sum": with_sign(worth.total)}
    if not values:
        return _("Target %(target)s") % words
    if values[1:]:
        words["sum"] = f"{addition(values)} = {words['sum']}"
    return _("%(sum)s (target %(target)s)") % words if _miss(worth) else words["sum"]


def explain(worth: Worth, variant: Coruscant) -> str:
    """For `sabacc score`, which is in English."""
    miss = f": the total is {abs(_miss(worth))} from it" if _miss(worth) else ""
    return (
        f"{category_name(worth.category)} of {with_sign(variant.target)}{miss}.\n"
        f"Of hands equally near, the one with more {variant.suit} wins. A sylop counts as one."
    )


def deciders(variant: Coruscant) -> Mapping[str, Decider]:
    def total(hand: Shown, _: object) -> str:
        return with_sign(hand.worth.total)

    return {
        "nearness": Decider(_("The total nearer to the target wins"), total),
        "suited": Decider(
            _("More cards of the suit win"), lambda hand, _: Merits(*hand.merits).suited
        ),
        "total": Decider(_("The higher total wins"), total),
        "highest": Decider(
            _("The highest positive card wins"),
            lambda hand, _: with_sign(Merits(*hand.merits).highest),
        ),
    }


def reference(variant: Coruscant, rules: HouseRules) -> Reference:
    targets = one_of(map(with_sign, sorted({*variant.gold_die})))
    on_target = Kind(
        category_name(Category.ON_TARGET),
        _("exactly the gold die"),
        ("circles+7", "circles-3", "squares-4"),
    )
    off_target = Kind(
        category_name(Category.OFF_TARGET),
        _("nearer is better"),
        ("triangles+8", "circles-6"),
    )
    return Reference(
        name=title() if variant.name == "Coruscant Shift" else variant.name,
        aim=_("Pick cards that total the target."),
        pitch=_("Quick: pick cards that add up to the number rolled."),
        ranks=_(
            "Cards run from −10 to +10. The gold die gives the target: %(targets)s. "
            "The silver die gives the suit, which breaks ties. The zero cards are of every suit"
        )
        % {"targets": targets},
        special=on_target.name,
        recipe=on_target.meaning,
        turn=_(
            "Lock the cards to keep, from none to all, and end your choice in turn. "
            "After the shift, add any new cards in the same way. Only the chosen cards are shown."
        ),
        brief="keep, shift, add",
        ranking=[on_target, off_target],
        summary=_(
            "The total nearest the target; then more cards of the suit; "
            "then the higher total; then the highest positive card."
        ),
        pulse=_("Pulse replaces every card that was not kept. A kept card cannot be taken back."),
        ties=_("Hands that are still level split the pot."),
        stakes=_("The best hand takes the pot. If you end with no card chosen, you play card I."),
        stages={
            CHOOSING.phase: pgettext("phase", "Keep"),
            SHIFT.phase: pgettext("phase", "Shift"),
            ADDING.phase: pgettext("phase", "Add"),
        },
        pulse_name=pgettext("phase", "Shift"),
        pulse_button=_("Shift the cards"),
        pulse_awaited=_("The dealer shifts the cards"),
    )


def turn(view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
    detail = _("Lock the cards to keep. The others will shift.")
    phone = _("Your turn: lock the cards to keep")
    warning = ""
    if view.phase == ADDING.phase:
        detail = _("Lock any new cards to add to those kept.")
        phone = _("Your turn: lock any new cards to add")
        if len(seat.fixed) == sum(seat.filled):
            detail = _("Every card is kept, so there is none to add.")
            phone = _("Your turn: you have no new card to add")
        elif not _locked(seat):
            warning = phone = _("Lock at least one card, or card I is played.")
    coach = _("%(name)s: click the chip cards that you choose, then press OK.")
    if seat.pad == "none":
        coach = _("%(name)s: I–IV lock the cards that you choose. Then press OK.")
    return Turn(
        title=_("%(name)s to choose") % {"name": seat.name},
        detail=detail,
        warning=warning,
        coach=coach % {"name": seat.name},
        phone=phone,
        console=label(offer, 0),
    )


def _locked(seat: PublicSeat) -> int:
    return sum(filled and locked for filled, locked in zip(seat.filled, seat.locked, strict=True))


def label(offer: Offer, chosen: int) -> str:
    return _("Done choosing")


def hint(move: EndChoice) -> str:
    return _("End your choice once just these are locked.")


def sentence(event: TargetRolled | ChoiceEnded) -> str:
    if isinstance(event, TargetRolled):
        words = {"target": with_sign(event.target), "suit": suit_name(event.suit)}
        return _("The gold die sets the target: %(target)s. The suit: %(suit)s.") % words
    if not event.chosen:
        return _("%(name)s keeps no card.")
    sentence = (
        _("%(name)s plays: %(cards)s.") if event.after_shift else _("%(name)s keeps: %(cards)s.")
    )
    return sentence.replace("%(cards)s", numerals(event.chosen))


def medals(view: PublicView) -> list[Medal]:
    target, suit = view.own
    if suit is None:
        return [Medal("target", _("Target")), Medal("orb", _("Suit"))]
    return [
        Medal("target", _("Target"), with_sign(target), (with_sign(target),), GOLD),
        Medal("orb", _("Suit"), suit_name(suit), (SIGNS[suit],), SILVER),
    ]


def status(seat: PublicSeat) -> str:
    if not seat.holding or len(seat.fixed) < sum(seat.filled):
        return ""
    return _("Cards chosen: %(count)d") % {"count": _locked(seat)}
