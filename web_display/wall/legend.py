"""What the buttons do now. Worked out from the public view, so no label betrays a privilege."""

from typing import NamedTuple

from controller.language import _, pgettext
from controller.numerals import NUMERALS
from controller.views.buttons import Meaning, meanings
from controller.views.card_controls import choices
from controller.views.public import PublicSeat, PublicView
from controller.words.moves import move_label
from web_display.server import phrases


class Key(NamedTuple):
    cap: str
    does: str
    ready: bool = True
    seats: tuple[int, ...] = ()  # whose button it is, if not everyone's


def caps() -> dict[str, str]:
    """What is written on each button. "hold" is Fold, held down."""
    return {
        **{str(place): numeral for place, numeral in enumerate(NUMERALS, 1)},
        "ok": pgettext("button", "OK"),
        "fold": pgettext("button", "Fold"),
        "hold": pgettext("button", "Hold Fold"),
        "pulse": pgettext("button", "Pulse"),
        "next": pgettext("button", "Next"),
        "back": pgettext("button", "Back"),
    }


def board_is_out(view: PublicView, seat: PublicSeat) -> bool:
    return any(fault.device == "board" and fault.seat == seat.seat for fault in view.faults)


def seat_labels(view: PublicView, seat: PublicSeat) -> dict[str, str]:
    """The label of each of a seat's buttons that would do something."""
    if view.paused or board_is_out(view, seat):
        return {}
    labels = {button: _label(view, seat, does) for button, does in meanings(view, seat).items()}
    return {button: label for button, label in labels.items() if label}


def _label(view: PublicView, seat: PublicSeat, meaning: Meaning) -> str:
    offer, chosen = seat.offers.get(meaning.does), len(seat.selected)
    labels = {
        "less": _("Less"),
        "more": _("More"),
        "pot": pgettext("move", "Pot"),
        "all_in": _("All in"),
        "select": _("Select"),
        "keep": _("Keep"),
        "lock": pgettext("button", "Lock"),
        "free": pgettext("button", "Free"),
        "clear": _("Clear") if chosen or seat.dialled or seat.option or seat.page else "",
        "page": _("More moves"),
    }
    if meaning.does == "choose" and (other := seat.offers.get(meaning.option)):
        label = move_label(view, seat, other, None)
        return _("Instead: %(move)s") % {"move": label} if seat.offers.with_cards else label
    if not offer or meaning.does in labels:
        return labels[meaning.does]
    must_choose = not chosen and offer.counts and 0 not in offer.counts
    return "" if must_choose else move_label(view, seat, offer, seat.dialled)


def seat_keys(view: PublicView) -> list[Key]:
    """One legend for the room: the buttons of whoever's turn it is, or else of every seat."""
    cap = caps()
    seats = [seat for seat in view.seats if seat.has_buttons and view.turn in (None, seat.seat)]
    offers: dict[str, dict[str, list[int]]] = {button: {} for button in cap}
    for seat in seats:
        for button, label in seat_labels(view, seat).items():
            offers[button].setdefault(label, []).append(seat.seat)
    keys = []
    for button, labels in offers.items():
        if button == "ok" and view.turn is None:  # after a hand, it differs from seat to seat
            keys += [Key(cap[button], does, seats=tuple(whose)) for does, whose in labels.items()]
        elif labels:
            keys.append(Key(cap[button], " / ".join(labels)))
    if keys and any(seat.offers.with_cards for seat in seats):
        keys = [Key("I–IV", _("Select cards")), *(key for key in keys if key.cap not in NUMERALS)]
    if view.choosing_by_locks and any(key.cap in NUMERALS for key in keys):
        keys = [Key("I–IV", _("Lock or free")), *(key for key in keys if key.cap not in NUMERALS)]
    return keys + card_keys(view)


def card_keys(view: PublicView) -> list[Key]:
    """The live cards' controls. Each card names its own moves, so this gives only their order."""
    seats = [seat for seat in view.seats if seat.has_live_cards and not seat.bot]
    seats = [seat for seat in seats if view.turn in (None, seat.seat) and not view.paused]
    marking = any(seat.offers.with_cards for seat in seats)
    if not marking and not any(choices(view, seat, seat.offers) for seat in seats):
        return []
    locking = view.choosing_by_locks and any(seat.pad == "none" for seat in seats)
    rocker, push = pgettext("button", "Rocker"), pgettext("button", "Push")
    if view.turn is None and any(seat.has_buttons for seat in view.seats):
        return [Key(rocker, _("On a live card"))]  # there is no room for both legends
    if all(seat.has_hand_board for seat in seats):
        keys = [Key(f"{rocker}, Menu", _("Mark a card"))] if marking else []
        keys.append(Key(push, _("Show the moves, then choose")))
    else:
        keys = [Key("Menu", _("Mark a card"))] if marking else []
        if locking:
            keys.append(Key("Exit", _("Lock or free")))
        keys += [Key(rocker, _("Find a move")), Key(push, _("Choose it"))]
    return [*keys, Key("Menu", _("Confirm"))]


def instead_of_keys(view: PublicView) -> str:
    """How the seat in turn will move, for when it has no legend."""
    if view.turn is None or view.paused:
        return ""
    seat = view.seats[view.turn - 1]
    if seat.bot:
        return _("The computer is thinking…")
    if board_is_out(view, seat):
        return _("This seat's buttons are not working. Play on a phone or the dealer console.")
    return _("This seat plays on a phone.")


def dealer_keys(view: PublicView, can_undo: bool) -> dict[str, Key]:
    cap = caps()
    waiting = _("Wait for the pulse") if view.awaits == "pulse" else _("Wait for the players")
    step = phrases.next_step(view) if view.next_step else waiting
    free = view.pulse == "idle" and not (view.paused or view.settling)
    back = _("Undo") if view.pulse == "idle" else _("Cancel the pulse")
    keys = {
        "pulse": Key(cap["pulse"], phrases.pulse_button(view), free and view.can_pulse),
        "next": Key(cap["next"], step, free and view.next_step is not None),
        "back": Key(cap["back"], back, view.pulse != "idle" or (can_undo and not view.paused)),
    }
    if view.rules.pulses_per_hand == 0:
        del keys["pulse"]
    if not view.has_dealer_box:  # the console's buttons are named for what they do
        return {button: key._replace(cap="") for button, key in keys.items()}
    return keys
