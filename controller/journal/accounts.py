"""Where each player stands in a match, added up from its events as the table added them up."""

from collections.abc import Iterable

from controller.engine import events as ev
from controller.engine.state import Player


def accounts(opening: ev.Dealt, events: Iterable[ev.Event]) -> list[Player]:
    """`events` begin with the match's first deal. Those who have left are not `seated`."""
    players: dict[str, Player] = {}

    def player(seat: int, name: str) -> Player:
        return players.setdefault(name, Player(seat, name, True, credits=opening.rules.credits))

    for event in events:
        match event:
            case ev.Dealt() | ev.HandEnded():
                counts = isinstance(event, ev.HandEnded) and event.how != "void"
                for stack in event.players:
                    each = player(stack.seat, stack.name)
                    each.score, each.credits = stack.score, stack.credits
                    each.dealt_in = isinstance(event, ev.Dealt)
                    each.played |= counts
                for stack in getattr(event, "others", ()):
                    each = player(stack.seat, stack.name)
                    each.score, each.credits = stack.score, stack.credits
            case ev.Renamed(was=was, name=name) | ev.Joined(was, name) if was in players:
                moved, other = players.pop(was), players.get(name)
                if other:
                    moved, other = (moved, other) if moved.seated else (other, moved)
                    moved.absorb(other)
                moved.name, players[name] = name, moved
            case ev.SeatNote(seat, name, "removed"):
                left = player(seat, name)
                left.seated, left.played, left.dealt_in = False, left.played or left.dealt_in, False
            case ev.SeatNote(seat, name, "seated" | "moved", credits):
                each = player(seat, name)
                each.seat, each.seated = seat, True
                each.credits = credits if credits is not None else each.credits
            case ev.Entry(seat, name):
                player(seat, name).enter(event)
                player(seat, name).score += getattr(event, "points", 0)
            case ev.Shown(seat, name):
                player(seat, name).score += event.worth.score
            case ev.SeatEvent(seat, name):
                player(seat, name)

    return [each for each in players.values() if each.seated or each.played]
