"""A whole card: the value, a picture, and the title, in a frame."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from hardware.drivers.art.lettering import fitting_size, title_lines, write
from hardware.drivers.art.woodcut import INK, PAPER, Cut, cuts, print_cuts
from hardware.drivers.face import SUIT_EMBLEMS, Face

SIZE = WIDTH, HEIGHT = 128, 296
PAGE_ZOOM = 3
EMBLEM_PIXELS = 208

VALUE_SIZE, VALUE_Y = 82, 39
PICTURE_TOP, PICTURE_HEIGHT = 74, 176
TITLE_Y = 272
COURT = {12: "commander", 13: "mistress", 14: "master", 15: "ace"}

# How many pips stand in each row, for the numbers 1 to 11.
ROUND_ROWS = ("1", "11", "111", "22", "212", "222", "232", "2222", "333", "2332", "32123")
TALL_ROWS = ("1", "2", "12", "22", "32", "33", "43", "44", "333", "343", "434")
PIPS = {  # the rows, and the width of a pip that is 100 high
    "staves": (TALL_ROWS, 38),
    "sabers": (TALL_ROWS, 38),
    "flasks": (ROUND_ROWS, 76),
    "coins": (ROUND_ROWS, 100),
}
PIP_FIELD = 108, 166

# A variant has 68 faces. This holds a few variants, in both languages.
FACES_KEPT = 256


def face_image(face: Face) -> Image.Image:
    return Image.frombytes("1", SIZE, eink_pixels(face))


@lru_cache(FACES_KEPT)
def eink_pixels(face: Face | None) -> bytes:
    """Rows from the top, the leftmost pixel in the top bit, 1 for white. None is blank."""
    if face is None:
        return b"\xff" * (WIDTH * HEIGHT // 8)
    return _card(face, zoom=1, samples=4).convert("1", dither=Image.Dither.NONE).tobytes()


@lru_cache(FACES_KEPT // 2)
def face_png(face: Face) -> bytes:
    """The same card for a screen: three times the size, with smooth edges."""
    return _png(_card(face, zoom=PAGE_ZOOM, samples=3))


@lru_cache(16)
def emblem_png(emblem: str) -> bytes:
    """A suit's or character's sign, black on a clear square: a mask for CSS to colour."""
    sign = print_cuts(list(cuts(f"{emblem}-sign")), (104, 104), 6, origin_y=52)
    mask = Image.new("LA", (EMBLEM_PIXELS, EMBLEM_PIXELS))
    mask.putalpha(ImageOps.invert(sign.reduce(sign.width // EMBLEM_PIXELS)))
    return _png(mask)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _card(face: Face, zoom: int, samples: int) -> Image.Image:
    value = str(face.value).replace("-", "−")
    drawing = [cut.placed(0, PICTURE_TOP) for cut in _picture(face)]
    if face.emblem in SUIT_EMBLEMS:
        value_x, value_width, value_colour = 45, 76, INK
        drawing += cuts("suit-frame", face.emblem)
    else:
        value_x, value_width, value_colour = WIDTH // 2, 108, PAPER
        drawing += cuts("character-frame")
    image = print_cuts(drawing, SIZE, zoom * samples, origin_y=0).reduce(samples)

    # Letters go on at their final size, where the font's hinting keeps their stems even.
    draw = ImageDraw.Draw(image)
    size = fitting_size([value], VALUE_SIZE, value_width)
    write(draw, [value], (value_x * zoom, VALUE_Y * zoom), size * zoom, value_colour)
    lines, size = title_lines(face.title)
    write(draw, lines, (WIDTH / 2 * zoom, TITLE_Y * zoom), size * zoom, PAPER)
    return image


def _picture(face: Face) -> list[Cut]:
    if face.emblem not in SUIT_EMBLEMS:
        return list(cuts(face.emblem))
    if face.value in COURT:
        return list(cuts(COURT[face.value], face.emblem))
    return _pips(face.emblem, face.value)


def _pips(suit: str, number: int) -> list[Cut]:
    layouts, pip_width = PIPS[suit]
    rows = [int(count) for count in layouts[number - 1]]
    # Whole pixels apart, so that the pips come out alike and the face deflates well.
    across, down = PIP_FIELD[0] // max(rows) // 2 * 2, PIP_FIELD[1] // len(rows)
    scale = min((across - 3) / pip_width, (down - 3) / 100)
    top = (PICTURE_HEIGHT - down * (len(rows) - 1)) // 2
    pip = list(cuts(suit))
    return [
        cut.placed((column - (count - 1) / 2) * across, top + row * down, scale)
        for row, count in enumerate(rows)
        for column in range(count)
        for cut in pip
    ]
