"""A card's small form, five of which fit on one panel: its value above its sign.

Nothing of the large card is shrunk. The figures take a third of the height, and the sign the rest.
"""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from controller.faces.card import FACES_KEPT, Face
from controller.faces.lettering import bold
from controller.faces.woodcut import DRAWINGS, INK, PAPER, Cut, cuts, is_drawn, print_cuts

SMALL_SIZE = SMALL_WIDTH, SMALL_HEIGHT = 46, 72
SAMPLES = 6
VALUE_SIZE, VALUE_BASELINE, VALUE_WIDTH = 34, 29, 40
LABEL_BASELINE = 68
# Where the middle of the sign is, and how many pixels its 100 units take.
SIGN, SIGN_ABOVE_LABEL = (51, 35), (44, 25)


@lru_cache(FACES_KEPT)
def small_face(face: Face) -> Image.Image:
    """Characters and negative cards are white on black. The image is shared, so only read it."""
    name = f"{face.sign}-small"
    if not is_drawn(face.drawings, name):
        name = f"{face.sign}-sign"
    y, size = SIGN_ABOVE_LABEL if face.label else SIGN
    image = _print([cut.placed(0, y, size / 100) for cut in cuts(face.drawings, name)])
    value = _value(face.text)
    image.paste(INK, ((SMALL_WIDTH - value.width) // 2, 0), value)
    font = bold(14 if bold(14).getlength(face.label, "1") <= VALUE_WIDTH + 1 else 13)
    ImageDraw.Draw(image).text((SMALL_WIDTH / 2, LABEL_BASELINE), face.label, INK, font, "ms")
    outside = _print(list(cuts(face.drawings, "small-card")))
    if face.negative or not face.ink:
        image = ImageChops.invert(image)
    image.paste(INK, mask=_rim(outside))
    return ImageChops.logical_or(image, outside)


@lru_cache(2)
def small_drawing(name: str) -> Image.Image:
    """What stands in a place that shows no face: `small-back` or `small-empty`."""
    return _print(list(cuts(DRAWINGS, name)))


def _print(drawing: list[Cut]) -> Image.Image:
    image = print_cuts(drawing, SMALL_SIZE, SAMPLES, origin_y=0).reduce(SAMPLES)
    return image.convert("1", dither=Image.Dither.NONE)


def _rim(outside: Image.Image) -> Image.Image:
    """A mask of all but the card's inside, which starts one pixel in from its edge."""
    padded = Image.new("L", (SMALL_WIDTH + 2, SMALL_HEIGHT + 2), PAPER)
    padded.paste(outside, (1, 1))
    return padded.filter(ImageFilter.MaxFilter(3)).crop((1, 1, SMALL_WIDTH + 1, SMALL_HEIGHT + 1))


def _value(text: str) -> Image.Image:
    """A mask of the value. The font's plus and minus are wide and thin, so these are drawn."""
    sign, figures = (text[0], text[1:]) if text[0] in "+-" else ("", text)
    bar = 11 if len(figures) == 1 else 9
    left = bar + 2 if sign else 0
    mask = Image.new("L", (4 * VALUE_SIZE, VALUE_BASELINE + 2))
    ImageDraw.Draw(mask).text((0, VALUE_BASELINE), figures, 255, bold(VALUE_SIZE), anchor="ls")
    start, _top, end, _bottom = mask.getbbox() or (0, 0, 1, 1)
    # Long values are narrowed, so that every card's figures stand equally tall.
    width = min(end - start, VALUE_WIDTH - left)
    value = Image.new("L", (left + width, mask.height))
    value.paste(mask.crop((start, 0, end, mask.height)).resize((width, mask.height)), (left, 0))
    draw, middle, half = ImageDraw.Draw(value), VALUE_BASELINE - 12, bar // 2
    if sign:
        draw.rectangle((0, middle - 1, bar - 1, middle + 1 + (sign == "-")), 255)
    if sign == "+":
        draw.rectangle((half - 1, middle - half, half + 1, middle + half), 255)
    return value.convert("1", dither=Image.Dither.NONE)
