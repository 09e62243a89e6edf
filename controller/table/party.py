"""A party's evening: how it opens and ends, and the seats of guests who have gone home."""

from collections.abc import Collection

from controller.config.table import Party
from controller.engine.commands import ChangeRules, EndMatch, NewEvening, Next, Remove
from controller.engine.names import likeness
from controller.engine.refusal import Refused
from controller.engine.seating import extend_table
from controller.engine.variant import Phase
from controller.journal.saved import Saved
from controller.table.transactions import Transaction


def starts_afresh(party: Party, at: Saved | Transaction) -> bool:
    """A match that was left unfinished is resumed, however long ago that was."""
    finished = at.game.phase in (Phase.LOBBY, Phase.MATCH_OVER) and bool(at.game.standings)
    return party.new_evening or at.state.evening_over or (party.another_day and finished)


def open_party(change: Transaction, party: Party) -> None:
    if starts_afresh(party, change):
        _end_match(change)
        if change.game.phase == Phase.MATCH_OVER:
            change.play(Next())
        change.play(NewEvening())
        for seat in absent_guests(change, ()):
            change.play(Remove(seat))
        change.set_state(evening_over=False, closed_to_guests=False, paused=False)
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
    """The seats of those who came with a phone which is not among these.

    Someone whom the file names stays, and so does anyone with a live card.
    """
    boards = {holder.seat for holder in change.state.boards.values()}
    listed = {likeness(name) for name, _ in change.state.from_file.players}
    return [
        seat
        for seat, pairing in change.state.pairings.items()
        if pairing.phone not in present and seat not in boards
        if likeness(change.player(seat).name) not in listed
    ]


def _end_match(change: Transaction) -> None:
    if change.game.phase not in (Phase.LOBBY, Phase.MATCH_OVER):
        change.play(EndMatch())
