"""The pieces on the table, as the wall, the phones and the workbench draw them."""

from collections.abc import Sequence

from controller.engine.offers import Offer
from controller.games.known import RULESETS
from controller.games.pieces import Badge, Medal
from controller.language import _, pgettext
from controller.views.public import PublicSeat, PublicView


def pots(view: PublicView) -> list[Medal]:
    """None with real chips, which the table cannot count."""
    if view.rules.stakes == "chips":
        return []
    found = [Medal("pot", _("Pot") if view.variant.antes else _("Staked"), str(view.pot))]
    if "sabacc_pot" in view.variant.antes:
        found.append(Medal("sabacc-pot", pgettext("pot", "Sabacc"), str(view.sabacc_pot)))
    return found


def wall_pots(view: PublicView) -> list[Medal]:
    """While the pot is empty, its place shows the ante to come or what has just been paid out."""
    found, paid = pots(view), sum(max(seat.won, 0) for seat in view.seats)
    if found and view.phase == "lobby" and view.variant.antes:
        found[0] = Medal("pot", _("Ante"), str(view.rules.ante))
    elif found and view.phase == "showdown" and paid and not view.pot:
        found[0] = Medal("pot", _("Paid out"), str(paid))
    return found


def medals(view: PublicView) -> list[Medal]:
    counting = Medal("orb", _("Pulse in"), str(view.countdown))
    own = RULESETS[view.variant.game].medals(view)
    return [counting if medal.id == "orb" and view.countdown else medal for medal in own]


def badge_used(view: PublicView, seat: PublicSeat, offer: Offer) -> Badge | None:
    """The seat's badge that the offer would use."""
    return next((each for each in badges(view, seat) if each.id and each.id == offer.token), None)


def moment(view: PublicView) -> Badge | None:
    return RULESETS[view.variant.game].moment(view)


def badges(view: PublicView, seat: PublicSeat | None = None) -> Sequence[Badge]:
    return RULESETS[view.variant.game].badges(view, seat)
