"""Cards changing during a hand: the exchange, the pulse, and the stasis that resists it."""

from collections.abc import Sequence

from controller.game.cards import PLACES, Card
from controller.game.checks import check_places, seat_at
from controller.game.draft import Draft, copy_of
from controller.game.events import Exchanged, Pulsed
from controller.game.refusal import Refused
from controller.game.rules import Variant
from controller.game.state import Game, Phase, Player


def refill(game: Game, player: Player, places: Sequence[int]) -> None:
    cards, draws = list(player.cards), list(player.draws)
    for place, card in zip(places, game.stock, strict=False):
        cards[place - 1] = card
        draws[place - 1] += 1
    game.stock = game.stock[len(places) :]
    player.cards, player.draws = tuple(cards), tuple(draws)


def exchange_counts(variant: Variant, cards: Sequence[Card]) -> tuple[int, ...]:
    if not set(variant.privilege_cards).isdisjoint(cards):
        return tuple(sorted({*variant.exchange, *variant.privilege_exchange}))
    return variant.exchange


def exchange(draft: Draft, player: Player, places: tuple[int, ...]) -> None:
    game = draft.game
    check_places(places)
    if game.phase is not Phase.EXCHANGE or game.turn is None:
        raise Refused("not_exchanging")
    if game.turn != player.seat:
        raise Refused("not_your_turn", name=game.player(game.turn).name)
    if len(places) not in exchange_counts(game.variant, player.cards):
        # Only the counts open to everybody: the refusal must not depend on the hand.
        raise Refused("exchange_count", allowed=game.variant.exchange)
    places = tuple(sorted(places))
    player.thrown = tuple([player.cards[place - 1] for place in places])
    player.exchanged = len(places)
    game.discards += player.thrown
    refill(game, player, places)
    draft.record(Exchanged(player.seat, player.name, places))


def pulse(draft: Draft, unheard: tuple[int, ...]) -> None:
    game = draft.game
    for seat in unheard:
        seat_at(game, seat)
    if not game.in_hand:
        raise Refused("no_hand_to_pulse")
    limit = game.rules.pulses_per_hand
    if limit is not None and game.pulses >= limit:
        raise Refused("no_pulses_left", limit=limit)

    holders = game.holders()
    free = {p.seat: [place for place in PLACES if place not in p.locks] for p in holders}
    loose = [*game.stock, *game.discards]
    loose += [p.cards[place - 1] for p in holders for place in free[p.seat]]
    draft.rng.shuffle(loose)
    game.stock, game.discards = tuple(loose), ()
    for player in holders:
        refill(game, player, free[player.seat])
        player.thrown = ()
    game.pulses += 1
    locks = {p.seat: tuple(sorted(p.locks)) for p in game.players if p.cards}
    draft.record(Pulsed(game.pulses, locks, tuple(unheard)))


def with_locks(game: Game, seat: int, places: tuple[int, ...]) -> Game:
    player = seat_at(game, seat)
    check_places(places)
    locks = tuple(places[: game.rules.lock_limit])
    if locks == player.locks:
        return game
    game = copy_of(game)
    game.player(seat).locks = locks
    return game
