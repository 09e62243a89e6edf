"""From a request to an order. A command's own fields say what its request must hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Response, abort, jsonify

from controller import orders as table
from controller.engine import commands as game
from controller.engine.fields import as_id, checked
from controller.engine.house import house_rules
from controller.engine.refusal import Refused
from controller.games.known import RULESETS
from controller.orders import Back, Id, Lock, Order, Submit
from controller.views.private import Views

# A seat's own decisions, by the last word of their address: its phone's, or the dealer's for it.
SEAT_ACTIONS: dict[str, type[game.Command]] = {
    "call": game.Call,
    "raise": game.Raise,
    "fold": game.Fold,
    "sit-out": game.SitOut,
    "lock": Lock,
}
PHONE_ACTIONS: dict[str, type[game.Command]] = SEAT_ACTIONS | {
    "pair": table.AskToPair,
    "leave": table.Unpair,
    "select": table.Select,
    "join": table.Join,
    "vouch": table.Vouch,
    "ahead": table.Ahead,
    "name": game.Rename,
}
DEALER_ACTIONS: dict[str, type[game.Command]] = SEAT_ACTIONS | {
    "next": game.Next,
    "pulse": game.Pulse,
    "back": table.Back,
    "undo": game.Undo,
    "pause": table.Pause,
    "void": game.VoidHand,
    "last-hand": game.CallLastHand,
    "end-match": game.EndMatch,
    "new-evening": game.NewEvening,
    "end-evening": table.EndEvening,
    "auto-dealer": table.SetAutoDealer,
    "close-table": table.CloseTable,
    "add-computer": table.AddComputer,
    "rules": game.ChangeRules,
    "game": game.ChangeRules,
    "seat": game.SeatPlayer,
    "rename": game.Rename,
    "join-names": game.JoinNames,
    "move": game.MoveSeat,
    "remove": game.Remove,
    "rebuy": game.Rebuy,
    "correct": game.Correct,
    "bind": table.BindTag,
    "swap-card": table.SwapCard,
    "approve": table.ApprovePhone,
    "decline": table.DeclinePhone,
    "revoke": table.Unpair,
    "language": table.SetLanguage,
    "shut-down": table.ShutDown,
}
# What these mean depends on the moment, so they say which moment the sender saw.
TIMELY = (
    *(game.Move, game.Next, game.Pulse, Back, game.Undo, game.VoidHand),
    *(game.EndMatch, game.Remove, game.MoveSeat, game.Rebuy, game.Correct),
    *(table.Ahead, table.EndEvening),
)


@dataclass
class Sent:
    id: Id
    token: Id


def command_kind(
    action: str, shared: Mapping[str, type[game.Command]], views: Views
) -> type[game.Command]:
    """Two games may each have a move of one name, so the game on the table comes first."""
    games = [RULESETS[views.public.variant.game], *RULESETS.values()]
    moves = (move for each in games for move in each.rules.actions if move.action() == action)
    return shared.get(action) or next(moves, None) or abort(404)


def dealer_command(action: str, body: dict[str, Any], views: Views) -> game.Command:
    kind = command_kind(action, DEALER_ACTIONS, views)
    if action == "game":  # from the lobby, which leaves the house rules as they are
        body = body | views.public.house.flat()
    return _new_rules(body, views) if kind is game.ChangeRules else checked(kind, body)


def _new_rules(body: dict[str, Any], views: Views) -> game.ChangeRules:
    variants = {variant.id: variant for variant in views.dealer.variants}
    if not (variant := variants.get(as_id(str(body.get("variant"))))):
        raise Refused("bad_choice", malformed=True, field="variant", choices=tuple(variants))
    return game.ChangeRules(variant, house_rules(body))


def carry_out(
    command: game.Command, body: dict[str, Any], phone: str | None, submit: Submit
) -> Response:
    timely = isinstance(command, TIMELY)
    sent = checked(Sent, body if timely else body | {"token": "none"})
    submit(Order(command, phone, sent.id, sent.token if timely else None))
    return jsonify(ok=True)
