"""A seat's moves in a word or two, and what a live card says under its face."""

from controller.engine.commands import Raise
from controller.engine.offers import Offer, Offers
from controller.faces.live import Caption
from controller.games.known import words_of
from controller.language import _, one_of, pgettext
from controller.numerals import NUMERALS
from controller.views.card_controls import Choice, choices, may_lock, may_mark
from controller.views.private import CardView
from controller.views.public import PublicSeat, PublicView

LONGEST_HINT = 24  # characters; a longer line comes out too small to read


def move_label(view: PublicView, seat: PublicSeat, offer: Offer, amount: int | None) -> str:
    """`amount` is what a raise would be to."""
    cost = {"amount": offer.cost}
    raising = _("Raise to %(amount)s") if any(s.bet for s in view.seats) else _("Bet %(amount)s")
    labels = {
        "call": _("Call %(amount)s") % cost if offer.cost else _("Check"),
        "raise": raising % {"amount": amount},
        "fold": pgettext("move", "Fold"),
        "sit_out": _("Sit out"),
        "sit_in": _("Come back"),
    }
    label = labels.get(offer.action) or words_of(view.variant).label(offer, len(seat.selected))
    return f"{label}: {view.seat(offer.target).name!s}" if offer.target else label


def choice_label(view: PublicView, seat: PublicSeat, choice: Choice) -> str:
    amount = choice.move.to if isinstance(choice.move, Raise) else None
    label = move_label(view, seat, choice.offer, amount)
    if amount and amount == choice.offer.amounts[-1]:
        label = _("All in: %(amount)s") % {"amount": amount}
    return f"{label}…" if choice.offer.choices else f"{label}?" if choice.asked else label


def caption(view: PublicView, card: CardView, offers: Offers) -> Caption:
    """A pulse changes none of it on a card at rest, so that a locked card is sent nothing."""
    seat, place = view.seat(card.seat), card.place
    filled = place in seat.places and seat.filled[place - 1]
    locked = filled and view.in_hand and seat.locked[place - 1]
    if card.choice:
        return Caption(*_choosing(view, seat, card.choice), locked=locked)
    among = choices(view, seat, offers)
    keys = []
    if may_mark(seat, place):
        keys.append(_("Menu: unmark") if place in seat.selected else _("Menu: mark"))
    if may_lock(view, seat, place):
        keys.append(_("Exit: free") if locked else _("Exit: lock"))
    hints = (_rocker(view, seat, offers, among), " · ".join(keys))
    title = " · ".join(filter(None, (NUMERALS[place - 1], _status(view, seat, place, locked))))
    return Caption(title, tuple(filter(None, hints)), locked)


def _choosing(view: PublicView, seat: PublicSeat, choice: Choice) -> tuple[str, tuple[str, ...]]:
    label = choice_label(view, seat, choice)
    if not choice.asked:
        return label, (_("Push the rocker to choose"),)
    dial = (_("Rocker: more or less"),) if isinstance(choice.move, Raise) else ()
    return label, (*dial, _("Menu: yes · Exit: no"))


def _rocker(view: PublicView, seat: PublicSeat, offers: Offers, among: list[Choice]) -> str:
    if len(among) == 1:
        move = choice_label(view, seat, among[0])
        named = _("Rocker: %(move)s") % {"move": move[:1].lower() + move[1:]}
        if len(named) <= LONGEST_HINT:
            return named
    if among:
        return _("Rocker: choose a move")
    return "" if view.paused else cards_to_mark(offers)


def cards_to_mark(offers: Offers) -> str:
    counts = sorted({count for offer in offers for count in offer.counts})
    return _("Cards to mark: %(counts)s") % {"counts": one_of(counts)} if counts else ""


def _status(view: PublicView, seat: PublicSeat, place: int, locked: bool) -> str:
    states = (
        (not seat.seated, _("Empty seat")),
        (seat.bot, _("Computer")),
        (place in seat.selected, pgettext("card", "Marked")),
        (view.paused, pgettext("card", "Paused")),
        (view.turn == seat.seat, pgettext("card", "Your turn")),
        (locked, pgettext("card", "Locked")),
        (seat.sitting_out and not seat.holding, pgettext("seat", "Sitting out")),
        (seat.folded and view.in_hand, pgettext("card", "Folded")),
    )
    return next((words for so, words in states if so), _("Seat %(seat)s") % {"seat": seat.seat})
