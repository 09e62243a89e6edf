"""What a seat's buttons do now. Only OK, and Fold held down, commit: the rest choose.

The table acts on these meanings, and the wall's legend and the coach put them into words. They
come from the public view, so none can betray a card.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from controller.engine.commands import Fold, Move, Raise, SetLocks
from controller.engine.offers import Offer, Offers
from controller.engine.refusal import Refused
from controller.engine.variant import Phase
from controller.views.public import PublicSeat, PublicView

HOLD = "hold"  # Fold, held down
A_PAGE = 4  # moves, one for each of I to IV


class Meaning(NamedTuple):
    # An offer's key, or "less", "more", "pot", "all_in", "select", "keep", "clear", "choose",
    # "page", "lock", "free".
    does: str
    move: Move | SetLocks | None = None  # without one, the press leaves this selected and dialled:
    selected: tuple[int, ...] = ()
    dialled: int | None = None
    option: str | None = None
    page: int = 0


def toggled(places: tuple[int, ...], place: int, on: bool) -> tuple[int, ...]:
    if on:
        return tuple(dict.fromkeys([*places, place]))
    return tuple(other for other in places if other != place)


def selection(offers: Offers, places: tuple[int, ...], place: int, on: bool) -> tuple[int, ...]:
    """Where several moves each take one card at most, a new choice replaces the old."""
    one_only = offers.own[1:] and all(max(offer.counts, default=0) <= 1 for offer in offers.own)
    return tuple(sorted(toggled(() if on and one_only else places, place, on)))


def ok_offer(seat: PublicSeat) -> Offer | None:
    """The game's own move that OK would make, or be refused."""
    fitting = _fitting(seat)
    return seat.offers.get(seat.option) or next(iter(fitting), seat.offers.with_cards)


def _fitting(seat: PublicSeat) -> list[Offer]:
    return [offer for offer in seat.offers.own if offer.takes(len(seat.selected))]


def meanings(view: PublicView, seat: PublicSeat) -> dict[str, Meaning]:
    offers, buttons = seat.offers, dict[str, Meaning]()
    if seat.bot:
        return {}
    if own := ok_offer(seat):
        buttons |= _own_moves(seat, own)
    elif plain := offers.get("call"):
        buttons["ok"] = Meaning(plain.action, plain.move)
    if view.choosing_by_locks and seat.pad == "none":
        buttons |= _locks(seat)
    if raising := offers.get("raise"):
        buttons |= _dial(raising, seat.dialled, view.rules.ante)
    if seat.dialled is not None:
        buttons["ok"] = Meaning("raise", Raise(seat.seat, seat.dialled))
        buttons["fold"] = Meaning("clear")
    # In a hand that the seat is part of, a hold that cannot fold must not sit it out instead.
    playing = view.in_hand and (seat.holding or seat.folded)
    held = offers.get("fold") if playing else offers.get("sit_out") or offers.get("sit_in")
    if held:
        buttons[HOLD] = Meaning(held.action, held.move)
    return buttons


def _own_moves(seat: PublicSeat, offer: Offer) -> dict[str, Meaning]:
    buttons = _with_cards(seat, offer) if seat.offers.with_cards else _without_cards(seat)
    if not offer.choices:
        chosen: dict[str, Any] = {"places": seat.selected} if offer.counts else {}
        buttons["ok"] = Meaning(offer.key, replace(offer.move, **chosen))
    return buttons


def _with_cards(seat: PublicSeat, offer: Offer) -> dict[str, Meaning]:
    """I to IV select cards, and Fold steps through the moves."""
    buttons = {"fold": Meaning("clear")}
    for place in (place for place in seat.places if seat.filled[place - 1]):
        on = place not in seat.selected
        selected = selection(seat.offers, seat.selected, place, on)
        buttons[str(place)] = Meaning("select" if on else "keep", selected=selected)
    moves = [each for fitting in _fitting(seat) for each in fitting.complete]
    if others := [each for each in moves if each != offer]:
        following = others[(moves.index(offer) if offer in moves else 0) % len(others)]
        buttons["fold"] = Meaning("choose", selected=seat.selected, option=following.key)
    return buttons


def _without_cards(seat: PublicSeat) -> dict[str, Meaning]:
    """I to IV choose among a page of moves, or of one move's choices. Fold turns the page."""
    own = seat.offers.own
    opened = next((o for o in own if o.choices and Offers([o]).get(seat.option)), None)
    entries = opened.choices if opened else own if own[0].choices else own[1:]
    at_rest, start, buttons = opened and opened.key, A_PAGE * seat.page, {}
    for place, entry in enumerate(entries[start : start + A_PAGE], 1):
        if entry.key == seat.option:
            buttons[str(place)] = Meaning("clear", option=at_rest, page=seat.page)
        else:
            page = 0 if entry.choices else seat.page
            buttons[str(place)] = Meaning("choose", option=entry.key, page=page)
    if entries[start + A_PAGE :]:
        buttons["fold"] = Meaning("page", option=at_rest, page=seat.page + 1)
    elif entries:
        buttons["fold"] = Meaning("clear")
    return buttons


def _locks(seat: PublicSeat) -> dict[str, Meaning]:
    """I to IV stand in for the pad that the seat lacks."""
    locks, buttons = tuple(place for place in seat.places if seat.locked[place - 1]), {}
    for place in seat.places:
        if seat.filled[place - 1] and place not in seat.fixed:
            on = place not in locks
            change = SetLocks(seat.seat, toggled(locks, place, on))
            buttons[str(place)] = Meaning("lock" if on else "free", change)
    return buttons


def _dial(raising: Offer, dialled: int | None, step: int) -> dict[str, Meaning]:
    least, pot, most = raising.amounts
    less = None if dialled is None or dialled <= least else max(least, dialled - step)
    return {
        "1": Meaning("less", dialled=less),
        "2": Meaning("more", dialled=least if dialled is None else min(most, dialled + step)),
        "3": Meaning("pot", dialled=pot),
        "4": Meaning("all_in", dialled=most),
    }


def meaning_of(view: PublicView, seat: PublicSeat, button: str) -> Meaning:
    """Raises Refused, with the reason, for a button that does nothing now."""
    if meaning := meanings(view, seat).get(button):
        return meaning
    if seat.bot or not seat.seated:
        code = "computer_seat" if seat.bot else "seat_empty"
    elif button == HOLD:
        return Meaning("fold", Fold(seat.seat))  # which the rules refuse, and say why
    elif view.in_hand and seat.holding:
        code = _why_not_in_hand(view, seat, button)
    elif not seat.credits and view.rules.stakes == "credits":
        code = "press_when_out" if view.variant.elimination else "press_when_broke"
        code = "match_is_over" if view.phase == Phase.MATCH_OVER else code
    else:
        code = "not_in_hand" if view.in_hand else "press_between_hands"
    raise Refused(code, name=seat.name, seat=seat.seat)


def _why_not_in_hand(view: PublicView, seat: PublicSeat, button: str) -> str:
    if view.choosing_by_locks and button in map(str, seat.fixed):
        return "lock_fixed"
    if not (seat.offers.get("fold") or view.turn == seat.seat):
        return "press_out_of_turn"
    if seat.offers.own:
        return "choose_first" if button == "ok" else "button_unused"
    if button == "fold":
        return "hold_to_fold"
    return "nothing_to_dial" if view.turn else "real_chips"
