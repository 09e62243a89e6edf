"""Carrying out an order, whether it came from a page, a button or a computer player."""

from controller import orders
from controller.engine.commands import Move, MoveSeat, Next, Pulse, Remove, SetLocks, SitOut, Undo
from controller.engine.events import TableNote
from controller.engine.match import next_step
from controller.engine.play import ACTIONS, check, offers
from controller.engine.refusal import Message, Refused
from controller.engine.variant import Phase
from controller.orders import Order
from controller.table import config_changes
from controller.table.computer_players import last_moves
from controller.table.free_seats import computer_name, free_seats, take_free_seat
from controller.table.pairing import move_with_phone
from controller.table.parts import Parts
from controller.table.party import absent_guests, end_evening, undo
from controller.table.transactions import Transaction
from controller.views.buttons import selection


def carry_out(parts: Parts, change: Transaction, order: Order, now: float) -> None:
    match command := order.command:
        case orders.ShutDown():
            parts.notices.post(Message("shutting_down"), now)
            parts.shut_down()
        case _ if not parts.configured:
            raise Refused("not_configured")
        case Move(seat):
            if order.by_dealer and not isinstance(command, SitOut):
                change.note(seat, "acted_for")
            make_move(parts, change, command)
        case orders.Lock() | SetLocks():
            parts.stasis.obey(change, order, only_add=parts.pulse.scanning)
        case orders.Select(seat, place, on):
            player = change.player(seat)
            offered = offers(change.game, seat)
            if not offered.with_cards or place not in player.held:
                raise Refused("press_out_of_turn", name=player.name)
            selected = selection(offered, change.state.selected, place, on)
            change.set_state(selected=selected, option=None)
        case Pulse():
            parts.check_pulse(now)
            parts.pulse.press(now, change.game.rules.pulse_countdown)
        case Next():
            _next(parts, change, now)
        case orders.Back() if parts.pulse.state != "idle":
            parts.pulse.cancel()
            parts.notices.post(Message("pulse_cancelled"), now)
        case orders.Back() | Undo():
            parts.check_no_pulse()
            undo(change)
        case orders.Pause(paused):
            if paused != change.state.paused:
                change.set_state(paused=paused)
                change.events.append(TableNote("paused" if paused else "resumed"))
        case orders.Ahead(seat, on) if order.phone:
            parts.ahead.choose(change.game, order.phone, seat, on=on)
        case orders.SetAutoDealer(on):
            change.set_state(auto_dealer=on)
            if not on:
                parts.pulse.cancel()
        case orders.CloseTable(closed):
            change.set_state(closed_to_guests=closed)
        case orders.AddComputer():
            take_free_seat(change, computer_name(change), bot=True)
        case orders.EndEvening():
            end_evening(change)
        case orders.SetLanguage(language):
            change.set_state(language=language)
        case MoveSeat():
            move_with_phone(change, command)
        case orders.BindTag():
            parts.tags.bind(change, command)
        case orders.SwapCard():
            parts.cards.swap(change, command)
        case (
            orders.Join()
            | orders.AskToPair()
            | orders.ApprovePhone()
            | orders.DeclinePhone()
            | orders.Vouch()
            | orders.Unpair()
        ):
            if isinstance(command, orders.Join) and not free_seats(change):
                _clear_absent(parts, change)
            parts.phones.obey(change, order, now)
        case _:
            change.play(command)


def make_move(parts: Parts, change: Transaction, move: Move, *, late: bool = False) -> None:
    if not isinstance(move, SitOut):
        parts.check_playing()
    if type(move) not in ACTIONS:  # one of the game's own: new cards would shift unseen
        parts.check_no_pulse()
    change.play(move)
    if not late:
        parts.clock.forgive(change.game, move.seat)
    if move.seat == parts.game.turn and not isinstance(move, SitOut):
        change.clear_choices()


def _next(parts: Parts, change: Transaction, now: float) -> None:
    parts.check_playing()
    parts.check_no_pulse()
    config_changes.take_up(change, parts.in_file)
    _clear_absent(parts, change)
    check(change.game, Next())
    if change.game.in_hand:
        showdown = next_step(change.game) == "showdown"
        parts.settling.check(now, change.game.rules.lock_window if showdown else 0)
    parts.pace.press_next(now)
    for command in (*last_moves(change.game), Next()):
        change.play(command)


def _clear_absent(parts: Parts, change: Transaction) -> None:
    """In a party's lobby, so that nobody waits for a guest of an earlier evening."""
    if parts.party and change.game.phase == Phase.LOBBY:
        for seat in absent_guests(change, parts.attendance.phones):
            change.play(Remove(seat))
