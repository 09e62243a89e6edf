import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFont

from controller.config.variants import load_variants
from controller.decks.four_card import art
from controller.decks.four_card.art import PIPS
from controller.decks.four_card.cards import CHARACTERS
from controller.decks.suits import SUITS
from controller.faces.card import eink_pixels, emblem_png, face_png, led_pixels
from controller.faces.lettering import FONT_FILES, TITLE_WIDTH, bold, title_lines
from controller.games.four_card.ruleset import CARDS
from controller.language import LANGUAGES, speaking
from tests.support.contact_sheet import face_image, faces

VARIANTS = load_variants()
EMBLEMS = [art.face(card, 0) for card in art.LOOK.suits + CHARACTERS]
LONG_TITLES = (
    "Охотник за головами",
    "Командир монет",
    "Контрабандист",
    "Тёмный джедай",
    "Рыцарь-джедай",
)


def every_title():
    titles = set(LONG_TITLES)
    for language in LANGUAGES:
        with speaking(language):
            titles.update(art.face(card, 0).title for card in CARDS)
    return titles


def test_no_two_faces_of_any_variants_share_their_pixels():
    deck = {face for variant in VARIANTS.values() for face in faces(variant)}
    assert len(deck) > len(CARDS)
    for pixels, length in ((eink_pixels, 4736), (led_pixels, 32)):
        drawn = {pixels(face) for face in (*deck, None)}
        assert len(drawn) == len(deck) + 1
        assert {len(each) for each in drawn} == {length}


def test_a_blank_is_white_paper_or_dark_leds():
    assert set(eink_pixels(None)) == {0xFF}
    assert set(led_pixels(None)) == {0}


def test_eink_rows_run_from_the_top_with_the_leftmost_pixel_in_the_top_bit():
    face = art.face("coins-7", 7)
    title_band, header = eink_pixels(face)[252 * 16 :][:16], eink_pixels(face)[70 * 16 :][:16]
    assert title_band == b"\xc0" + bytes(14) + b"\x03"
    assert header == b"\xcf" + b"\xff" * 14 + b"\xf3"
    assert (face_image(face).mode, face_image(face).size) == ("1", (128, 296))


def test_leds_show_the_sign_on_the_left_and_the_value_on_the_right():
    pixels = led_pixels(art.face("dark-jedi", -14))
    rows = [f"{int.from_bytes(pixels[at : at + 4]):032b}" for at in range(0, 32, 4)]
    assert [row.replace("0", ".").replace("1", "#") for row in rows] == [
        ".....####............##......##.",
        "...####.............###.....###.",
        "..####.............####....####.",
        "..###..........###...##...##.##.",
        "..###.....#....###...##...#..##.",
        "..#####..##..........##...######",
        "...#######...........##......##.",
        ".....####..........######....##.",
    ]


def test_every_value_that_a_host_may_choose_has_its_own_leds():
    deck = [art.face(card, value) for card in CHARACTERS for value in range(-99, 100)]
    assert len(set(map(led_pixels, deck))) == len(deck)


@pytest.mark.parametrize("value", [1, 11, 44, 99])
def test_a_negative_value_shows_its_minus_and_stays_inside_the_frame(value):
    plus, minus = (face_image(art.face("rancor", each)) for each in (value, -value))
    left, top, right, bottom = ImageChops.logical_xor(plus, minus).getbbox()
    assert left >= 8 and right <= 120 and top >= 6 and bottom <= 72


def test_the_fonts_have_every_letter_that_a_card_needs():
    letters = set("".join(every_title()).upper() + "−0123456789ЁЙЪЩ") - {" "}
    for file in FONT_FILES.values():
        font = ImageFont.truetype(file, 20, layout_engine=ImageFont.Layout.BASIC)
        missing = bytes(font.getmask("\N{SNOWMAN}"))
        drawn = {letter: bytes(font.getmask(letter)) for letter in letters}
        assert [letter for letter, ink in drawn.items() if ink == missing or not any(ink)] == []


def test_every_title_fits_in_letters_large_enough_to_read():
    for title in every_title():
        lines, size = title_lines(title)
        assert " ".join(lines).replace("- ", "-") == title.upper()
        assert size >= 14, title
        assert max(map(bold(size).getlength, lines)) <= TITLE_WIDTH + 4, title


@pytest.mark.parametrize("title", LONG_TITLES)
def test_a_long_title_stays_within_its_band(title):
    titled, bare = (
        face_image(art.face("smuggler", 5)._replace(title=each)) for each in (title, "")
    )
    left, top, right, bottom = ImageChops.logical_xor(titled, bare).getbbox()
    assert left >= 6 and right <= 122 and top >= 251 and bottom <= 292


@pytest.mark.parametrize("suit", SUITS)
def test_a_numbered_card_has_as_many_pips_as_its_value(suit):
    layouts, _ = PIPS[suit]
    assert [sum(map(int, rows)) for rows in layouts] == list(range(1, 12))


def test_the_picture_goes_with_the_card_whatever_its_value():
    def picture(face):
        return face_image(face).crop((0, 76, 128, 250)).tobytes()

    three = art.face("coins-3", 3)
    assert picture(three._replace(value=-3)) == picture(three) != picture(art.face("coins-8", 8))


def test_faces_deflate_to_little_over_a_kilobyte():
    sizes = [len(zlib.compress(eink_pixels(face))) for face in faces(VARIANTS["old-republic"])]
    assert sum(sizes) / len(sizes) < 1400
    assert max(sizes) < 2048


def test_a_page_gets_the_same_card_larger_and_smooth():
    face = art.face("jedi-knight", 3)
    picture = Image.open(BytesIO(face_png(face)))
    assert picture.size == (384, 888)
    assert len(picture.getcolors()) > 8
    small = picture.reduce(3).convert("1", dither=Image.Dither.NONE)
    differing = ImageChops.logical_xor(small, face_image(face)).histogram()[-1]
    assert differing < 0.04 * 128 * 296


def test_each_emblem_is_a_mask_of_its_own_with_clear_edges():
    masks = [Image.open(BytesIO(emblem_png(emblem))).getchannel("A") for emblem in EMBLEMS]
    assert len({mask.tobytes() for mask in masks}) == len(EMBLEMS)
    for emblem, mask in zip(EMBLEMS, masks, strict=True):
        left, top, right, bottom = mask.getbbox()
        assert mask.getextrema() == (0, 255)
        assert min(left, top) > 0 and max(right, bottom) < mask.width, emblem


def test_threads_drawing_at_once_get_the_same_faces():
    deck = faces(VARIANTS["old-republic"])[-12:]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(eink_pixels.__wrapped__, deck)) == list(map(eink_pixels, deck))
