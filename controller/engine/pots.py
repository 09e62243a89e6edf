"""Credits going into the pot and the sabacc pot, and out of them."""

from collections.abc import Callable, Sequence
from typing import Literal

from controller.engine.events import Awarded, Charged, Charging, Paid, Staked, Staking, Unwon
from controller.engine.state import Draft, Game, Player


def stake(draft: Draft, player: Player, how: Staking, amount: int, to: int = 0) -> None:
    """Into the pot. `to` is the player's whole bet in this round."""
    game = draft.game
    if game.variant.antes and game.rules.stakes == "credits":
        player.all_in = amount == player.credits
    game.pot += amount
    draft.post(player, Staked(player.seat, player.name, how, amount, to, player.all_in))


def give_back(
    draft: Draft, player: Player, why: Literal["uncalled", "refund"], amount: int
) -> None:
    player.all_in = False
    draft.game.pot -= amount
    draft.post(player, Paid(player.seat, player.name, why, amount))


def share_out(
    draft: Draft, takers: Sequence[Player], why: Literal["pot", "side_pot"], amount: int
) -> None:
    for player, due in _shares(takers, amount):
        if due:
            player.won += due
            draft.post(player, Paid(player.seat, player.name, "split" if takers[1:] else why, due))
    draft.game.pot -= amount


def return_uncalled(draft: Draft, players: Sequence[Player]) -> None:
    """If one of these has staked more than anybody else, the difference goes back."""
    if not draft.game.variant.antes:  # the stakes are then no bets, and need no matching
        return
    matched = sorted(_stakes(draft.game))[-2]
    for player in players:
        if (uncalled := player.staked - matched) > 0:
            player.staked = matched
            player.bet = max(0, player.bet - uncalled)
            give_back(draft, player, "uncalled", uncalled)


def charge(draft: Draft, player: Player, why: Charging, due: int) -> int:
    """A player pays at most what they have. With real chips, the log only says that it is due."""
    paid = min(due, player.credits)
    if why in ("ante", "penalty"):
        draft.game.sabacc_pot += paid
    if paid or draft.game.rules.stakes == "chips":
        draft.post(player, Charged(player.seat, player.name, why, paid))
    return paid


def award(
    draft: Draft, takers: Sequence[Player], why: Literal["won", "share", "refund"], amount: int
) -> None:
    """Out of the sabacc pot."""
    for player, due in _shares(takers, amount):
        player.won += due if why == "won" else 0
        if due or why == "won":
            draft.post(player, Awarded(player.seat, player.name, why, due))
    draft.game.sabacc_pot -= amount


def _shares(takers: Sequence[Player], amount: int) -> list[tuple[Player, int]]:
    """Odd credits go one each, in the order given."""
    share, odd = divmod(amount, len(takers))
    return [(player, share + (position < odd)) for position, player in enumerate(takers)]


def pay_pots(draft: Draft, best: Callable[[list[Player]], list[Player]]) -> None:
    """Each pot goes to the best of its contenders or, if none can win, to the sabacc pot."""
    game = draft.game
    for number, (amount, contenders) in enumerate(layers(game)):
        if takers := best(contenders):
            share_out(draft, takers, "side_pot" if number else "pot", amount)
        elif amount:
            game.pot, game.sabacc_pot = game.pot - amount, game.sabacc_pot + amount
            draft.record(Unwon("sabacc_pot", amount))


def layers(game: Game) -> list[tuple[int, list[Player]]]:
    """The main pot and then each side pot, with its contenders in playing order."""
    stakes, holders = _stakes(game), game.holders()
    top = max(player.staked for player in holders)
    levels = sorted({top, *(player.staked for player in holders if player.all_in)})
    # A carried pot and the rejoiners' fees are nobody's stake. They belong to the main pot.
    unstaked = game.pot - sum(stakes)
    pots, below = [], 0
    for level in levels:
        last = level == levels[-1]
        upto = game.pot if last else unstaked + sum(min(stake, level) for stake in stakes)
        pots.append((upto - below, [p for p in holders if p.staked >= level or not p.all_in]))
        below = upto
    return pots


def _stakes(game: Game) -> list[int]:
    return [player.staked for player in game.players] + list(game.forfeits)
