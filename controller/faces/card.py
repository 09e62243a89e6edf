"""A whole card. On e-ink and pages: its value, picture and title. On LEDs: its sign and value."""

from functools import cache, lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from controller.faces.lettering import fitting_size, title_lines, write
from controller.faces.woodcut import DRAWINGS, INK, PAPER, Cut, cuts, print_cuts

SIZE = WIDTH, HEIGHT = 128, 296
PAGE_ZOOM = 3
EMBLEM_PIXELS = 208
LED_COLUMNS = 32

VALUE_SIZE, VALUE_Y = 82, 39
PICTURE_TOP, PICTURE_HEIGHT = 74, 176
TITLE_Y = 272
PIP_FIELD = 108, 166

# A variant has 68 faces. This holds a few variants, in both languages.
FACES_KEPT = 256


class Pips(NamedTuple):
    """A picture made of the card's sign, repeated."""

    rows: str  # how many stand in each, as in "212"
    width: int  # of a pip that is 100 high


class Face(NamedTuple):
    """A card as the displays know it."""

    title: str  # already translated
    value: int
    sign: str  # names its LED glyph, and the drawings NAME-sign and, for a suit, NAME-index
    picture: str | Pips  # a drawing's name
    drawings: Path  # the folder of its game's .ink files and led.txt
    ink: str = ""  # a suit's colour on the pages; a card with one has a suit's frame
    frame: str = ""  # a drawing to use in place of that frame, or of a character's
    figures: str = ""  # what to write in place of the value, such as "+5" or "?"
    centred: bool = False  # a suit card's frame has no index, so its value takes the whole width
    negative: bool = False  # black and white change places, as in a photograph's
    label: str = ""  # one short word on its small form, for a card that the rules call by name

    @property
    def text(self) -> str:
        return self.figures or str(self.value)


@lru_cache(FACES_KEPT)
def eink_pixels(face: Face | None) -> bytes:
    """Rows from the top, the leftmost pixel in the top bit, 1 for white. None is blank."""
    if face is None:
        return b"\xff" * (WIDTH * HEIGHT // 8)
    return card_image(face, zoom=1, samples=4).convert("1", dither=Image.Dither.NONE).tobytes()


def face_png(face: Face) -> bytes:
    """The same card for a screen: three times the size, with smooth edges. About 17 KB."""
    return _png(card_image(face, zoom=PAGE_ZOOM, samples=3))


@lru_cache(16)
def emblem_png(face: Face) -> bytes:
    """A suit's or character's sign, black on a clear square: a mask for CSS to colour."""
    sign = print_cuts(list(cuts(face.drawings, f"{face.sign}-sign")), (104, 104), 6, origin_y=52)
    mask = Image.new("LA", (EMBLEM_PIXELS, EMBLEM_PIXELS))
    mask.putalpha(ImageOps.invert(sign.reduce(sign.width // EMBLEM_PIXELS)))
    return _png(mask)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def card_image(face: Face, zoom: float, samples: int) -> Image.Image:
    value = face.text.replace("-", "−")
    drawing = [cut.placed(0, PICTURE_TOP) for cut in _picture(face)]
    if face.ink:
        value_x, value_width = (WIDTH // 2, 108) if face.centred else (45, 76)
        value_colour = INK
        drawing += cuts(face.drawings, face.frame or "suit-frame", face.sign)
    else:
        value_x, value_width, value_colour = WIDTH // 2, 108, PAPER
        drawing += cuts(face.drawings, face.frame or "character-frame", face.sign)
    image = print_cuts(drawing, SIZE, ceil(zoom) * samples, origin_y=0)
    if zoom < 1:
        image = image.resize((round(WIDTH * zoom), round(HEIGHT * zoom)), Image.Resampling.BOX)
    else:
        image = image.reduce(samples)

    # Letters go on at their final size, where the font's hinting keeps their stems even.
    draw = ImageDraw.Draw(image)
    size = fitting_size([value], VALUE_SIZE, value_width)
    write(draw, [value], (value_x * zoom, VALUE_Y * zoom), int(size * zoom), value_colour)
    lines, size = title_lines(face.title)
    write(draw, lines, (WIDTH / 2 * zoom, TITLE_Y * zoom), int(size * zoom), PAPER)
    return ImageOps.invert(image) if face.negative else image


def _picture(face: Face) -> list[Cut]:
    if isinstance(face.picture, str):
        return list(cuts(face.drawings, face.picture, face.sign))
    rows, pip_width = [int(count) for count in face.picture.rows], face.picture.width
    # Whole pixels apart, so that the pips come out alike and the face deflates well.
    across, down = PIP_FIELD[0] // max(rows) // 2 * 2, PIP_FIELD[1] // len(rows)
    scale = min((across - 3) / pip_width, (down - 3) / 100)
    top = (PICTURE_HEIGHT - down * (len(rows) - 1)) // 2
    pip = list(cuts(face.drawings, face.sign))
    return [
        cut.placed((column - (count - 1) / 2) * across, top + row * down, scale)
        for row, count in enumerate(rows)
        for column in range(count)
        for cut in pip
    ]


@cache
def glyphs(file: Path) -> dict[str, tuple[str, ...]]:
    """The file has bands of glyphs side by side, each under its name."""
    found: dict[str, tuple[str, ...]] = {}
    for band in file.read_text("utf-8").strip().split("\n\n"):
        for name, *rows in zip(*(line.split() for line in band.splitlines()), strict=True):
            found[name] = tuple(rows)
    return found


def led_pixels(face: Face | None) -> bytes:
    """Eight rows of four bytes, the leftmost LED in the top bit, 1 for lit. None is dark."""
    if face is None:
        return bytes(LED_COLUMNS)
    leds, pixels = glyphs(DRAWINGS / "led.txt") | glyphs(face.drawings / "led.txt"), b""
    for row, sign in enumerate(leds[face.sign]):
        value = ".".join(leds[figure][row] for figure in face.text)
        lit = sign + value.rjust(LED_COLUMNS - len(sign), ".")
        pixels += int(lit.replace(".", "0").replace("#", "1"), 2).to_bytes(LED_COLUMNS // 8)
    return pixels
