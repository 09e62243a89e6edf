"""The rules in force: the house's, and a variant of one game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import with_config

from controller.game.fields import AnyCase, Between, Flag, OfAGame, or_no_limit

if TYPE_CHECKING:
    from controller.game.state import Actions, Draft, Game, Hand, Player

Card = str  # its id, such as `coins-7` or `idiot`
Rank = tuple[int, ...]
TIE_CARD = "tie_card"  # what decides between hands that are level in all else

MAX_SEATS = 8
MIN_PLACES, MAX_PLACES = 4, 5  # a seat's chip cards and displays
MAX_NAME = 20
MAX_REASON = 80
MAX_CREDITS = 1_000_000
MAX_SCORE = 1_000_000
MAX_VALUE = 99  # a display has room for a sign and two digits

Credits = Annotated[int, Between(1, MAX_CREDITS)]
Hands = Annotated[int, Between(1, 100_000)]
Seconds = Annotated[float, Between(0, 600)]


@with_config(revalidate_instances="always")
@dataclass(frozen=True)
class HouseRules:
    betting: Annotated[Literal["open", "closed"], AnyCase()] = "open"
    stakes: Annotated[Literal["credits", "chips"], AnyCase()] = "credits"
    ante: Credits = 5
    credits: Credits = 200
    ties: Annotated[Literal["replay", "split"], AnyCase()] = "replay"
    pulses_per_hand: Annotated[Annotated[int, Between(0, 100)] | None, or_no_limit(None)] = None
    lock_window: Seconds = 2.0
    pulse_countdown: Seconds = 0.0
    auto_pulse: Flag = False
    lock_limit: Annotated[int, Between(0, MAX_PLACES), or_no_limit(MAX_PLACES)] = MAX_PLACES
    idiots_array: Annotated[Literal["suit-cards", "by-value"], AnyCase()] = "suit-cards"
    target_score: Annotated[int, Between(1, MAX_SCORE)] = 200
    # A match of this many hands, instead of one to the target.
    hands: Annotated[Hands | None, or_no_limit(None)] = None
    hints: Flag = False  # whether phones may offer the learner's hint
    win_by: Annotated[Literal["score", "credits"], AnyCase()] = "score"


class Phase(StrEnum):
    LOBBY = "lobby"
    BETTING = "betting"
    EXCHANGE = "exchange"
    DRAWING = "drawing"  # a turn each with the cards
    DICE = "dice"  # waiting for the dealer's Pulse
    READY = "ready"
    SHOWDOWN = "showdown"
    MATCH_OVER = "match_over"


@dataclass(frozen=True)
class Worth:
    """What a hand is worth."""

    category: str
    total: int
    score: int  # the points that showing it adds


@dataclass(frozen=True)
class Variant(OfAGame, ABC):
    """One way to play one game. A game's subclass adds its numbers as fields, and its rules."""

    id: str
    name: str
    game: str

    deck: ClassVar[tuple[Card, ...]]
    hand_sizes: ClassVar[tuple[int, ...]]  # how many cards a hand may show
    places: ClassVar[int] = MAX_PLACES  # how many of a seat's it can use
    stages: ClassVar[tuple[Phase, ...]]  # of one round. Closed stakes pass over the betting
    actions: ClassVar["Actions"]  # the game's own moves, beside betting
    deciders: ClassVar[tuple[str, ...]]  # what hands are compared by, in order
    weights: ClassVar[tuple[int, ...]]  # one for each, to make a rank into a single number
    bonus: ClassVar[int] = 1  # the points for winning a hand outright
    tie_bonus: ClassVar[int] = 1  # and for sharing the win
    has_sabacc_pot: ClassVar[bool] = False
    has_dice: ClassVar[bool] = False
    elimination: ClassVar[bool] = False  # credits are lives, so nobody gets more during a match
    statistics: ClassVar[Mapping[str, str]]  # the column that counts a category, if any does

    @property
    def has_betting(self) -> bool:
        return Phase.BETTING in self.stages

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        """The house rules that this game settles for itself."""
        return {}

    def in_force(self, house: HouseRules) -> HouseRules:
        rules = replace(house, **self.overrules(house))
        if rules.stakes == "chips":  # which the table cannot count
            rules = replace(rules, win_by="score")
        return rules

    @abstractmethod
    def value(self, card: Card) -> int: ...

    def values_of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        """What each card counts for in this hand."""
        return tuple(map(self.value, cards))

    @abstractmethod
    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth: ...

    @abstractmethod
    def rank(self, values: Sequence[int], worth: Worth) -> Rank:
        """A number for each of `deciders`. The first that differs decides, and the higher wins."""

    def strength(self, rank: Rank) -> int:
        return sum(merit * weight for merit, weight in zip(rank, self.weights, strict=True))

    @abstractmethod
    def new_hand(self) -> "Hand":
        """The whole deck, gathered."""

    def last_round(self, game: "Game") -> int:
        """As the hand now stands."""
        return 1

    @abstractmethod
    def deal(self, draft: "Draft", players: Sequence["Player"]) -> None: ...

    @abstractmethod
    def pulse(self, draft: "Draft", unheard: tuple[int, ...]) -> None:
        """What the dealer's Pulse does during a hand."""

    @abstractmethod
    def showdown(self, draft: "Draft") -> None:
        """Reveal, pay and end the hand."""

    def top_discards(self, game: "Game") -> tuple[Card | None, ...]:
        """The top of each face-up pile. None is a pile with no card."""
        return ()

    def in_the_open(self, game: "Game", player: "Player") -> Mapping[str, Any]:
        """What else the room sees of this seat's part in the hand, as fields of `PublicSeat`."""
        return {}
