"""A card on 32 by 8 LEDs: its sign on the left and its value on the right."""

from functools import cache
from pathlib import Path

from hardware.drivers.face import Face

COLUMNS, ROWS = 32, 8
GLYPHS = Path(__file__).parent / "drawings" / "led.txt"


@cache
def _glyphs() -> dict[str, tuple[str, ...]]:
    """The file has bands of glyphs side by side, each under its name."""
    glyphs: dict[str, tuple[str, ...]] = {}
    for band in GLYPHS.read_text("utf-8").strip().split("\n\n"):
        for name, *rows in zip(*(line.split() for line in band.splitlines()), strict=True):
            glyphs[name] = tuple(rows)
    return glyphs


def led_pixels(face: Face | None) -> bytes:
    """Eight rows of four bytes, the leftmost LED in the top bit, 1 for lit. None is dark."""
    if face is None:
        return bytes(COLUMNS * ROWS // 8)
    glyphs, pixels = _glyphs(), b""
    for row, sign in enumerate(glyphs[face.emblem]):
        value = ".".join(glyphs[figure][row] for figure in str(face.value))
        lit = sign + value.rjust(COLUMNS - len(sign), ".")
        pixels += int(lit.replace(".", "0").replace("#", "1"), 2).to_bytes(COLUMNS // 8)
    return pixels
