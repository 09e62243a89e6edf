"""What may be asked of the game. Seats and places count from 1."""

from dataclasses import dataclass

from controller.game.rules import HouseRules, Variant


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Move(Command):
    """A player's own decision."""

    seat: int


@dataclass(frozen=True)
class Call(Move):
    """Check or call."""


@dataclass(frozen=True)
class Raise(Move):
    """Bet or raise, so that the player's whole bet in this round is `to`."""

    to: int


@dataclass(frozen=True)
class Fold(Move):
    pass


@dataclass(frozen=True)
class Exchange(Move):
    places: tuple[int, ...]


@dataclass(frozen=True)
class Show(Move):
    """Show, and so score, a hand that all the others folded to."""


@dataclass(frozen=True)
class AnswerTie(Move):
    """From a player who folded: pay to rejoin. From one who stayed: demand closed betting."""

    yes: bool


@dataclass(frozen=True)
class SitOut(Move):
    """Sit out, or come back, from the next deal."""

    out: bool


@dataclass(frozen=True)
class SetLocks(Command):
    """The places now in stasis, earliest placed first. Those past `lock_limit` are dropped."""

    seat: int
    places: tuple[int, ...]


@dataclass(frozen=True)
class Next(Command):
    """Deal, end a round of real chips, call the showdown or start a new match."""


@dataclass(frozen=True)
class Pulse(Command):
    unheard: tuple[int, ...] = ()


@dataclass(frozen=True)
class Undo(Command):
    pass


@dataclass(frozen=True)
class VoidHand(Command):
    pass


@dataclass(frozen=True)
class CallLastHand(Command):
    pass


@dataclass(frozen=True)
class EndMatch(Command):
    pass


@dataclass(frozen=True)
class NewEvening(Command):
    """Clear the standings."""


@dataclass(frozen=True)
class ChangeRules(Command):
    """These apply from the next deal."""

    variant: Variant
    rules: HouseRules


@dataclass(frozen=True)
class SeatPlayer(Command):
    """Give an empty seat to a newcomer. A seat past the last one extends the table."""

    seat: int
    name: str
    bot: bool = False


@dataclass(frozen=True)
class Rename(Command):
    seat: int
    name: str


@dataclass(frozen=True)
class Remove(Command):
    seat: int


@dataclass(frozen=True)
class Rebuy(Command):
    seat: int
    amount: int


@dataclass(frozen=True)
class CorrectScore(Command):
    seat: int
    points: int
    reason: str
