"""A card's value and title, as large as their boxes allow."""

from importlib.resources import files
from pathlib import Path

from PIL import ImageDraw, ImageFont

_FONTS = Path(str(files("fontpkg_pt_sans_narrow"))) / "files"
FONT_FILES = {
    "regular": _FONTS / "PT_Sans-Narrow-Web-Regular.ttf",
    "bold": _FONTS / "PT_Sans-Narrow-Web-Bold.ttf",
}

CAP_HEIGHT = 0.7
LEADING = 1.05  # room for the tail of a Д above the breve of a Й
TITLE_WIDTH = 110
TITLE_SIZES = {1: 27, 2: 18}  # by the number of lines


def bold(size: float) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so every machine spaces letters alike.
    return ImageFont.truetype(FONT_FILES["bold"], size, layout_engine=ImageFont.Layout.BASIC)


def fitting_size(lines: list[str], largest: int, width: int) -> int:
    font = bold(1000)
    widest = max(font.getlength(line) for line in lines) / 1000
    return max(1, min(largest, int(width / max(widest, 0.001))))


def splits(text: str) -> list[list[str]]:
    """Every way to set the text on one line or two."""
    breaks = [at + 1 for at, letter in enumerate(text) if letter in " -"]
    return [[text], *([text[:at].rstrip(), text[at:]] for at in breaks)]


def title_lines(title: str) -> tuple[list[str], int]:
    """The title on one line or two, whichever gives the larger letters, and their size."""
    choices = splits(title.upper())
    sized = [(each, fitting_size(each, TITLE_SIZES[len(each)], TITLE_WIDTH)) for each in choices]
    return max(sized, key=lambda choice: choice[1])


def write(
    draw: ImageDraw.ImageDraw,
    lines: list[str],
    centre: tuple[float, float],
    size: int,
    colour: int,
) -> None:
    font, leading = bold(size), round(size * LEADING)
    x, y = centre
    baseline = round(y + size * CAP_HEIGHT / 2 - leading * (len(lines) - 1) / 2)
    for row, line in enumerate(lines):
        draw.text((x, baseline + row * leading), line, colour, font, anchor="ms")
