"""A case's pieces laid out for a laser cutter: red cuts, blue scores, black engraves."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hardware.plans import svg
from hardware.plans.joinery import Case
from hardware.plans.shapes import Piece

SHEET = 600, 400
GAP = 4


class Placed(NamedTuple):
    piece: Piece
    turned: bool  # a quarter turn clockwise
    left: float
    top: float
    right: float
    bottom: float


Sheet = list[Placed]


def _extent(piece: Piece) -> tuple[float, float]:
    left, bottom, right, top = piece.outline.bounds()
    return right - left, top - bottom


def lay_out(pieces: list[Piece]) -> list[Sheet]:
    """The largest first, each in the first free corner that has room for it."""
    sheets: list[Sheet] = [[] for _ in pieces]
    for piece in sorted(pieces, key=lambda piece: -math.prod(_extent(piece))):
        sheet, place = next((sheet, place) for sheet in sheets for place in _places(sheet, piece))
        sheet.append(place)
    return [sheet for sheet in sheets if sheet]


def _places(sheet: Sheet, piece: Piece) -> Iterator[Placed]:
    lefts = sorted({GAP, *(other.right + GAP for other in sheet)})
    tops = sorted({GAP, *(other.bottom + GAP for other in sheet)})
    for turned, left, top in product((False, True), lefts, tops):
        width, height = _extent(piece)[:: -1 if turned else 1]
        place = Placed(piece, turned, left, top, left + width, top + height)
        inside = place.right + GAP <= SHEET[0] and place.bottom + GAP <= SHEET[1]
        if inside and all(_apart(place, other) or _apart(other, place) for other in sheet):
            yield place


def _apart(first: Placed, second: Placed) -> bool:
    return first.right + GAP <= second.left or first.bottom + GAP <= second.top


def cut_files(case: Case) -> dict[str, str]:
    sheets = lay_out(case.pieces())
    numbers = [f"-{n + 1}" for n in range(len(sheets))] if len(sheets) > 1 else [""]
    return {
        f"{case.id}{number}.svg": _drawn(case, sheet)
        for number, sheet in zip(numbers, sheets, strict=True)
    }


def _drawn(case: Case, sheet: Sheet) -> str:
    body = []
    for piece, turned, x, y, _, _ in sheet:
        left, bottom, _, top = piece.outline.bounds()
        # In the order of the work: the outline last, since it lets the piece drop.
        layers = (
            ([label.drawn() for label in piece.labels], "black", "none"),
            ([shape.drawn() for shape in piece.scored], "none", "blue"),
            ([shape.drawn() for shape in (*piece.holes, piece.outline)], "none", "red"),
        )
        groups = [svg.tag("g", each, fill=fill, stroke=line) for each, fill, line in layers if each]
        if turned:
            groups = [svg.tag("g", groups, transform="rotate(90)")]
        origin = (x - bottom, y - left) if turned else (x - left, y + top)
        body.append(svg.moved(*origin, groups, stroke_width=0.2))
    width = max(place.right for place in sheet) + GAP
    height = max(place.bottom for place in sheet) + GAP
    return svg.document(f"{case.title}, for {case.thickness:g} mm sheet", width, height, body, "mm")
