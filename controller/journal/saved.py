"""What outlives the daemon. The journal stores it by field name."""

from dataclasses import dataclass, field
from typing import Literal

from controller.engine.house import StoredRules
from controller.engine.state import Game
from controller.engine.variant import Variant


@dataclass(frozen=True)
class Pairing:
    phone: str  # the digest of its secret
    tenure: int
    from_deal: int  # it sees cards once Game.deals has reached this
    request: int = 0  # the number by which the dealer approved it


@dataclass(frozen=True)
class Holder:
    """The player who sat down with a board that table.toml does not list."""

    seat: int
    tenure: int


@dataclass(frozen=True)
class Refit:
    seat: int
    place: int
    device: Literal["card", "tag"]
    from_deal: int  # it counts as its holder's once Game.deals has reached this


@dataclass(frozen=True)
class FileSettings:
    """table.toml as last taken up: an edit to it wins, and otherwise the console's choice stays."""

    variant: Variant
    rules: StoredRules
    language: str
    players: tuple[tuple[str, bool], ...]  # name (none if left for a guest), and if a computer
    kits: tuple[str, ...] = ()  # what marks each seat's hardware; empty where it has none
    places: tuple[int, ...] = ()  # how many each seat has
    live_cards: dict[str, int] = field(default_factory=dict)  # the seat of each, by id
    auto_dealer: bool = False


@dataclass(frozen=True)
class TableState:
    """The dealer's side of the table: what is not the game itself."""

    from_file: FileSettings
    language: str = "en"
    paused: bool = False
    auto_dealer: bool = False
    closed_to_guests: bool = False  # a party's newcomers then need the dealer's word
    evening_over: bool = False  # its podium is on the wall
    guests: dict[str, str] = field(default_factory=dict)  # each phone's last name, by digest
    pairings: dict[int, Pairing] = field(default_factory=dict)  # by seat
    spares: dict[str, str] = field(default_factory=dict)  # enrolled UID: the tag standing in
    # A replaced tag that has not left its pad yet: the enrolled UID of the place that it locks.
    unlifted: dict[str, str] = field(default_factory=dict)
    stand_ins: dict[str, str] = field(default_factory=dict)  # listed live card: its spare
    boards: dict[str, Holder] = field(default_factory=dict)  # by live card
    # The seats and places at which the dealer has put a device of their own choosing.
    refits: tuple[Refit, ...] = ()
    # Each sender's latest orders that acted, so that none acts twice, even across a restart.
    done: dict[str, tuple[str, ...]] = field(default_factory=dict)
    selected: tuple[int, ...] = ()  # what the player in turn has marked for the exchange
    dialled: int | None = None  # the raise that the player in turn has set on the buttons
    option: str | None = None  # or the move that they have chosen there
    page: int = 0  # and the page of moves that they have turned to


@dataclass(frozen=True)
class Saved:
    game: Game
    state: TableState
