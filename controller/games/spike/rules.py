"""A hand of Corellian Spike, from its deal to its showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from controller.decks.spike.cards import DECK, VALUES
from controller.engine.cards import (
    draw,
    free_cards,
    next_card,
    put,
    redraw_free_cards,
    roll,
    shuffle,
)
from controller.engine.commands import Move, Places, Stand
from controller.engine.drawing import (
    DRAWING,
    check_choice,
    end_turn,
    may_stand,
    record_move,
    turn_offer,
)
from controller.engine.endings import best_of, end_hand, reveal, tie_card
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import award, pay_pots, return_uncalled
from controller.engine.rules import Rules
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import BETTING, Card, Stage, Worth
from controller.games.spike.hands import WEIGHTS, Category, Merits, merits, nearness, pattern


@dataclass(frozen=True)
class Gain(Move):
    """The top of the stock, after discarding one card or none."""

    places: Places = ()


@dataclass(frozen=True)
class Swap(Move):
    """One card for the top discard."""

    places: Places


def may_gain(game: Game, player: Player) -> Offer:
    full = len(player.held) >= game.hand_limit
    return turn_offer(game, Gain(player.seat))._replace(counts=(1,) if full else (0, 1))


def gain(draft: Draft, player: Player, move: Gain, offer: Offer) -> None:
    check_choice(player, move.places, offer)
    gone = tuple(player.held[place] for place in move.places)
    draft.game.hand.pile += gone
    draw(draft, player, move.places or [len(player.held) + 1])
    record_move(draft, player, move, None, *gone)
    player.acted = True


def may_swap(game: Game, player: Player) -> Offer:
    return turn_offer(game, Swap(player.seat, ()))._replace(counts=(1,), card=game.hand.pile[-1])


def swap(draft: Draft, player: Player, move: Swap, offer: Offer) -> None:
    check_choice(player, move.places, offer)
    hand, [place] = draft.game.hand, move.places
    gone = player.held[place]
    hand.pile = (*hand.pile[:-1], gone)
    put(player, place, offer.card)
    record_move(draft, player, move, offer.card, gone)
    player.acted = True


@dataclass(frozen=True, kw_only=True)
class Spike(Rules):
    game: Literal["spike"] = "spike"
    rounds: int
    stasis: bool  # whether cards on the pad survive a double
    hands: int  # in a match, unless the house says

    deck = DECK
    hand_sizes = (2, 3, 4, 5)
    stages = (DRAWING, BETTING, Stage("dice", "pulse"))
    deciders, weights = Merits._fields, WEIGHTS
    antes = ("pot", "sabacc_pot")
    actions: ClassVar[Actions] = {
        Stand: Action(may_stand, end_turn),
        Gain: Action(may_gain, gain),
        Swap: Action(may_swap, swap),
    }
    statistics: ClassVar = {
        **{kind: "special" for kind in Category if kind != Category.NULRHEK},
        Category.PURE_SABACC: "pure_sabacc",
        Category.PAIR: "sabacc",
        Category.SABACC: "sabacc",
    }

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        match = {"win_by": "credits", "hands": house.hands or self.hands}
        stasis = {} if self.stasis else {"lock_limit": 0, "lock_window": 0.0}
        return {**match, **stasis, "pulses_per_hand": self.rounds}

    def value(self, card: Card) -> int:
        return VALUES[card]

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        values = self.values_of(cards)
        return Worth(pattern(values)[0], sum(values), 0)

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        return merits(tuple(values))

    def last_round(self, game: Game) -> int:
        return self.rounds

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player in players:
            draw(draft, player, (1, 2))
        draft.game.hand.pile = (next_card(draft),)

    def top_discards(self, game: Game) -> tuple[Card | None, ...]:
        return game.hand.pile[-1:] or (None,)

    def pulse(self, draft: Draft, unheard: tuple[int, ...]) -> None:
        game = draft.game
        game.dice, game.pulses = roll(draft), game.pulses + 1
        if game.dice[0] == game.dice[1]:
            game.hand.discards += free_cards(game)  # face down: they were never shown
            redraw_free_cards(draft, unheard)

    def showdown(self, draft: Draft) -> None:
        game = draft.game
        holders = game.holders()
        return_uncalled(draft, holders)
        ranks = {player.seat: reveal(draft, player) for player in holders}

        def best(contenders: list[Player]) -> list[Player]:
            return _draw_for_it(draft, best_of(contenders, lambda player: ranks[player.seat]))

        winners = best(holders)
        pay_pots(draft, best)
        if not sum(self.values_of([*winners[0].held.values()])):
            award(draft, winners, "won", game.sabacc_pot)
        end_hand(draft, winners)


def _draw_for_it(draft: Draft, tied: list[Player]) -> list[Player]:
    """A card each until one is nearest zero. They split only if the deck runs out first."""
    hand, number = draft.game.hand, 0
    while 1 < len(tied) <= len(hand.stock + hand.discards + hand.pile[:-1]):
        cards = {player.seat: tie_card(draft, player, number) for player in tied}
        nearest = max(nearness(VALUES[card]) for card in cards.values())
        tied = [player for player in tied if nearness(VALUES[cards[player.seat]]) == nearest]
        number += 1
    return tied
