"""A round of no-limit betting."""

from typing import Literal

from controller.game.checks import whole
from controller.game.draft import Draft
from controller.game.events import Folded, Staked
from controller.game.pots import put_in
from controller.game.refusal import Refused
from controller.game.rules import MAX_CREDITS
from controller.game.state import Game, Phase, Player

# Rebuys and winnings can take a stack past MAX_CREDITS, though never this far.
MAX_BET = 1000 * MAX_CREDITS


def high_bet(game: Game) -> int:
    high = 0
    for player in game.players:
        if player.bet > high and player.cards:
            high = player.bet
    return high


def call_cost(game: Game, player: Player) -> int:
    return min(high_bet(game) - player.bet, player.credits)


def raise_range(game: Game, player: Player) -> tuple[int, int] | None:
    high = high_bet(game)
    most = player.bet + player.credits
    # A short all-in does not reopen the betting; several that add up to a full raise do.
    if most <= high or (player.acted and high - player.bet < game.least_raise):
        return None
    for other in game.players:
        if other.cards and other is not player and other.bet + other.credits > high:
            return min(high + game.least_raise, most), most
    return None


def next_to_bet(game: Game) -> Player | None:
    """The first who must act, going round the table from the player in turn."""
    high, turn = high_bet(game), game.turn or game.order[0]
    able = [player for player in game.players if player.cards and not player.all_in]
    contested = len(able) > 1
    passed = None
    for player in able:
        if player.bet < high or (contested and not player.acted):
            if player.seat >= turn:
                return player
            passed = passed or player
    return passed


def call(draft: Draft, player: Player) -> None:
    _check_turn(draft.game, player)
    cost = call_cost(draft.game, player)
    _wager(draft.game, player, cost)
    how: Literal["call", "check"] = "call" if cost else "check"
    draft.record(Staked(player.seat, player.name, how, cost, player.bet, player.all_in))


def raise_to(draft: Draft, player: Player, to: int) -> None:
    game = draft.game
    if not whole(to, 1, MAX_BET):
        raise Refused("bad_bet", malformed=True)
    _check_turn(game, player)
    bounds = raise_range(game, player)
    if bounds is None:
        raise Refused("cannot_raise", name=player.name)
    if not bounds[0] <= to <= bounds[1]:
        raise Refused("raise_out_of_range", least=bounds[0], most=bounds[1])
    high, cost = high_bet(game), to - player.bet
    game.least_raise = max(game.least_raise, to - high)
    _wager(game, player, cost)
    how: Literal["raise", "bet"] = "raise" if high else "bet"
    draft.record(Staked(player.seat, player.name, how, cost, to, player.all_in))


def fold(draft: Draft, player: Player) -> None:
    game = draft.game
    if game.phase is Phase.BETTING and game.rules.stakes == "chips":
        # The table cannot see the chips, so it takes the player's word that there is a bet.
        if not player.cards:
            raise Refused("not_in_hand", name=player.name)
    else:
        _check_turn(game, player)
        if not call_cost(game, player):
            raise Refused("no_bet_to_fold_to")
    throw_in(draft, player)


def throw_in(draft: Draft, player: Player) -> None:
    draft.game.discards += player.cards
    player.cards = player.thrown = ()
    player.folded = True
    draft.record(Folded(player.seat, player.name))


def _check_turn(game: Game, player: Player) -> None:
    if game.phase is not Phase.BETTING:
        raise Refused("not_betting")
    if game.turn is None:
        raise Refused("real_chips")
    if game.turn != player.seat:
        raise Refused("not_your_turn", name=game.player(game.turn).name)


def _wager(game: Game, player: Player, amount: int) -> None:
    put_in(game, player, amount)
    player.bet += amount
    player.staked += amount
    player.acted = True
