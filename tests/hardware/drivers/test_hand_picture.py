from itertools import product
from string import ascii_letters, digits
from unittest.mock import patch

import pytest
from PIL import ImageChops

from controller.faces import hand as art
from controller.faces.hand import (
    PLACE_WINDOWS,
    Controls,
    HandPicture,
    Place,
    faces_in,
    hand_pixels,
    held_sideways,
)
from controller.faces.lettering import bold
from controller.faces.live import Caption, live_pixels
from controller.faces.small import SMALL_WIDTH, small_face
from controller.games.known import listed_faces
from controller.language import LANGUAGES, speaking
from tests.support.contact_sheet import faces
from tests.support.hand_sheet import VARIANTS, places

FIVE = places("traditional", "coins-11 demise staves-4 idiot flasks-ace")
BUSY = HandPicture(
    FIVE,
    total="−13 → −10",
    credits="999999",
    pot="Уравнять 999999",
    status="Ё" * 60,
    controls=Controls(*["Щ" * 20] * 4),
    asking=True,
)
FLAGS = ("locked", "chosen", "cursor", "face_up")
RUSSIAN = "".join(map(chr, range(ord("А"), ord("я") + 1))) + "Ёё"
SIZES = {*art.TOTAL_SIZES, *art.LONG_TOTAL_SIZES, *art.TITLE_SIZES}
SIZES |= {*art.STATUS_SIZES, *art.SMALL_SIZES}


def windows(hand):
    return [window.read(hand_pixels(hand)) for window in PLACE_WINDOWS]


def difference(one, other):
    return ImageChops.logical_xor(*(held_sideways(hand_pixels(each)) for each in (one, other)))


def test_the_bytes_are_a_live_cards_with_the_controls_at_the_first_row():
    pixels = hand_pixels(HandPicture(controls=Controls(menu="Yes")))
    assert len(pixels) == len(live_pixels(None, Caption("")))
    # The top edge of Menu's tab is the first pixel of the row, and its bottom edge the 29th.
    assert pixels[:16] == b"\x7f\xff\xff\xf7" + b"\xff" * 12


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_of_every_variant_is_read_back_from_every_place(language):
    with speaking(language):
        decks = {tuple(faces(variant)) for variant in VARIANTS.values()}
    for deck in decks:
        assert len({small_face(face).tobytes() for face in deck}) == len(deck)
        for start in range(0, len(deck), 5):
            held = (deck * 2)[start : start + 5]
            assert (
                faces_in(hand_pixels(BUSY._replace(places=tuple(map(Place, held)))), deck) == held
            )


def test_every_value_that_a_host_may_choose_has_its_own_pixels():
    face = FIVE[1].face
    drawn = {small_face(face._replace(value=value)).tobytes() for value in range(-99, 100)}
    assert len(drawn) == 199


def test_no_mark_or_text_touches_a_places_window():
    bare = windows(HandPicture(FIVE))
    pictures = set()
    for flags in product((False, True), repeat=len(FLAGS)):
        marks = dict(zip(FLAGS, flags, strict=True))
        hand = BUSY._replace(places=tuple(place._replace(**marks) for place in FIVE))
        assert windows(hand) == bare, marks
        pictures.add(hand_pixels(hand))
    assert len(pictures) == 2 ** len(FLAGS)


@pytest.mark.parametrize("n", range(5))
def test_a_new_card_changes_nothing_outside_its_window(n):
    (new,) = places("kessel", "blood-sylop")
    before = hand_pixels(BUSY)
    after = hand_pixels(BUSY._replace(places=(*FIVE[:n], new, *FIVE[n + 1 :])))
    changed = [divmod(at, 16) for at in range(len(before)) if before[at] != after[at]]
    first_row, rows, first_byte, row_bytes = PLACE_WINDOWS[n]
    assert {row for row, _ in changed} <= set(range(first_row, first_row + rows))
    assert {byte for _, byte in changed} == set(range(first_byte, first_byte + row_bytes))


@pytest.mark.parametrize(
    "hand",
    [HandPicture((Place(),) * 5), HandPicture(title="Empty seat")],
)
def test_no_face_is_read_from_a_board_that_shows_none(hand):
    assert faces_in(hand_pixels(hand), faces(VARIANTS["traditional"])) == (None,) * 5


def test_a_sixth_place_is_refused():
    with pytest.raises(ValueError, match="5 places, not 6"):
        hand_pixels(HandPicture((Place(),) * 6))


@pytest.mark.parametrize("size", sorted(SIZES))
def test_every_letter_is_drawn_and_a_minus_is_a_bar(size):
    missing = art._line("\N{SNOWMAN}", size).tobytes()
    for letter in ascii_letters + digits + RUSSIAN + "−+-=?!.,:·×…«»—→":
        mask = art._line(letter, size)
        assert mask.getbbox() and mask.tobytes() != missing, letter
    left, _top, right, _bottom = art._line("−", size).getbbox()
    assert right - left >= 4


@pytest.mark.parametrize("value", [1, 11, 44, 99])
def test_a_negative_value_has_a_thick_minus_inside_its_card(value):
    figures = small_face(FIVE[1].face._replace(value=-value)).crop((2, 4, SMALL_WIDTH - 2, 32))
    left, _top, right, _bottom = figures.getbbox()
    assert left > 0 and right < figures.width
    assert figures.crop((left, 0, left + 9, figures.height)).histogram()[-1] == 9 * 4


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_fits_inside_its_card(language):
    with speaking(language):
        labels = {face.label for variant in VARIANTS.values() for face in listed_faces(variant)}
    assert len(labels) > 8
    assert [each for each in labels if bold(13).getlength(each, "1") > SMALL_WIDTH - 2] == []


def cut_texts(hand):
    with patch.object(art, "_line", wraps=art._line) as line:
        hand_pixels.__wrapped__(hand)
    return [text for (text, _size), _ in line.call_args_list if text.endswith("…")]


@pytest.mark.parametrize(
    "status",
    [
        "Повысить до 999999?",
        "Целевая проверка: Лэндо?",
        "Оставить старую карту?",
        "Из колоды Крови за 10?",
    ],
)
def test_the_longest_russian_texts_fit_whole_all_at_once(status):
    controls = Controls("Открыть", "Отмена", "Выбрать", "Вернуть")
    assert cut_texts(BUSY._replace(total="−50 → −10", status=status, controls=controls)) == []


@pytest.mark.parametrize("title", ["Запасная карта 7CD1", "Нет связи со столом", "Компьютер"])
def test_the_longest_russian_titles_fit_whole(title):
    assert cut_texts(HandPicture(title=title)) == []


def test_a_text_that_is_too_long_is_cut_and_covers_no_other():
    blank = HandPicture(FIVE, "−23", "200")
    texts = {"pot": "Щ" * 60, "status": "Й" * 60, "controls": BUSY.controls}
    assert cut_texts(blank._replace(**texts))
    inked = [ImageChops.invert(held_sideways(hand_pixels(blank)))]
    inked += [difference(blank, blank._replace(**{field: text})) for field, text in texts.items()]
    together = ImageChops.invert(held_sideways(hand_pixels(blank._replace(**texts))))
    dots = [each.histogram()[-1] for each in inked]
    assert all(dots) and sum(dots) == together.histogram()[-1]
