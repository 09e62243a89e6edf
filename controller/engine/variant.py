"""What a game declares about itself, and what its hands are worth. `rules.py` adds how it plays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Literal, NamedTuple

from controller.engine.house import GAMES_OWN, HouseRules
from controller.engine.limits import MAX_PLACES
from controller.engine.stored import OfAGame

Card = str  # its id, such as `coins-7`
Rank = tuple[int, ...]
TIE_CARD = "tie_card"  # what decides between hands that are level in all else

# What ends a stage: the players' bets, a move from each, or the dealer's Pulse or Next.
Awaits = Literal["bets", "moves", "pulse", "next"]


class Phase(StrEnum):
    """The phases that every game has. A game's own stages add theirs."""

    LOBBY = "lobby"
    BETTING = "betting"
    READY = "ready"
    SHOWDOWN = "showdown"
    MATCH_OVER = "match_over"


class Stage(NamedTuple):
    phase: str  # its name in the public view
    awaits: Awaits


BETTING, READY = Stage(Phase.BETTING, "bets"), Stage(Phase.READY, "next")


@dataclass(frozen=True)
class Worth:
    """What a hand is worth."""

    category: str
    total: int
    score: int  # the points that showing it adds
    target: int | None = None  # the total to aim for, where that changes from hand to hand


@dataclass(frozen=True)
class Variant(OfAGame, ABC):
    """One way to play one game. A game's subclass adds the numbers of its variant files."""

    id: str
    name: str
    game: str

    deck: ClassVar[tuple[Card, ...]]
    hand_sizes: ClassVar[tuple[int, ...]]  # how many cards a hand may show
    places: ClassVar[int] = MAX_PLACES  # how many of a seat's it can use
    places_needed: ClassVar[int] = 4  # and how many it cannot do without
    stages: ClassVar[tuple[Stage, ...]]  # of one round. Closed stakes pass over the betting
    chooses_by_locks: ClassVar[bool] = False  # in its stages of moves, in turn or not
    antes: ClassVar[tuple[Literal["pot", "sabacc_pot"], ...]] = ("pot",)  # the pots that get one
    elimination: ClassVar[bool] = False  # credits are lives, so nobody gets more during a match
    house_rules: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # its own choices, default first
    deciders: ClassVar[tuple[str, ...]]  # what hands are compared by, in order
    weights: ClassVar[tuple[int, ...]]  # one for each, to make a rank into a single number
    bonus: ClassVar[int] = 1  # the points for winning a hand outright
    tie_bonus: ClassVar[int] = 1  # and for sharing the win
    statistics: ClassVar[Mapping[str, str]] = {}  # the column that counts a category, if any does

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        GAMES_OWN.update(cls.house_rules)

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        """The shared house rules that this game settles for itself."""
        return {}

    def unused_rules(self, house: HouseRules) -> list[str]:
        """The keys of the house rules that make no difference to this game."""
        return [*self.overrules(house), *(key for key in GAMES_OWN if key not in self.house_rules)]

    def pulses_at_will(self, rules: HouseRules) -> bool:
        """Whether there are pulses, at moments that the dealer chooses."""
        return rules.pulses_per_hand != 0 and all(each.awaits != "pulse" for each in self.stages)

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
    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Rank:
        """A number for each of `deciders`. The first that differs decides, and the higher wins."""

    def strength(self, rank: Rank) -> int:
        return sum(merit * weight for merit, weight in zip(rank, self.weights, strict=True))
