"""Quarry: a die sets a total to aim for. Keep any cards, and then nudge that total if you like.

Each of a player's six nudges can be used once in a match, and they add up from hand to hand.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from controller.decks.spike.cards import DECK, VALUES
from controller.engine.cards import draw, roll, shuffle
from controller.engine.commands import Move, Places, Stand
from controller.engine.drawing import check_choice, end_turn, may_stand, turn_offer
from controller.engine.endings import best_of, end_hand, reveal
from controller.engine.events import SeatEvent
from controller.engine.offers import Action
from controller.engine.pots import pay_pots, return_uncalled
from controller.engine.refusal import Refused
from controller.engine.rules import Rules
from controller.engine.state import MatchState, PlayerState
from controller.engine.variant import BETTING, Stage, Worth

NUDGES = (-3, -2, -1, 1, 2, 3)
RETAINING, NUDGING = Stage("retaining", "moves"), Stage("nudging", "moves")


@dataclass(frozen=True)
class Retain(Move):
    """These cards stay, and the others are drawn again."""

    places: Places


@dataclass(frozen=True)
class Nudge(Move):
    by: int


@dataclass(frozen=True)
class Nudged(SeatEvent):
    by: int

    game = "quarry"


@dataclass(frozen=True, kw_only=True)
class Drift(MatchState):
    game: Literal["quarry"] = "quarry"
    total: int


@dataclass(frozen=True, kw_only=True)
class Nudges(PlayerState):
    game: Literal["quarry"] = "quarry"
    left: tuple[int, ...]


def drift(game):
    return game.own.total if game.own else 0


def nudges_left(player):
    return player.own.left if player.own else NUDGES


def may_retain(game, player):
    offer = turn_offer(game, Retain(player.seat, ()))
    if game.phase != RETAINING.phase:
        raise Refused("not_offered")
    return offer._replace(counts=(1, 2))


def retain(draft, player, move, offer):
    check_choice(player, move.places, offer)
    others = [place for place in player.held if place not in move.places]
    draft.game.hand.discards += tuple(player.held[place] for place in others)
    draw(draft, player, others)
    end_turn(draft, player, move)


def may_nudge(game, player):
    offer = turn_offer(game, Nudge(player.seat, 0))
    if game.phase != NUDGING.phase or not nudges_left(player):
        raise Refused("no_nudge")
    each = (offer._replace(move=Nudge(player.seat, n), token=f"{n:+}") for n in nudges_left(player))
    return offer._replace(choices=tuple(each))


def nudge(draft, player, move, offer):
    draft.game.own = Drift(total=drift(draft.game) + move.by)
    player.own = Nudges(left=tuple(n for n in nudges_left(player) if n != move.by))
    player.acted = True
    draft.record(Nudged(player.seat, player.name, move.by))


@dataclass(frozen=True, kw_only=True)
class Quarry(Rules):
    game: Literal["quarry"] = "quarry"
    cards: int
    aim: int = 0  # only as played

    deck = DECK
    stages = (RETAINING, NUDGING, BETTING)
    deciders, weights = ("closeness",), (1,)
    house_rules: ClassVar = {"drift": ("lasts", "fades")}
    actions: ClassVar = {
        Stand: Action(may_stand, end_turn),
        Retain: Action(may_retain, retain),
        Nudge: Action(may_nudge, nudge),
    }
    hand_sizes = property(lambda self: (self.cards,))
    places_needed = property(lambda self: max(self.cards, Rules.places_needed))

    def value(self, card):
        return VALUES[card]

    def appraise(self, cards, rules):
        miss = abs(sum(self.values_of(cards)) - self.aim)
        return Worth("astray" if miss else "bullseye", miss, 0)

    def rank(self, values, worth, cards=()):
        return (-worth.total,)

    def as_played(self, game):
        return replace(self, aim=sum(game.dice) + drift(game))

    def open_table(self, game):
        return self.as_played(game).aim

    def open_seat(self, game, player):
        return nudges_left(player)

    def deal(self, draft, players):
        if draft.game.rules["drift"] == "fades":
            draft.game.own = None
        shuffle(draft)
        for player in players:
            draw(draft, player, range(1, self.cards + 1))
        draft.game.dice = roll(draft, count=1)

    def showdown(self, draft):
        holders = draft.game.holders()
        return_uncalled(draft, holders)
        ranks = {player.seat: reveal(draft, player) for player in holders}

        def best(contenders):
            return best_of(contenders, lambda player: ranks[player.seat])

        pay_pots(draft, best)
        end_hand(draft, best(holders))
