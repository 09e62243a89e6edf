"""The course of a hand: betting, exchange, betting, and whose turn it is."""

from controller.game.betting import next_to_bet
from controller.game.draft import Draft
from controller.game.endings import reward_survivor
from controller.game.pots import return_uncalled
from controller.game.state import Phase


def begin_betting(draft: Draft) -> None:
    game = draft.game
    game.phase, game.turn, game.least_raise = Phase.BETTING, None, game.rules.ante
    if game.closed:
        end_betting(draft)
    else:
        move_on(draft)


def end_betting(draft: Draft) -> None:
    game = draft.game
    draft.edit_all()
    holders = game.holders()
    return_uncalled(draft, holders)
    for player in game.players:
        player.bet, player.acted = 0, False
    if holders[0].exchanged is None:
        game.phase, game.turn = Phase.EXCHANGE, holders[0].seat
    else:
        game.phase, game.turn = Phase.READY, None


def move_on(draft: Draft) -> None:
    """Give the turn to whoever must act next, or go on to the next part of the hand."""
    game = draft.game
    holders = game.holders()
    if len(holders) == 1:
        reward_survivor(draft)
    elif game.phase is Phase.BETTING:
        if game.rules.stakes == "chips":
            return
        if bettor := next_to_bet(game):
            game.turn = bettor.seat
        else:
            end_betting(draft)
    elif game.phase is Phase.EXCHANGE:
        for player in holders:
            if player.exchanged is None:
                game.turn = player.seat
                return
        begin_betting(draft)
