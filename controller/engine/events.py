"""Records of what happened. All are public: the only cards in them are ones that were shown.

The journal stores them by class and field name, so those names are part of its format. A field
added since a release needs a default, so that older journals still open.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from controller.engine.house import StoredRules
from controller.engine.variant import Card, Rank, Variant, Worth

# Why a match ends. "broke": only one player has credits. "too_few": fewer than two can play.
Ending = Literal["target", "hands", "last_hand", "dealer", "broke", "too_few"]
HandEnding = Literal["best_hand", "all_folded", "split", "replay", "void", "no_winner"]
Staking = Literal["ante", "rejoin", "check", "call", "bet", "raise", "draw"]
Charging = Literal["ante", "penalty", "tax", "absent"]


EVENTS: dict[str, type["Event"]] = {}  # by name, the games' own included


@dataclass(frozen=True)
class Event:
    """A game's own event is a subclass with `game` set to that game, which also words it."""

    final: ClassVar[bool] = False  # it showed somebody something, so it cannot be undone
    notable: ClassVar[bool] = False  # the wall gives it a line of its own
    decisive: ClassVar[bool] = False  # it explains the hand's result, and is told along with it

    def __init_subclass__(cls) -> None:
        if EVENTS.setdefault(cls.__name__, cls).__module__ != cls.__module__:
            raise TypeError(f"There is already an event called {cls.__name__}.")


@dataclass(frozen=True)
class SeatEvent(Event):
    seat: int
    name: str


@dataclass(frozen=True)
class Entry(SeatEvent):
    """A line of the ledger. A player's credits change only by one of these."""

    @property
    def change(self) -> int:
        raise NotImplementedError

    @property
    def in_play(self) -> bool:
        """Whether it was won or lost, and not brought in, shared out or corrected."""
        return True


@dataclass(frozen=True)
class Stack:
    seat: int
    name: str
    score: int
    credits: int


@dataclass(frozen=True)
class Dealt(Event):
    """The first event of every hand."""

    match: int
    hand: int
    variant: Variant
    rules: StoredRules
    players: tuple[Stack, ...]  # those dealt in, before the ante, in playing order
    carried: int  # the pot that the last hand left
    replay: bool
    sabacc_pot: int = 0
    others: tuple[Stack, ...] = ()  # those at the table who are not dealt in

    final = True


@dataclass(frozen=True)
class Staked(Entry):
    how: Staking
    amount: int  # paid now
    to: int  # the player's whole bet in this round
    all_in: bool

    @property
    def change(self) -> int:
        return -self.amount


@dataclass(frozen=True)
class Folded(SeatEvent):
    pass


@dataclass(frozen=True)
class Moved(SeatEvent):
    """A game's own move, unless the game has an event for it."""

    game: str
    action: str
    places: tuple[int, ...] = ()  # whose cards were given up
    taken: Card | None = None  # from a face-up pile
    discarded: Card | None = None  # onto one


@dataclass(frozen=True)
class TurnedUp(SeatEvent):
    game: str
    why: Literal["stasis", "tie"]
    cards: tuple[Card, ...]

    final = True


@dataclass(frozen=True)
class Rolled(Event):
    dice: tuple[int, ...]
    name: str = ""  # of the player for whose card they were rolled, if not for the table
    game: str = ""

    final = notable = True


@dataclass(frozen=True)
class Pulsed(Event):
    number: int
    locks: dict[int, tuple[int, ...]]  # for each live seat, the places that stayed
    unheard: tuple[int, ...]  # seats whose pad did not answer, so that their last locks stood
    held: dict[int, int] = field(default_factory=dict)  # cards, by seat

    final = True


@dataclass(frozen=True)
class Shown(SeatEvent):
    cards: tuple[Card, ...]
    values: tuple[int, ...]
    worth: Worth
    game: str  # whose cards these are
    merits: Rank = ()  # a number for each of the game's deciders

    final = True


@dataclass(frozen=True)
class Paid(Entry):
    why: Literal["uncalled", "pot", "side_pot", "split", "refund"]
    amount: int

    @property
    def change(self) -> int:
        return self.amount


@dataclass(frozen=True)
class Charged(Entry):
    """Credits that go to the sabacc pot or, as a tax, out of the game."""

    why: Charging
    amount: int  # 0 with real chips

    @property
    def change(self) -> int:
        return -self.amount


@dataclass(frozen=True)
class Awarded(Entry):
    """Credits out of the sabacc pot."""

    why: Literal["won", "share", "refund"]
    amount: int  # 0 with real chips

    @property
    def change(self) -> int:
        return self.amount

    @property
    def in_play(self) -> bool:
        return self.why != "share"


@dataclass(frozen=True)
class Unwon(Event):
    """Credits in the pot that nobody takes."""

    to: Literal["sabacc_pot", "bank"]
    amount: int


@dataclass(frozen=True)
class HandEnded(Event):
    how: HandEnding
    winners: tuple[int, ...]  # several in a tie; none when void, or when no hand can win
    bonus: int | None  # the seat that took the winner's points
    carried: int
    players: tuple[Stack, ...]
    for_a_pot: bool = True  # without one, winners only lose nothing
    decider: str = ""  # what set a sole winner's hand above the next best: see `Variant.deciders`
    next_best: int | None = None  # and that hand's seat


@dataclass(frozen=True)
class MatchEnded(Event):
    match: int
    winners: tuple[int, ...]
    players: tuple[Stack, ...]
    why: Ending | None = None
    names: tuple[str, ...] = ()  # the winners', since one who has left may share a seat's number

    @property
    def champions(self) -> tuple[str, ...]:
        return self.names or tuple(p.name for p in self.players if p.seat in self.winners)


@dataclass(frozen=True)
class RulesChanged(Event):
    variant: Variant
    rules: StoredRules
    changed: tuple[str, ...] = ("variant",)  # or house rules
    next_match: bool = False  # they wait for it: the game is another


@dataclass(frozen=True)
class Corrected(Entry):
    points: int
    reason: str
    credits: int = 0

    in_play = False

    @property
    def change(self) -> int:
        return self.credits


@dataclass(frozen=True)
class Rebought(Entry):
    amount: int

    in_play = False

    @property
    def change(self) -> int:
        return self.amount


@dataclass(frozen=True)
class Renamed(SeatEvent):
    """The player keeps the match under way."""

    was: str


@dataclass(frozen=True)
class Joined(Event):
    """The dealer says that two names are one player, in every match so far."""

    was: str
    name: str


@dataclass(frozen=True)
class Undone(Event):
    events: tuple[str, ...]  # the class names of the events taken back, oldest first
    what: str = ""  # the class name of the command


@dataclass(frozen=True)
class SeatNote(SeatEvent):
    what: Literal[
        "seated",
        "removed",
        "moved",
        "sat_out",
        "sat_in",
        "acted_for",
        "locked_by_hand",
        "tag_bound",
        "card_swapped",
        "phone_paired",
        "phone_approved",
        "phone_stands_in",
        "phone_unpaired",
        "timed_out",
    ]
    credits: int | None = None  # those of a player who has just been seated


@dataclass(frozen=True)
class Vouched(SeatEvent):
    """Another player agreed with the dealer that a phone is this player's."""

    witness: str

    notable = True


@dataclass(frozen=True)
class TableNote(Event):
    what: Literal["betting_ended", "last_hand", "new_match", "new_evening", "paused", "resumed"]
