"""What the table does unasked: the automatic dealer's presses, and the moves that it is owed."""

from controller.engine.commands import Next, Pulse, SitOut
from controller.orders import Order
from controller.table.obeying import carry_out, make_move
from controller.table.parts import Parts
from controller.table.turn_timers import least_move


def act(parts: Parts, now: float) -> bool:
    """Do one thing that has come due. Returns whether there was one."""
    saved, game, state = parts.committed.saved, parts.game, parts.state
    attended = parts.attendance.anyone(saved, now) and not state.paused
    idle = parts.pulse.state == "idle"
    ahead = parts.ahead.due(saved, now, running=idle and not state.paused)
    late = parts.clock.is_up(game, now, running=idle and attended)
    press = None
    if state.auto_dealer and attended and idle:
        free = not (ahead or late or parts.is_settling(now))
        press = parts.auto_dealer.due(game, now, free=free)
    else:
        parts.auto_dealer.rest()
    if not (ahead or late or press):
        return False
    with parts.transaction(now) as change:
        if ahead:
            make_move(parts, change, ahead)
        elif late and (seat := game.turn):
            too_many = parts.clock.miss(game, seat)
            change.note(seat, "timed_out")
            make_move(parts, change, least_move(game, seat), late=True)
            if too_many and not game.player(seat).sitting_out:
                change.play(SitOut(seat, True))
        elif isinstance(press, Pulse):
            parts.check_pulse(now)
            warning = parts.auto_dealer.warning if game.variant.pulses_at_will(game.rules) else 0
            parts.pulse.press(now, max(warning, game.rules.pulse_countdown))
        else:
            carry_out(parts, change, Order(Next(), computer=True), now)
    return True


def deadlines(parts: Parts, now: float) -> tuple[float | None, ...]:
    watching = parts.party or parts.state.auto_dealer or parts.game.rules.turn_clock
    look = parts.attendance.next_look if watching else None
    return look, parts.auto_dealer.deadline, parts.ahead.deadline, parts.clock.deadline(now)
