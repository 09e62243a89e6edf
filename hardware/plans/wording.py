"""The words that players will read on the table, already in their language."""

from typing import NamedTuple

from hardware.drivers.face import Face


class ValuesCard(NamedTuple):
    id: str
    name: str
    characters: tuple[Face, ...]
    notes: tuple[tuple[str, str], ...]  # a heading and its text


class Wording(NamedTuple):
    language: str
    engraved: dict[str, str]  # for pulse, next, back, ok, fold, stasis, free and tap
    seats: tuple[str, ...]  # "Seat 1" and so on
    variants: tuple[ValuesCard, ...]
