"""Records of what happened. All are public: the only cards in them are ones that were shown.

The journal stores them by class and field name, so those names are part of its format. A field
added since a release has a default and is not compared, so older journals and programs still hold.
"""

from dataclasses import dataclass, field
from typing import Literal

from controller.game.rules import Card, HouseRules, Variant, Worth

# Why a match ends. "broke": only one player has credits. "too_few": fewer than two can play.
Ending = Literal["target", "hands", "last_hand", "dealer", "broke", "too_few"]
HandEnding = Literal["best_hand", "all_folded", "split", "replay", "void", "no_winner"]
Staking = Literal["ante", "rejoin", "check", "call", "bet", "raise", "draw"]
Charging = Literal["ante", "penalty", "tax", "absent"]


@dataclass(frozen=True)
class Event:
    pass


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
    rules: HouseRules
    players: tuple[Stack, ...]  # those dealt in, before the ante, in playing order
    carried: int  # the pot that a tie left
    replay: bool
    sabacc_pot: int = field(default=0, compare=False)
    others: tuple[Stack, ...] = ()  # those at the table who are not dealt in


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
class Exchanged(SeatEvent):
    places: tuple[int, ...]


@dataclass(frozen=True)
class Moved(SeatEvent):
    """A turn in the `drawing` phase."""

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


@dataclass(frozen=True)
class Rolled(Event):
    dice: tuple[int, ...]
    name: str = ""  # of the player for whose card they were rolled, if not for the table


@dataclass(frozen=True)
class Pulsed(Event):
    number: int
    locks: dict[int, tuple[int, ...]]  # for each live seat, the places that stayed
    unheard: tuple[int, ...]  # seats whose pad did not answer, so that their last locks stood
    held: dict[int, int] = field(default_factory=dict, compare=False)  # cards, by seat


@dataclass(frozen=True)
class Shown(SeatEvent):
    cards: tuple[Card, ...]
    values: tuple[int, ...]
    worth: Worth
    game: str = field(default="four-card", compare=False)  # whose cards these are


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
    for_a_pot: bool = field(default=True, compare=False)  # in Kessel, winners only lose nothing
    decider: str = ""  # what set a sole winner's hand above the next best: see `Variant.deciders`
    next_best: int | None = None  # and that hand's seat


@dataclass(frozen=True)
class TieAnswered(SeatEvent):
    answer: Literal["rejoin", "closed"]
    yes: bool


@dataclass(frozen=True)
class MatchEnded(Event):
    match: int
    winners: tuple[int, ...]
    players: tuple[Stack, ...]
    why: Ending | None = field(default=None, compare=False)
    names: tuple[str, ...] = ()  # the winners', since one who has left may share a seat's number

    @property
    def champions(self) -> tuple[str, ...]:
        return self.names or tuple(p.name for p in self.players if p.seat in self.winners)


@dataclass(frozen=True)
class RulesChanged(Event):
    variant: Variant
    rules: HouseRules
    changed: tuple[str, ...] = field(default=("variant",), compare=False)  # or house rules
    next_match: bool = field(default=False, compare=False)  # they wait for it: the game is another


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
    what: str = field(default="", compare=False)  # the class name of the command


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
        "phone_unpaired",
    ]
    credits: int | None = None  # those of a player who has just been seated


@dataclass(frozen=True)
class TableNote(Event):
    what: Literal["betting_ended", "last_hand", "new_match", "new_evening", "paused", "resumed"]
