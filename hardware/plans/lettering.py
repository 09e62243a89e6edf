"""Words as outlines, in the cards' typeface, so that no cutter or printer needs the font."""

import math
import re
from functools import cache
from html import escape
from typing import Any, NamedTuple

from controller.faces import FONT_FILES
from hardware.plans import svg

EM = 1000  # the font's units
WEIGHTS = {"r": "regular", "b": "bold"}  # a glyph's id is its weight and its code, as in "b41"
GLYPH_USED = re.compile(r'href="#([rb])([0-9a-f]+)"')
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


class Glyph(NamedTuple):
    advance: int
    strokes: list[tuple[str, list[svg.Point]]]  # M, L, Q or Z, and its points, with y down


@cache
def _font(weight: str) -> Any:
    # Setup imports this package too, and draws nothing.
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    return TTFont(FONT_FILES[WEIGHTS[weight]])


@cache
def _glyph(letter: str, weight: str) -> Glyph | None:
    from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]

    name = _font(weight).getBestCmap().get(ord(" " if letter.isspace() else letter))
    if name is None:
        return None
    shapes, strokes = _font(weight).getGlyphSet(), []
    shapes[name].draw(pen := SVGPathPen(shapes))
    x = y = 0.0
    for command, numbers in re.findall(r"([A-Z])([^A-Z]*)", pen.getCommands()):
        values = [float(each) for each in numbers.split()]
        values = {"H": [*values, y], "V": [x, *values]}.get(command, values)
        points = [(across, -up) for across, up in zip(values[::2], values[1::2], strict=True)]
        strokes.append(("L" if command in "HV" else command, points))
        x, y = values[-2:] or (x, y)
    return Glyph(shapes[name].width, strokes)


def width(words: str, size: float, bold: bool = False) -> float:
    glyphs = (_glyph(letter, "b" if bold else "r") for letter in words)
    return sum(glyph.advance if glyph else EM for glyph in glyphs) * size / EM


def fitted(words: str, size: float, room: float, bold: bool = False) -> float:
    """The size, made smaller if need be for the words to stay within a width."""
    return min(size, room / (width(words, 1, bold) or 1))


def wrapped(words: str, size: float, room: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def engraving(x: float, y: float, words: str, size: float) -> str:
    """Bold and centred, as one plain path: cutters' software knows little else."""
    scale, left, path = size / EM, x - width(words, size, bold=True) / 2, ""
    for letter in words:
        glyph = _glyph(letter, "b")
        assert glyph, f"The typeface has no {letter!r}."
        for command, points in glyph.strokes:
            path += command + svg.points((left + a * scale, y + b * scale) for a, b in points)
        left += glyph.advance * scale
    return svg.tag("path", svg.tag("title", escape(words)), d=path)


def line(
    x: float,
    y: float,
    words: str,
    size: float,
    *,
    bold: bool = False,
    anchor: str = "start",
    room: float = math.inf,
    fill: str = svg.INK,
) -> str:
    """Each letter refers to its outline, which `alphabet` supplies once for the whole page."""
    weight, size = "b" if bold else "r", fitted(words, size, room, bold)
    left, along, uses = x - width(words, size, bold) * ANCHORS[anchor], 0, ""
    for letter in words:
        if not (glyph := _glyph(letter, weight)):
            # A host's own variant may be named in any script. That line needs a font.
            return svg.text(x, y, words, size, text_anchor=anchor, fill=fill)
        if glyph.strokes:
            uses += svg.tag("use", href=f"#{weight}{ord(letter):x}", x=along)
        along += glyph.advance
    place = f"translate({svg.number(left)} {svg.number(y)}) scale({size / EM:.3g})"
    return svg.tag("g", svg.tag("title", escape(words)) + uses, transform=place, fill=fill)


def alphabet(body: list[str]) -> str:
    used = sorted(set(GLYPH_USED.findall("".join(body))))
    return svg.tag("defs", [_outline(weight, code) for weight, code in used])


@cache
def _outline(weight: str, code: str) -> str:
    """In whole steps from each point to the next, which is about half the bytes."""
    glyph = _glyph(chr(int(code, 16)), weight)
    assert glyph
    path, x, y = "", 0, 0
    for command, points in glyph.strokes:
        if command == "M":  # further points after a move are lines, and a close jumps back
            path += "M" + " ".join(f"{round(a)} {round(b)}" for a, b in points)
        else:
            path += command.lower() + " ".join(f"{round(a) - x} {round(b) - y}" for a, b in points)
        if points:
            x, y = (round(each) for each in points[-1])
    return svg.tag("path", id=weight + code, d=path.replace(" -", "-"))
