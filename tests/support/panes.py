"""Pictures with five panes, as a live card that shows a whole hand is sent."""

from hardware.drivers.card_link import Pane
from hardware.virtual.ssd1680 import pixels_in
from tests.support.rig import picture

WINDOWS = [(250 - 49 * place, 46, 1, 9) for place in range(5)]


def hand(cards, keys, still=(), caption=""):
    """The pixels, face and panes for `CardLink.show`."""
    pixels = int.from_bytes(picture(f"caption {caption}"))
    for card, area in zip(cards, map(pixels_in, WINDOWS), strict=True):
        pixels = pixels & ~area | int.from_bytes(picture(card)) & area
    panes = [Pane(window, keys[n], n in still) for n, window in enumerate(WINDOWS)]
    return pixels.to_bytes(len(picture(0))), "hand", panes
