"""How wide a line will be, so that CSS can shrink it to fit, in any language, with no script."""

from functools import cache, lru_cache

from PIL import ImageFont

from hardware.drivers.art import FONT_FILES

SIZE = 200


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES["bold"], SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _letter(letter: str) -> float:
    # Past Cyrillic and punctuation the browser uses some other font, commonly a square one.
    return _font().getlength(letter) / SIZE if letter < "\u2300" else 1.25


def ems(text: object) -> str:
    return f"{max(sum(map(_letter, str(text))), 1) * 1.03:.1f}"
