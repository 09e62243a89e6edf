"""Just enough SVG. The same drawing always gives the same bytes."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

INK = "#1b1f27"


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def tag(name: str, content: str | Iterable[str] = "", /, **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    inside = content if isinstance(content, str) else "\n" + "\n".join(content) + "\n"
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def document(title: str, width: float, height: float, body: list[str], unit: str = "") -> str:
    size = number(width), number(height)
    root = tag(
        "svg",
        [tag("title", escape(title)), *body],
        xmlns="http://www.w3.org/2000/svg",
        width=size[0] + unit,
        height=size[1] + unit,
        viewBox=f"0 0 {size[0]} {size[1]}",
        font_family="Helvetica, Arial, sans-serif",
    )
    return root + "\n"


def titled(title: str, width: float, height: float, body: list[str]) -> str:
    """A white page with its title at the top left."""
    heading = text(20, 34, title, 22, font_weight="bold", fill=INK)
    return document(title, width, height, [rect(0, 0, width, height, fill="white"), heading, *body])


def text(x: float, y: float, words: str, size: float, **style: str | float) -> str:
    return tag("text", escape(words), x=x, y=y, font_size=size, **style)


def rect(x: float, y: float, width: float, height: float, **style: str | float) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, **style)


def points(line: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in line)


def moved(x: float, y: float, content: Iterable[str], **style: str | float) -> str:
    return tag("g", content, transform=f"translate({number(x)} {number(y)})", **style)
