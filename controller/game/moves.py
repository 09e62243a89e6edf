"""What a seat may do now, by the same tests that `play` applies."""

from controller.game.betting import call_cost, high_bet, raise_range
from controller.game.drawing import exchange_counts
from controller.game.endings import may_show
from controller.game.state import Game, Moves, Phase, Player
from controller.game.ties import tie_question


def legal_moves(game: Game, seat: int, *, privilege: bool = True) -> Moves:
    """Without `privilege`, the answer does not depend on the cards and so may be made public.

    Sitting out is offered only between hands, where it cannot be mistaken for a fold; the dealer
    may still command it at any time.
    """
    player = game.player(seat)
    if not player.seated:
        return Moves()
    if not game.in_hand:
        question = tie_question(game, player)
        return Moves(
            show=may_show(game, player),
            tie=question,
            rejoin_cost=(game.last_stake or 0) if question == "rejoin" else 0,
            sit_out=not player.sitting_out,
            sit_in=player.sitting_out,
        )
    if not player.cards:
        return Moves(sit_in=player.sitting_out)
    if game.phase is Phase.BETTING and game.rules.stakes == "chips":
        return Moves(fold=True)
    if game.turn != seat:
        return Moves()
    if game.phase is Phase.BETTING:
        return _bets(game, player)
    counts = exchange_counts(game.variant, player.cards) if privilege else game.variant.exchange
    return Moves(exchange=counts)


def _bets(game: Game, player: Player) -> Moves:
    cost, bounds = call_cost(game, player), raise_range(game, player)
    pot_raise = None
    if bounds:
        pot_raise = min(max(high_bet(game) + game.pot + cost, bounds[0]), bounds[1])
    return Moves(call=cost, raise_to=bounds, pot_raise=pot_raise, fold=cost > 0)
