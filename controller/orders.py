"""What pages ask of the table, besides the game's own commands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from controller.engine.commands import Command, Place, Seat
from controller.engine.fields import Between, Flag, line, one_of
from controller.engine.names import Name
from controller.language import LANGUAGES

Id = Annotated[str, line(64)]
RequestNumber = Annotated[int, Between(1, 10**9)]


@dataclass(frozen=True)
class Back(Command):
    """Cancel a pending pulse, or else undo."""


@dataclass(frozen=True)
class Pause(Command):
    paused: Flag


@dataclass(frozen=True)
class SetAutoDealer(Command):
    on: Flag


@dataclass(frozen=True)
class CloseTable(Command):
    """While a party's table is closed, a newcomer needs the dealer's word."""

    closed: Flag


@dataclass(frozen=True)
class AddComputer(Command):
    pass


@dataclass(frozen=True)
class EndEvening(Command):
    """End any match, and put the evening's podium on the wall."""


@dataclass(frozen=True)
class SetLanguage(Command):
    language: Annotated[str, one_of(LANGUAGES)]


@dataclass(frozen=True)
class Select(Command):
    """Mark or unmark a place for the next move, as the seat's buttons do."""

    seat: Seat
    place: Place
    on: Flag


@dataclass(frozen=True)
class Lock(Command):
    """Lock or free one place. Such orders add up, where whole lists would undo each other."""

    seat: Seat
    place: Place
    on: Flag


@dataclass(frozen=True)
class BindTag(Command):
    """A spare tag stands in for a lost chip card."""

    seat: Seat
    place: Place
    uid: Annotated[Id, AfterValidator(str.upper)]


@dataclass(frozen=True)
class SwapCard(Command):
    """A spare live card, and its tag, stand in for the one at a place."""

    seat: Seat
    place: Place
    card: Annotated[Id, AfterValidator(str.upper)]


@dataclass(frozen=True)
class Ahead(Command):
    """Check or stand when the turn comes, unless the bet or the seat's cards change first."""

    seat: Seat
    on: Flag


@dataclass(frozen=True)
class Join(Command):
    """At a party, take a free seat with the phone that sends this."""

    name: Name


@dataclass(frozen=True)
class Vouch(Command):
    """The player at `seat` has seen that the phone approved by this number is its player's."""

    seat: Seat
    request: RequestNumber


@dataclass(frozen=True)
class AskToPair(Command):
    seat: Seat
    by_dealer: Flag = False


@dataclass(frozen=True)
class ApprovePhone(Command):
    request: RequestNumber


@dataclass(frozen=True)
class DeclinePhone(Command):
    request: RequestNumber


@dataclass(frozen=True)
class Unpair(Command):
    """From the dealer: revoke the seat's phone. From a phone: leave, or stop asking."""

    seat: Seat


@dataclass(frozen=True)
class ShutDown(Command):
    pass


@dataclass(frozen=True)
class Order:
    """The table itself checks that a phone commands only the seat it is paired with."""

    command: Command
    phone: str | None = None  # the digest of a phone's secret; None is the dealer
    id: str | None = None  # a repeat of an id that has acted does nothing more
    token: str | None = None  # PublicView.token, as the sender saw it
    computer: bool = False  # from a computer player or the table itself, not from the dealer
    at_seat: bool = False  # from a live card's own controls

    @property
    def by_dealer(self) -> bool:
        return self.phone is None and not (self.computer or self.at_seat)


# Returns once the table has acted and published, or raises Refused.
Submit = Callable[[Order], None]
