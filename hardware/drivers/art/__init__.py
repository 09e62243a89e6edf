"""Card art: a `Face` as e-ink pixels, LED pixels or a picture for a page."""

from hardware.drivers.art.card import eink_pixels, emblem_png, face_image, face_png
from hardware.drivers.art.led import led_pixels
from hardware.drivers.art.lettering import FONT_FILES

__all__ = ["FONT_FILES", "eink_pixels", "emblem_png", "face_image", "face_png", "led_pixels"]
