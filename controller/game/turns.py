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
        pass_the_bet(draft)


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


def pass_the_bet(draft: Draft) -> None:
    """With real chips nobody has the turn, and the round lasts until the dealer ends it."""
    game = draft.game
    if game.rules.stakes == "chips":
        return
    if bettor := next_to_bet(game):
        game.turn = bettor.seat
    else:
        end_betting(draft)


def pass_the_exchange(draft: Draft) -> None:
    game = draft.game
    for seat in game.order:
        player = game.players[seat - 1]
        if player.cards and player.exchanged is None:
            game.turn = seat
            return
    begin_betting(draft)


def after_fold(draft: Draft) -> None:
    """Somebody has left the hand, in turn or out of it."""
    if len(draft.game.holders()) == 1:
        reward_survivor(draft)
    elif draft.game.phase is Phase.BETTING:
        pass_the_bet(draft)
    elif draft.game.phase is Phase.EXCHANGE:
        pass_the_exchange(draft)
