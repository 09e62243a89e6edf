"""No-limit betting."""

from controller.engine.commands import Call, Fold, Raise
from controller.engine.events import Folded, Staking
from controller.engine.offers import Offer
from controller.engine.pots import stake
from controller.engine.refusal import Refused
from controller.engine.state import Draft, Game, Player


def high_bet(game: Game) -> int:
    high = 0
    for player in game.players:  # quicker than `max`, and every bet asks more than once
        if player.bet > high and player.cards:
            high = player.bet
    return high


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


def may_call(game: Game, player: Player) -> Offer:
    return Offer("call", Call(player.seat), _cost_to_call(game, player))


def _cost_to_call(game: Game, player: Player) -> int:
    if game.awaits != "bets":
        raise Refused("not_betting")
    if game.turn is None:
        raise Refused("real_chips")
    check_turn(game, player)
    return min(high_bet(game) - player.bet, player.credits)


def call(draft: Draft, player: Player, move: Call, offer: Offer) -> None:
    _wager(draft, player, "call" if offer.cost else "check", offer.cost)


def may_raise(game: Game, player: Player) -> Offer:
    cost, high = _cost_to_call(game, player), high_bet(game)
    most = player.bet + player.credits
    # A short all-in does not reopen the betting; several that add up to a full raise do.
    reopened = not player.acted or high - player.bet >= game.least_raise
    answerable = any(p.bet + p.credits > high for p in game.holders() if p.seat != player.seat)
    if most <= high or not reopened or not answerable:
        raise Refused("cannot_raise", name=player.name)
    least = min(high + game.least_raise, most)
    pot = min(max(high + game.pot + cost, least), most)
    return Offer("raise", Raise(player.seat, least), cost, amounts=(least, pot, most))


def raise_to(draft: Draft, player: Player, move: Raise, offer: Offer) -> None:
    game, (least, _, most) = draft.game, offer.amounts
    if not least <= move.to <= most:
        raise Refused("raise_out_of_range", least=least, most=most)
    high = high_bet(game)
    game.least_raise = max(game.least_raise, move.to - high)
    _wager(draft, player, "raise" if high else "bet", move.to - player.bet)


def may_fold(game: Game, player: Player) -> Offer:
    if game.awaits == "bets" and game.rules.stakes == "chips":
        # The table cannot see the chips, so it takes the player's word that there is a bet.
        if not player.cards:
            raise Refused("not_in_hand", name=player.name)
    elif not _cost_to_call(game, player):
        raise Refused("no_bet_to_fold_to")
    return Offer("fold", Fold(player.seat))


def fold(draft: Draft, player: Player, *_: object) -> None:
    draft.game.hand.discards += tuple(player.held.values())
    player.cards, player.folded = (), True
    draft.record(Folded(player.seat, player.name))


def check_turn(game: Game, player: Player) -> None:
    if game.turn and game.turn != player.seat:
        raise Refused("not_your_turn", name=game.player(game.turn).name)


def _wager(draft: Draft, player: Player, how: Staking, amount: int) -> None:
    player.bet += amount
    player.staked += amount
    player.acted = True
    stake(draft, player, how, amount, player.bet)
