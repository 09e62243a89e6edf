"""`python -m tests.support.hand_film` redraws the README's hand, from a virtual board's glass."""

from PIL import Image, ImageChops, ImageDraw

from controller.faces.hand import PLACE_WINDOWS, held_sideways
from hardware.virtual.ssd1680 import pixels_in
from tests.support.contact_sheet import IMAGES
from tests.support.table import demo_table

ZOOM, MARGIN, RIM = 2, 8, 14
PALETTE = (28, 28, 30, 233, 231, 220, 190, 60, 60)  # ink, paper and the sleeve
FLASH_MS = 300  # a swing of the ink, to black or to white


def framed(glass):
    glass = glass.resize((glass.width * ZOOM, glass.height * ZOOM), Image.Resampling.NEAREST)
    edge = MARGIN + RIM
    frame = Image.new("P", (glass.width + 2 * edge, glass.height + 2 * edge), 2)
    frame.putpalette(PALETTE)
    paper = RIM, RIM, frame.width - RIM - 1, frame.height - RIM - 1
    ImageDraw.Draw(frame).rounded_rectangle(paper, 6, 1)
    frame.paste(0, (edge, edge), ImageChops.invert(glass))
    return frame


def shots(table):
    """Each picture, and its milliseconds. The model tells which places flash, but not how."""
    board = table.virtual.seat(1).live_cards[0]

    def glass():
        table.faces(1)
        return held_sideways(board.pixels())

    table.press("next")
    yield glass(), 1500
    for step in "up", "exit", "up", "exit", "pulse", "pulse":
        before, flashes = glass(), [board.flashes(window) for window in PLACE_WINDOWS]
        if step != "pulse":
            table.work(1, 1, step)
            yield glass(), 700
            continue
        table.press(step)
        after = glass()
        counted = zip(PLACE_WINDOWS, flashes, strict=True)
        area = sum(pixels_in(window) for window, was in counted if board.flashes(window) > was)
        mask = held_sideways(area.to_bytes(len(board.pixels())))
        for ink in 0, 255, 0:
            yield Image.composite(Image.new("1", before.size, ink), before, mask), FLASH_MS
        yield after, 2200


if __name__ == "__main__":
    with demo_table(pad="none", display="hand", places=5, seed=451, betting="open") as table:
        pictures, times = zip(*shots(table), strict=True)
    first, *rest = map(framed, pictures)
    first.save(IMAGES / "hand.gif", save_all=True, append_images=rest, duration=times, loop=0)
