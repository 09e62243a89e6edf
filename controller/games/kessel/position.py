"""A seat's position as the computer reads it, from the wall and the seat's own cards."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, cast

from controller.decks.kessel.cards import FAMILIES, family_of, kind_of
from controller.engine.commands import Move, Stand
from controller.engine.limits import MAX_CREDITS
from controller.games.kessel.hands import DRAWN, Terms
from controller.games.kessel.odds import (
    COPIES,
    HORIZON,
    Odds,
    Plan,
    Prospect,
    Rival,
    mean,
    normal,
    plan_for,
    with_kind,
)
from controller.games.kessel.rules import SOURCES, KeepNew, Kessel, pair_of
from controller.games.kessel.token_state import ON_CARDS, InForce, Token
from controller.views.private import SeatView
from controller.views.public import PublicSeat, PublicView

# What a win is worth in credits, beside the tax that it saves. More wins more hands, and less
# keeps more credits. Tokens last for a match, so with them it plays for the match.
WIN, WIN_WITH_TOKENS = 10.0, 4.0


class Choice(NamedTuple):
    worth: float  # in credits
    share: float  # of the win
    move: Move


class Position:
    def __init__(self, public: PublicView, hand: SeatView) -> None:
        self.public, self.hand, self.me = public, hand, public.seat(hand.seat)
        self.variant, self.force = cast(Kessel, public.variant), cast(InForce, public.own)
        self.pair, self.turns = pair_of(hand.held), min(_turns_left(public, self.me), HORIZON)
        self.draws = self.me.credits // self.variant.stake
        self.rivals = {seat.seat: self._rival(seat) for seat in public.rivals(hand.seat)}

    def plan(self, changed: Mapping[int, Rival] | None = None, terms: Terms | None = None) -> Plan:
        """As things stand, or with some rivals or the terms changed."""
        rivals, variant = {**self.rivals, **(changed or {})}.values(), self.variant
        aims = WIN, MAX_CREDITS
        if variant.tokens:
            aims = WIN_WITH_TOKENS + self.me.own.stake, self.me.credits
        prices = variant.stake, variant.sabacc_tax
        return plan_for(Odds(tuple(sorted(rivals)), terms or self.force.terms, *prices, *aims))

    def prospect(self) -> Prospect:
        return self.plan().holding(self.pair, min(self.turns, self.draws))

    def after(self, move: Move, plan: Plan, *, free: bool = False) -> Choice:
        """A stand, a draw, or the choice of a card to keep."""
        pair, held, source = self.pair, self.hand.held, SOURCES.get(type(move))
        later = max(0, min(self.turns - 1, self.draws - bool(source and not free)))
        if source:
            side = FAMILIES.index(source[0])
            kinds = self._may_come(*source).items()
            ways = ((p, plan.drawn(pair, side, kind, later, int(not free))) for kind, p in kinds)
            return Choice(*mean(ways), move)
        if isinstance(move, KeepNew):
            new = held[DRAWN - 1]
            pair = with_kind(pair, FAMILIES.index(family_of(new)), kind_of(new))
        # If the others stand too, there is no later turn.
        return Choice(*plan.holding(pair, 0 if isinstance(move, Stand) else later), move)

    def _may_come(self, family: str, face_up: bool) -> dict[str, float]:
        top = self.public.discards[FAMILIES.index(family)]
        if face_up and top:
            return {kind_of(top): 1.0}
        seen = Counter([*self.hand.held, *self.public.discards])
        return normal({kind: count - seen[f"{family}-{kind}"] for kind, count in COPIES.items()})

    def _rival(self, seat: PublicSeat) -> Rival:
        public = self.public
        move = "" if not seat.moved else "stood" if seat.moved.action == "stand" else "drew"
        played, turns = min(public.round - 1, HORIZON), public.last_round - public.round + 1
        if seat.own.standing:
            move = "stood"
        for token in self.force.played:  # a stand says nothing of cards that came later
            swapped = token.token == Token.DIRECT_TRANSACTION and token.seat == seat.seat
            struck = token.token in (*ON_CARDS, Token.EMBARGO) and token.target == seat.seat
            if swapped or struck:
                turn_since = public.round - token.round + bool(seat.moved) > 1
                played, move = (played, move) if turn_since else (0, "")
        if seat.credits < self.variant.stake:  # it cannot help standing
            return Rival(played, "", int(move == "drew"))
        return Rival(played, move, min(turns, HORIZON))


def _turns_left(public: PublicView, seat: PublicSeat) -> int:
    if public.awaits != "moves":
        return 0
    return public.last_round - public.round + (not seat.moved or seat.seat == public.turn)
