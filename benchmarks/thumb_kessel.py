"""A rule of thumb for Kessel Sabacc.

Stand on a sabacc. Otherwise take a discard that makes one, or else draw for the higher card, an
impostor first. Keep whichever card leaves the smaller difference, and then the lower sum.
"""

from controller.decks.kessel.cards import FAMILIES, IMPOSTOR, SYLOP, family_of, kind_of
from controller.engine.commands import Command, Stand
from controller.engine.variant import Card
from controller.games.kessel.rules import (
    DrawBlood,
    DrawSand,
    KeepNew,
    KeepOld,
    TakeBlood,
    TakeSand,
)
from controller.views.private import SeatView
from controller.views.public import PublicView

VARIANT = "kessel"
IMPOSTOR_GAP = 1.5  # an impostor is taken to be better than a difference of 2, and worse than 1

SHARE = 0.35  # of the wins, which the computer should reach


def decide(public: PublicView, hand: SeatView) -> Command | None:
    if public.turn != hand.seat:
        return None
    held, drawn = hand.held[:2], hand.held[2:]
    if drawn:
        better = _fault(_with(held, drawn[0])) < _fault(held)
        return KeepNew(hand.seat) if better else KeepOld(hand.seat)
    if not _fault(held)[0]:
        return Stand(hand.seat)
    top = min(filter(None, public.discards), key=lambda card: _fault(_with(held, card)))
    if not _fault(_with(held, top))[0]:
        return TakeSand(hand.seat) if family_of(top) == "sand" else TakeBlood(hand.seat)
    sand, blood = map(kind_of, held)  # "impostor" comes after the digits
    return DrawSand(hand.seat) if sand > blood else DrawBlood(hand.seat)


def _with(held: list[Card], card: Card) -> list[Card]:
    return [card if family_of(card) == f else old for f, old in zip(FAMILIES, held, strict=True)]


def _fault(held: list[Card]) -> tuple[float, int]:
    kinds = list(map(kind_of, held))
    values = [3 if kind == IMPOSTOR else int(kind) for kind in kinds if kind != SYLOP]
    if SYLOP in kinds:
        return 0, 2 * sum(values)
    return IMPOSTOR_GAP if IMPOSTOR in kinds else max(values) - min(values), sum(values)
