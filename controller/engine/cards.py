"""Cards moving between the stock and the seats' places: draws, stasis, the pulse and dice."""

from collections.abc import MutableSequence, Sequence
from math import factorial
from random import SystemRandom
from typing import Any

from controller.engine.events import Pulsed, Rolled
from controller.engine.refusal import Refused
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import Card


def put(player: Player, place: int, card: Card | None) -> None:
    """Every card comes to a place through here, so a new one is never left face up."""
    cards, draws = list(player.cards or [None] * len(player.places)), list(player.draws)
    cards[place - 1] = card
    draws[place - 1] += card is not None
    player.cards, player.draws = tuple(cards), tuple(draws)
    if place in player.face_up:
        player.face_up = tuple(other for other in player.face_up if other != place)


def next_card(draft: Draft, family: str = "") -> Card:
    """The top of the stock, or of the stock of the cards whose ids begin with `family`."""
    hand = draft.game.hand
    for at, card in enumerate(hand.stock):
        if card.startswith(family):
            hand.stock = hand.stock[:at] + hand.stock[at + 1 :]
            return card
    _refill(draft, family)
    return next_card(draft, family)


def _refill(draft: Draft, family: str) -> None:
    """From all the discards but the top face-up one."""
    hand = draft.game.hand
    down, up = ([c for c in cards if c.startswith(family)] for cards in (hand.discards, hand.pile))
    hand.stock += (*down, *up[:-1])
    hand.discards = tuple(card for card in hand.discards if not card.startswith(family))
    hand.pile = (*(card for card in hand.pile if not card.startswith(family)), *up[-1:])
    shuffle(draft)


class FairRandom(SystemRandom):
    """The operating system's randomness, asked for once a shuffle and not once a card."""

    def shuffle(self, cards: MutableSequence[Any]) -> None:
        order = self.randrange(factorial(len(cards)))
        for last in reversed(range(1, len(cards))):
            order, chosen = divmod(order, last + 1)
            cards[last], cards[chosen] = cards[chosen], cards[last]


def draw(draft: Draft, player: Player, places: Sequence[int]) -> None:
    for place in places:
        put(player, place, next_card(draft))


def shuffle(draft: Draft) -> None:
    stock = list(draft.game.hand.stock)
    draft.rng.shuffle(stock)
    draft.game.hand.stock = tuple(stock)


def shift(draft: Draft, unheard: tuple[int, ...]) -> None:
    """The usual pulse: every free card goes back into the stock, and is drawn again."""
    game, hand = draft.game, draft.game.hand
    limit = game.rules.pulses_per_hand
    if limit is not None and game.pulses >= limit:
        raise Refused("no_pulses_left", limit=limit)
    hand.stock += hand.discards + free_cards(game)
    hand.discards = ()
    shuffle(draft)
    game.pulses += 1
    redraw_free_cards(draft, unheard)


def free_cards(game: Game) -> tuple[Card, ...]:
    return tuple(
        [p.held[place] for p in game.holders() for place in p.held if place not in p.locks]
    )


def redraw_free_cards(draft: Draft, unheard: tuple[int, ...]) -> None:
    game = draft.game
    for player in game.holders():
        draw(draft, player, [place for place in player.held if place not in player.locks])
    locks = {p.seat: tuple(sorted(p.held.keys() & p.locks)) for p in game.players if p.cards}
    held = {seat: len(game.player(seat).held) for seat in locks}
    draft.record(Pulsed(game.pulses, locks, unheard, held))


def roll(draft: Draft, name: str = "", count: int = 2) -> tuple[int, ...]:
    """`name` is that of the player whose dice they are, if they are not the table's."""
    dice = tuple([draft.rng.randint(1, 6) for _ in range(count)])
    draft.record(Rolled(dice, name, draft.game.variant.game))
    return dice


def with_locks(game: Game, seat: int, places: tuple[int, ...], by_holder: bool) -> Game:
    if not {*places} <= {*game.player(seat).places}:
        raise Refused("bad_places", malformed=True, field="places")
    locks = game.player(seat).locks_given(places)[: game.rules.lock_limit]
    if locks == game.player(seat).locks:
        return game
    game = game.copy()
    player = game.player(seat)
    asked = [n for n in locks if (n not in player.unasked if n in player.locks else by_holder)]
    player.locks, player.unasked = locks, tuple([n for n in locks if n not in asked])
    return game
