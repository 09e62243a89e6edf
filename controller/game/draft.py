"""A private copy of the game, on which one command is carried out."""

from random import Random
from typing import TypeVar

from controller.game.events import Event
from controller.game.state import Game, Player

State = TypeVar("State", Game, Player)


def twin_of(state: State) -> State:
    """A shallow copy, several times quicker than `copy.copy`: every command pays for it."""
    twin = object.__new__(type(state))
    twin.__dict__ = {**state.__dict__}
    return twin


def copy_of(game: Game) -> Game:
    """Every other field is immutable, so the copy shares nothing that could be written to."""
    twin = twin_of(game)
    twin.players = tuple(map(twin_of, game.players))
    return twin


class Draft:
    """A refusal throws the draft away, which is why a refused command changes nothing.

    Most moves change one player, so players are copied on demand: write to one only after
    `edit` or `edit_all`.
    """

    __slots__ = ("events", "game", "record", "rng")

    def __init__(self, game: Game, rng: Random) -> None:
        self.game = twin_of(game)
        self.rng = rng
        self.events: list[Event] = []
        self.record = self.events.append

    def edit(self, player: Player) -> Player:
        players = list(self.game.players)
        twin = players[player.seat - 1] = twin_of(player)
        self.game.players = tuple(players)
        return twin

    def edit_all(self) -> None:
        self.game.players = tuple([twin_of(player) for player in self.game.players])
