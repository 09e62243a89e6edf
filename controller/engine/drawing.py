"""A turn in one of a game's own stages."""

from controller.engine.betting import check_turn
from controller.engine.commands import Move, Stand
from controller.engine.events import Moved
from controller.engine.offers import Offer
from controller.engine.refusal import Refused
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import Card, Stage

DRAWING = Stage("drawing", "moves")


def turn_offer(game: Game, move: Move) -> Offer:
    if game.awaits != "moves":
        raise Refused("not_drawing")
    check_turn(game, game.player(move.seat))
    return Offer(move.action(), move)


def may_stand(game: Game, player: Player) -> Offer:
    return turn_offer(game, Stand(player.seat))


def check_choice(player: Player, places: tuple[int, ...], offer: Offer) -> None:
    if not {*places} <= player.held.keys():
        raise Refused("bad_places", malformed=True, field="places")
    if not offer.takes(len(places)):
        raise Refused("card_count", counts=offer.counts)


def record_move(
    draft: Draft, player: Player, move: Move, taken: Card | None = None, gone: Card | None = None
) -> None:
    """`taken` and `gone` are for cards that lie face up, and no others."""
    game, places = draft.game.variant.game, getattr(move, "places", ())
    player.moved = Moved(player.seat, player.name, game, move.action(), places, taken, gone)
    draft.record(player.moved)


def end_turn(draft: Draft, player: Player, move: Move, *_: object) -> None:
    record_move(draft, player, move)
    player.acted = True
