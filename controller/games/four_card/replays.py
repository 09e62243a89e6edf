"""A tie leaves its pot on the table: who plays for it, and what becomes of it if nobody can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from controller.engine.commands import Move
from controller.engine.events import SeatEvent
from controller.engine.fields import Flag
from controller.engine.offers import Offer
from controller.engine.pots import share_out, stake
from controller.engine.refusal import Refused
from controller.engine.state import Draft, Game, MatchState, Player, PlayerState
from controller.engine.variant import Phase


@dataclass(frozen=True, kw_only=True)
class Tie(MatchState):
    game: Literal["four-card"] = "four-card"
    last_stake: int  # the price of rejoining


@dataclass(frozen=True, kw_only=True)
class Claim(PlayerState):
    """On the pot that a tie left."""

    game: Literal["four-card"] = "four-card"
    stayed: bool  # or else folded
    said_yes: int | None = None  # after which deal, so that an answer lasts for one replay


@dataclass(frozen=True)
class AnswerTie(Move):
    """From a player who folded: pay to rejoin. From one who stayed: demand closed betting."""

    yes: Flag


@dataclass(frozen=True)
class TieAnswered(SeatEvent):
    answer: Literal["rejoin", "closed"]
    yes: bool

    game = "four-card"


def last_stake(game: Game) -> int:
    return cast(Tie, game.own).last_stake if game.own else 0


def stayed(player: Player) -> bool:
    return isinstance(player.own, Claim) and player.own.stayed


def said_yes(player: Player, deal: int) -> bool:
    return isinstance(player.own, Claim) and player.own.said_yes == deal and not player.sitting_out


def carry_pot(game: Game) -> None:
    # With nobody all-in, all who stayed have staked the same.
    game.own = Tie(last_stake=last_stake(game) + game.holders()[0].staked)
    for player in game.everyone():
        player.own = Claim(stayed=bool(player.cards)) if player.cards or player.folded else None


def drop_claims(game: Game) -> None:
    for player in game.everyone() if game.own else ():
        player.own = None
    game.own = None


def may_answer(game: Game, player: Player) -> Offer:
    if game.phase == Phase.SHOWDOWN and player.own and not player.sitting_out:
        cost, move = last_stake(game), AnswerTie(player.seat, not said_yes(player, game.deals))
        if not stayed(player) and player.credits < cost:
            raise Refused("cannot_afford_rejoin", name=player.name, cost=cost)
        if not stayed(player):
            return Offer("rejoin", move, cost)
        if game.next_rules.betting == "open":
            return Offer("closed", move)
    raise Refused("no_tie_to_answer", name=player.name)


def answer(draft: Draft, player: Player, move: AnswerTie, offer: Offer) -> None:
    if move != offer.move:
        raise Refused("already_answered", name=player.name)
    player.own = replace(cast(Claim, player.own), said_yes=draft.game.deals if move.yes else None)
    question: Literal["rejoin", "closed"] = "closed" if stayed(player) else "rejoin"
    draft.record(TieAnswered(player.seat, player.name, question, move.yes))


def replayers(game: Game) -> list[Player]:
    if not game.own:
        return []
    # A correction may have taken away the credits with which a player meant to rejoin.
    rejoining = [
        p for p in game.players if said_yes(p, game.deals) and p.credits >= last_stake(game)
    ]
    willing = [p for p in game.players if not p.sitting_out and (stayed(p) or p in rejoining)]
    return willing if len(willing) > 1 else []


def begin_replay(draft: Draft, players: Sequence[Player]) -> None:
    game = draft.game
    for player in players:
        if stayed(player):
            game.closed |= said_yes(player, game.deals - 1)
            player.all_in = game.rules.stakes == "credits" and not player.credits
        else:
            player.fee = last_stake(game)
            stake(draft, player, "rejoin", player.fee)


def split_carried_pot(draft: Draft) -> None:
    game = draft.game
    if not game.own:
        return
    heirs = (
        [*filter(stayed, game.players)] or [p for p in game.seated() if p.played] or game.seated()
    )
    heirs.sort(key=lambda player: player.seat < game.order[0])
    if heirs:
        share_out(draft, heirs, "pot", game.pot)
    game.pot = 0
    drop_claims(game)
