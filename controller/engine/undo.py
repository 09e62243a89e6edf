"""Taking commands back, as far as the last deal, draw, pulse or reveal."""

from dataclasses import replace

from controller.engine.commands import Command, Move, MoveSeat
from controller.engine.events import Event, SeatNote, Undone
from controller.engine.refusal import Refused
from controller.engine.seating import extend_table
from controller.engine.state import Draft, Earlier, Game, shallow

UNDO_DEPTH = 30


def remember(
    before: Game, after: Game, command: Command, events: tuple[Event, ...]
) -> tuple[Earlier, ...]:
    """The undo history after a command."""
    drawn = any(a.draws != b.draws for a, b in zip(before.players, after.players, strict=False))
    revealed = before.hand.pile != after.hand.pile and after.in_hand
    moved = isinstance(command, MoveSeat)  # phones went along, and another move brings them back
    if drawn or revealed or moved or any(event.final for event in events):
        return ()
    if isinstance(command, Move) and before.player(command.seat).bot:
        # A computer would only make its move again, so it goes back with the command before it.
        last = [replace(one, events=one.events + events) for one in before.undo[-1:]]
        return (*before.undo[:-1], *last)
    bare = shallow(before)
    bare.undo = ()
    return (*before.undo[1 - UNDO_DEPTH :], Earlier(bare, type(command).__name__, events))


def take_back(draft: Draft) -> None:
    now = draft.game
    if not now.undo:
        raise Refused("nothing_to_undo")
    earlier = now.undo[-1]
    game = draft.game = earlier.game.copy()
    game.step, game.undo = now.step, now.undo[:-1]
    extend_table(game, len(now.players))
    for player, present in zip(game.players, now.players, strict=True):
        player.locks = player.locks_given(present.locks)
        player.unasked, player.tenure = present.unasked, present.tenure
    for event in earlier.events:
        # The seat changes hands once more, so no phone paired with it meanwhile stays paired.
        if isinstance(event, SeatNote) and event.what in ("seated", "removed"):
            game.player(event.seat).tenure += 1
    draft.record(Undone(tuple(type(event).__name__ for event in earlier.events), earlier.what))
