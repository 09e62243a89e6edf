"""What a laser does to a flat piece. Millimetres, with y pointing up."""

import math
from typing import NamedTuple

from controller.faces.lettering import CAP_HEIGHT
from hardware.plans import lettering, svg
from hardware.plans.svg import Point


class Polygon(NamedTuple):
    corners: list[Point]

    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def sides(self) -> list[tuple[Point, Point]]:
        return list(zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True))

    def normals(self) -> list[Point]:
        """Outward, for each side."""
        way = math.copysign(1, sum(ax * by - bx * ay for (ax, ay), (bx, by) in self.sides()))
        return [
            (way * (b[1] - a[1]) / math.dist(a, b), way * (a[0] - b[0]) / math.dist(a, b))
            for a, b in self.sides()
        ]

    def grown(self, step: float) -> "Polygon":
        """With every side moved outward."""
        normals, corners = self.normals(), []
        for at, (x, y) in enumerate(self.corners):
            (ax, ay), (bx, by) = normals[at - 1], normals[at]
            mitre = step / (1 + ax * bx + ay * by)
            corners.append((x + (ax + bx) * mitre, y + (ay + by) * mitre))
        return Polygon(corners)

    def drawn(self) -> str:
        return svg.tag("polygon", points=svg.points((x, -y) for x, y in self.corners))


class Circle(NamedTuple):
    x: float
    y: float
    diameter: float

    def bounds(self) -> tuple[float, float, float, float]:
        radius = self.diameter / 2
        return self.x - radius, self.y - radius, self.x + radius, self.y + radius

    def grown(self, step: float) -> "Circle":
        return self._replace(diameter=self.diameter + 2 * step)

    def drawn(self) -> str:
        return svg.tag("circle", cx=self.x, cy=-self.y, r=self.diameter / 2)


class Label(NamedTuple):
    x: float
    y: float
    words: str
    size: float = 7
    room: float = 40

    def drawn(self) -> str:
        words = self.words.upper()
        size = lettering.fitted(words, self.size, self.room, bold=True)
        return lettering.engraving(self.x, size * CAP_HEIGHT / 2 - self.y, words, size)


Shape = Polygon | Circle


class Piece(NamedTuple):
    name: str
    outline: Polygon
    holes: tuple[Shape, ...] = ()
    scored: tuple[Shape, ...] = ()
    labels: tuple[Label, ...] = ()

    def for_kerf(self, kerf: float) -> "Piece":
        """The beam's path, half its width into the waste, so that the piece comes out to size."""
        holes = tuple(hole.grown(-kerf / 2) for hole in self.holes)
        return self._replace(outline=self.outline.grown(kerf / 2), holes=holes)


def box(x: float, y: float, width: float, height: float) -> Polygon:
    """A rectangle about its centre."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Polygon([(x + across * width / 2, y + up * height / 2) for across, up in corners])


def centre(shape: Shape) -> Point:
    left, bottom, right, top = shape.bounds()
    return (left + right) / 2, (bottom + top) / 2


def extent(shape: Shape) -> Point:
    left, bottom, right, top = shape.bounds()
    return right - left, top - bottom
