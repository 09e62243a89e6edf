"""What a laser does to a flat piece. Millimetres, with y pointing up."""

from typing import NamedTuple

from hardware.plans import svg
from hardware.plans.svg import Point


class Polygon(NamedTuple):
    corners: list[Point]

    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def drawn(self) -> str:
        return svg.tag("polygon", points=svg.points((x, -y) for x, y in self.corners))


class Circle(NamedTuple):
    x: float
    y: float
    diameter: float

    def bounds(self) -> tuple[float, float, float, float]:
        radius = self.diameter / 2
        return self.x - radius, self.y - radius, self.x + radius, self.y + radius

    def drawn(self) -> str:
        return svg.tag("circle", cx=self.x, cy=-self.y, r=self.diameter / 2)


class Label(NamedTuple):
    x: float
    y: float
    words: str
    size: float = 6
    room: float = 40

    def drawn(self) -> str:
        size = svg.fitted(self.words.upper(), self.size, self.room)
        style = {"text_anchor": "middle", "font_weight": "bold"}
        return svg.text(self.x, size * 0.36 - self.y, self.words.upper(), size, **style)


Shape = Polygon | Circle


class Piece(NamedTuple):
    name: str
    outline: Polygon
    holes: tuple[Shape, ...] = ()
    scored: tuple[Shape, ...] = ()
    labels: tuple[Label, ...] = ()


def box(x: float, y: float, width: float, height: float) -> Polygon:
    """A rectangle about its centre."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Polygon([(x + across * width / 2, y + up * height / 2) for across, up in corners])
