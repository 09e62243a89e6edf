import zlib

from controller.decks.kessel.art import LISTED, face
from controller.faces.card import eink_pixels, emblem_png, led_pixels
from tests.support.contact_sheet import face_image, faces
from tests.support.felt import VARIANTS

FACES = faces(VARIANTS["kessel"])


def test_the_faces_are_all_different_and_small():
    assert len({*map(eink_pixels, FACES)}) == len({*map(led_pixels, FACES)}) == 16
    assert max(len(zlib.compress(eink_pixels(each))) for each in FACES) < 2048
    assert len({emblem_png(face(card, 0)) for card in LISTED}) == 4


def test_sand_is_light_and_blood_is_dark():
    white = [face_image(each).convert("L").histogram()[255] for each in FACES]
    assert all(sand > blood for sand, blood in zip(white[:8], white[8:], strict=True))


def test_a_mark_gives_way_to_the_value_taken():
    assert [face(card, 0).text for card in LISTED] == ["?", "?", "=", "="]
    for card in LISTED:
        assert (face(card, 4).value, face(card, 4).text) == (4, "4")
