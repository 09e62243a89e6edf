"""A private copy of the game, on which one command is carried out."""

from random import Random
from typing import TypeVar

from controller.game.events import Event
from controller.game.state import Game, Player

State = TypeVar("State", Game, Player)


def twin_of(state: State) -> State:
    # Several times quicker than copy.copy or dataclasses.replace, and every command pays for it.
    twin = object.__new__(type(state))
    twin.__dict__ = state.__dict__.copy()
    return twin


def copy_of(game: Game) -> Game:
    """Every other field is immutable, so the copy shares nothing that could be written to."""
    twin = twin_of(game)
    twin.players = tuple(map(twin_of, game.players))
    return twin


class Draft:
    """A refusal throws the draft away, which is why a refused command changes nothing."""

    __slots__ = ("events", "game", "rng")

    def __init__(self, game: Game, rng: Random) -> None:
        self.game = copy_of(game)
        self.rng = rng
        self.events: list[Event] = []

    def record(self, event: Event) -> None:
        self.events.append(event)
