"""The card's firmware in real MicroPython, in a heap of 200 KB."""

import json
import socket
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack, closing, suppress

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from controller.devices.faces import live_card_in, live_pictures
from controller.engine.commands import Next
from controller.faces import back_pixels
from controller.orders import Order
from firmware.clock import DEBOUNCE_MS
from hardware.drivers.card_link import CardLink, Enrolment
from hardware.drivers.reports import FacesShown, Press
from hardware.virtual.machine_esp32 import CONTROLS, Esp32
from hardware.virtual.ssd1680 import pixels_in
from tests.support.evening import VARIANTS
from tests.support.panes import WINDOWS, hand
from tests.support.programs import ROOT, program
from tests.support.reports import Reports
from tests.support.waiting import until


class RealCard:
    def __init__(self, folder, card_id, enrolment, host, port):
        settings = {"ssid": "", "password": "", "secret": enrolment.enrol(card_id)}
        folder.mkdir()
        (folder / "card.json").write_text(json.dumps(settings | {"host": host, "port": port}))
        (folder / "table.der").write_bytes(enrolment.certificate())
        self.chip = Esp32(card_id, fast=True, clock=time.monotonic, spend=float)
        self.printed = []
        script = ROOT / "tests/support/micropython_card.py"
        self.process = subprocess.Popen(
            [program("micropython"), "-X", "heapsize=200K", script],
            cwd=folder,
            env={"MICROPYPATH": str(ROOT)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def press(self, control):
        self._looks = []
        self.chip.contacts = frozenset([control])

    def _look(self, pin):
        """The finger lifts once the firmware has seen it for longer than the debounce."""
        if pin in (CONTROLS[control] for control in self.chip.contacts):
            if self._looks[2:] and self._looks[-2] - self._looks[1] > 2 * DEBOUNCE_MS / 1000:
                self.chip.contacts = frozenset()
            self._looks.append(time.monotonic())

    def close(self):
        with self.process:
            self.process.kill()
            self._thread.join()
        assert (self.printed, list(self.chip.rejected)) == ([], [])

    def _serve(self):
        with suppress(BrokenPipeError), open(self.process.stdout.fileno(), closefd=False) as lines:
            for line in lines:
                if not line.startswith("["):
                    self.printed.append(line)
                elif line.endswith("\n"):
                    head, tab, data = line.partition("\t")
                    name, args = json.loads(head)
                    if name == "read_pin":
                        self._look(*args)
                    result = getattr(self.chip, name)(*args, *[bytes.fromhex(data)] * len(tab))
                    self.process.stdin.write(json.dumps(result, default=bytes.hex).encode() + b"\n")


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
