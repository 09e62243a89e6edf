"""The views that are published: the game's own, with all that the table adds to them."""

from dataclasses import replace

from controller.engine.refusal import Message
from controller.engine.variant import Phase
from controller.table.custody import for_displays
from controller.table.pairing import blind_phones
from controller.table.parts import Parts
from controller.table.turn_timers import free_move
from controller.views.build import public_view
from controller.views.private import DealerView, PhoneView, Views
from controller.views.public import Fault, PublicSeat, PublicView


def views(parts: Parts, now: float) -> Views:
    game = parts.game
    dealer = DealerView(
        variants=parts.variants,
        can_undo=bool(game.undo),
        roster=game.roster,
        newcomers=parts.phones.newcomers(),
        waiting_phones=parts.phones.waiting(),
        spare_tags=parts.tags.spare_tags(parts.state),
        lockable=tuple(sorted(parts.stasis.by_hand(game))),
        spare_cards=parts.cards.spares(parts.state),
        replaceable=parts.cards.replaceable(game),
    )
    return Views(
        public=public(parts, now),
        seats=tuple(for_displays(parts.committed.saved, p.seat) for p in game.players),
        phones=_phones(parts),
        guests=parts.state.guests,
        dealer=dealer,
        # Anyone could walk round and read a computer's hand.
        blank=parts.tags.displaced | {player.seat for player in game.players if player.bot},
        edition=parts.settling.edition,
        editions=parts.settling.editions,
        dropped=dict(parts.phones.dropped),
        cards=parts.cards.views(),
    )


def _phones(parts: Parts) -> dict[str, PhoneView]:
    game = parts.game
    phones = parts.phones.views(parts.committed.saved, parts.tags.padless(game))
    for seat, pairing in parts.state.pairings.items():
        chosen = pairing.phone in parts.ahead.chosen
        if chosen or (seat != game.turn and free_move(game, seat)):
            phones[pairing.phone] = replace(phones[pairing.phone], ahead=chosen)
    return phones


def public(parts: Parts, now: float) -> PublicView:
    game, pulse, committed = parts.game, parts.pulse, parts.committed
    view = public_view(game, _seats_laid_out(parts))
    faults = [Fault(None, "journal", m) for m in (committed.fault, committed.recovery) if m]
    if parts.tags.displaced or parts.cards.moved:
        faults.append(Fault(None, "config", Message("seats_moved")))
    faults += [*parts.faults.all(), *parts.cards.faults(game)]
    state = parts.state
    return replace(
        view,
        seats=tuple(_public_seat(parts, seat) for seat in view.seats),
        configured=parts.configured,
        has_dealer_box=parts.has_box,
        language=parts.state.language,
        paused=parts.state.paused or committed.fault is not None,
        party=parts.party is not None,
        closed_to_guests=state.closed_to_guests,
        evening_over=state.evening_over,
        auto_dealer=state.auto_dealer,
        unattended=state.auto_dealer and not parts.attendance.anyone(committed.saved, now),
        seconds_left=parts.clock.seconds_left(now),
        blind_phones=blind_phones(committed.saved),
        pulse=pulse.state,
        countdown=pulse.countdown(now),
        held_by=pulse.silent if pulse.state == "held" else (),
        settling=parts.is_settling(now),
        can_pulse=parts.can_pulse(now),
        faults=(*faults, *parts.tags.strangers(parts.state)),
        notice=parts.notices.current,
        log=tuple(committed.log),
    )


def _seats_laid_out(parts: Parts) -> int:
    """A party shows its empty seats only while people are gathering."""
    if not parts.party:
        return len(parts.seats)
    wanted = parts.party.seats or len(parts.seats)
    return min(wanted, len(parts.game.players)) if parts.game.phase == Phase.LOBBY else 0


def _public_seat(parts: Parts, seat: PublicSeat) -> PublicSeat:
    state, in_turn = parts.state, seat.seat == parts.game.turn
    kit = parts.seats[seat.seat - 1] if seat.seat <= len(parts.seats) else None
    listed = kit.live_cards if kit else ()
    brought = any(holder.seat == seat.seat for holder in state.boards.values())
    return replace(
        seat,
        selected=state.selected if in_turn else (),
        dialled=state.dialled if in_turn else None,
        option=state.option if in_turn else None,
        page=state.page if in_turn else 0,
        has_buttons=bool(kit and kit.has_panel),
        has_live_cards=bool(listed or brought),
        has_hand_board=len(listed) == 1 or brought,
        pad=kit.pad if kit else "none",
        paired=seat.seat in state.pairings,
    )
