"""A tie's carried pot: who plays for it, and what becomes of it if nobody can."""

from typing import Literal

from controller.game.draft import Draft
from controller.game.events import TieAnswered
from controller.game.pots import share_out
from controller.game.refusal import Refused
from controller.game.state import Game, Phase, Player


def carry_pot(game: Game) -> None:
    # With nobody all-in, all who stayed have staked the same.
    game.last_stake = (game.last_stake or 0) + game.holders()[0].staked
    for player in game.players:
        player.claim = "stayed" if player.cards else "folded" if player.folded else None


def drop_claims(game: Game) -> None:
    game.last_stake = None
    for player in game.players:
        player.claim, player.tie_yes = None, False


def tie_question(game: Game, player: Player) -> Literal["rejoin", "closed"] | None:
    if game.phase is not Phase.SHOWDOWN or game.last_stake is None or player.sitting_out:
        return None
    if player.claim == "stayed" and game.next_rules.betting == "open":
        return "closed"
    if player.claim == "folded" and player.credits >= game.last_stake:
        return "rejoin"
    return None


def answer_tie(draft: Draft, player: Player, yes: bool) -> None:
    game = draft.game
    question = tie_question(game, player)
    if question is None:
        cost = game.last_stake or 0
        if not game.in_hand and player.claim == "folded" and player.credits < cost:
            raise Refused("cannot_afford_rejoin", name=player.name, cost=cost)
        raise Refused("no_tie_to_answer", name=player.name)
    if player.tie_yes == yes:
        raise Refused("already_answered", name=player.name)
    player.tie_yes = yes
    draft.record(TieAnswered(player.seat, player.name, question, yes))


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
    heirs = [player for player in game.players if player.claim == "stayed"] or game.seated()
    heirs.sort(key=lambda player: player.seat < game.order[0])
    if heirs:
        share_out(draft, heirs, "pot", game.pot)
    game.pot = 0
    drop_claims(game)
