"""Prints the drawings in a game's `*.ink` files, and the frames that all games share.

`[name]` starts a drawing. Each line after it is one cut, laid over those before:

    [both] [around COUNT X Y] TOOL [WIDTH] PATH
    [both] [around COUNT X Y] use NAME X Y SCALE DEGREES

`both` adds the mirror image, and `around` repeats a cut in a ring centred on X, Y.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from controller.faces.outlines import Outline, mirrored, parse_path, placed, swelling

INK, PAPER = 0, 255
DRAWINGS = Path(__file__).parent / "drawings"


class Tool(NamedTuple):
    fill: int | None = None
    edge: int | None = None
    swells: bool = False


TOOLS = {
    "fill": Tool(fill=INK),
    "clear": Tool(fill=PAPER),
    "plate": Tool(fill=PAPER, edge=INK),
    "block": Tool(fill=INK, edge=PAPER),
    "pen": Tool(edge=INK),
    "chalk": Tool(edge=PAPER),
    "brush": Tool(fill=INK, swells=True),
    "gouge": Tool(fill=PAPER, swells=True),
}
CUT = re.compile(r"(both )?(?:around (\d+) (\S+) (\S+) )?([a-z]+) ([\d.]+ )?(.+)")
USUAL_WIDTH = 1.6


class Cut(NamedTuple):
    tool: Tool
    width: float
    outline: Outline

    def placed(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> "Cut":
        return Cut(self.tool, self.width * scale, placed(self.outline, x, y, scale, degrees))


@cache
def _drawings(folder: Path) -> dict[str, str]:
    files = [*DRAWINGS.glob("*.ink"), *sorted(folder.glob("*.ink"))]
    text = "".join(file.read_text("utf-8") for file in files)
    _, *parts = re.split(r"^\[(.+)\]$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def is_drawn(folder: Path, name: str) -> bool:
    return name in _drawings(folder)


def cuts(folder: Path, name: str, suit: str = "") -> Iterator[Cut]:
    """A drawing's cuts. `{suit}` in the name of a drawing that it uses stands for `suit`."""
    for line in _drawings(folder)[name].splitlines():
        if line and not line.startswith("#"):
            yield from _cuts_of_line(folder, line, suit)


def _cuts_of_line(folder: Path, line: str, suit: str) -> list[Cut]:
    match = CUT.fullmatch(line)
    if not match:
        raise ValueError(f"Not a cut: {line}")
    both, count, x, y, tool, width, rest = match.groups()
    if tool == "use":
        name, *place = rest.format(suit=suit).split()
        made = [cut.placed(*map(float, place)) for cut in cuts(folder, name, suit)]
    else:
        made = [Cut(TOOLS[tool], float(width or USUAL_WIDTH), each) for each in parse_path(rest)]
    if count:
        turns = [360 * step / int(count) for step in range(int(count))]
        made = [cut.placed(float(x), float(y), 1, turn) for turn in turns for cut in made]
    if both:
        made += [cut._replace(outline=mirrored(cut.outline)) for cut in made]
    return made


def print_cuts(drawing: list[Cut], size: tuple[int, int], scale: int, origin_y: int) -> Image.Image:
    """Black on white at `scale` pixels a unit, with x = 0 down the middle."""
    image = Image.new("L", (size[0] * scale, size[1] * scale), PAPER)
    draw = ImageDraw.Draw(image)
    for cut in drawing:
        # Pillow's coordinates name the middle of a pixel, and ours its corner.
        tool, width, outline = cut.placed(image.width / 2 - 0.5, origin_y * scale - 0.5, scale)
        if tool.swells:
            draw.polygon(swelling(outline, width), fill=tool.fill)
        elif tool.edge == PAPER:
            # A block's white edge lies outside it, to part it from whatever is behind.
            _stroke(draw, outline, width * (1 if tool.fill is None else 2), PAPER)
        if tool.fill is not None and not tool.swells:
            draw.polygon(outline, fill=tool.fill)
        if tool.edge == INK:
            _stroke(draw, outline, width, INK)
    return image


def _stroke(draw: ImageDraw.ImageDraw, line: Outline, width: float, colour: int) -> None:
    draw.line(line, colour, round(width))
    for point in line:
        draw.circle(point, max(width / 2 - 0.5, 0), colour)
