"""A party's evening: how it opens and ends, and the seats of guests who come and go."""

from collections.abc import Collection
from contextlib import suppress

from controller.config.table import Party
from controller.engine.commands import ChangeRules, EndMatch, NewEvening, Next, Remove, Undo
from controller.engine.events import SeatNote
from controller.engine.names import likeness
from controller.engine.refusal import Refused
from controller.engine.seating import extend_table
from controller.engine.state import BETWEEN_MATCHES
from controller.engine.variant import Phase
from controller.journal.saved import FileSettings, Saved
from controller.table.config_changes import take_up
from controller.table.free_seats import wired_seats
from controller.table.pairing import seat_guest
from controller.table.transactions import Transaction


def starts_afresh(party: Party, at: Saved | Transaction) -> bool:
    """A match that was left unfinished is resumed, however long ago that was."""
    finished = at.game.phase in BETWEEN_MATCHES and bool(at.game.standings)
    return party.new_evening or at.state.evening_over or (party.another_day and finished)


def open_party(change: Transaction, party: Party, in_file: FileSettings) -> None:
    if starts_afresh(party, change):
        _end_match(change)
        if change.game.phase == Phase.MATCH_OVER:
            change.play(Next())
        change.play(NewEvening())
        take_up(change, in_file)  # an edit may have been waiting for the hand to end
        for seat in _last_evenings_players(change):
            change.play(Remove(seat))
        change.set_state(evening_over=False, closed_to_guests=False, paused=False)
        change.set_state(auto_dealer=change.state.from_file.auto_dealer)
    variant, rules = change.game.chosen
    if party.variant and party.variant != variant:
        change.play(ChangeRules(party.variant, rules, next_match=True))
    if (party.seats or 0) > len(change.game.players):
        change.game = change.game.copy()
        extend_table(change.game, party.seats or 0)


def end_evening(change: Transaction) -> None:
    _end_match(change)
    if not change.game.standings:
        raise Refused("no_evening")
    change.set_state(evening_over=True)


def absent_guests(change: Transaction, present: Collection[str]) -> list[int]:
    """The seats of those who came with a phone which is not among these."""
    pairings = change.state.pairings
    return [
        seat for seat in _guests(change) if seat in pairings and pairings[seat].phone not in present
    ]


def undo(change: Transaction) -> None:
    """A guest's arrival is not the dealer's to take back, so Undo reaches past it.

    The guest is seated again afterwards, unless the undo has filled the table or taken their name.
    """
    arrivals = []
    while arrival := _last_arrival(change):
        arrivals.append(arrival)
        change.play(Undo())
    change.play(Undo())
    for phone, name in reversed(arrivals):
        with suppress(Refused):
            seat_guest(change, phone, name)


def _last_arrival(change: Transaction) -> tuple[str, str] | None:
    """The phone and name of the guest whose joining is the next thing to be undone."""
    if not (change.party and change.game.undo):
        return None
    match change.game.undo[-1].events:
        case (SeatNote(seat, name, "seated"), *_) if pairing := change.state.pairings.get(seat):
            return None if pairing.request else (pairing.phone, name)
    return None


def _guests(change: Transaction) -> list[int]:
    """The seats of all but those whom the file names, and those who sat down with a board."""
    boards = {holder.seat for holder in change.state.boards.values()}
    listed = {likeness(name) for name, _ in change.state.from_file.players}
    seated = (player for player in change.game.seated() if likeness(player.name) not in listed)
    return [player.seat for player in seated if player.seat not in boards]


def _last_evenings_players(change: Transaction) -> list[int]:
    """Someone who plays on a real table's own devices keeps that seat for its next evening."""
    at_devices = wired_seats(change) - change.state.pairings.keys()
    return [seat for seat in _guests(change) if seat not in at_devices]


def _end_match(change: Transaction) -> None:
    if change.game.phase not in BETWEEN_MATCHES:
        change.play(EndMatch())
