"""What a recording of a real browser's match gives away."""

import re
import socket
from base64 import b64decode, b64encode
from contextlib import closing
from http.client import HTTPResponse
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from controller.decks.four_card.art import card_name
from controller.faces import face_png
from controller.games.known import face_of
from tests.support.phones import bare_table
from tests.support.relay import relay
from tests.support.waiting import until
from web_display.server.sealed import SIZES
from web_display.server.visitor import digest

TAG = 16
FRAME = rb"data: ([\w+/=]{9,})\n\n"
# All that may be asked for in the clear, none of which depends on who asks.
OPEN = re.compile(
    r"/(seat|dealer)|(/seat|/dealer)?/static/[\w.-]+|/fonts/\w+\.ttf|/pictures/characters/.*"
)


def messages(stream):
    """The head and body of each HTTP message. One with no length takes all the rest."""
    rest = bytes(stream)
    while b"\r\n\r\n" in rest:
        head, _, rest = rest.partition(b"\r\n\r\n")
        stated = re.search(rb"Content-Length: (\d+)", head)
        length = int(stated[1]) if stated else len(rest) * (b"chunked" in head)
        yield head, rest[:length]
        rest = rest[length:]


def play_a_match(phones, table, url):
    """It is won by a fold, so no card is ever shown. Gives all that must not be overheard."""
    through, cards, secrets = SimpleNamespace(url=url, pin=table.pin), set(), [table.pin]
    console = phones.console(through)
    players = han, leia = [phones.approved(through, console, seat) for seat in (1, 2)]
    han.tap("#settings summary")
    with han.expect_navigation():
        han.tap("#hint-switch")

    def look():
        for phone, seat in zip(players, table.views.seats, strict=True):
            cards.update(seat.cards)
            for place, card in enumerate(seat.cards, 1):
                phone.wait_for_selector(f'#place-{place} img[src][alt="{card_name(card)}"]')
        expect(han.locator("#hint")).to_contain_text("Chance to win")

    console.tap("#next")
    until(lambda: table.wall.turn)
    look()
    han.tap("#place-1 .lock")
    until(lambda: table.locked(1))
    console.tap("#pulse")
    until(lambda: table.wall.pulses)
    look()
    han.tap(".raise .wide")
    leia.tap("#fold-2")
    leia.tap("dialog .danger")
    until(lambda: table.wall.result)
    console.tap("#next")
    expect(leia.locator("#status")).to_contain_text("Match won by", timeout=30_000)

    for page in console, *players:
        secret = page.evaluate("localStorage.secret")
        secrets += [secret, digest(secret)]
        page.close()
    assert set(table.views.phones) < set(secrets)
    return cards, secrets


def test_a_recording_gives_no_card_hint_pin_or_way_to_act(phones):
    with bare_table(hands=1, hints=True) as table:
        port = urlsplit(table.url).port
        with relay(port) as (url, recording):
            cards, secrets = play_a_match(phones, table, url)
        exchanges = [
            (request, body, answer)
            for heard in recording
            for (request, body), (_, answer) in zip(
                messages(heard.sent), messages(heard.answered), strict=False
            )
        ]
        sealed = [each for each in exchanges if re.match(rb"\w+ /sealed[ ?]", each[0])]
        frames = [b64decode(f) for *_, answer in sealed for f in re.findall(FRAME, answer)]

        # By content and by picture.
        everything = b"".join([*(b"".join(heard) for heard in recording), *frames])
        words = [*secrets, "Chance to win", *(card for card in cards if "-" in card)]
        words += [card_name(card) for card in cards if "-" in card]
        pictures = [face_png(face_of(card, table.wall.variant))[300:600] for card in cards]
        for private in [*(word.encode() for word in words), *pictures, *map(b64encode, pictures)]:
            assert private not in everything
        assert b"Set-Cookie" not in everything
        paths = {request.split()[1].decode() for request, *_ in exchanges}
        assert {p for p in paths if not (p.startswith("/sealed") or OPEN.fullmatch(p))} == set()

        # By length.
        posts = [(body, answer) for request, body, answer in sealed if request.startswith(b"POST")]
        assert len({len(body) for body, _ in posts}) == 1
        assert {len(answer) - TAG for _, answer in posts} == {SIZES["application"], SIZES["image"]}
        assert len(frames) > 20
        assert {len(frame) - TAG for frame in frames} == {SIZES["text"]}

        # By sending it all again.
        before = table.views
        for request, body, _ in sealed:
            with socket.create_connection(("127.0.0.1", port)) as again:
                again.sendall(request + b"\r\n\r\n" + body)
                with closing(HTTPResponse(again)) as answer:
                    answer.begin()
                    assert answer.status == 410
        assert table.views is before
