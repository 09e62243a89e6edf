"""Tells a newcomer to the workbench what to do next, and which control does it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from controller.engine.commands import Raise
from controller.engine.events import Charged, SeatEvent, SeatNote, Staked
from controller.engine.variant import Phase
from controller.language import _
from controller.views.private import BenchSeat, Views
from controller.views.public import PublicSeat, PublicView
from web_display.server import phrases
from web_display.wall.headline import match_end_warning, rebuy_advice

# The seats and places of the live cards that lie face down on a pad, with their controls hidden.
Lying = set[tuple[int, int]]


class Coach(NamedTuple):
    line: str
    target: str = ""  # the id of the control to point at


def coach(views: Views, kits: Sequence[BenchSeat], settled: bool, rebooting: bool) -> Coach:
    view = views.public
    if view.paused:
        return Coach(_("The game is paused. Resume it on the dealer console."))
    if view.pulse == "held":
        return Coach(_("A pad is not answering, so the table holds the pulse back."))
    if rebooting:
        return Coach(_("The router is restarting. The cards hide their faces until it is back."))
    if fault := next(_faults(kits), None):
        return fault
    if view.pulse == "pending":
        return Coach(_("A pulse is coming. Back cancels it."))
    lying = {
        (kit.seat, place)
        for kit in kits
        for place, on in enumerate(kit.lying, 1)
        if on and kit.display == "cards" and kit.pad != "tap"
    }
    if choosing := _choosing(views, lying):
        return choosing
    if not view.in_hand:
        return _between_hands(view, lying)
    if not settled and any(kit.live_cards for kit in kits):
        return Coach(_("Watch the cards. Their ink takes as long as real ink does."))
    if not settled:
        return Coach(_("The displays are redrawing. They take as long as real ones do."))
    if lesson := _first_pulse(views):
        return lesson
    if view.turn is not None:
        return _turn(view, view.seats[view.turn - 1], lying)
    if view.settling:
        return _wait()
    if view.awaits == "pulse":
        line = _("You are the dealer too. Press Pulse: %(does)s.")
        return Coach(line % {"does": phrases.pulse_button(view).lower()}, "pulse")
    if view.phase == Phase.BETTING:
        return Coach(_("Bet with real chips, then press Next to end the round."), "next")
    if view.can_pulse:
        return Coach(_("Press Next to call the showdown, or risk one more Pulse first."), "next")
    return Coach(_("Press Next to call the showdown."), "next")


def _faults(kits: Sequence[BenchSeat]) -> Iterator[Coach]:
    for kit in kits:
        for device in (device for device, is_in in kit.plugged.items() if not is_in):
            line = _("A cable is out. See how the table copes, then click the plug to put it back.")
            yield Coach(line, f"cable-{kit.seat}-{device}")
        for place, card in enumerate(kit.live_cards, 1):
            on_pad = kit.display == "cards" and kit.lying[place - 1]
            if on_pad and not (card.charged and card.in_range):
                line = _("A card on the pad is flat or out of range. Pick it up to see to it.")
                yield Coach(line, f"card-{kit.seat}-{place}-vacancy")
            elif not card.charged:
                line = _(
                    "A flat card keeps its face. Charge it, or swap in the spare on the console."
                )
                yield Coach(line, f"card-{kit.seat}-{place}-battery")
            elif not card.in_range:
                line = _(
                    "A card out of range hides its face. Click its Wi-Fi sign to bring it back."
                )
                yield Coach(line, f"card-{kit.seat}-{place}-card")


def _choosing(views: Views, lying: Lying) -> Coach | None:
    """A move is under way on a live card."""
    for card in views.cards.values():
        control = f"card-{card.seat}-{card.place or 1}"
        if card.pairing:
            return Coach(_("Press the controls that the phone's numerals name. A push goes back."))
        if not (choice := card.choice) or (card.seat, card.place) in lying:
            continue
        if not choice.asked:
            line = _("The card shows a move. Push the rocker to choose it, or rock on for another.")
            return Coach(line, f"{control}-push")
        line = _("Menu makes the move, and Exit drops it.")
        if isinstance(choice.move, Raise):
            line = _("Rock to change the amount.") + " " + line
        return Coach(line, f"{control}-menu")
    return None


def _turn_on_cards(view: PublicView, seat: PublicSeat, lying: Lying) -> Coach:
    who, in_hand = {"name": seat.name}, _in_hand(seat, lying)
    if seat.selected and (turn := phrases.turn(seat, view)) and turn.warning:
        return Coach(turn.warning)
    if seat.has_hand_board:
        line = _("%(name)s: push the middle of the rocker to see your moves.")
        if seat.offers.with_cards and not seat.selected:
            line = _("%(name)s: to give a card up, rock to it and press Menu. Push for your moves.")
        return _at_rocker(line % who, seat, lying)
    if seat.offers.with_cards and not seat.selected and in_hand and seat.filled[in_hand[0] - 1]:
        line = _("%(name)s: Menu marks a card to give up, and the rocker shows your moves.")
        return Coach(line % who, f"card-{seat.seat}-{in_hand[0]}-menu")
    line = _("%(name)s: click an arrow of the rocker, under a card, to see your moves.")
    return _at_rocker(line % who, seat, lying)


def _in_hand(seat: PublicSeat, lying: Lying) -> list[int]:
    """The places whose controls can be reached, with the best to point at first."""
    return sorted(
        (place for place in seat.places if (seat.seat, place) not in lying),
        key=lambda at: (not seat.filled[at - 1], seat.locked[at - 1], at not in seat.selected),
    )


def _at_rocker(line: str, seat: PublicSeat, lying: Lying) -> Coach:
    if seat.has_hand_board:
        return Coach(line, f"card-{seat.seat}-1-push")
    if in_hand := _in_hand(seat, lying):
        return Coach(line, f"card-{seat.seat}-{in_hand[0]}-up")
    line = _("%(name)s: all your cards are on the pad. Pick one up to reach its rocker.")
    return Coach(line % {"name": seat.name}, f"card-{seat.seat}-1-vacancy")


def _wait() -> Coach:
    return Coach(_("Pulse and Next wait a moment, so that everyone has time to lock new cards."))


def _rebuy_advice(view: PublicView) -> str:
    return rebuy_advice(view, [seat for seat in view.seats if not seat.bot])


def _between_hands(view: PublicView, lying: Lying) -> Coach:
    if view.next_step is None:
        return Coach(_("A hand needs two players. Seat them, or rebuy, on the dealer console."))
    lines = {
        "replay": _("A tie: the pot stays. OK gives a seat's answer, and Next deals the replay."),
        "end_match": match_end_warning(view),
        "new_match": _("The match is over. Press Next to start another."),
    }
    if view.next_step in lines:
        return Coach(lines[view.next_step], "next")
    if advice := _rebuy_advice(view):
        return Coach(advice + " " + _("Next deals to the others."), "next")
    if view.phase == Phase.LOBBY:
        line = _("You are the dealer too. Press Next on the dealer's box to deal.")
        if not view.pulses_at_will:  # no lesson will say the aim
            line = phrases.reference(view.variant).aim + " " + line
        return Coach(line, "next")
    for seat in view.seats:
        may_show = any(offer.reveals for offer in seat.offers)
        if may_show and seat.has_live_cards and not seat.bot:
            line = _(
                "The others folded. The rocker shows the hand and scores it; Next deals again."
            )
            return _at_rocker(line, seat, lying)
        if may_show and not seat.bot:
            line = _("The others folded. OK shows the hand and scores it; Next deals again.")
            return Coach(line, f"key-{seat.seat}-ok")
    return Coach(_("The wall has the whole result. Press Next to deal another hand."), "next")


def _first_pulse(views: Views) -> Coach | None:
    """The lesson of the first hand, unless the player has gone on without it."""
    view = views.public
    people = {seat.seat: seat for seat in view.seats if seat.holding and not seat.bot}
    moved = any(
        event.seat in people and not (isinstance(event, Staked) and event.how == "ante")
        for event in view.log
        if isinstance(event, SeatEvent) and not isinstance(event, SeatNote | Charged)
    )
    if view.hand > 1 or view.pulses or moved or not people:
        return None
    if not (view.pulses_at_will and view.pulse_may_come and view.rules.lock_limit):
        return None
    if any(seat.selected or seat.dialled for seat in people.values()):
        return None
    seat = next(iter(people.values()))
    if seat.has_live_cards and (lesson := _lay_down(views, seat)):
        return lesson
    if any(any(seat.locked) for seat in people.values()):
        line = _("Locked cards stay. Now press Pulse, and watch all the others shift.")
        if seat.has_live_cards and not seat.has_hand_board:
            line = _("Locked cards stay. Now press Pulse, and watch the ones still in your hand.")
        return _wait() if view.settling else Coach(line, "pulse") if view.can_pulse else None
    if seat.pad == "none":
        return None
    aim = phrases.reference(view.variant).aim
    if not seat.has_buttons:
        line = _("Read your cards on the phone page, then click the chip cards you want to keep.")
    elif seat.pad == "tap":
        line = aim + " " + _("Click a chip card to tap it on the pad and lock its card.")
    else:
        line = aim + " " + _("Click the chip cards you want to keep onto the pad.")
    return Coach(line, f"chips-{seat.seat}")


def _lay_down(views: Views, seat: PublicSeat) -> Coach | None:
    """Until two live cards are locked, with at least one left to shift."""
    view = views.public
    free = [at for at in seat.places if seat.filled[at - 1] and not seat.locked[at - 1]]
    if sum(seat.locked) >= min(2, view.rules.lock_limit) or len(free) < 2:
        return None
    control = f"card-{seat.seat}-{free[0]}"
    if seat.has_hand_board and seat.pad == "none":
        cursor = next((card.cursor for card in views.cards.values() if card.seat == seat.seat), 0)
        line = _("Rock to a card that you want to keep, and press Exit. Lock two.")
        control = f"card-{seat.seat}-1-{'exit' if cursor in free else 'up'}"
    elif seat.has_hand_board:
        line, control = (
            _("Click the chip cards of two that you want to keep."),
            f"chips-{seat.seat}",
        )
    elif seat.pad == "none":
        line, control = _("Press Exit on two cards that you want to keep."), f"{control}-exit"
    elif seat.pad == "tap":
        line = _("Click two cards that you want to keep, to tap them on the pad.")
    else:
        line = _("Click two cards that you want to keep, to lay them face down on the pad.")
    return Coach(phrases.reference(view.variant).aim + " " + line, control)


def _turn(view: PublicView, seat: PublicSeat, lying: Lying) -> Coach:
    who, ok = {"name": seat.name}, f"key-{seat.seat}-ok"
    if seat.bot:
        line = _("%(name)s is thinking. You can lock cards and pulse at any time.")
        if not (view.pulses_at_will and view.pulse_may_come):
            line = _("%(name)s is thinking.")
        return Coach(_rebuy_advice(view) or line % who)
    if seat.has_live_cards and view.choosing_by_locks:
        line = _("%(name)s: click cards to lock them. Then end your choice with the rocker.")
        if seat.pad == "none":
            line = _("%(name)s: Exit locks a card. Then end your choice with the rocker.")
        return _at_rocker(line % who, seat, lying)
    if seat.has_live_cards:
        return _turn_on_cards(view, seat, lying)
    if not seat.has_buttons:
        line = _("It is %(name)s's turn. This seat has no buttons, so play on the phone page.")
        return Coach(line % who, f"phone-{seat.seat}")
    if seat.option and not seat.offers.with_cards:
        return Coach(_("%(name)s: press OK to make that move, or Fold to clear it.") % who, ok)
    if turn := phrases.turn(seat, view):
        return Coach(turn.warning) if seat.selected and turn.warning else Coach(turn.coach, ok)
    if seat.dialled is not None:
        line = _("%(name)s: press OK to make that bet, or Fold to clear it.")
    elif seat.offers.get("fold") and seat.offers.get("raise"):
        line = _("%(name)s: press OK to call, II to raise, or hold Fold down to fold.")
    elif seat.offers.get("fold"):
        line = _("%(name)s: press OK to call, or hold Fold down to fold.")
    else:
        line = _("%(name)s: press OK to check, or II to dial a bet.")
    return Coach(line % who, ok)
