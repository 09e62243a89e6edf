"""Changes that no one has seen yet. They are committed together, or dropped together."""

from dataclasses import replace
from random import Random
from typing import Any

from controller.game.commands import Command
from controller.game.events import Event, SeatNote
from controller.game.play import play
from controller.game.refusal import Refused
from controller.game.state import Player
from controller.journal.saved import Saved


class Draft:
    def __init__(self, saved: Saved, rng: Random) -> None:
        self.game = saved.game
        self.desk = saved.desk
        self.events: list[Event] = []
        self._rng = rng

    def play(self, command: Command) -> None:
        self.game, events = play(self.game, command, self._rng)
        self.events += events

    def set_desk(self, **changes: Any) -> None:
        self.desk = replace(self.desk, **changes)

    def note(self, seat: int, what: Any) -> None:
        self.events.append(SeatNote(seat, self.player(seat).name, what))

    def player(self, seat: int) -> Player:
        if not 1 <= seat <= len(self.game.players):
            raise Refused("bad_seat", malformed=True)
        return self.game.player(seat)
