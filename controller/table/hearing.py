"""What the devices report: presses, pad readings, faults and faces that now show."""

from controller import orders
from controller.engine.commands import Move, Next, Pulse, SetLocks, SitOut
from controller.engine.refusal import Message, Refused
from controller.orders import Order
from controller.table import boards, inputs
from controller.table.authority import authorise, privileged
from controller.table.inputs import Input, PadRead
from controller.table.obeying import carry_out, make_move
from controller.table.parts import Parts
from controller.table.showing import public
from controller.views.buttons import HOLD, meaning_of

DEALER_BUTTONS = {"pulse": Pulse(), "next": Next(), "back": orders.Back()}


def hear(parts: Parts, given: Input, now: float) -> None:
    match given:
        case inputs.Pressed(None, button):
            with parts.transaction(now) as change:
                carry_out(parts, change, Order(DEALER_BUTTONS[button]), now)
            parts.notices.clear_refusal()
        case inputs.Pressed(int(seat), button, held):
            _seat_press(parts, seat, HOLD if held else button, now)
        case PadRead():
            _pad_read(parts, given, now)
        case inputs.FaultsChanged(source, faults):
            parts.faults.by_source[source] = faults
        case inputs.Displayed(display, edition) | inputs.CardShown(display, edition):
            parts.settling.displayed(display, edition)
        case inputs.CardHeard():
            parts.cards.hear(given)
            _seat_board(parts, given, now)
        case inputs.CardPressed() if not _seat_board(parts, given, now):
            with parts.transaction(now) as change:
                if command := parts.cards.press(change, public(parts, now), given, now):
                    authorise(change, order := Order(command, at_seat=True), ())
                    carry_out(parts, change, order, now)


def _seat_board(parts: Parts, given: inputs.CardHeard | inputs.CardPressed, now: float) -> bool:
    if not parts.cards.sits_down(parts.state, given, party=bool(parts.party)):
        return False
    with parts.transaction(now) as change:
        seat = boards.sit_down(change, given.card)
    parts.notices.post(Message("board_seated", {"seat": seat}), now)
    return True


def _seat_press(parts: Parts, seat: int, button: str, now: float) -> None:
    if seat in parts.tags.displaced:
        raise Refused("seats_moved")
    with parts.transaction(now) as change:
        name, place = change.player(seat).name, int(button) if button.isdigit() else None
        attempts = parts.phones.prove(change, seat, place, now)
    # A phone's sequence, right or wrong, must not dial a bet or select a card.
    if attempts and button != HOLD:
        if all(request.failed for request in attempts):
            raise Refused("sequence_wrong", name=name)
    else:
        view = public(parts, now)
        _, move, selected, dialled, option, page = meaning_of(view, view.seat(seat), button)
        if isinstance(move, SitOut) and move.out:
            parts.pace.check_sit_out(now)
        if move:
            parts.pace.check_second_move(now, parts.settling)
        try:
            with parts.transaction(now) as change:
                if isinstance(move, SetLocks):
                    carry_out(parts, change, Order(move, at_seat=True), now)
                elif move:
                    make_move(parts, change, move)
                else:
                    change.set_state(selected=selected, dialled=dialled, option=option, page=page)
        except Refused:
            # Saying no to a count that some hands may choose would tell what is not held.
            if isinstance(move, Move) and privileged(parts.game, move):
                return
            raise
    parts.notices.move_on()


def _pad_read(parts: Parts, read: PadRead, now: float) -> None:
    set_down = parts.tags.read(parts.state, read.seats, read.reading)
    parts.pulse.answer(read.seats, read.reading.scan)
    if len(read.reading.slots) == 1:  # a tapped tag is gone before its fault can be read
        for fault in parts.tags.strangers(parts.state, read.seats):
            parts.notices.post(fault.message, now, refusal=True)
    for seat, place in set_down:
        with parts.transaction(now) as change:
            pad = parts.tags.kind(seat)
            attempts = parts.phones.prove(change, seat, place, now) if pad != "none" else []
        if pad == "tap":
            with parts.transaction(now) as change:
                parts.stasis.tap(change, (seat, place), attempts, only_add=parts.pulse.scanning)
