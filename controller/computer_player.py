"""Computer players, and the learner's hint. Each sees what a person in the seat would, no more.

The game's own computer weighs the cards. Betting on that chance is the same in every game.
"""

from dataclasses import dataclass
from random import Random
from typing import Literal

from controller.engine.commands import Command, Move, Raise, SetLocks
from controller.engine.offers import Offer
from controller.games.known import RULESETS
from controller.views.private import SeatView
from controller.views.public import PublicView

BLUFFS = 0.06  # of the times that it could check a weak hand against one or two rivals
SLOW_PLAYS = 0.15  # of the times that it could raise a strong one


@dataclass(frozen=True)
class Advice:
    move: Move | None  # on the turn with the cards
    lock: tuple[int, ...] | None  # None while it waits on the cards that are about to come
    chance: float  # of winning the hand, from 0 to 1, a tie counting as its share
    bet: Literal["raise", "call", "fold"] | None = None  # on the turn to bet; a check is a call


def advise(public: PublicView, hand: SeatView) -> Advice:
    if not hand.cards:
        return Advice(None, (), 0.0)
    computer = RULESETS[public.variant.game].computer
    move, chance = computer.own_move(public, hand), computer.chance(public, hand)
    lock = None if getattr(move, "places", ()) else computer.best_locks(public, hand)
    if not (call := hand.offers.get("call")):
        return Advice(move, lock, chance)
    if hand.offers.get("raise") and _is_strong(public, call, chance):
        return Advice(move, lock, chance, "raise")
    return Advice(move, lock, chance, "call" if _pays(public, call, chance) else "fold")


def decide(public: PublicView, hand: SeatView, rng: Random) -> Command | None:
    """The one thing that a computer wants to do now, or None when it is content."""
    me, computer = public.seat(hand.seat), RULESETS[public.variant.game].computer
    locked = tuple(place for place in me.places if me.locked[place - 1])
    if not hand.cards or public.locks_matter:
        wanted = computer.best_locks(public, hand) if hand.cards else ()
        if wanted != locked:
            return SetLocks(hand.seat, wanted)
    if call := hand.offers.get("call"):
        return _bet(public, hand, call, computer.chance(public, hand), rng)
    return computer.own_move(public, hand)


def _bet(public: PublicView, hand: SeatView, call: Offer, chance: float, rng: Random) -> Command:
    if raising := hand.offers.get("raise"):
        bluff = not call.cost and len(public.rivals(hand.seat)) <= 2 and rng.random() < BLUFFS
        if bluff or (_is_strong(public, call, chance) and rng.random() > SLOW_PLAYS):
            (least, _, most), step = raising.amounts, public.rules.ante
            more = round((public.pot + call.cost) * rng.uniform(0.4, 0.9) / step) * step
            to = public.seat(hand.seat).bet + call.cost + more
            return Raise(hand.seat, min(max(to, least), most))
    return call.move if _pays(public, call, chance) else (hand.offers.get("fold") or call).move


def _is_strong(public: PublicView, call: Offer, chance: float) -> bool:
    """Those who call hold the better hands, so a raise needs well over an even share."""
    even_share = 1 / (len(public.rivals(call.move.seat)) + 1)
    return chance > even_share + (1 - even_share) * (0.45 if call.cost else 0.25)


def _pays(public: PublicView, call: Offer, chance: float) -> bool:
    # A short stack cannot win the part of a bet that it does not match.
    mine = public.seat(call.move.seat).bet + call.cost
    unmatched = sum(max(0, seat.bet - mine) for seat in public.seats)
    return chance * (public.pot - unmatched + call.cost) >= call.cost
