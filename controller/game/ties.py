"""A tie's carried pot: who plays for it, and what becomes of it if nobody can."""

from typing import Literal

from controller.game.commands import AnswerTie
from controller.game.events import TieAnswered
from controller.game.pots import share_out
from controller.game.refusal import Refused
from controller.game.rules import Phase
from controller.game.state import Draft, Game, Offer, Player


def carry_pot(game: Game) -> None:
    # With nobody all-in, all who stayed have staked the same.
    game.last_stake = (game.last_stake or 0) + game.holders()[0].staked
    for player in game.players:
        player.claim = "stayed" if player.cards else "folded" if player.folded else None


def drop_claims(game: Game) -> None:
    game.last_stake = None
    for player in game.players:
        player.claim, player.tie_yes = None, False


def may_answer(game: Game, player: Player) -> Offer:
    cost, move = game.last_stake, AnswerTie(player.seat, not player.tie_yes)
    if game.phase is Phase.SHOWDOWN and cost is not None:
        if player.claim == "folded" and player.credits < cost:
            raise Refused("cannot_afford_rejoin", name=player.name, cost=cost)
        if player.claim == "folded" and not player.sitting_out:
            return Offer("rejoin", move, cost)
        if player.claim and not player.sitting_out and game.next_rules.betting == "open":
            return Offer("closed", move)
    raise Refused("no_tie_to_answer", name=player.name)


def answer(draft: Draft, player: Player, move: AnswerTie, offer: Offer) -> None:
    if move != offer.move:
        raise Refused("already_answered", name=player.name)
    player.tie_yes = move.yes
    question: Literal["rejoin", "closed"] = "rejoin" if offer.action == "rejoin" else "closed"
    draft.record(TieAnswered(player.seat, player.name, question, move.yes))


def replayers(game: Game) -> list[Player]:
    """Those whom a replay would deal in; none unless there are enough for a hand."""
    willing = [
        player
        for player in game.players
        if not player.sitting_out and (player.claim == "stayed" or player.tie_yes)
    ]
    return willing if len(willing) > 1 else []


def split_carried_pot(draft: Draft) -> None:
    game = draft.game
    heirs = [player for player in game.players if player.claim == "stayed"]
    heirs = heirs or [player for player in game.seated() if player.played] or game.seated()
    heirs.sort(key=lambda player: player.seat < game.order[0])
    if heirs:
        share_out(draft, heirs, "pot", game.pot)
    game.pot = 0
    drop_claims(game)
