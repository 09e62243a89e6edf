"""A live card's picture: a face or the back, drawn smaller, above a caption."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from controller.faces.card import FACES_KEPT, HEIGHT, SIZE, WIDTH, Face, card_image
from controller.faces.lettering import bold, fitting_size, splits, write
from controller.faces.woodcut import DRAWINGS, INK, PAPER, cuts, print_cuts

CARD_ROWS = 248
CAPTION_ROWS = HEIGHT - CARD_ROWS
CARD_BYTES = CARD_ROWS * WIDTH // 8
TEXT_WIDTH = WIDTH - 6
TITLE_SIZE, HINT_SIZE, HINT_ROWS = 20, 13, 13
PADLOCK_WIDTH = 16
SAMPLES = 4


class Caption(NamedTuple):
    """Already translated."""

    title: str
    hints: tuple[str, ...] = ()  # two at most
    locked: bool = False  # white on black, with a padlock


def live_pixels(face: Face | None, caption: Caption) -> bytes:
    """As `eink_pixels`, but None is the card's back."""
    return above_caption(face) + _caption(caption)


def without_caption(pixels: bytes) -> bytes:
    """What `above_caption` gave, out of a card's whole picture."""
    return pixels[:CARD_BYTES]


@lru_cache(FACES_KEPT)
def above_caption(face: Face | None) -> bytes:
    zoom = CARD_ROWS / HEIGHT
    card = card_image(face, zoom, SAMPLES) if face else _print("back", zoom)
    image = Image.new("L", (WIDTH, CARD_ROWS), PAPER)
    image.paste(card, ((WIDTH - card.width) // 2, 0))
    return _pixels(image)


@lru_cache(1)
def back_pixels() -> bytes:
    return _pixels(_print("back"))


def lost_pixels(title: str, advice: str) -> bytes:
    """For a card that is out of contact. Each text has its lines already."""
    image = _print("lost")
    draw = ImageDraw.Draw(image)
    draw.fontmode = "1"
    for text, y, largest in (title.upper(), 160, 24), (advice, 236, 16):
        lines = text.split("\n")
        write(draw, lines, (WIDTH / 2, y), fitting_size(lines, largest, WIDTH - 22), INK)
    return _pixels(image)


@lru_cache(FACES_KEPT)
def _caption(caption: Caption) -> bytes:
    ink, paper = (PAPER, INK) if caption.locked else (INK, PAPER)
    image = Image.new("L", (WIDTH, CAPTION_ROWS), PAPER)
    draw = ImageDraw.Draw(image)
    draw.fontmode = "1"  # small letters keep their stems only if hinted for black and white
    draw.rounded_rectangle((0, 1, WIDTH - 1, CAPTION_ROWS - 1), 5, paper)
    rows = CAPTION_ROWS - 2 - HINT_ROWS * len(caption.hints)
    for row, hint in enumerate(caption.hints):
        y = rows + HINT_ROWS * (row + 0.5) - 1
        write(draw, [hint], (WIDTH / 2, y), _fitting([hint], HINT_SIZE, TEXT_WIDTH), ink)
    left = PADLOCK_WIDTH * caption.locked
    ways = splits(caption.title) if len(caption.hints) < 2 else [[caption.title]]
    sized = [
        (_fitting(lines, min(TITLE_SIZE, (rows - 3) // len(lines)), TEXT_WIDTH - left), lines)
        for lines in ways
    ]
    size, lines = max(sized, key=lambda way: way[0])
    write(draw, lines, ((WIDTH + left) / 2, rows / 2 + 1), size, ink)
    if caption.locked:
        y = rows // 2
        draw.rounded_rectangle((6, y - 6, 14, y + 4), 4, outline=ink, width=2)
        draw.rectangle((4, y, 16, y + 8), ink)
        draw.line((10, y + 3, 10, y + 5), paper)
    return _pixels(image)


def _fitting(lines: list[str], largest: int, width: int) -> int:
    """Hinting widens small letters, so each size is measured."""
    size = fitting_size(lines, largest, width)
    while size > 1 and max(bold(size).getlength(line, "1") for line in lines) > width:
        size -= 1
    return size


def _print(name: str, zoom: float = 1) -> Image.Image:
    image = print_cuts(list(cuts(DRAWINGS, name)), SIZE, SAMPLES, origin_y=HEIGHT // 2)
    return image.resize((round(WIDTH * zoom), round(HEIGHT * zoom)), Image.Resampling.BOX)


def _pixels(image: Image.Image) -> bytes:
    return image.convert("1", dither=Image.Dither.NONE).tobytes()
