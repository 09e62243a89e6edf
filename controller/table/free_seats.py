"""Finding a seat for someone who has just come."""

from controller.engine.commands import SeatPlayer, SetPlaces
from controller.engine.limits import MAX_PLACES, MAX_SEATS
from controller.engine.names import likeness, unnamed
from controller.engine.refusal import Refused
from controller.table.transactions import Transaction

COMPUTERS = ("Threepio", "Artoo", "Chopper", "Kaytoo", "Elthree", "Gonk", "Huyang", "Beebee")


def free_seats(change: Transaction) -> list[int]:
    taken = {player.seat for player in change.game.seated()}
    return [seat for seat in range(1, MAX_SEATS + 1) if seat not in taken]


def wired_seats(change: Transaction) -> set[int]:
    return {seat for seat, kit in enumerate(change.state.from_file.kits, 1) if kit}


def free_name(change: Transaction, seat: int) -> str:
    """Someone who has moved may still be called after this seat."""
    taken = {player.name for player in change.game.seated() if player.seat != seat}
    return next(
        name for name in map(unnamed, (seat, *range(1, MAX_SEATS + 1))) if name not in taken
    )


def computer_name(change: Transaction) -> str | None:
    """Not a person's from earlier evenings, whose results would become the computer's."""
    people = (*change.game.roster, *(player.name for player in change.game.seated()))
    taken = set(map(likeness, people))
    return next((name for name in COMPUTERS if likeness(name) not in taken), None)


def take_free_seat(change: Transaction, name: str | None, *, bot: bool = False) -> int:
    """The first free seat that has no devices of its own, with all five places."""
    wired = wired_seats(change)
    seat = next((seat for seat in free_seats(change) if change.party or seat not in wired), None)
    if seat is None:
        raise Refused("table_full")
    change.play(SeatPlayer(seat, name or free_name(change, seat), bot))
    if len(change.player(seat).places) < MAX_PLACES:
        change.play(SetPlaces(seat, MAX_PLACES))
    return seat
