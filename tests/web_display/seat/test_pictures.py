"""A phone's pictures are those of the cards that it holds now, pixel for pixel."""

import base64
import hashlib
import html
import io
import re
from unittest.mock import patch
from urllib.parse import urlsplit

from PIL import Image

from controller.engine.commands import Next, VoidHand
from controller.faces import face_png
from controller.faces.card import card_image
from controller.games.known import face_of
from controller.orders import ApprovePhone, Unpair
from tests.support.phones import approved, bare_table, signed_in
from tests.support.table import demo_table
from tests.support.waiting import until
from web_display.server import pictures

DRAWN = """images => images.filter(i => i.complete && i.naturalWidth).map(image => {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL().split(",")[1];
})"""


def pixels(png):
    """As a digest, since pytest takes minutes to show how two pictures' bytes differ."""
    return hashlib.sha256(Image.open(io.BytesIO(png)).convert("L").tobytes()).hexdigest()


def on_screen(phone):
    def drawn():
        pictures = phone.locator("#cards img").evaluate_all(DRAWN)
        return len(pictures) == 4 and pictures

    return [pixels(base64.b64decode(picture)) for picture in until(drawn)]


def held(table, seat):
    cards = table.views.seats[seat - 1].cards
    return [pixels(face_png(face_of(card, table.wall.variant))) for card in cards]


def addresses(phone):
    return [html.unescape(url) for url in re.findall(r'/seat/cards/[^"]+', phone.sees())]


def test_a_phone_that_changes_seats_shows_the_new_seats_pictures(phones):
    with demo_table(pad="none") as table:
        table.press("next")
        phone = phones.open(f"{table.url}/seat")
        for seat in 1, 2:
            phone.tap(f"#chair-{seat}")
            phone.wait_for_selector(".sequence")
            [request] = table.views.phones.values()
            table.press(*request.sequence, seat=seat)
            assert on_screen(phone) == held(table, seat)
            table.order(Unpair(seat))


def test_a_phone_left_open_shows_a_fresh_tables_pictures(phones):
    phone, port = None, 0
    for seed in 1, 2:
        with bare_table(seed=seed, port=port) as table:
            phone, port = phone or phones.open(f"{table.url}/seat"), urlsplit(table.url).port
            phone.tap("#chair-1")
            table.order(ApprovePhone(int(phone.inner_text(".ticket"))))
            table.order(Next())
            assert on_screen(phone) == held(table, 1)


def test_an_address_gives_one_picture_or_none(table, dealer, han):
    dealer.do("next")
    english = addresses(han)
    picture = han.http.get(english[0]).data
    han.http.set_cookie("sabacc_language", "ru")
    assert not {*english} & {*addresses(han)}
    assert han.http.get(english[0]).data == picture != han.http.get(addresses(han)[0]).data

    table.order(VoidHand())
    dealer.do("next")
    assert han.http.get(english[0].replace("draw=1", "draw=2")).status_code == 404


def test_an_address_says_nothing_of_the_card_to_anyone_else():
    seen = []
    for _phone in range(2):
        with bare_table(seed=1) as table:
            phone = approved(table, signed_in(table), 1)
            table.order(Next())
            seen.append((table.views.seats[0].cards, {*addresses(phone)}))
    (cards, first), (same_cards, second) = seen
    assert cards == same_cards
    assert len(first | second) == 8


def test_a_public_picture_is_no_quicker_for_a_card_that_a_phone_has_been_shown(table, dealer, han):
    dealer.do("next")
    han.http.get(re.search(r'/seat/cards/[^"]+', han.sees())[0].replace("&amp;", "&"))
    card, variant = table.views.seats[0].cards[0], table.wall.variant
    pictures._shown_png.cache_clear()
    with patch("controller.faces.card.card_image", wraps=card_image) as drawn:
        assert han.http.get(f"/pictures/en/{card}/{variant.value(card)}.png").status_code == 200
    drawn.assert_called_once()
