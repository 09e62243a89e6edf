"""A hand of Coruscant Shift, from its deal to its showdown.

A card is chosen by locking it, so the chosen cards are the locked ones and nothing else records
them. Ending a choice fixes all the player's locks. The shift releases the new cards' places, and
the second choice fixes those too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from controller.decks.spike.cards import DECK, SUITS, VALUES
from controller.engine.cards import draw, free_cards, put, redraw_free_cards, shuffle
from controller.engine.commands import Move
from controller.engine.drawing import turn_offer
from controller.engine.endings import best_of, end_hand, reveal
from controller.engine.events import Event, SeatEvent
from controller.engine.house import HouseRules
from controller.engine.limits import MAX_PLACES
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import pay_pots, return_uncalled
from controller.engine.rules import Rules
from controller.engine.state import Draft, Game, HandState, Player
from controller.engine.variant import BETTING, Card, Stage, Worth
from controller.games.coruscant.hands import WEIGHTS, Category, Merits, is_suited, merits

CHOOSING = Stage("choosing", "moves")
SHIFT = Stage("shift", "pulse")
ADDING = Stage("adding", "moves")


@dataclass(frozen=True)
class EndChoice(Move):
    """The cards that are locked now are the ones chosen."""


@dataclass(frozen=True)
class TargetRolled(Event):
    target: int
    suit: str
    game: str = "coruscant"

    final = notable = True


@dataclass(frozen=True)
class ChoiceEnded(SeatEvent):
    chosen: tuple[int, ...]  # the places of all the cards chosen so far
    after_shift: bool
    game: str = "coruscant"


@dataclass(repr=False)
class CoruscantHand(HandState):
    game: Literal["coruscant"] = "coruscant"
    target: int | None = None  # until the dice are rolled
    suit: str | None = None


class Dice(NamedTuple):
    target: int | None = None
    suit: str | None = None


def _hand(game: Game) -> CoruscantHand:
    return cast(CoruscantHand, game.hand)


def _chosen(player: Player) -> tuple[int, ...]:
    return tuple([place for place in player.held if place in player.locks])


def may_end_choice(game: Game, player: Player) -> Offer:
    return turn_offer(game, EndChoice(player.seat))


def end_choice(draft: Draft, player: Player, *_: object) -> None:
    after_shift = draft.game.phase == ADDING.phase
    if after_shift and not _chosen(player):
        player.locks += (1,)  # a hand needs a card, and the best one would tell of the others
    player.fixed, player.acted = tuple(player.held), True
    draft.record(ChoiceEnded(player.seat, player.name, _chosen(player), after_shift))


@dataclass(frozen=True, kw_only=True)
class Coruscant(Rules):
    game: Literal["coruscant"] = "coruscant"
    gold_die: tuple[int, ...]  # its faces
    hands: int  # in a match, unless the house says
    # What hands are judged against. `as_played` sets them from the dice.
    target: int = 0
    suit: str = SUITS[0]

    deck = DECK
    hand_sizes = (1, 2, 3, 4, 5)
    stages = (CHOOSING, BETTING, SHIFT, ADDING, BETTING)
    chooses_by_locks = True
    deciders, weights = Merits._fields, WEIGHTS
    actions: ClassVar[Actions] = {EndChoice: Action(may_end_choice, end_choice)}
    statistics: ClassVar = {Category.ON_TARGET: "sabacc"}

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        match = {"win_by": "credits", "hands": house.hands or self.hands}
        return {**match, "pulses_per_hand": 1, "lock_limit": MAX_PLACES, "lock_window": 0.0}

    def value(self, card: Card) -> int:
        return VALUES[card]

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        total = sum(self.values_of(cards))
        category = Category.ON_TARGET if total == self.target else Category.OFF_TARGET
        return Worth(category if cards else Category.UNCHOSEN, total, 0, self.target)

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        return merits(values, sum(is_suited(card, self.suit) for card in cards), self.target)

    def new_hand(self) -> CoruscantHand:
        return CoruscantHand(self.deck)

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player in players:
            draw(draft, player, range(1, draft.game.hand_limit + 1))
        hand = _hand(draft.game)
        hand.target, hand.suit = draft.rng.choice(self.gold_die), draft.rng.choice(SUITS)
        draft.record(TargetRolled(hand.target, hand.suit))

    def as_played(self, game: Game) -> Self:
        target, suit = self.open_table(game)
        return self if target is None or suit is None else replace(self, target=target, suit=suit)

    def counted(self, game: Game, player: Player) -> list[Card]:
        return [player.held[place] for place in _chosen(player)]

    def open_table(self, game: Game) -> Dice:
        return Dice(_hand(game).target, _hand(game).suit)

    def pulse(self, draft: Draft, unheard: tuple[int, ...]) -> None:
        game = draft.game
        game.pulses += 1
        game.hand.discards += free_cards(game)
        redraw_free_cards(draft, unheard)
        for player in game.holders():
            player.fixed = _chosen(player)

    def showdown(self, draft: Draft) -> None:
        game = draft.game
        holders = game.holders()
        return_uncalled(draft, holders)
        game.hand.discards += free_cards(game)  # face down, so that nobody ever sees them
        for player in holders:
            for place in player.held.keys() - player.locks:
                put(player, place, None)
        ranks = {player.seat: reveal(draft, player) for player in holders}

        def best(contenders: list[Player]) -> list[Player]:
            return best_of(contenders, lambda player: ranks[player.seat])

        pay_pots(draft, best)
        end_hand(draft, best(holders))
