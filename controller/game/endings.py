"""The ways a hand ends: at the showdown, with one survivor, or void."""

from typing import Literal

from controller.game.cards import DECK
from controller.game.draft import Draft
from controller.game.events import HandEnded, Shown
from controller.game.pots import give_back, layers, return_uncalled, share_out
from controller.game.ranking import appraise, strength
from controller.game.refusal import Refused
from controller.game.scores import amend_chart, extend_chart, stacks
from controller.game.state import Game, Phase, Player
from controller.game.ties import carry_pot, drop_claims

WINNERS_BONUS = 10


def showdown(draft: Draft) -> None:
    game = draft.game
    holders = game.holders()
    anyone_all_in = any(player.all_in for player in holders)
    return_uncalled(draft, holders)
    strengths = {player.seat: strength(_reveal(draft, player).worth) for player in holders}

    def best(contenders: list[Player]) -> list[Player]:
        top = max([strengths[player.seat] for player in contenders])
        return [player for player in contenders if strengths[player.seat] == top]

    winners = best(holders)
    tied = len(winners) > 1
    if tied and game.rules.ties == "replay" and not (anyone_all_in or game.last_hand):
        carry_pot(game)
        _end_hand(draft, "replay", winners)
        return
    for number, (amount, contenders) in enumerate(layers(game)):
        share_out(draft, best(contenders), "side_pot" if number else "pot", amount)
    drop_claims(game)
    _end_hand(draft, "split" if tied else "best_hand", winners)


def reward_survivor(draft: Draft) -> None:
    draft.edit_all()
    [survivor] = draft.game.holders()
    return_uncalled(draft, [survivor])
    share_out(draft, [survivor], "pot", draft.game.pot)
    drop_claims(draft.game)
    _end_hand(draft, "all_folded", [survivor])


def may_show(game: Game, player: Player) -> bool:
    return game.phase is Phase.SHOWDOWN and bool(player.cards) and player.shown is None


def show(draft: Draft, player: Player) -> None:
    if not may_show(draft.game, player):
        raise Refused("nothing_to_show", name=player.name)
    _reveal(draft, player)
    amend_chart(draft.game)


def void_hand(draft: Draft) -> None:
    game = draft.game
    if not game.in_hand:
        raise Refused("no_hand_to_void")
    for player in map(game.player, game.order):
        fee = (game.last_stake or 0) if player.claim == "folded" else 0
        if refund := player.staked + fee:
            give_back(draft, player, "refund", refund)
    # What removed players had put in leaves with them.
    game.pot = game.carried
    dealt_in = [game.player(seat) for seat in game.order if game.player(seat).dealt_in]
    gather_cards(game)
    _close(draft, HandEnded("void", (), None, game.pot, stacks(dealt_in)))


def gather_cards(game: Game) -> None:
    """Forget the hand, but not the claims on a carried pot."""
    game.stock, game.discards = DECK, ()
    game.pulses, game.forfeits, game.result = 0, (), None
    for player in game.players:
        player.cards = player.thrown = ()
        player.dealt_in = player.folded = player.all_in = player.acted = player.tie_yes = False
        player.bet = player.staked = player.gained = player.won = 0
        player.exchanged = player.shown = None


def _reveal(draft: Draft, player: Player) -> Shown:
    variant = draft.game.variant
    worth = appraise(player.cards, variant, draft.game.rules)
    values = tuple([variant.value(card) for card in player.cards])
    player.shown = Shown(player.seat, player.name, player.cards, values, worth)
    _score(player, worth.score)
    draft.record(player.shown)
    return player.shown


def _score(player: Player, points: int) -> None:
    player.score += points
    player.gained += points


def _end_hand(
    draft: Draft, how: Literal["best_hand", "all_folded", "split", "replay"], winners: list[Player]
) -> None:
    game = draft.game
    bonus = None
    if len(winners) == 1:
        bonus = winners[0].seat
        _score(winners[0], WINNERS_BONUS)
    for player in game.players:
        player.bet = 0
    game.last_hand_played = game.last_hand
    extend_chart(game)
    dealt_in = [player for player in map(game.player, game.order) if player.dealt_in]
    seats = tuple([player.seat for player in winners])
    _close(draft, HandEnded(how, seats, bonus, game.pot, stacks(dealt_in)))


def _close(draft: Draft, result: HandEnded) -> None:
    draft.game.phase, draft.game.turn, draft.game.result = Phase.SHOWDOWN, None, result
    draft.record(result)
