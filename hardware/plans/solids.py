"""A shape made of square blocks, as a file to 3D-print or as a picture. Millimetres."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from hardware.plans import svg

Span = tuple[float, float]
Corner = tuple[float, ...]
LIGHT = (0.62, 0.8, 1.0)  # on a face across x, y and z


class Block(NamedTuple):
    """A later block replaces what it overlaps. One with no colour cuts away."""

    x: Span
    y: Span
    z: Span
    colour: str | None = None


class Facet(NamedTuple):
    axis: int
    outward: int  # 1 or -1, along the axis
    corners: list[Corner]  # anticlockwise, seen from outside
    colour: str


def surface(blocks: Sequence[Block]) -> Iterator[Facet]:
    """The outer facets, from far to near for an eye at low x, low y and high z.

    Space is cut into cells at every block's sides, so facets meet corner to corner, with no cracks.
    """
    cuts = [sorted({end for block in blocks for end in span(block, axis)}) for axis in range(3)]
    cells: dict[tuple[int, ...], str | None] = {}
    for block in blocks:
        ranges = [range(*map(cuts[axis].index, span(block, axis))) for axis in range(3)]
        cells |= dict.fromkeys(product(*ranges), block.colour)
    for cell in sorted(cells, key=lambda cell: (cell[2], -cell[1], -cell[0])):
        for axis, outward in product(range(3), (-1, 1)):
            beyond = tuple(at + outward * (each == axis) for each, at in enumerate(cell))
            if (colour := cells[cell]) and not cells.get(beyond):
                square = [(outward > 0, *step) for step in ((0, 0), (1, 0), (1, 1), (0, 1))]
                corners = [
                    tuple(cuts[each][cell[each] + step[each - axis]] for each in range(3))
                    for step in square[::outward]
                ]
                yield Facet(axis, outward, corners, colour)


def span(block: Block, axis: int) -> Span:
    return (block.x, block.y, block.z)[axis]


def stl(name: str, blocks: Sequence[Block]) -> str:
    lines = [f"solid {name}"]
    for axis, outward, (a, b, c, d), _ in surface(blocks):
        normal = " ".join(str(outward * (each == axis)) for each in range(3))
        for triangle in ((a, b, c), (a, c, d)):
            vertices = ["vertex " + " ".join(map(svg.number, corner)) for corner in triangle]
            lines += [f"facet normal {normal}", "outer loop", *vertices, "endloop", "endfacet"]
    return "\n".join([*lines, f"endsolid {name}", ""])


def seen(x: float, y: float, z: float) -> svg.Point:
    return 0.94 * x - 0.34 * y, -0.26 * x - 0.72 * y - 0.64 * z


def drawn(blocks: Sequence[Block]) -> list[str]:
    picture = []
    for axis, outward, corners, colour in surface(blocks):
        if (outward > 0) == (axis == 2):
            shade = bytes(round(part * LIGHT[axis]) for part in bytes.fromhex(colour[1:]))
            outline = svg.points(seen(*corner) for corner in corners)
            paint = f"#{shade.hex()}"
            picture.append(svg.tag("polygon", points=outline, fill=paint, stroke=paint))
    return picture
