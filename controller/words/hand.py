"""What a board that shows a whole hand says around the cards.

Nothing here follows a pending pulse or the wait for new cards. A refresh cannot be cut short, so
a change of words at that moment would hold the new cards up.
"""

from collections.abc import Mapping

from controller.faces.hand import Controls, HandPicture, Place
from controller.games.known import face_of, words_of
from controller.language import _, pgettext
from controller.numerals import NUMERALS
from controller.views.hand_controls import Does, meanings
from controller.views.private import CardView, SeatView
from controller.views.public import PublicSeat, PublicView
from controller.words.moves import cards_to_mark, choice_label
from controller.words.pieces import badges, medals, pots


def hand_picture(view: PublicView, card: CardView, hand: SeatView) -> HandPicture:
    seat, does = view.seat(card.seat), meanings(view, card, hand.offers)
    if seat.bot or not seat.seated:
        title = _("Computer") if seat.bot else _("Empty seat")
        return HandPicture(title=title, status=_("Seat %(seat)s") % {"seat": seat.seat})
    places = () if card.blind else _places(view, card, hand, pointing=does.get("up") == "point")
    return HandPicture(
        places,
        total=_total(view, hand) if places else "",
        credits=str(seat.credits) if view.rules.stakes == "credits" else "",
        pot=_pot(view, seat, hand),
        status=_status(view, card, hand, does),
        controls=control_words(does),
        asking=bool(card.choice and card.choice.asked),
        title=_("Cards from the next deal") if card.blind and seat.holding else str(seat.name),
        notes=tuple(badge.title for badge in (*badges(view, seat), *badges(view))),
    )


def spare_picture(name: str) -> HandPicture:
    return HandPicture(
        title=name,
        status=_("This board has no seat"),
        controls=Controls(push=pgettext("control", "Sit")),
    )


def lost_picture() -> HandPicture:
    return HandPicture(
        title=_("Out of contact"), status=_("Come nearer the router, or tell the host")
    )


def control_words(does: Mapping[str, Does]) -> Controls:
    words = {
        "point": pgettext("control", "Card"),
        "mark": pgettext("control", "Mark"),
        "unmark": pgettext("control", "Unmark"),
        "lock": pgettext("control", "Lock"),
        "free": pgettext("control", "Free"),
        "moves": pgettext("control", "Moves"),
        "next": pgettext("control", "Other"),
        "amount": pgettext("control", "Amount"),
        "choose": pgettext("control", "Choose"),
        "yes": pgettext("control", "Yes"),
        "no": pgettext("control", "No"),
        "back": pgettext("control", "Back"),
        "pair": pgettext("control", "Phone"),
    }
    if does.get("menu") == "numeral":
        one, two, three, four = NUMERALS[:4]
        return Controls(one, f"{two}  {three}", words["back"], four)
    tabs = (does.get(control) for control in ("menu", "up", "push", "exit"))
    menu, rocker, push, exit = (words[tab] if tab else "" for tab in tabs)
    return Controls(menu, rocker, push, exit)


def _places(
    view: PublicView, card: CardView, hand: SeatView, *, pointing: bool
) -> tuple[Place, ...]:
    """A place that this game never fills is left out."""
    seat, held = view.seat(card.seat), [at for at, each in enumerate(hand.cards, 1) if each]
    count = max(*view.variant.hand_sizes, *held) if held else 0
    return tuple(
        Place(
            face_of(each, view.variant) if each else None,
            locked=bool(each) and view.in_hand and seat.locked[at - 1],
            chosen=at in seat.selected,
            cursor=pointing and at == card.cursor,
            face_up=bool(seat.face_up[at - 1]),
        )
        for at, each in enumerate(hand.cards[:count], 1)
    )


def _total(view: PublicView, hand: SeatView) -> str:
    total = words_of(view.variant).figure(hand.worth) if hand.worth and hand.values else "?"
    return "→".join([total, *(m.text for m in medals(view) if m.id == "target")])


def _pot(view: PublicView, seat: PublicSeat, hand: SeatView) -> str:
    call, found = hand.offers.get("call"), pots(view)
    if call and call.cost:
        return _("To call %(amount)s") % {"amount": call.cost}
    if view.in_hand and found:
        return f"{found[0].title} {found[0].text}"
    return _("Seat %(seat)s") % {"seat": seat.seat}


def _status(view: PublicView, card: CardView, hand: SeatView, does: Mapping[str, Does]) -> str:
    seat = view.seat(card.seat)
    if card.pairing:
        return _("Follow the phone's numerals") if card.phone_asks else _("Try again on the phone")
    if card.choice:
        return choice_label(view, seat, card.choice)
    if view.paused:
        return pgettext("card", "Paused")
    if view.turn == seat.seat and hand.offers.with_cards:
        return _("Your turn: mark, or move") if "push" in does else cards_to_mark(hand.offers)
    if view.turn == seat.seat and view.choosing_by_locks:
        return _("Lock the cards to play")
    if view.turn == seat.seat:
        return pgettext("card", "Your turn")
    if seat.sitting_out and not seat.holding:
        return pgettext("seat", "Sitting out")
    if not view.in_hand:
        return _result(view, seat)
    if seat.folded:
        return pgettext("card", "Folded")
    if view.turn:
        return _("Turn: %(name)s") % {"name": view.seat(view.turn).name}
    return _("Waiting for the dealer") if seat.holding else _("Waiting for the deal")


def _result(view: PublicView, seat: PublicSeat) -> str:
    if seat.seat in view.winners:
        if view.phase == "match_over":
            return _("You win the match")
        return _("You win %(amount)s") % {"amount": seat.won} if seat.won > 0 else _("You win")
    if len(view.winners) == 1:
        return _("%(name)s wins") % {"name": view.seat(view.winners[0]).name}
    return _("The match is over") if view.phase == "match_over" else _("Waiting for the deal")
