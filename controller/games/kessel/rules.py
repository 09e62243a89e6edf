"""A hand of Kessel Sabacc, from its deal to its showdown.

Both families lie in the one stock and the one pile, each in its own order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, ClassVar, Literal, cast

from controller.decks.kessel.cards import DECK, FAMILIES, IMPOSTOR, SYLOP, family_of, kind_of
from controller.engine.cards import next_card, put, roll, shuffle
from controller.engine.commands import Move, Stand
from controller.engine.drawing import DRAWING, end_turn, record_move, turn_offer
from controller.engine.endings import best_of, end_hand, reveal
from controller.engine.events import Unwon
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import charge, give_back, stake
from controller.engine.refusal import Refused
from controller.engine.rules import Rules
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import Card, Worth
from controller.games.kessel.hands import DRAWN, Category, Merits


@dataclass(frozen=True)
class DrawSand(Move):
    """From that family's stock."""


@dataclass(frozen=True)
class TakeSand(Move):
    """That family's top discard."""


@dataclass(frozen=True)
class DrawBlood(Move):
    """From that family's stock."""


@dataclass(frozen=True)
class TakeBlood(Move):
    """That family's top discard."""


@dataclass(frozen=True)
class KeepOld(Move):
    """Discard the card just drawn."""


@dataclass(frozen=True)
class KeepNew(Move):
    """Discard the older card of its family."""


# Each draw's family, and whether it is from the discards.
SOURCES: dict[type[Move], tuple[str, bool]] = {
    DrawSand: ("sand", False),
    TakeSand: ("sand", True),
    DrawBlood: ("blood", False),
    TakeBlood: ("blood", True),
}


def top_discard(game: Game, family: str) -> Card | None:
    return next((card for card in reversed(game.hand.pile) if family_of(card) == family), None)


def may_begin(kind: type[Move], game: Game, player: Player) -> Offer:
    offer = turn_offer(game, kind(player.seat))
    if DRAWN in player.held:
        raise Refused("keep_one_first")
    return offer


def may_draw(kind: type[Move], game: Game, player: Player) -> Offer:
    offer, cost = may_begin(kind, game, player), cast(Kessel, game.variant).stake
    family, face_up = SOURCES[kind]
    card = top_discard(game, family) if face_up else None
    if player.credits < cost:
        raise Refused("cannot_stake", name=player.name)
    if face_up and not card:  # its top left with a player who was removed
        raise Refused("no_discard")
    return offer._replace(cost=cost, card=card)


def draw(draft: Draft, player: Player, move: Move, offer: Offer) -> None:
    hand = draft.game.hand
    player.staked += offer.cost
    stake(draft, player, "draw", offer.cost)
    if offer.card:
        at = len(hand.pile) - 1 - hand.pile[::-1].index(offer.card)
        hand.pile = hand.pile[:at] + hand.pile[at + 1 :]
    put(player, DRAWN, offer.card or next_card(draft, SOURCES[type(move)][0]))
    record_move(draft, player, move, offer.card)


def may_keep(kind: type[Move], game: Game, player: Player) -> Offer:
    offer = turn_offer(game, kind(player.seat))
    if DRAWN not in player.held:
        raise Refused("nothing_drawn")
    return offer


def keep(draft: Draft, player: Player, move: Move, offer: Offer) -> None:
    gone = new = player.held[DRAWN]
    if isinstance(move, KeepNew):
        place = FAMILIES.index(family_of(new)) + 1
        gone = player.held[place]
        put(player, place, new)
    put(player, DRAWN, None)
    draft.game.hand.pile += (gone,)
    record_move(draft, player, move, None, gone)
    player.acted = True


@dataclass(frozen=True, kw_only=True)
class Kessel(Rules):
    game: Literal["kessel"] = "kessel"
    credits: int  # at the start of a match
    rounds: int
    stake: int  # for each draw
    sabacc_tax: int  # on a sabacc that loses

    deck = DECK
    hand_sizes, places = (2,), DRAWN
    stages = (DRAWING,)
    antes = ()
    deciders, weights = Merits._fields, (0, 20, 1)
    elimination = True
    actions: ClassVar[Actions] = {
        Stand: Action(partial(may_begin, Stand), end_turn),
        **{kind: Action(partial(may_draw, kind), draw) for kind in SOURCES},
        **{kind: Action(partial(may_keep, kind), keep) for kind in (KeepOld, KeepNew)},
    }
    statistics: ClassVar = {Category.PURE_SABACC: "pure_sabacc", Category.SABACC: "sabacc"}

    def overrules(self, house: HouseRules) -> dict[str, Any]:
        """Credits are a player's lives here, so the table always keeps them."""
        return {
            **{"stakes": "credits", "credits": self.credits, "win_by": "credits"},
            **{"betting": "closed", "ante": HouseRules.ante},
            **{"pulses_per_hand": 0, "auto_pulse": False, "pulse_countdown": 0.0},
            **{"lock_limit": 0, "lock_window": 0.0},
        }

    def value(self, card: Card) -> int:
        """0 for an impostor or a sylop, which have none of their own."""
        return int(kind) if (kind := kind_of(card)).isdigit() else 0

    def values_of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        """Of the hand itself, without a card that has just been drawn."""
        values = [self.value(card) for card in cards[:2]]
        return tuple(max(values) if kind_of(c) == SYLOP else self.value(c) for c in cards[:2])

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        kinds, (one, other) = {*map(kind_of, cards[:2])}, self.values_of(cards)
        if IMPOSTOR in kinds:
            return Worth(Category.UNROLLED, 0, 0)
        if kinds == {SYLOP}:
            return Worth(Category.PURE_SABACC, 0, 0)
        return Worth(Category.SABACC if one == other else Category.DIFFERENCE, abs(one - other), 0)

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        return Merits(-[*Category].index(Category(worth.category)), 10 - worth.total, -sum(values))

    def tax(self, worth: Worth) -> int:
        """On a hand that loses."""
        return worth.total or self.sabacc_tax

    def last_round(self, game: Game) -> int:
        moves = {player.moved and player.moved.action for player in game.holders()}
        return game.round if moves == {Stand.action()} else self.rounds

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player, (place, family) in product(players, enumerate(FAMILIES, 1)):
            put(player, place, next_card(draft, family))
        draft.game.hand.pile = tuple([next_card(draft, family) for family in FAMILIES])

    def top_discards(self, game: Game) -> tuple[Card | None, ...]:
        return tuple(top_discard(game, family) for family in FAMILIES)

    def pulse(self, draft: Draft, unheard: tuple[int, ...]) -> None:
        raise Refused("no_pulse_in_kessel")

    def showdown(self, draft: Draft) -> None:
        game = draft.game
        holders = game.holders()
        ranks = {p.seat: reveal(draft, p, self._roll_impostors(draft, p)) for p in holders}
        winners = best_of(holders, lambda player: ranks[player.seat])
        for player in winners:
            if player.staked:
                give_back(draft, player, "refund", player.staked)
        if game.pot:
            draft.record(Unwon("bank", game.pot))
        game.pot = 0
        for player in holders:
            if player.shown and player not in winners:
                tax = charge(draft, player, "tax", self.tax(player.shown.worth))
                player.won = -tax - player.staked
        end_hand(draft, winners)

    def _roll_impostors(self, draft: Draft, player: Player) -> Sequence[Card]:
        """The hand with each impostor as whichever of its dice is best for its holder."""
        choices = []
        for card in player.held.values():
            dice = roll(draft, player.name) if kind_of(card) == IMPOSTOR else ()
            player.dice += dice
            choices.append([f"{family_of(card)}-{die}" for die in dice] or [card])
        rules = draft.game.rules
        return max(
            product(*choices),
            key=lambda cards: self.rank(self.values_of(cards), self.appraise(cards, rules)),
        )
