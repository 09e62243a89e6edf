"""Every face of a deck on one page. `python -m tests.support.contact_sheet` redraws the docs'."""

from pathlib import Path

import click
from PIL import Image, ImageDraw

from controller.config.variants import load_variants
from controller.faces.card import HEIGHT, WIDTH, eink_pixels, led_pixels
from controller.games.known import DEFAULT_GAME, RULESETS, face_of, listed_faces
from controller.language import LANGUAGES, speaking

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAP = 12
LONGEST_ROW = 15


def face_image(face):
    return Image.frombytes("1", (WIDTH, HEIGHT), eink_pixels(face))


def faces(variant):
    return [face_of(card, variant) for card in dict.fromkeys(variant.deck)]


def rows_of(variant):
    """The listed cards, and then a row to a suit, or two to a long one."""
    listed, suits = listed_faces(variant), len(RULESETS[variant.game].deck.suits)
    plain = [face for face in faces(variant) if face not in listed]
    length = len(plain) // suits
    if length > LONGEST_ROW:
        length //= 2
    return listed, [plain[start : start + length] for start in range(0, len(plain), length)]


def eink_sheet(listed, rows):
    """The listed cards are twice the size: above the suits, or beside them if they are few."""
    width, height = len(rows[0]) * (WIDTH + GAP), len(rows) * (HEIGHT + GAP)
    large = len(listed) * (2 * WIDTH + GAP)
    if len(listed) < len(rows):
        left, top, size = large, 0, (large + width, max(height, 2 * HEIGHT + GAP))
    else:
        left, top = max(large - width, 0) // 2, 2 * HEIGHT + GAP
        size = max(large, width), top + height
    sheet = Image.new("L", (size[0] + GAP, size[1] + GAP), 60)
    for column, face in enumerate(listed):
        doubled = face_image(face).resize((2 * WIDTH, 2 * HEIGHT))
        sheet.paste(doubled, (GAP + column * (2 * WIDTH + GAP), GAP))
    for row, suit in enumerate(rows):
        for column, face in enumerate(suit):
            corner = GAP + left + column * (WIDTH + GAP), GAP + top + row * (HEIGHT + GAP)
            sheet.paste(face_image(face), corner)
    return sheet.quantize(3)


def led_sheet(listed, rows):
    """A suit to a column, and the listed cards below."""
    lines = [*zip(*rows, strict=True)]
    lines += [listed[start : start + len(rows)] for start in range(0, len(listed), len(rows))]
    sheet = Image.new("RGB", (len(rows) * 212 + 16, len(lines) * 64 + 16), "#101014")
    draw = ImageDraw.Draw(sheet)
    for row, line in enumerate(lines):
        for column, face in enumerate(line):
            leds = Image.frombytes("1", (32, 8), led_pixels(face))
            for x, y in ((x, y) for x in range(32) for y in range(8)):
                centre = 20 + column * 212 + x * 6, 19 + row * 64 + y * 6
                draw.circle(centre, 2, "#ff4632" if leds.getpixel((x, y)) else "#26232a")
    return sheet.quantize(3)


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(RULESETS)))
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en")
@click.option(
    "--out", type=click.Path(exists=True, file_okay=False, path_type=Path), default=IMAGES
)
def main(games, language, out):
    """Draw the decks of these games, or of all, each with its first variant's values."""
    for game in games or RULESETS:
        with speaking(language):
            deck = rows_of(load_variants()[next(iter(RULESETS[game].built_in))])
        name = "deck" if game == DEFAULT_GAME else f"deck-{game}"
        eink_sheet(*deck).save(out / f"{name}.png", optimize=True)
        led_sheet(*deck).save(out / f"{name}-led.png", optimize=True)


if __name__ == "__main__":
    main()
