"""Who may order what, and whether the page that they saw still holds."""

from collections.abc import Sequence
from hashlib import sha256

from controller.engine import commands
from controller.engine.commands import Command, Move, Rename, SetLocks
from controller.engine.match import next_step
from controller.engine.names import is_unnamed
from controller.engine.play import offers
from controller.engine.refusal import Refused
from controller.engine.seating import seat_at
from controller.engine.state import Game
from controller.journal.saved import TableState
from controller.orders import (
    Ahead,
    AskToPair,
    Back,
    EndEvening,
    Join,
    Lock,
    Order,
    Select,
    Unpair,
    Vouch,
)
from controller.table import custody
from controller.table.transactions import Transaction
from controller.views.build import token

IDS_REMEMBERED = 8  # of each sender
SENDERS_REMEMBERED = 16


def has_acted(state: TableState, order: Order) -> bool:
    return order.id is not None and _short(order.id) in state.done.get(_short(order.phone), ())


def mark_acted(change: Transaction, order: Order) -> None:
    if order.id is not None:
        done, sender = dict(change.state.done), _short(order.phone)
        done[sender] = (*done.pop(sender, ()), _short(order.id))[-IDS_REMEMBERED:]
        change.set_state(done=dict([*done.items()][-SENDERS_REMEMBERED:]))


def _short(text: str | None) -> str:
    return sha256(str(text).encode()).hexdigest()[:12]


def authorise(change: Transaction, order: Order, recent: Sequence[Game]) -> None:
    """`recent` are the games that pages may have been drawn from, oldest first."""
    command = order.command
    holder = is_holder(change, order)
    if order.token is not None and _stale(order.token, [*recent, change.game], command):
        raise Refused("stale_page")
    if holder:
        return
    # Whoever acts for a hand without seeing it must not learn it from the answer.
    if isinstance(command, Move) and any(
        offer.reveals and type(offer.move) is type(command)
        for offer in offers(change.game, change.player(command.seat).seat, blind=True)
    ):
        raise Refused("holder_shows")
    if isinstance(command, Move) and privileged(change.game, command):
        raise Refused("holder_has_privilege")


def privileged(game: Game, move: Move) -> bool:
    """Whether the answer to this move depends on a hidden card."""
    offer = offers(game, seat_at(game, move.seat).seat, blind=True).with_cards
    return offer is not None and len(getattr(move, "places", ())) in offer.secret_counts


def _stale(seen: str, games: list[Game], command: Command) -> bool:
    """Whether anything that bears on the command has changed since the sender's page."""
    tokens = [token(game) for game in games]
    if seen not in tokens:
        return True
    then, *since = (_bearing(game, command) for game in games[tokens.index(seen) :])
    return any(now != then for now in since)


def _bearing(game: Game, command: Command) -> object:
    """What a command's meaning depends on. All of it is public."""
    seat = getattr(command, "seat", 0)
    player = game.player(seat) if 1 <= seat <= len(game.players) else None
    match command:
        case commands.Pulse():
            return game.deals, game.pulses
        case commands.Next():
            return game.deals, game.phase, next_step(game)
        case commands.VoidHand() | commands.EndMatch() | EndEvening():
            return game.deals, game.in_hand
        case commands.Undo() | Back():
            return [earlier.game.step for earlier in game.undo[-1:]]
        case _ if player is None:
            return game.step
        case Ahead():
            return player.tenure, game.deals, game.round, game.stage, player.draws
        case commands.SitOut():
            return player.tenure, player.sitting_out
        case commands.Rebuy():
            return player.tenure, player.credits
        case commands.Correct():
            return player.tenure, player.score, player.credits - player.net
        case commands.Remove() | commands.MoveSeat():
            return player.tenure, game.deals
    return player.tenure, game.deals, game.pulses, offers(game, seat, blind=True)


def is_holder(change: Transaction, order: Order) -> bool:
    """Whether the sender sees the seat's cards. Raises if it may not send this at all."""
    command = order.command
    if order.by_dealer:
        if isinstance(command, AskToPair | Join | Ahead | Vouch):
            raise Refused("not_yours")
        return False
    if order.phone is not None and isinstance(command, AskToPair | Join | Unpair):
        return False
    if not isinstance(command, Move | SetLocks | Lock | Select | Rename | Ahead | Vouch):
        raise Refused("not_yours")
    if isinstance(command, Rename) and not is_unnamed(change.player(command.seat).name):
        raise Refused("not_yours")  # a guest gives a name once, and the dealer changes it
    if order.computer and change.player(command.seat).bot:
        return True
    if order.at_seat:
        return not custody.refitted(change, command.seat, "card")
    pairing = change.state.pairings.get(command.seat)
    if pairing is None or pairing.phone != order.phone:
        raise Refused("not_yours")
    return custody.phone_sees(change, command.seat)
