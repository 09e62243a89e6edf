"""What may be asked of the game. Seats and places count from 1."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from controller.engine import limits
from controller.engine.fields import AnyCase, Between, Flag, line, wrong
from controller.engine.house import HouseRules
from controller.engine.limits import Credits
from controller.engine.names import Name
from controller.engine.variant import Variant


def _places(value: Any) -> Any:
    known = range(1, limits.MAX_PLACES + 1)
    listed = isinstance(value, list | tuple) and all(type(n) is int and n in known for n in value)
    if not listed or len(set(value)) < len(value):
        raise wrong("places")
    return value


Seat = Annotated[int, Between(1, limits.MAX_SEATS)]
Place = Annotated[int, Between(1, limits.MAX_PLACES)]
Places = Annotated[tuple[int, ...], BeforeValidator(_places)]


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Move(Command):
    """A player's own decision. A game declares its moves as subclasses, in its own folder."""

    seat: Seat

    @classmethod
    @cache
    def action(cls) -> str:
        """Its name in offers and addresses: `sit-out` for SitOut."""
        return re.sub(r"\B(?=[A-Z])", "-", cls.__name__).lower()


@dataclass(frozen=True)
class Call(Move):
    """Check or call."""


@dataclass(frozen=True)
class Raise(Move):
    """Bet or raise, so that the player's whole bet in this round is `to`."""

    # Rebuys and winnings can take a stack past MAX_CREDITS, though never this far.
    to: Annotated[int, Between(1, 1000 * limits.MAX_CREDITS)]


@dataclass(frozen=True)
class Fold(Move):
    pass


@dataclass(frozen=True)
class Stand(Move):
    """Keep the cards as they are, for this turn."""


@dataclass(frozen=True)
class SitOut(Move):
    """Sit out, or come back, from the next deal."""

    out: Flag


@dataclass(frozen=True)
class SetLocks(Command):
    """The places now in stasis, earliest placed first. Those past `lock_limit` are dropped."""

    seat: Seat
    places: Places
    by_holder: Flag = True  # a lock that anyone else adds never shows a card


@dataclass(frozen=True)
class Next(Command):
    """Deal, end a round of real chips, call the showdown or start a new match."""


@dataclass(frozen=True)
class Pulse(Command):
    unheard: tuple[Seat, ...] = ()  # seats whose pad did not answer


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
    """These apply from the next deal or, if the game is another, from the next match."""

    variant: Variant
    rules: HouseRules
    next_match: Flag = False  # whatever the game


@dataclass(frozen=True)
class SeatPlayer(Command):
    """Give an empty seat to a newcomer. A seat past the last one extends the table."""

    seat: Seat
    name: Name
    bot: Flag = False


@dataclass(frozen=True)
class SetPlaces(Command):
    """How many places a seat has. It cannot change during a hand that the seat was dealt into."""

    seat: Seat
    count: Annotated[int, Between(limits.MIN_PLACES, limits.MAX_PLACES)]


@dataclass(frozen=True)
class Rename(Command):
    """The same person keeps all their results. Someone new takes the seat with none."""

    seat: Seat
    name: Name
    who: Annotated[Literal["same", "new"], AnyCase()] = "same"


@dataclass(frozen=True)
class JoinNames(Command):
    """All that was played as `was` counts for `name`."""

    was: Annotated[str, Field(max_length=100)]  # spelled as in the history
    name: Annotated[str, Field(max_length=100)]


@dataclass(frozen=True)
class MoveSeat(Command):
    """Between hands. Whoever sits at `to` moves the other way."""

    seat: Seat
    to: Seat


@dataclass(frozen=True)
class Remove(Command):
    seat: Seat


@dataclass(frozen=True)
class Rebuy(Command):
    seat: Seat
    amount: Credits


@dataclass(frozen=True)
class Correct(Command):
    """Add to a player's points or credits, or take from them. The credits are not won in play."""

    seat: Seat
    points: Annotated[int, Between(-limits.MAX_SCORE, limits.MAX_SCORE)]
    reason: Annotated[str, line(limits.MAX_REASON)]
    credits: Annotated[int, Between(-limits.MAX_CREDITS, limits.MAX_CREDITS)] = 0
