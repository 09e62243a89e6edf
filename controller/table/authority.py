"""Who may order what."""

from controller.game.commands import Command, Exchange, Move, Pulse, SetLocks, Show
from controller.game.refusal import Refused
from controller.table.draft import Draft
from controller.views.build import token
from controller.views.orders import AskToPair, Order, Select, Unpair


def authorise(draft: Draft, order: Order) -> None:
    command = order.command
    holder = _is_holder(draft, order)
    if order.token is not None and _stale(order.token, token(draft.game), command):
        raise Refused("stale_page")
    if holder:
        return
    # Whoever acts for a hand without seeing it must not learn it from the answer.
    if isinstance(command, Show):
        raise Refused("holder_shows")
    if isinstance(command, Exchange) and privileged(draft, command):
        raise Refused("holder_has_privilege")


def privileged(draft: Draft, command: Command) -> bool:
    """Whether the answer to this command depends on a hidden card."""
    variant = draft.game.variant
    privileged_counts = {*variant.privilege_exchange} - {*variant.exchange}
    return isinstance(command, Exchange) and len(command.places) in privileged_counts


def _stale(seen: str, now: str, command: Command) -> bool:
    """A pulse does not depend on whose turn it is, so only a deal or a pulse makes one stale."""
    if isinstance(command, Pulse):
        return seen.partition("/")[0] != now.partition("/")[0]
    return seen != now


def _is_holder(draft: Draft, order: Order) -> bool:
    """Whether the sender sees the seat's cards. Raises if it may not send this at all."""
    command = order.command
    if order.phone is None and not order.computer:
        if isinstance(command, AskToPair):
            raise Refused("not_yours")
        return False
    if order.phone is not None and isinstance(command, AskToPair | Unpair):
        return False
    if not isinstance(command, Move | SetLocks | Select):
        raise Refused("not_yours")
    if order.computer and draft.player(command.seat).bot:
        return True
    pairing = draft.desk.pairings.get(command.seat)
    if pairing is None or pairing.phone != order.phone:
        raise Refused("not_yours")
    return draft.game.deals >= pairing.from_deal
