"""The chance that a total wins, from what the rivals have done and shown.

A rival is reckoned to be either settled, on one of the few best totals, or still trying for one.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple, cast

from controller.games.traditional.hands import Category
from controller.games.traditional.rules import Traditional
from controller.views.public import PublicSeat, PublicView

GOOD_TOTALS = 5  # a rival settles for any of so many, up to the target
SETTLED_AT_DEAL = 0.17
SETTLES_IN_A_TURN = 0.27
SETTLED_IF_STANDING = 0.95
BOMBED_IF_UNSETTLED = 0.25
LOCKED_ODDS = 8  # how many times the odds of being settled rise when every card is in stasis


class Rival(NamedTuple):
    settled: float  # the chance of it by the showdown
    height: float | None = None  # if it is settled with every card face up


class Field(NamedTuple):
    """What a hand must beat."""

    target: int
    positive_wins: bool
    rivals: tuple[Rival, ...]


def has_turn(public: PublicView, seat: PublicSeat) -> bool:
    """In this round."""
    return public.awaits in ("bets", "moves") and not seat.moved


def field_against(public: PublicView, rivals: Sequence[PublicSeat], more_rounds: int) -> Field:
    variant = cast(Traditional, public.variant)
    reckoned = sorted((_rival(public, seat, more_rounds) for seat in rivals), key=lambda r: r[0])
    return Field(variant.target, variant.positive_wins, tuple(reckoned))


def _rival(public: PublicView, seat: PublicSeat, more_rounds: int) -> Rival:
    variant, misses = cast(Traditional, public.variant), 1 - SETTLES_IN_A_TURN
    up = [card for card in seat.face_up if card]
    if len(up) == sum(seat.filled):
        worth = variant.worth(up)
        if height := _named_heights(variant.target).get(worth.category):
            return Rival(1, height)
        if 0 <= variant.target - abs(worth.total) < GOOD_TOTALS:
            return Rival(1, _height(worth.total, variant.positive_wins))
        settled = 0.0
    elif seat.moved and seat.moved.action in ("stand", "call-hand"):
        settled = SETTLED_IF_STANDING
    else:
        dealt = 1 - (1 - SETTLED_AT_DEAL) * (misses if public.round > 1 else 1)
        settled = SETTLES_IN_A_TURN if seat.moved else dealt
        if public.pulse_may_come and public.rules.lock_limit >= sum(seat.filled):
            free = any(
                card and not lock for card, lock in zip(seat.filled, seat.locked, strict=True)
            )
            odds = settled / (1 - settled) * LOCKED_ODDS ** (-1 if free else 1)
            settled = odds / (1 + odds)
    return Rival(1 - (1 - settled) * misses ** (has_turn(public, seat) + more_rounds))


def _height(total: int, positive_wins: bool) -> float:
    """Orders hands as their ranks do, on the scale of totals."""
    return abs(total) + ((total > 0) == positive_wins) / 2


def _named_heights(target: int) -> dict[str, float]:
    return {Category.IDIOTS_ARRAY: target + 1, Category.FAIRY_EMPRESS: target - 0.25}


@lru_cache(maxsize=1024)
def chances(field: Field) -> dict[int, float]:
    """For each total that can win. A tie counts as half."""
    totals = (total for total in range(-field.target, field.target + 1) if total)
    return {total: _beats(field, _height(total, field.positive_wins)) for total in totals}


@lru_cache(maxsize=1024)
def named_chances(field: Field) -> dict[str, float]:
    """For the hands that do not go by their totals."""
    return {name: _beats(field, height) for name, height in _named_heights(field.target).items()}


def _beats(field: Field, height: float) -> float:
    # Hidden totals are nearly all positive, and each is spread half a point to either side.
    reach = height - field.positive_wins / 2 + 0.5
    lowest_good = max(1, field.target - GOOD_TOTALS + 1)
    settled = min(1, max(0, reach - lowest_good) / GOOD_TOTALS)
    unsettled = 1 - (1 - BOMBED_IF_UNSETTLED) * (1 - min(1, reach / lowest_good) ** 2)

    def beats(rival: Rival) -> float:
        if rival.height is None:
            return rival.settled * settled + (1 - rival.settled) * unsettled
        return 0.5 if height == rival.height else float(height > rival.height)

    return prod(map(beats, field.rivals))
