"""A seat's whole hand on one live card, held sideways with its controls under the right thumb.

     cursor, and eye if face up        Menu
    +---+ +---+ +---+ +---+ +---+
    |   | |   | |   | |   | |   |      rocker
    +---+ +---+ +---+ +---+ +---+      push
     tick, numeral and padlock
    total   credits           pot
            status                     Exit

Each place's rectangle holds its card and nothing else, and every mark lies outside it. So a card's
pixels change only when the card does, and the firmware can flash some places and not the others.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from controller.faces.card import HEIGHT, SIZE, WIDTH, Face, glyphs
from controller.faces.lettering import bold, splits
from controller.faces.small import SMALL_HEIGHT, SMALL_WIDTH, small_drawing, small_face
from controller.faces.woodcut import DRAWINGS, INK, PAPER


class Place(NamedTuple):
    face: Face | None = None  # None is an empty place
    locked: bool = False
    chosen: bool = False  # marked for a move
    cursor: bool = False  # the controls point at it
    face_up: bool = False  # the room can see it


class Controls(NamedTuple):
    """What each control does now, in one short word. One that does nothing is left blank."""

    menu: str = ""
    rocker: str = ""
    push: str = ""
    exit: str = ""


class HandPicture(NamedTuple):
    """All that the board shows. Every text is one line, already translated, and may be blank."""

    places: tuple[Place, ...] = ()  # five at most; with none, the title takes their room
    total: str = ""  # such as "−23", "?" or "−3 → −5"
    credits: str = ""  # the number alone, which follows a chip
    pot: str = ""  # such as "Pot 40" or "To call 10"
    status: str = ""
    controls: Controls = Controls()
    asking: bool = False  # the status is a move that awaits a yes, and is white on black
    title: str = ""  # why there is no hand, such as "Empty seat"
    notes: tuple[str, ...] = ()  # such as tokens; drawn where the last two places are not needed


class Window(NamedTuple):
    """A rectangle of the panel's RAM, which has 296 rows of 16 bytes."""

    first_row: int
    rows: int
    first_byte: int
    row_bytes: int

    def read(self, pixels: bytes) -> bytes:
        rows = range(self.first_row, self.first_row + self.rows)
        starts = (row * WIDTH // 8 + self.first_byte for row in rows)
        return b"".join(pixels[start : start + self.row_bytes] for start in starts)


# These are in the picture as it is held, 296 across and 128 down.
ACROSS, DOWN = HEIGHT, WIDTH
NUMERALS = ("I", "II", "III", "IV", "V")
PITCH, CARD_TOP = SMALL_WIDTH + 3, 8
TAB_TOP, TAB_BOTTOM = CARD_TOP + SMALL_HEIGHT + 1, 93
FOOT_TOP = 96
HAND_WIDTH = PITCH * (len(NUMERALS) - 1) + SMALL_WIDTH
CONTROLS_LEFT, CONTROL_HEIGHT = HAND_WIDTH + 4, 29
CONTROL_TOPS = (0, 34, 65, 99)  # beside the board's own Menu, rocker and Exit
CONTROL_WIDTH = ACROSS - CONTROLS_LEFT - 3

# The sizes that each text may have. Below 13 the font's letters close up.
TOTAL_SIZES, LONG_TOTAL_SIZES = (32, 28), (24, 22, 20, 18)
TITLE_SIZES = (32, 28, 24, 20)
STATUS_SIZES = (18, 17, 16, 15, 14)
SMALL_SIZES = (14, 13)
TOTAL_WIDTH = 78
NOTES_AFTER, NOTE_HEIGHT = 3, 14  # places, and rows

# The RAM's first row is the end by the controls, so the last place comes first in it.
PLACE_WINDOWS = tuple(
    Window(ACROSS - n * PITCH - SMALL_WIDTH, SMALL_WIDTH, CARD_TOP // 8, SMALL_HEIGHT // 8)
    for n in range(len(NUMERALS))
)


@lru_cache(64)
def hand_pixels(hand: HandPicture) -> bytes:
    """The panel's bytes, laid out as those of `live_pixels`."""
    if len(hand.places) > len(PLACE_WINDOWS):
        raise ValueError(f"A board has {len(PLACE_WINDOWS)} places, not {len(hand.places)}.")
    image = Image.new("1", (ACROSS, DOWN), PAPER)
    for n, place in enumerate(hand.places):
        _draw_place(image, n, place)
    if not hand.places:
        _draw_title(image, hand.title)
    elif len(hand.places) <= NOTES_AFTER:
        _draw_notes(image, hand.notes)
    left = _draw_total(image, hand.total)
    _draw_foot(image, left, hand)
    _draw_controls(image, hand.controls)
    return _in_ram(image)


def held_sideways(pixels: bytes) -> Image.Image:
    """A panel's bytes as their holder sees them."""
    return Image.frombytes("1", SIZE, pixels).transpose(Image.Transpose.ROTATE_270)


def faces_in(pixels: bytes, deck: Iterable[Face]) -> tuple[Face | None, ...]:
    """The face in each of the five places, or None where it shows none of this deck's."""
    faces = {_window_bytes(face): face for face in deck}
    return tuple(faces.get(window.read(pixels)) for window in PLACE_WINDOWS)


@lru_cache(256)
def _window_bytes(face: Face) -> bytes:
    return _in_ram(small_face(face))


def _in_ram(image: Image.Image) -> bytes:
    return image.transpose(Image.Transpose.ROTATE_90).tobytes()


def _draw_place(image: Image.Image, n: int, place: Place) -> None:
    left = n * PITCH
    middle, right = left + SMALL_WIDTH // 2, left + SMALL_WIDTH
    card = small_face(place.face) if place.face else small_drawing("small-empty")
    image.paste(card, (left, CARD_TOP))
    if place.cursor:
        image.paste(INK, (left + 14 * place.face_up, 0, right, 3))
        _stamp(image, _icon("cursor"), middle, 0, "middle")
    if place.face_up:
        _stamp(image, _icon("eye"), left, 0)

    ink = PAPER if place.locked else INK
    draw = ImageDraw.Draw(image)
    if place.locked or place.chosen:
        tab = left, TAB_TOP, right - 1, TAB_BOTTOM
        draw.rounded_rectangle(tab, 3, INK if place.locked else PAPER, INK)
    _stamp(image, _icon(NUMERALS[n]), middle, TAB_TOP + 2, "middle", ink)
    if place.locked:
        _stamp(image, _icon("padlock"), right - 4, TAB_TOP + 1, "right", ink)
    if place.chosen:
        draw.rounded_rectangle((left, TAB_TOP, left + 15, TAB_BOTTOM), 3, INK)
        _stamp(image, _icon("tick"), left + 2, TAB_TOP + 2, "left", PAPER)


def _draw_title(image: Image.Image, title: str) -> None:
    image.paste(small_drawing("small-back"), (0, CARD_TOP))
    left = PITCH + 7
    width = HAND_WIDTH - left
    lines = min(splits(title), key=lambda lines: max(map(len, lines)))
    if _line(title, TITLE_SIZES[1]).width <= width:
        lines = [title]
    size = min(_size(line, TITLE_SIZES, width) for line in lines)
    for row, line in enumerate(lines):
        baseline = CARD_TOP + SMALL_HEIGHT // 2 + round(size * (row + 0.85 - len(lines) / 2))
        _write(image, line, (size,), width, left, baseline)


def _draw_notes(image: Image.Image, notes: tuple[str, ...]) -> None:
    left = NOTES_AFTER * PITCH
    for row, note in enumerate(notes[: SMALL_HEIGHT // NOTE_HEIGHT], 1):
        baseline = CARD_TOP + row * NOTE_HEIGHT - 3
        _write(image, note, SMALL_SIZES[-1:], HAND_WIDTH - left, HAND_WIDTH, baseline, "right")


def _draw_total(image: Image.Image, total: str) -> int:
    """Returns where the room beside it starts."""
    if not total:
        return 0
    total = total.replace("-", "−")
    short = _line(total, TOTAL_SIZES[-1]).width <= SMALL_WIDTH - 4
    sizes, room = (TOTAL_SIZES, SMALL_WIDTH - 4) if short else (LONG_TOTAL_SIZES, TOTAL_WIDTH)
    size = _size(total, sizes, room)
    width = SMALL_WIDTH if short else min(_line(total, size).width, room) + 7
    baseline = (FOOT_TOP + DOWN) // 2 + round(size * 0.35)
    _write(image, total, (size,), room, width // 2, baseline, "middle")
    ImageDraw.Draw(image).line((width, FOOT_TOP + 1, width, DOWN - 1), INK)
    return width + 3


def _draw_foot(image: Image.Image, left: int, hand: HandPicture) -> None:
    baseline, start = FOOT_TOP + 10, left + 2
    if hand.credits:
        start += _stamp(image, _icon("chip"), start, FOOT_TOP - 1) + 3
        start += _write(image, hand.credits, SMALL_SIZES, 60, start, baseline) + 8
    _write(image, hand.pot, SMALL_SIZES, HAND_WIDTH - start, HAND_WIDTH, baseline, "right")
    if hand.asking:
        ImageDraw.Draw(image).rounded_rectangle((left, DOWN - 18, HAND_WIDTH - 1, DOWN - 1), 3, INK)
    room, ink = HAND_WIDTH - left - 5, PAPER if hand.asking else INK
    _write(image, hand.status, STATUS_SIZES, room, left + 3, DOWN - 4, "left", ink)


def _draw_controls(image: Image.Image, controls: Controls) -> None:
    """Each is a tab that runs off the edge, towards the control that it names."""
    draw, middle = ImageDraw.Draw(image), (CONTROLS_LEFT + ACROSS) // 2 + 1
    for name, does, top in zip(Controls._fields, controls, CONTROL_TOPS, strict=True):
        if does:
            tab = CONTROLS_LEFT, top, ACROSS + 8, top + CONTROL_HEIGHT - 1
            draw.rounded_rectangle(tab, 5, outline=INK)
            _stamp(image, _icon(name), middle, top + 3, "middle")
            _write(image, does, SMALL_SIZES, CONTROL_WIDTH, middle, top + 24, "middle")


def _write(
    image: Image.Image,
    text: str,
    sizes: tuple[int, ...],
    room: int,
    x: int,
    baseline: int,
    align: str = "left",
    ink: int = INK,
) -> int:
    """Writes at the largest size that fits, and returns the width. Too long a text is cut."""
    size = _size(text, sizes, room)
    while _line(text, size).width > room:
        text = text[:-2].rstrip() + "…"
    return _stamp(image, _line(text, size), x, baseline - size, align, ink)


def _size(text: str, sizes: tuple[int, ...], room: int) -> int:
    return next((size for size in sizes if _line(text, size).width <= room), sizes[-1])


def _stamp(
    image: Image.Image, mask: Image.Image, x: int, top: int, align: str = "left", ink: int = INK
) -> int:
    before = {"left": 0, "middle": mask.width // 2, "right": mask.width}[align]
    image.paste(ink, (x - before, top), mask)
    return mask.width


@lru_cache(1024)
def _line(text: str, size: int) -> Image.Image:
    """A mask of the text, whose baseline is `size` rows down. The font lacks an arrow."""
    font, parts = bold(size), text.split("→")
    widths = [round(font.getlength(part, "1")) for part in parts]
    arrow = _icon("arrow")
    mask = Image.new("1", (sum(widths) + arrow.width * (len(parts) - 1), size * 3 // 2))
    x = 0
    for part, width in zip(parts, widths, strict=True):
        ImageDraw.Draw(mask).text((x, size), part, 255, font, anchor="ls")
        mask.paste(arrow, (x + width, round(size * 0.65) - arrow.height // 2))
        x += width + arrow.width
    return mask


@cache
def _icon(name: str) -> Image.Image:
    rows = glyphs(DRAWINGS / "hand.txt")[name]
    dots = bytes(255 if dot == "#" else 0 for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")
