"""Players' statistics, counted from public events alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from controller.engine.events import (
    Awarded,
    Entry,
    Event,
    Folded,
    HandEnded,
    Joined,
    MatchEnded,
    Pulsed,
    Renamed,
    SeatEvent,
    Shown,
)
from controller.engine.variant import Variant
from controller.games.known import RULESETS
from controller.journal.hand import Hand


@dataclass(frozen=True)
class Tally:
    name: str
    matches: int  # played to their end
    matches_won: int
    hands: int
    won: int  # outright
    tied: int
    folded: int
    shown: int
    points: int  # from play, without the dealer's corrections
    credits: int  # won less lost, in play
    kinds: dict[str, int]  # such hands shown, for each of KINDS
    exchanged: int  # cards
    pulses: int  # met while holding a hand
    locked: int  # cards held through those pulses
    shared: int  # credits from the sabacc pot that was left at the end of a match

    def row(self) -> dict[str, Any]:
        """As the exports have it."""
        flat = vars(self) | self.kinds
        return {column: flat[column] for column in ("name", *COUNTS)}


# The kinds of hand that are counted. Each game says which of its own hands are of which kind.
KINDS = tuple(
    dict.fromkeys(k for game in RULESETS.values() for k in game.rules.statistics.values())
)
FIELDS = tuple(field.name for field in fields(Tally))[1:]
COUNTS = tuple(column for name in FIELDS for column in (KINDS if name == "kinds" else [name]))


Counts = defaultdict[str, Counter[str]]  # by name
ByPeriod = dict[int, Counts]


@dataclass
class Share:
    """One player's part in a hand."""

    seat: int
    name: str  # as dealt in
    last_name: str  # after any renaming
    count: Counter[str]  # `hands` is 0 for someone who was not dealt in


class Change(NamedTuple):
    """Of a name."""

    was: str
    name: str
    every_match: bool  # and not only the one under way
    late: bool  # it came after the end of the match


class Stretch(NamedTuple):
    """Hands of one match and one evening. Only in the first of them may a name have changed."""

    match: int
    since: int  # the id of that hand, or 0 for the first of the match
    changes: Sequence[Change]
    counts: Counts


def shares(hand: Hand) -> list[Share]:
    """Those dealt in, and then anyone else who won, lost or was given a share of credits."""
    dealt = {p.seat: Share(p.seat, p.name, p.name, Counter(hands=1)) for p in hand.deal.players}
    found = list(dealt.values())

    def count_of(seat: int, name: str | None = None) -> Counter[str]:
        """By name where there is one, since a seat may change hands before the next deal."""
        if name is None:
            return dealt[seat].count
        if all(share.last_name != name for share in found):
            found.append(Share(seat, name, name, Counter()))
        return next(share.count for share in found if share.last_name == name)

    for event in hand.in_match():
        if isinstance(event, Renamed | Joined):
            for share in found:
                if share.last_name == event.was:
                    share.last_name = event.name
        else:
            _count(event, count_of, hand.deal.variant)
    return found


def _count(event: Event, count_of: Callable[..., Counter[str]], variant: Variant) -> None:
    match event:
        case Entry(seat, name) if event.in_play:
            count_of(seat, name)["credits"] += event.change
        case Awarded(seat, name):
            count_of(seat, name)["shared"] += event.change
        case Folded(seat, name):
            count_of(seat, name)["folded"] = 1
        case SeatEvent(seat, name) if places := getattr(event, "places", ()):
            count_of(seat, name)["exchanged"] += len(places)
        case Pulsed():
            for seat, places in event.locks.items():
                count_of(seat).update(pulses=1, locked=len(places))
        case Shown(seat, name):
            count_of(seat, name).update(shown=1, points=event.worth.score)
            if column := variant.statistics.get(event.worth.category):
                count_of(seat, name)[column] = 1
        case HandEnded():
            for seat in event.winners:
                count_of(seat)["won" if len(event.winners) == 1 else "tied"] = 1
                count_of(seat)["points"] += variant.bonus if event.bonus else variant.tie_bonus


def count_hand(hand: Hand) -> Counts:
    """What the hand adds to each name. It adds nothing until it has ended."""
    counts: Counts = defaultdict(Counter)
    if not (hand.has_deal and hand.result):
        return counts
    for share in shares(hand):
        # A void hand refunds nobody who has left, and a carried pot may be shared out after it.
        moved = {column: share.count[column] for column in ("credits", "shared")}
        counts[share.last_name].update(moved if hand.void else share.count)
    if (end := hand.match_end) and end.winners:
        for player in end.players:
            counts[player.name].update(matches=1, matches_won=int(player.name in end.champions))
    return counts


def changes_of(hand: Hand) -> list[Change]:
    changes, late = [], False
    for event in hand.standing(Event) if hand.has_deal else ():
        late |= isinstance(event, MatchEnded)
        if isinstance(event, Joined) or (isinstance(event, Renamed) and not late):
            changes.append(Change(event.was, event.name, isinstance(event, Joined), late))
    return changes


def add_up(stretches: Iterable[Stretch], *, as_now: bool) -> list[Tally]:
    """Best first. Unless `as_now`, players have the names that they finished the match with."""
    return add_up_by(lambda stretch: 0, stretches, as_now=as_now).get(0, [])


def add_up_by(
    period: Callable[[Stretch], int], stretches: Iterable[Stretch], *, as_now: bool = True
) -> dict[int, list[Tally]]:
    """The same for each period, such as an evening. A change of name reaches across periods."""
    totals: ByPeriod = {}
    for _, match in groupby(stretches, attrgetter("match")):
        counts: ByPeriod = {}
        for stretch in match:
            _follow([change for change in stretch.changes if not change.late], counts, totals)
            _add(counts, {period(stretch): stretch.counts})
            _follow([c for c in stretch.changes if c.late and as_now], counts, totals)
        _add(totals, counts)
    return {number: _ranked(counts) for number, counts in totals.items()}


def _ranked(counts: Counts) -> list[Tally]:
    tallies = [_tally(name, count) for name, count in counts.items()]
    played = [t for t in tallies if t.hands or t.matches or t.credits or t.shared]
    return sorted(played, key=lambda t: (-t.matches_won, -t.won, -t.points, t.name))


def _tally(name: str, count: Counter[str]) -> Tally:
    values: dict[str, Any] = {field: count[field] for field in FIELDS}
    values["kinds"] = {kind: count[kind] for kind in KINDS}
    return Tally(name, **values)


def _add(totals: ByPeriod, more: ByPeriod) -> None:
    for number, counts in more.items():
        period = totals.setdefault(number, defaultdict(Counter))
        for name, count in counts.items():
            period[name].update(count)


def _follow(changes: Iterable[Change], this_match: ByPeriod, earlier: ByPeriod) -> None:
    for change in changes:
        for counts in (*this_match.values(), *(earlier.values() if change.every_match else ())):
            if count := counts.pop(change.was, None):
                counts[change.name].update(count)
