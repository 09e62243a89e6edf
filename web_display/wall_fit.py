"""How wide a line will be, so that CSS can shrink it to fit, in any language, with no script."""

from functools import cache, lru_cache

from PIL import ImageFont

from hardware.drivers.art import FONT_FILES

SIZE = 200


@cache
def _font(weight: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[weight], SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _letter(letter: str, weight: str) -> float:
    # Past Cyrillic and punctuation the browser uses some other font, commonly a square one.
    return _font(weight).getlength(letter) / SIZE if letter < "\u2300" else 1.25


def ems(text: object, weight: str = "bold") -> str:
    width = sum(_letter(letter, weight) for letter in str(text))
    return f"{max(width, 1) * 1.03:.1f}"
