"""Flat pieces placed in space, and seen from far off. Millimetres: x right, y away, z up."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hardware.plans import svg
from hardware.plans.shapes import Polygon
from hardware.plans.svg import Point

Vector = tuple[float, float, float]
LAMP = -0.35, -0.45, 0.82  # the direction of the light, in the viewer's frame
SHADE = 0.62  # the brightness of a face that the lamp does not reach


class Plane(NamedTuple):
    origin: Vector
    across: Vector = (1, 0, 0)
    along: Vector = (0, 1, 0)

    @property
    def normal(self) -> Vector:
        (a, b, c), (d, e, f) = self.across, self.along
        return b * f - c * e, c * d - a * f, a * e - b * d

    def at(self, x: float, y: float, above: float = 0) -> Vector:
        axes = zip(self.origin, self.across, self.along, self.normal, strict=True)
        a, b, c = (start + x * u + y * v + above * n for start, u, v, n in axes)
        return a, b, c

    def moved(self, x: float, y: float, above: float = 0, degrees: float = 0) -> "Plane":
        """Turned anticlockwise about its new origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        axes = self._replace(origin=(0, 0, 0))
        return Plane(self.at(x, y, above), axes.at(cos, sin), axes.at(-sin, cos))

    def reverse(self, thickness: float) -> "Plane":
        """The other face of a piece, as if turned over from left to right."""
        x, y, z = self.across
        return Plane(self.at(0, 0, -thickness), (-x, -y, -z), self.along)


def sloping(origin: Vector, degrees: float) -> Plane:
    return Plane(
        origin, along=(0, math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    )


@dataclass(frozen=True)
class View:
    """What is drawn later covers what was drawn before, so draw from far to near."""

    turn: float  # degrees to the right of straight ahead
    tilt: float  # and above the table
    origin: Point = (0, 0)
    # Shared with every view made by `at`: each drawing's id, and all that the picture must show.
    drawings: dict[str, str] = field(default_factory=dict)
    reached: list[Point] = field(default_factory=list)

    def at(self, x: float, y: float, degrees: float = 0) -> "View":
        """For something that stands there, turned anticlockwise."""
        return replace(self, turn=self.turn - degrees, origin=self.seen((x, y, 0)))

    def _turned(self, vector: Vector) -> Vector:
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y, z = vector
        return x * cos + y * sin, y * cos - x * sin, z

    def seen(self, point: Vector) -> Point:
        (x, y, z), tilt = self._turned(point), math.radians(self.tilt)
        return self.origin[0] + x, self.origin[1] - z * math.cos(tilt) - y * math.sin(tilt)

    def faces(self, normal: Vector) -> bool:
        (_, y, z), tilt = self._turned(normal), math.radians(self.tilt)
        return z * math.sin(tilt) - y * math.cos(tilt) > 1e-6

    def far_to_near(self, direction: Vector, layers: list[list[str]]) -> list[str]:
        """The layers lie one after another in that direction."""
        return [each for layer in layers[:: 1 if self.faces(direction) else -1] for each in layer]

    def lit(self, colour: str, normal: Vector) -> str:
        light = sum(a * b for a, b in zip(self._turned(normal), LAMP, strict=True))
        brightness = min(1, SHADE + 0.45 * max(0, light))
        return "#" + bytes(round(part * brightness) for part in bytes.fromhex(colour[1:])).hex()

    def flat(self, plane: Plane, drawing: list[str], **style: str | float) -> str:
        """A drawing, whose y runs down as usual, laid on a plane. Repeats are stored once."""
        name = self.drawings.setdefault("\n".join(drawing), f"d{len(self.drawings)}")
        (x, y), (ax, ay), (bx, by) = (self.seen(plane.at(*at)) for at in ((0, 0), (1, 0), (0, -1)))
        matrix = " ".join(f"{round(n, 3) + 0.0:g}" for n in (ax - x, ay - y, bx - x, by - y, x, y))
        return svg.tag("use", href=f"#{name}", transform=f"matrix({matrix})", **style)

    def edges(self, plane: Plane, outline: Polygon, thickness: float, colour: str) -> str:
        """The visible edges of a piece whose top face is on the plane."""
        axes, shades = plane._replace(origin=(0, 0, 0)), dict[str, str]()
        for (a, b), outward in zip(outline.sides(), outline.normals(), strict=True):
            if self.faces(normal := axes.at(*outward)):
                ends = (*a, 0), (*b, 0), (*b, -thickness), (*a, -thickness)
                corners = [self.seen(plane.at(*end)) for end in ends]
                self.reached.extend(corners)
                shade = self.lit(colour, normal)
                shades[shade] = shades.get(shade, "") + f"M{svg.points(corners)}Z"
        self.reached.extend(self.seen(plane.at(*corner)) for corner in outline.corners)
        return "".join(svg.tag("path", d=d, fill=each, stroke=each) for each, d in shades.items())

    def block(self, plane: Plane, outline: Polygon, thickness: float, colour: str) -> list[str]:
        face = plane if self.faces(plane.normal) else plane.moved(0, 0, -thickness)
        fill = self.lit(colour, plane.normal if face is plane else plane.reverse(0).normal)
        edges = self.edges(plane, outline, thickness, colour)
        return [edges, self.flat(face, [outline.drawn()], fill=fill)]

    def framed(self, drawn: list[str], frame: tuple[float, float, float, float]) -> "Framed":
        """As large as fits between a left, top, right and bottom."""
        (xs, ys), (left, top, right, bottom) = zip(*self.reached, strict=True), frame
        zoom = min((right - left) / (max(xs) - min(xs)), (bottom - top) / (max(ys) - min(ys)))
        x = (left + right - zoom * (min(xs) + max(xs))) / 2
        y = (top + bottom - zoom * (min(ys) + max(ys))) / 2
        stored = [svg.tag("g", each, id=name) for each, name in self.drawings.items()]
        place = f"translate({svg.number(x)} {svg.number(y)}) scale({zoom:.4g})"
        scene = svg.tag("g", drawn, transform=place, stroke_width=0.3, stroke_linejoin="round")
        return Framed([svg.tag("defs", stored), scene], (x, y), zoom)


class Framed(NamedTuple):
    body: list[str]
    origin: Point
    zoom: float

    def place(self, seen: Point) -> Point:
        return self.origin[0] + seen[0] * self.zoom, self.origin[1] + seen[1] * self.zoom
