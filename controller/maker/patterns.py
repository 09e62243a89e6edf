"""Test patterns. Each display gets its own numeral, so that crossed wires show."""

from PIL import Image, ImageChops, ImageDraw, ImageFont

from controller.faces import FONT_FILES
from controller.numerals import BUILT_NUMERALS
from hardware.drivers.reports import Light

COLOURS = (Light.LOCKED, Light.TURN, Light.SELECTED, Light.FAULT)
LED_LETTERS = {
    "I": ("###", ".#.", ".#.", ".#.", ".#.", "###"),
    "V": ("#...#", "#...#", "#...#", ".#.#.", ".#.#.", "..#.."),
}


def pattern(display: str, seat: int, place: int, *, inverted: bool) -> bytes:
    """Between them, the plain and the inverted pattern turn every pixel on and off."""
    numeral = BUILT_NUMERALS[place - 1]
    image = _eink(f"Seat {seat}", numeral) if display == "eink" else _led(numeral)
    return (ImageChops.invert(image) if inverted else image).tobytes()


def card_pattern(title: str, numeral: str, card_id: str, *, inverted: bool = False) -> bytes:
    """A live card's also has its id, which nothing else on the card gives."""
    image = _eink(title, numeral)
    font = ImageFont.truetype(FONT_FILES["bold"], 16)
    ImageDraw.Draw(image).text((64, 205), card_id, fill=0, font=font, anchor="mm")
    return (ImageChops.invert(image) if inverted else image).tobytes()


def chase(step: int) -> list[Light]:
    """One light at a time from I to IV, in a new colour each time round."""
    lap, lit = divmod(step, len(BUILT_NUMERALS))
    return [
        COLOURS[lap % len(COLOURS)] if n == lit else Light.OFF for n in range(len(BUILT_NUMERALS))
    ]


def _eink(title: str, numeral: str) -> Image.Image:
    image = Image.new("1", (128, 296), 255)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 127, 295), outline=0, width=2)
    draw.polygon([(64, 14), (40, 46), (88, 46)], fill=0)
    for text, size, middle in (title, 34, 78), (numeral, 104, 156):
        font = ImageFont.truetype(FONT_FILES["bold"], size)
        draw.text((64, middle), text, fill=0, font=font, anchor="mm")
    for band, square in enumerate((8, 4, 1)):
        top = 216 + 24 * band
        cells = ((x, y) for x in range(112) for y in range(24))
        draw.point([(8 + x, top + y) for x, y in cells if (x // square + y // square) % 2], fill=0)
    return image


def _led(numeral: str) -> Image.Image:
    image = Image.new("1", (32, 8), 0)
    draw = ImageDraw.Draw(image)
    draw.polygon([(0, 0), (3, 0), (0, 3)], fill=255)  # marks the top left corner
    draw.line((31, 0, 31, 7), fill=255)
    rows = [".".join(LED_LETTERS[letter][y] for letter in numeral) for y in range(6)]
    left = (32 - len(rows[0])) // 2
    for y, row in enumerate(rows, 1):
        draw.point([(left + x, y) for x, dot in enumerate(row) if dot == "#"], fill=255)
    return image
