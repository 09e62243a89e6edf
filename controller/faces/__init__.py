"""Card art: a `Face` as e-ink pixels, LED pixels or a picture for a page."""

from controller.faces.card import Face, Pips, eink_pixels, emblem_png, face_png, led_pixels
from controller.faces.hand import (
    PLACE_WINDOWS,
    Controls,
    HandPicture,
    Place,
    Window,
    faces_in,
    hand_pixels,
    held_sideways,
)
from controller.faces.lettering import FONT_FILES
from controller.faces.live import (
    Caption,
    above_caption,
    back_pixels,
    live_pixels,
    lost_pixels,
    without_caption,
)

__all__ = [
    "FONT_FILES",
    "PLACE_WINDOWS",
    "Caption",
    "Controls",
    "Face",
    "HandPicture",
    "Pips",
    "Place",
    "Window",
    "above_caption",
    "back_pixels",
    "eink_pixels",
    "emblem_png",
    "face_png",
    "faces_in",
    "hand_pixels",
    "held_sideways",
    "led_pixels",
    "live_pixels",
    "lost_pixels",
    "without_caption",
]
