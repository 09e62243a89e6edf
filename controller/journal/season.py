"""Evenings, their podiums, and the season that those add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from controller.journal.tally import Tally

AWARDS = {1: 3, 2: 2, 3: 1}  # season points, by place in an evening


class Placing(NamedTuple):
    place: int  # equals share one
    tally: Tally

    @property
    def award(self) -> int:
        return AWARDS.get(self.place, 0)


@dataclass(frozen=True)
class Evening:
    number: int
    at: int  # wall time of its first deal, as a label only
    hands: int
    matches: range  # their ids
    tallies: Sequence[Tally]  # under the names that the players have now

    @property
    def placings(self) -> list[Placing]:
        """By matches won and then by points, as the wall ranks an evening."""
        players = sorted((tally for tally in self.tallies if tally.hands), key=_merit, reverse=True)
        merits = [_merit(tally) for tally in players]
        return [Placing(merits.index(_merit(tally)) + 1, tally) for tally in players]

    @property
    def podium(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.award]


@dataclass(frozen=True)
class Member:
    """One player's season."""

    name: str
    evenings: int
    medals: tuple[int, ...]  # how often they took each place on the podium
    matches_won: int
    credits: int
    progress: tuple[int, ...]  # season points before the first evening, and after each

    @property
    def points(self) -> int:
        return self.progress[-1]


def season(evenings: Sequence[Evening]) -> list[Member]:
    """Best first."""
    results: dict[str, dict[int, Placing]] = {}
    for evening in evenings:
        for placing in evening.placings:
            results.setdefault(placing.tally.name, {})[evening.number] = placing
    numbers = [evening.number for evening in evenings]
    members = [
        Member(
            name,
            len(own),
            tuple(sum(each.place == place for each in own.values()) for place in AWARDS),
            sum(each.tally.matches_won for each in own.values()),
            sum(each.tally.credits for each in own.values()),
            tuple(accumulate((own[n].award if n in own else 0 for n in numbers), initial=0)),
        )
        for name, own in sorted(results.items())
    ]
    return sorted(members, key=lambda m: (m.points, m.medals, m.matches_won), reverse=True)


def _merit(tally: Tally) -> tuple[int, int]:
    return tally.matches_won, tally.points
