"""Paths and the geometry done on them.

A path is SVG's absolute `M`, `L`, `Q`, `C` and `Z`, with two additions: `O x y r` is a circle,
and `|` closes an outline with its own mirror image in x = 0.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

Point = tuple[float, float]
Outline = list[Point]

POINTS_A_SEGMENT = {"M": 1, "L": 1, "Q": 2, "C": 3}


def parse_path(path: str) -> list[Outline]:
    outlines: list[Outline] = []
    for command, arguments in re.findall(r"([MLQCZO|])([^MLQCZO|]*)", path):
        numbers = [float(word) for word in arguments.split()]
        if command == "O":
            outlines.append(_circle(*numbers))
        elif command == "Z":
            outlines[-1].append(outlines[-1][0])
        elif command == "|":
            outlines[-1] += [*mirrored(outlines[-1])[::-1], outlines[-1][0]]
        else:
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            if command == "M":
                outlines.append([points.pop(0)])
            step = POINTS_A_SEGMENT[command]
            if len(points) % step:
                raise ValueError(f"{command} takes {step} points at a time: {path}")
            for start in range(0, len(points), step):
                outlines[-1] += _bezier([outlines[-1][-1], *points[start : start + step]])
    return outlines


def _circle(x: float, y: float, radius: float) -> Outline:
    steps = 12 + round(radius)
    angles = (math.tau * step / steps for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _bezier(controls: list[Point]) -> Iterator[Point]:
    steps = 1 if len(controls) == 2 else 6 + round(math.dist(controls[0], controls[-1]) / 5)
    for step in range(1, steps + 1):
        points = [complex(*point) for point in controls]
        while len(points) > 1:
            points = [a + (b - a) * step / steps for a, b in pairwise(points)]
        yield points[0].real, points[0].imag


def mirrored(outline: Outline) -> Outline:
    return [(-x, y) for x, y in outline]


def placed(outline: Outline, x: float, y: float, scale: float = 1, degrees: float = 0) -> Outline:
    """Scaled and turned clockwise about the origin, which then moves to x, y."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return [(x + px * cos - py * sin, y + px * sin + py * cos) for px, py in outline]


def swelling(line: Outline, width: float) -> Outline:
    """The mark of a brush or a gouge along a line: pointed at both ends."""
    if len(line) == 2:
        (x0, y0), (x1, y1) = line
        line = [(x0 + (x1 - x0) * step / 6, y0 + (y1 - y0) * step / 6) for step in range(7)]
    left, right = [line[0]], [line[-1]]
    for index in range(1, len(line) - 1):
        (x0, y0), (x, y), (x1, y1) = line[index - 1 : index + 2]
        half = width / 2 * math.sin(math.pi * index / (len(line) - 1)) ** 0.7
        reach = half / math.hypot(x1 - x0, y1 - y0)
        left.append((x + (y1 - y0) * reach, y - (x1 - x0) * reach))
        right.insert(1, (x - (y1 - y0) * reach, y + (x1 - x0) * reach))
    return left + right
