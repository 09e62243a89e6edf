"""The public view for programs.

It names no card that has not been shown, not even in a variant's values or a rule's name,
so that a plain search of the text proves that nothing hidden is in it.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict

from controller.games.known import RULESETS
from controller.language import speaking
from controller.views.public import PublicSeat, PublicView
from controller.words.events import word_event
from controller.words.messages import word


def public_json(view: PublicView) -> str:
    with speaking(view.language):
        return json.dumps(_table(view), ensure_ascii=False)


def _table(view: PublicView) -> dict[str, object]:
    notice = view.notice
    return {
        "configured": view.configured,
        "language": view.language,
        "phase": view.phase,
        "paused": view.paused,
        "auto_dealer": view.auto_dealer,
        "game": view.variant.game,
        "variant": view.variant.id,
        "betting": "closed" if view.closed else view.rules.betting,
        "stakes": view.rules.stakes,
        "match": view.match,
        "hand": view.hand,
        "replay": view.replay,
        "last_hand": view.last_hand,
        "turn": view.turn,
        "next": view.next_step,
        "pulse": view.pulse,
        "pulses": view.pulses,
        "countdown": view.countdown,
        "held_by": view.held_by,
        "settling": view.settling,
        "can_pulse": view.can_pulse,
        "round": view.round if view.hand else 0,
        "dice": view.dice or None,
        "discards": [card for card in view.discards if card],
        "sabacc_pot": view.sabacc_pot,
        "pot": view.pot,
        "result": view.result and view.result.how,
        "winners": view.winners,
        "champions": view.champions,
        "ended": view.ending if view.phase == "match_over" else None,
        "pots": [asdict(pot) for pot in view.pots],
        "seats": [_seat(seat) for seat in view.seats],
        "faults": [
            {"seat": fault.seat, "device": fault.device, "message": word(fault.message)}
            for fault in view.faults
        ],
        "notice": notice
        and {"number": notice.number, "message": word(notice.message), "refusal": notice.refusal},
        "log": [word_event(event) for event in view.log],
        "standings": [asdict(standing) for standing in view.standings],
        **_own(view.own, (game.api_table for game in RULESETS.values())),
    }


def _seat(seat: PublicSeat) -> dict[str, object]:
    shown = seat.shown
    return {
        "seat": seat.seat,
        "name": seat.name,
        "score": seat.score,
        "credits": seat.credits,
        "net": seat.net,
        "locked": seat.locked,
        "cards": shown and shown.cards,
        "worth": shown and asdict(shown.worth),
        "face_up": seat.face_up,
        "tie_cards": seat.tie_cards,
        "seated": seat.seated,
        "bot": seat.bot,
        "paired": seat.paired,
        "sitting_out": seat.sitting_out,
        "holding": seat.holding,
        "folded": seat.folded,
        "all_in": seat.all_in,
        "bet": seat.bet,
        "dialled": seat.dialled,
        "selected": seat.selected,
        "gained": seat.gained,
        "won": seat.won,
        **_own(seat.own, (game.api_seat for game in RULESETS.values())),
    }


def _own(own: object, declared: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """Every game's fields are there in every game, so that a program can count on them."""
    return {key: getattr(own, key, other) for fields in declared for key, other in fields.items()}
