"""The card's firmware in real MicroPython, in a heap of 200 KB."""

import socket
import ssl
from contextlib import ExitStack, closing

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from controller.devices.faces import live_card_in, live_pictures
from controller.engine.commands import Next
from controller.faces.live import back_pixels
from controller.orders import Order
from hardware.drivers.card_link import CardLink, Enrolment
from hardware.drivers.reports import FacesShown, Press
from hardware.virtual.ssd1680 import pixels_in
from tests.support.evening import VARIANTS
from tests.support.panes import WINDOWS, hand
from tests.support.real_card import RealCard
from tests.support.reports import Reports
from tests.support.waiting import until


@pytest.fixture
def switch_on(tmp_path):
    with ExitStack() as stack:
        yield lambda *args: stack.enter_context(closing(RealCard(tmp_path / "flash", *args)))


TABLE = """
[dealer]
pulse_pin = 17
[firmware]
card_upside_down = true
[cards]
port = 0
[[seat]]
name = "Han"
live_cards = ["A1", "A2", "A3", "A4"]
[[seat]]
name = "Maz"
"""


def test_it_seeks_the_daemon_is_dealt_locks_idles_and_sleeps_at_shutdown(switch_on, tmp_path):
    daemon = Daemon(parse_config(TABLE, "table.toml", VARIANTS), VARIANTS, tmp_path, MockFactory)
    with daemon.serving("127.0.0.1", 0):
        card = switch_on("A1", Enrolment(tmp_path), "127.0.0.2", daemon.cards.link.port)
        panel = card.chip.panel

        def upright():
            return Image.frombytes("1", (128, 296), panel.pixels()).rotate(180).tobytes()

        def settled():
            return upright() == live_pictures(daemon.feed.latest)["A1"][0]

        daemon.loop.submit(Order(Next()))
        views = daemon.feed.latest
        dealt = views.seats[0].cards[0]
        until(settled)
        assert live_card_in(upright(), views.public.variant, "en") == dealt

        flashes, before = panel.flashes, panel.pixels()
        card.press("exit")
        until(lambda: daemon.feed.latest.public.seat(1).locked[0] and settled())
        assert (panel.pixels() != before, panel.flashes) == (True, flashes)

        rested = card.chip.idle_ms.copy()
        until(lambda: card.chip.idle_ms.total() > rested.total() + 100)
        assert (list(card.chip.idle_ms - rested), card.chip.busy_ms.total()) == ([80_000_000], 0)
    assert card.process.wait(20) == 0
    assert upright() == back_pixels()


@pytest.mark.parametrize("turned", [False, True])
def test_it_flashes_only_the_free_panes_and_says_what_a_press_saw(switch_on, tmp_path, turned):
    enrolment, reports = Enrolment(tmp_path), Reports()
    with closing(CardLink(enrolment, "127.0.0.1", 0, lambda _, report: reports(report))) as link:
        link.set_options((0, turned, 1, 0))
        link.set_back(back_pixels(), back_pixels())
        link.start()
        card = switch_on("A1", enrolment, "127.0.0.1", link.port)
        panel = card.chip.panel

        def as_on_glass(pixels):
            return Image.frombytes("1", (128, 296), pixels).rotate(180 * turned).tobytes()

        def drives_after(edition, shown):
            link.show("A1", edition, *shown, label=edition)
            until(lambda: FacesShown(edition) in reports)
            assert panel.pixels() == as_on_glass(shown[0])
            areas = (as_on_glass(pixels_in(window).to_bytes(4736)) for window in WINDOWS)
            return [panel.driven.highest(int.from_bytes(area)) for area in areas]

        before = drives_after(1, hand("ABCDE", "00000"))
        drives_after(2, hand("ABCDE", "00000", still=[0, 3], caption="locked"))
        after = drives_after(3, hand("AXCDY", "01101", still=[0, 3], caption="pulsed"))
        assert [b - a for a, b in zip(before, after, strict=True)] == [0, 1, 1, 0, 1]
        card.press("push")
        until(lambda: Press("push", seen=3) in reports)


def test_it_refuses_another_table_s_certificate_and_tries_again(switch_on, tmp_path):
    other = Enrolment(tmp_path / "other").tls()
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        switch_on("AB", Enrolment(tmp_path), "127.0.0.1", server.getsockname()[1])
        for _ in range(2):
            with server.accept()[0] as accepted, pytest.raises(ssl.SSLError, match="ALERT"):
                other.wrap_socket(accepted, server_side=True)
