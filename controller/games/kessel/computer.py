"""The computer player. `odds` looks ahead over its turns, and `token_sense` weighs its tokens."""

from controller.engine.commands import Move
from controller.games.kessel.position import Choice, Position
from controller.games.kessel.token_sense import best_die, best_token
from controller.games.kessel.token_state import Token
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.views.private import SeatView
from controller.views.public import PublicView


def chance(public: PublicView, hand: SeatView) -> float:
    if public.result:
        return (hand.seat in public.result.winners) / max(1, len(public.result.winners))
    position = Position(public, hand)
    choice = _with_the_cards(position)
    return choice.share if choice else position.prospect()[1]


def best_locks(public: PublicView, hand: SeatView) -> tuple[int, ...]:
    return ()


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    if not hand.offers.own:
        return None
    position = Position(public, hand)
    if choice := _with_the_cards(position):
        return best_token(position, choice) or choice.move
    return best_die(position)


def _with_the_cards(position: Position) -> Choice | None:
    """The best of the moves on offer that have nothing to do with tokens."""
    plan, free = position.plan(), position.me.own.playing == Token.FREE_DRAW
    moves = [offer.move for offer in position.hand.offers.own]
    moves = [move for move in moves if not isinstance(move, PlayToken | ChooseDie)]
    choices = [position.after(move, plan, free=free) for move in moves]
    return max(choices, key=lambda choice: choice.worth, default=None)
