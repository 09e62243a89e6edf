"""A hand of Kessel Sabacc, from its deal to its showdown.

Both families lie in the one stock and the one pile, each in its own order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import Any, ClassVar, Literal, Self, cast

from controller.decks.kessel.cards import DECK, FAMILIES, IMPOSTOR, family_of, kind_of
from controller.engine.cards import next_card, put, roll, shuffle
from controller.engine.commands import Move, Stand
from controller.engine.drawing import DRAWING, end_turn, record_move, turn_offer
from controller.engine.endings import best_of, end_hand, reveal
from controller.engine.events import HandEnding, Unwon
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import charge, give_back, stake
from controller.engine.refusal import Refused
from controller.engine.rules import Rules
from controller.engine.state import Draft, Game, HandState, Player
from controller.engine.variant import Card, Worth
from controller.games.kessel import showdown
from controller.games.kessel.hands import DRAWN, Category, Merits, Terms
from controller.games.kessel.token_state import (
    InForce,
    OpenSeat,
    Token,
    TokenHand,
    TokensDecided,
    holding,
    in_force,
    is_immune,
    note_paid,
    playing,
)
from controller.games.kessel.tokens import (
    ChooseDie,
    PlayToken,
    check_no_embargo,
    choose_die,
    deal_tokens,
    held,
    may_begin,
    may_choose,
    may_play,
    note_move,
    play_token,
    void_tokens,
)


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


def pair_of(cards: Sequence[Card]) -> showdown.Pair:
    """The hand itself, without a card that has just been drawn."""
    return kind_of(cards[0]), kind_of(cards[1])


def may_stand(game: Game, player: Player) -> Offer:
    return may_begin(Stand(player.seat), game, player)


def stand(draft: Draft, player: Player, move: Move, offer: Offer) -> None:
    note_move(draft.game, player, stood=True)
    end_turn(draft, player, move)


def may_draw(kind: type[Move], game: Game, player: Player) -> Offer:
    offer = may_begin(kind(player.seat), game, player)
    check_no_embargo(game, player)
    free = playing(game, player.seat) == Token.FREE_DRAW
    cost = 0 if free else cast(Kessel, game.variant).stake
    family, face_up = SOURCES[kind]
    card = top_discard(game, family) if face_up else None
    if player.credits < cost:
        raise Refused("cannot_stake", name=player.name)
    if face_up and not card:  # its top left with a player who was removed
        raise Refused("no_discard")
    return offer._replace(cost=cost, card=card)


def draw(draft: Draft, player: Player, move: Move, offer: Offer) -> None:
    hand = draft.game.hand
    note_move(draft.game, player, stood=False)
    if offer.cost:
        player.staked += offer.cost
        note_paid(player, offer.cost)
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
    tokens: int = 0  # each player's, for a match
    terms: Terms = field(default_factory=Terms)  # only `as_played` and `sabacc score` set these

    deck = DECK
    hand_sizes, places = (2,), DRAWN
    stages = (DRAWING,)
    antes = ()
    deciders, weights = Merits._fields, (0, 40, 4, 20, 1)
    elimination = True
    actions: ClassVar[Actions] = {
        Stand: Action(may_stand, stand),
        **{kind: Action(partial(may_draw, kind), draw) for kind in SOURCES},
        **{kind: Action(partial(may_keep, kind), keep) for kind in (KeepOld, KeepNew)},
        PlayToken: Action(may_play, play_token),
        ChooseDie: Action(may_choose, choose_die),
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
        return showdown.values(pair_of(cards), self.terms)

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        category, (one, other) = (
            showdown.category(pair_of(cards), self.terms),
            self.values_of(cards),
        )
        return Worth(category, abs(one - other) if category == Category.DIFFERENCE else 0, 0)

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        return self.terms.merits(worth.category, *values)

    def as_played(self, game: Game) -> Self:
        terms = in_force(game).terms
        return replace(self, terms=terms) if any(terms) else self

    def tax(self, worth: Worth) -> int:
        """On a hand that loses."""
        return worth.total or self.sabacc_tax

    def last_round(self, game: Game) -> int:
        moves = {player.moved and player.moved.action for player in game.holders()}
        quiet = all(token.round != game.round for token in in_force(game).played)
        return game.round if quiet and moves == {Stand.action()} else self.rounds

    def new_hand(self) -> HandState:
        return TokenHand(self.deck) if self.tokens else super().new_hand()

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player, (place, family) in product(players, enumerate(FAMILIES, 1)):
            put(player, place, next_card(draft, family))
        draft.game.hand.pile = tuple([next_card(draft, family) for family in FAMILIES])
        deal_tokens(draft)

    def hand_ended(self, draft: Draft, how: HandEnding) -> None:
        if how == "void":
            void_tokens(draft)

    def open_table(self, game: Game) -> InForce:
        return in_force(game)

    def open_seat(self, game: Game, player: Player) -> OpenSeat:
        if not (self.tokens and player.cards):
            return OpenSeat(held(game, player))
        return OpenSeat(
            held(game, player),
            player.staked,
            player.seat in in_force(game).standing,
            is_immune(game, player),
            playing(game, player.seat),
        )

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
            if self.tokens:  # which make a stake differ from what its owner has paid
                player.won = player.staked - holding(player).paid
            if player.shown and player not in winners:
                tax = charge(draft, player, "tax", self.tax(player.shown.worth))
                player.won -= tax + player.staked
        hands = {p.seat: (pair_of([*p.held.values()]), p.dice) for p in holders}
        seats = [player.seat for player in winners]
        if deciding := showdown.deciding_tokens(hands, seats, in_force(game).terms):
            draft.record(TokensDecided(deciding))
        end_hand(draft, winners)

    def _roll_impostors(self, draft: Draft, player: Player) -> Sequence[Card]:
        """The hand with each impostor as whichever of its dice is best for its holder."""
        pair, terms = pair_of([*player.held.values()]), in_force(draft.game).terms
        for _ in range(0 if terms.major_fraud else pair.count(IMPOSTOR)):
            player.dice += roll(draft, player.name)
        kinds = showdown.with_dice(pair, player.dice, terms)
        return [f"{family}-{kind}" for family, kind in zip(FAMILIES, kinds, strict=True)]
