"""A hand of Traditional Sabacc, from its deal to its showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, cast

from controller.decks.suits import SUIT_VALUES
from controller.decks.traditional.cards import DECK
from controller.engine.cards import draw, shift, shuffle
from controller.engine.commands import Move, Places, Stand
from controller.engine.drawing import DRAWING, check_choice, end_turn, may_stand, turn_offer
from controller.engine.endings import best_of, end_hand, reveal, tie_card, tie_cards
from controller.engine.events import TurnedUp
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import award, charge, pay_pots, return_uncalled
from controller.engine.refusal import Refused
from controller.engine.rules import Rules
from controller.engine.state import Draft, Game, HandState, Player
from controller.engine.variant import BETTING, Card, Worth
from controller.games.traditional.hands import Category, Merits

BOMBED = Merits(0, 0, 0)  # every hand that bombs out
KINDS: dict[str, int] = {kind: rank for rank, kind in enumerate(reversed(Category))}
WINS_SABACC_POT = (Category.IDIOTS_ARRAY, Category.PURE_SABACC)


@dataclass(frozen=True)
class Draw(Move):
    """One more card."""


@dataclass(frozen=True)
class Trade(Move):
    """One card for a new one."""

    places: Places


@dataclass(frozen=True)
class CallHand(Move):
    """Make this round the last."""


@dataclass(repr=False)
class TraditionalHand(HandState):
    game: Literal["traditional"] = "traditional"
    called: bool = False


def may_draw(game: Game, player: Player) -> Offer:
    offer = turn_offer(game, Draw(player.seat))
    if len(player.held) >= game.hand_limit:
        raise Refused("hand_is_full", limit=game.hand_limit)
    return offer


def draw_one(draft: Draft, player: Player, move: Draw, offer: Offer) -> None:
    draw(draft, player, [len(player.held) + 1])
    end_turn(draft, player, move)


def may_trade(game: Game, player: Player) -> Offer:
    return turn_offer(game, Trade(player.seat, ()))._replace(counts=(1,))


def trade(draft: Draft, player: Player, move: Trade, offer: Offer) -> None:
    check_choice(player, move.places, offer)
    old = player.held[move.places[0]]
    draw(draft, player, move.places)  # first, so that a refilled stock cannot hand it back
    draft.game.hand.discards += (old,)
    end_turn(draft, player, move)


def may_call_hand(game: Game, player: Player) -> Offer:
    offer, variant = turn_offer(game, CallHand(player.seat)), cast(Traditional, game.variant)
    if game.round < variant.call_from_round:
        raise Refused("too_soon_to_call", round=variant.call_from_round)
    if game.round == variant.last_round(game):
        raise Refused("already_called")
    return offer


def call_hand(draft: Draft, player: Player, move: CallHand, offer: Offer) -> None:
    cast(TraditionalHand, draft.game.hand).called = True
    end_turn(draft, player, move)


@dataclass(frozen=True, kw_only=True)
class Traditional(Rules):
    game: Literal["traditional"] = "traditional"
    values: dict[Card, int]  # all eight characters
    target: int
    positive_wins: bool  # of two totals equally far from zero
    rounds: int  # the last calls itself
    call_from_round: int
    penalty_percent: int  # of the hand pot, for bombing out
    stasis_turns_up: bool
    sudden_demise: bool
    hands: int  # in a match, unless the house says

    deck = DECK
    hand_sizes = (2, 3, 4, 5)
    stages = (BETTING, DRAWING)
    deciders, weights = Merits._fields, (1000, 2, 1)
    antes = ("pot", "sabacc_pot")
    actions: ClassVar[Actions] = {
        Stand: Action(may_stand, end_turn),
        Draw: Action(may_draw, draw_one),
        Trade: Action(may_trade, trade),
        CallHand: Action(may_call_hand, call_hand),
    }
    statistics: ClassVar = {
        Category.IDIOTS_ARRAY: "idiots_array",
        Category.PURE_SABACC: "pure_sabacc",
        Category.FAIRY_EMPRESS: "special",
        Category.BOMB_OUT: "bust",
    }

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        return {"win_by": "credits", "hands": house.hands or self.hands}

    def value(self, card: Card) -> int:
        return SUIT_VALUES.get(card) or self.values[card]

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        return self.worth(cards)

    def worth(self, cards: Sequence[Card]) -> Worth:
        """No house rule bears on it."""
        total = sum(map(self.value, cards))
        if len(cards) == 3 and "idiot" in cards and {2, 3} <= {*map(SUIT_VALUES.get, cards)}:
            return Worth(Category.IDIOTS_ARRAY, total, 0)
        if abs(total) == self.target:
            return Worth(Category.PURE_SABACC, total, 0)
        if [*cards] == ["queen", "queen"]:
            return Worth(Category.FAIRY_EMPRESS, total, 0)
        return Worth(
            Category.POINTS if 0 < abs(total) < self.target else Category.BOMB_OUT, total, 0
        )

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        if worth.category not in (Category.PURE_SABACC, Category.POINTS):
            return Merits(KINDS[worth.category], 0, 0)
        favoured = (worth.total > 0) == self.positive_wins
        return Merits(KINDS[worth.category], abs(worth.total), int(favoured))

    def new_hand(self) -> HandState:
        return TraditionalHand(self.deck)

    def last_round(self, game: Game) -> int:
        return game.round if cast(TraditionalHand, game.hand).called else self.rounds

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player in players:
            draw(draft, player, (1, 2))

    def pulse(self, draft: Draft, unheard: tuple[int, ...]) -> None:
        shift(draft, unheard)
        for player in draft.game.holders() if self.stasis_turns_up else ():
            # A lock that the dealer set is no choice to show the card.
            shown = {*player.face_up} | {*player.locks} - {*player.unasked}
            safe = [place for place in player.held if place in shown]
            if new := tuple(player.held[place] for place in safe if place not in player.face_up):
                draft.record(TurnedUp(player.seat, player.name, self.game, "stasis", new))
            player.face_up = tuple(safe)

    def showdown(self, draft: Draft) -> None:
        game = draft.game
        holders = game.holders()
        return_uncalled(draft, holders)
        ranks = {player.seat: reveal(draft, player) for player in holders}
        penalty = game.pot * self.penalty_percent // 100
        for player in holders:
            if ranks[player.seat] == BOMBED and self.penalty_percent:
                charge(draft, player, "penalty", penalty)

        def best(contenders: list[Player]) -> list[Player]:
            standing = [player for player in contenders if ranks[player.seat] != BOMBED]
            tied = best_of(standing, lambda player: ranks[player.seat])
            if len(tied) > 1 and self.sudden_demise:
                return best_of(tied, lambda player: self._rank_in_demise(draft, player))
            return tied

        winners = best(holders)
        pay_pots(draft, best)
        shown = [p.shown for p in winners if p.shown and not tie_cards(game, p)]
        if shown and shown[0].worth.category in WINS_SABACC_POT:
            award(draft, winners, "won", game.sabacc_pot)
        end_hand(draft, winners)

    def _rank_in_demise(self, draft: Draft, player: Player) -> Merits:
        cards = [*player.held.values(), tie_card(draft, player, 0)]
        return self.rank((), self.worth(cards))
