"""The one way in: a game and a command give the next game and what happened, or a refusal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import cast

from controller.engine import betting, cards, commands, endings, match, seating, turns, undo
from controller.engine.commands import Command, Move
from controller.engine.events import Event
from controller.engine.fields import checked
from controller.engine.house import HouseRules
from controller.engine.offers import Action, Actions, Offer, Offers
from controller.engine.refusal import Refused
from controller.engine.rules import Rules, rules_of
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import Variant

FACE_DOWN = "?"
ACTIONS: Actions = {
    commands.Call: Action(betting.may_call, betting.call),
    commands.Raise: Action(betting.may_raise, betting.raise_to),
    commands.Fold: Action(betting.may_fold, betting.fold),
    commands.SitOut: Action(seating.may_sit, seating.sit),
}


def new_game(variant: Variant, rules: HouseRules, players: Sequence[tuple[str, bool]]) -> Game:
    """`players` gives each seat's name, if it is taken, and whether a computer plays it."""
    in_force = variant.in_force(rules)
    seats = (
        Player(seat, name, seated=True, bot=bot, credits=in_force.credits) if name else Player(seat)
        for seat, (name, bot) in enumerate(players, 1)
    )
    house = None if rules == in_force else rules
    return Game(variant, in_force, tuple(seats), cast(Rules, variant).new_hand(), house=house)


def play(game: Game, command: Command, rng: Random) -> tuple[Game, tuple[Event, ...]]:
    command = checked(type(command), vars(command))
    if isinstance(command, commands.SetLocks):
        seat = seating.seat_at(game, command.seat).seat
        return cards.with_locks(game, seat, command.places, command.by_holder), ()
    draft = Draft(game, rng)
    if isinstance(command, Move):
        _players_move(draft, command)
    else:
        _dealers_order(draft, command)
    after, events = draft.game, tuple(draft.events)
    after.step += 1
    if type(command) is not commands.Undo:
        after.undo = undo.remember(game, after, command, events)
    return after, events


def check(game: Game, command: Command) -> None:
    """Raise what `play` would. No refusal depends on chance, so a rehearsal finds it."""
    play(game, command, Random(0))


def offers(game: Game, seat: int, *, blind: bool = False) -> Offers:
    """What the seat may do now. If `blind`, as told with its cards face down, for anyone to see."""
    player, found = game.player(seat), []
    if blind:
        player = replace(player, cards=tuple(card and FACE_DOWN for card in player.cards))
    for action in (*rules_of(game).actions.values(), *ACTIONS.values()) if player.seated else ():
        with suppress(Refused):
            found += _listed(action.may(game, player))
    return Offers(found)


def _listed(offered: Offer | list[Offer]) -> list[Offer]:
    return offered if isinstance(offered, list) else [offered]


def _players_move(draft: Draft, move: Move) -> None:
    game = draft.game
    player = seating.player_at(game, move.seat)
    action = ACTIONS.get(type(move)) or rules_of(game).actions.get(type(move))
    if action is None:
        raise Refused("not_this_game")
    offer = action.may(game, player)
    if isinstance(offer, list) or offer.choices:
        chosen = [each for top in _listed(offer) for each in top.complete if each.move == move]
        if not chosen:
            raise Refused("not_offered")
        offer = chosen[0]
    action.do(draft, player, move, offer)
    turns.pass_the_turn(draft)


def _pulse(draft: Draft, unheard: tuple[int, ...]) -> None:
    game = draft.game
    if not game.in_hand:
        raise Refused("no_hand_to_pulse")
    staged = any(stage.awaits == "pulse" for stage in game.variant.stages)
    if staged and game.awaits != "pulse":
        raise Refused("not_time_for_pulse")
    rules_of(game).pulse(draft, unheard)
    if staged:
        turns.end_stage(draft)


def _dealers_order(draft: Draft, command: Command) -> None:
    match command:
        case commands.Next():
            match.go_on(draft)
        case commands.Pulse(unheard):
            for seat in unheard:
                seating.seat_at(draft.game, seat)
            _pulse(draft, unheard)
        case commands.Undo():
            undo.take_back(draft)
        case commands.VoidHand():
            endings.void_hand(draft)
        case commands.CallLastHand():
            match.call_last_hand(draft)
        case commands.EndMatch():
            match.end_match(draft)
        case commands.NewEvening():
            match.new_evening(draft)
        case commands.ChangeRules(variant, rules, next_match):
            match.change_rules(draft, variant, rules, next_match)
        case commands.SeatPlayer(seat, name, bot):
            seating.seat_player(draft, seat, name, bot)
        case commands.SetPlaces(seat, count):
            seating.set_places(draft, seat, count)
        case commands.Rename(seat, name, who):
            seating.rename(draft, seat, name, who == "new")
        case commands.JoinNames(was, name):
            seating.join_names(draft, was, name)
        case commands.MoveSeat(seat, to):
            seating.move(draft, seat, to)
        case commands.Remove(seat):
            seating.remove(draft, seat)
        case commands.Rebuy(seat, amount):
            seating.rebuy(draft, seat, amount)
        case commands.Correct(seat, points, reason, credits):
            seating.correct(draft, seat, points, credits, reason)
        case _:
            raise Refused("unknown_command", malformed=True)
