"""A hand of the four-card game, from its deal to its showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, cast

from controller.decks.four_card.cards import DECK
from controller.decks.suits import SUIT_VALUES
from controller.engine.cards import draw, shuffle
from controller.engine.commands import Move, Places
from controller.engine.drawing import turn_offer
from controller.engine.endings import best_of, end_hand, reveal
from controller.engine.events import HandEnding, SeatEvent
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer
from controller.engine.pots import pay_pots, return_uncalled
from controller.engine.refusal import Refused
from controller.engine.rules import Rules
from controller.engine.scores import amend_chart
from controller.engine.state import Draft, Game, HandState, Player
from controller.engine.variant import BETTING, Card, Phase, Stage, Worth
from controller.games.four_card import replays
from controller.games.four_card.hands import (
    HAND_SIZE,
    PLACES,
    SABACC,
    Category,
    Merits,
    fits,
    merits,
    worth_of_total,
)


@dataclass(frozen=True)
class Exchange(Move):
    places: Places


@dataclass(frozen=True)
class Show(Move):
    """Show, and so score, a hand that all the others folded to."""


@dataclass(frozen=True)
class Exchanged(SeatEvent):
    places: tuple[int, ...]

    game = "four-card"


class OpenSeat(NamedTuple):
    exchanged: int | None = None  # how many cards, once the seat has had its turn
    tie_yes: bool = False


@dataclass(repr=False)
class FourCardHand(HandState):
    game: Literal["four-card"] = "four-card"
    exchanged: tuple[tuple[int, int], ...] = ()  # each seat that has, and how many cards


def may_exchange(game: Game, player: Player) -> Offer:
    offer = turn_offer(game, Exchange(player.seat, ()))
    variant = cast(FourCard, game.variant)
    counts, secret = variant.exchange_counts(player.cards), variant.privileged_counts
    return Offer(offer.action, offer.move, counts=counts, secret_counts=secret)


def exchange_cards(draft: Draft, player: Player, move: Exchange, offer: Offer) -> None:
    game, places = draft.game, tuple(sorted(move.places))
    if not {*places} <= player.held.keys():
        raise Refused("bad_places", malformed=True, field="places")
    if len(places) not in offer.counts:
        # Only the counts open to everybody: the refusal must not depend on the hand.
        raise Refused("exchange_count", allowed=cast(FourCard, game.variant).exchange)
    hand = cast(FourCardHand, game.hand)
    hand.discards += tuple([player.held[place] for place in places])
    hand.exchanged = tuple(sorted([*hand.exchanged, (player.seat, len(places))]))
    draw(draft, player, places)
    player.acted = True
    draft.record(Exchanged(player.seat, player.name, places))


def may_show(game: Game, player: Player) -> Offer:
    if game.phase != Phase.SHOWDOWN or not player.cards or player.shown:
        raise Refused("nothing_to_show", name=player.name)
    return Offer("show", Show(player.seat), reveals=True)


def show(draft: Draft, player: Player, move: Show, offer: Offer) -> None:
    reveal(draft, player)
    amend_chart(draft.game)


@dataclass(frozen=True, kw_only=True)
class FourCard(Rules):
    game: Literal["four-card"] = "four-card"
    values: dict[Card, int]  # all eight characters
    exchange: tuple[int, ...]  # how many cards anyone may exchange
    special_name: str
    # One entry a card: a card id, a suit ("flasks"), a rank ("ace") or "numbered-<suit>".
    special: tuple[str, ...]
    privilege_cards: tuple[Card, ...] = ()
    privilege_exchange: tuple[int, ...] = ()  # the counts open to a holder of any of those

    hand_sizes, places = (HAND_SIZE,), HAND_SIZE
    deck = DECK
    stages = (BETTING, Stage("exchange", "moves"), BETTING)
    house_rules: ClassVar = {
        "ties": ("replay", "split"),
        "idiots_array": ("suit-cards", "by-value"),
    }
    deciders, weights = Merits._fields, (1000, 1)
    bonus, tie_bonus = 10, 0
    statistics: ClassVar = {kind: kind.value for kind in Category if kind != Category.POINTS}
    actions: ClassVar[Actions] = {
        Exchange: Action(may_exchange, exchange_cards),
        Show: Action(may_show, show),
        replays.AnswerTie: Action(replays.may_answer, replays.answer),
    }

    @property
    def privileged_counts(self) -> tuple[int, ...]:
        return tuple(sorted({*self.privilege_exchange} - {*self.exchange}))

    def exchange_counts(self, cards: Sequence[Card | None]) -> tuple[int, ...]:
        if set(self.privilege_cards).isdisjoint(cards):
            return self.exchange
        return tuple(sorted({*self.exchange, *self.privilege_exchange}))

    def value(self, card: Card) -> int:
        return SUIT_VALUES.get(card) or self.values[card]

    def appraise(self, cards: Sequence[Card], rules: HouseRules) -> Worth:
        worth = worth_of_total(sum(map(self.value, cards)))
        if worth.category in (Category.PURE_SABACC, Category.SABACC):
            return worth
        if "idiot" in cards:
            others = list(cards)
            others.remove("idiot")
            value = self.value if rules["idiots_array"] == "by-value" else SUIT_VALUES.get
            if {2, 3} <= {*map(value, others)}:
                return Worth(Category.IDIOTS_ARRAY, worth.total, SABACC)
        if fits(cards, self.special):
            return Worth(Category.SPECIAL, worth.total, SABACC)
        return worth

    def rank(self, values: Sequence[int], worth: Worth, cards: Sequence[Card] = ()) -> Merits:
        return merits(worth)

    def new_hand(self) -> HandState:
        return FourCardHand(self.deck)

    def deal(self, draft: Draft, players: Sequence[Player]) -> None:
        shuffle(draft)
        for player in players:
            draw(draft, player, PLACES)

    def showdown(self, draft: Draft) -> None:
        game = draft.game
        holders = game.holders()
        anyone_all_in = any(player.all_in for player in holders)
        return_uncalled(draft, holders)
        ranks = {player.seat: reveal(draft, player) for player in holders}

        def best(contenders: list[Player]) -> list[Player]:
            return best_of(contenders, lambda player: ranks[player.seat])

        winners = best(holders)
        tied = len(winners) > 1
        if tied and game.rules["ties"] == "replay" and not (anyone_all_in or game.last_hand):
            replays.carry_pot(game)
            end_hand(draft, winners, "replay")
        else:
            pay_pots(draft, best)
            end_hand(draft, winners)

    def hand_ended(self, draft: Draft, how: HandEnding) -> None:
        if how not in ("replay", "void"):
            replays.drop_claims(draft.game)

    replayers = staticmethod(replays.replayers)
    begin_replay = staticmethod(replays.begin_replay)
    settle_pot = staticmethod(replays.split_carried_pot)

    def open_seat(self, game: Game, player: Player) -> OpenSeat:
        counts = dict(cast(FourCardHand, game.hand).exchanged) if player.dealt_in else {}
        return OpenSeat(counts.get(player.seat), replays.said_yes(player, game.deals))
