"""Card art: a `Face` as e-ink pixels, LED pixels or a picture for a page."""

from controller.faces.card import Face, emblem_png, face_png
from controller.faces.hand import PLACE_WINDOWS
from controller.faces.lettering import FONT_FILES

__all__ = ["FONT_FILES", "PLACE_WINDOWS", "Face", "emblem_png", "face_png"]
