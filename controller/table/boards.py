"""Seating a board that table.toml does not list.

It belongs to the player who sat down with it, as a phone does. `controller.table.pairing` moves it
with them, and frees it when they leave.
"""

from controller.engine.commands import SetPlaces
from controller.engine.limits import MAX_PLACES
from controller.engine.names import is_unnamed
from controller.journal.saved import Holder
from controller.table.free_seats import take_free_seat
from controller.table.transactions import Transaction


def sit_down(change: Transaction, card: str) -> int:
    """Returns the seat."""
    if seat := _unclaimed(change):
        change.play(SetPlaces(seat, MAX_PLACES))
    else:
        seat = take_free_seat(change, None)
    hand_over(change, seat, card)
    return seat


def hand_over(change: Transaction, seat: int, card: str) -> None:
    """It replaces any board that the player had."""
    others = {other: by for other, by in change.state.boards.items() if by.seat != seat}
    change.set_state(boards=others | {card: Holder(seat, change.player(seat).tenure)})


def _unclaimed(change: Transaction) -> int | None:
    """A seat that a party has laid, and that has never had a name, a phone, a board or cards."""
    if not change.party or change.game.deals:
        return None
    claimed = {*change.state.pairings, *(holder.seat for holder in change.state.boards.values())}
    for player in change.game.seated():
        if is_unnamed(player.name) and not player.bot and player.seat not in claimed:
            return player.seat
    return None
