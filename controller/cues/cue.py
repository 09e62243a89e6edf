"""Which cues a change at the table gives. They are made from the public view and events alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from controller.engine.events import (
    Dealt,
    Event,
    HandEnded,
    MatchEnded,
    Pulsed,
    Rolled,
    SeatEvent,
    Shown,
)
from controller.games.known import RULESETS
from controller.views.public import PublicView


class Cue(NamedTuple):
    name: str
    facts: dict[str, object]


def cues_of(before: PublicView, view: PublicView, events: Sequence[Event]) -> Iterator[Cue]:
    """`events` were committed between the two views. The cue that should stay lit comes last."""

    def cue(name: str, seats: Iterable[int] = (), **facts: object) -> Cue:
        named = [view.seat(seat) for seat in seats]
        where = {"game": view.variant.game, "match": view.match, "hand": view.hand}
        who = {"seats": [each.seat for each in named], "names": [each.name for each in named]}
        return Cue(name, where | who | facts)

    for event in events:
        if isinstance(event, Dealt):
            yield cue("deal", (player.seat for player in event.players))
        for name, (kind, fields) in RULESETS[view.variant.game].cues.items():
            if isinstance(event, kind):
                seats = [event.seat] if isinstance(event, SeatEvent) else []
                yield cue(name, seats, **{key: getattr(event, key) for key in fields})
    for was, seat in zip(before.seats, view.seats, strict=False) if view.in_hand else ():
        cards = zip(seat.places, seat.filled, seat.locked, was.locked, strict=False)
        if places := [place for place, held, now, then in cards if held and now and not then]:
            yield cue("lock", [seat.seat], places=places)
    if view.countdown and before.countdown is None:
        yield cue("countdown", seconds=view.rules.pulse_countdown)

    # Where Pulse rolls dice, it may shift nothing, or give both events.
    shifted = any(isinstance(event, Pulsed) for event in events)
    rolled = any(isinstance(event, Rolled) and not event.name for event in events)
    if shifted or (rolled and view.pulses > before.pulses):  # a game may also roll as it deals
        yield cue("pulse", shifted=shifted, dice=view.dice or None)

    shown = [event for event in events if isinstance(event, Shown)]
    for event in events:
        if isinstance(event, HandEnded) and shown:
            yield cue("showdown", event.winners, result=event.how)
    for name in "bust", "sabacc":
        if hands := [hand for hand in shown if _cue_of_hand(hand, view) == name]:
            categories = [hand.worth.category for hand in hands]
            yield cue(name, (hand.seat for hand in hands), categories=categories)
    for event in events:
        if isinstance(event, MatchEnded) and event.winners and not _won_already(event, before):
            yield cue("match_won", view.winners, names=list(event.champions))


def _cue_of_hand(hand: Shown, view: PublicView) -> str | None:
    """A game keeps statistics of its busts and of its named hands, and of no others."""
    column = view.variant.statistics.get(hand.worth.category)
    return column if column in (None, "bust") else "sabacc"


def _won_already(ended: MatchEnded, before: PublicView) -> bool:
    """Whether the dealer took this ending back, and has now only repeated it."""
    earlier = [(each.match, each.winners) for each in before.log if isinstance(each, MatchEnded)]
    return earlier[-1:] == [(ended.match, ended.winners)]
