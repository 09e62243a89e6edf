"""The live card's firmware as a virtual card, against the table's real link."""

import socket
import ssl
from contextlib import ExitStack, closing

import pytest
from PIL import Image

from controller.config.firmware import FirmwareConfig
from hardware.drivers.card_link import CardLink, Enrolment
from hardware.drivers.reports import FacesShown, FaultKind, Press
from hardware.virtual.card import VirtualCard
from hardware.virtual.wifi import Router
from tests.support.reports import Reports
from tests.support.rig import picture
from tests.support.waiting import until

BACK, LOST, FACE, OTHER = map(picture, ["back", "lost", "face", "other"])


class Bench:
    """One card, and a table that can be started again."""

    def __init__(self, folder, stack):
        self.enrolment = Enrolment(folder)
        self.router = Router(fast=True)
        self.card = VirtualCard(folder, 1, None, self.router, fast=True, seed=1)
        stack.callback(self.card.close)
        self._stack = stack
        self._editions = iter(range(1, 1000))
        self.start()
        self.secret = self.enrolment.enrol(self.card.id)
        self.card.enrol(self.enrolment.certificate(), self.secret, self.link.port)
        self.show(FACE)

    def start(self, host="127.0.0.1", port=0):
        self.reports = reports = Reports()
        self.link = CardLink(self.enrolment, host, port, lambda card, report: reports(report))
        self.link.set_back(BACK, LOST)
        self._stack.enter_context(closing(self.link)).start()

    def show(self, pixels, face=None):
        edition = next(self._editions)
        self.link.show(self.card.id, edition, pixels, face or pixels)
        until(lambda: FacesShown(edition) in self.reports)
        assert self.card.pixels() == pixels

    def comes_to(self, pixels):
        until(lambda: self.card.pixels() == pixels)

    def presses(self):
        return self.reports.of(Press)


@pytest.fixture
def bench(tmp_path):
    with ExitStack() as stack:
        bench = Bench(tmp_path, stack)
        yield bench
        assert bench.card.violations() == []


def test_a_new_face_flashes_and_a_new_caption_does_not(bench):
    card = bench.card
    flashes, refreshes = card.flashes(), card.refreshes()
    bench.show(OTHER, face=FACE)
    assert (card.flashes(), card.refreshes()) == (flashes, refreshes + 1)
    bench.show(OTHER, face="drawn again")
    assert card.flashes() == flashes + 1


def turned(pixels):
    return Image.frombytes("1", (128, 296), pixels).rotate(180).tobytes()


def test_a_card_that_is_built_the_other_way_round_is_told_so_and_remembers(bench):
    card = bench.card
    bench.link.set_options(FirmwareConfig(card_upside_down=True, card_swap_rocker=True).for_cards)
    bench.comes_to(turned(FACE))
    for control in ("up", "push", "down"):
        card.press(control)
    until(lambda: len(bench.presses()) == 3)
    assert bench.presses() == [Press("down"), Press("push"), Press("up")]
    card.flatten()
    card.unplug()
    card.charge()
    bench.comes_to(turned(LOST))


def test_a_card_with_other_glass_gets_its_column_and_the_slow_refresh(bench):
    panel = bench.card._chip.panel
    panel.first_source, panel.holds_fast_waveform = 8, False
    bench.link.set_options(FirmwareConfig(card_first_column=8, card_fast_ink=False).for_cards)
    bench.show(OTHER)


def test_every_control_reports_a_press_or_a_hold_once(bench):
    made = [Press(c, held) for c in ("up", "down", "push", "menu", "exit") for held in (0, 1)]
    for press in made:
        bench.card.press(press.button, 900 if press.held else None)
    until(lambda: len(bench.presses()) >= len(made))
    assert bench.presses() == made


def test_out_of_range_it_replaces_its_face_and_its_presses_are_lost(bench):
    bench.card.unplug()
    bench.comes_to(LOST)
    bench.card.press("push", 900)
    bench.card.plug()
    bench.comes_to(FACE)
    bench.card.press("up")
    until(bench.presses)
    assert bench.presses() == [Press("up")]


def test_a_table_that_falls_silent_is_given_up(bench):
    bench.router.loss = 1.0
    bench.card.wait(5)
    bench.comes_to(LOST)
    bench.router.loss = 0.0


def test_a_radio_that_passes_nothing_is_joined_afresh_well_within_a_minute(bench):
    card = bench.card
    for _ in range(2):
        card.hang_radio()
        card.wait(5)
        bench.comes_to(LOST)
        for _ in range(30):
            if card._radio.hung:
                card.wait(1)
                card.press("up")  # returns after steps of the firmware
        assert not card._radio.hung
        bench.comes_to(FACE)


def test_each_card_gives_the_router_a_name_of_its_own(bench, tmp_path):
    with closing(VirtualCard(tmp_path, 2, None, bench.router, fast=True, seed=1)) as other:
        other.enrol(bench.enrolment.certificate(), bench.enrolment.enrol(other.id), bench.link.port)
        until(other.in_contact)
    names = sorted(bench.router.names.values())
    assert names == ["sabacc-card-48ca43c00001", "sabacc-card-48ca43c00002"]


def test_it_comes_back_after_the_router_with_late_and_lost_packets(bench):
    flashes = bench.card.flashes()
    bench.router.wake_up, bench.router.loss = 0.03, 0.1
    bench.router.reboot()
    until(lambda: bench.card.flashes() >= flashes + 2)
    bench.comes_to(FACE)


def test_a_flat_card_keeps_its_face_and_replaces_it_when_charged(bench):
    bench.card.flatten()
    until(lambda: not bench.link.connected())
    assert bench.card.pixels() == FACE
    bench.card.unplug()
    bench.card.charge()
    bench.comes_to(LOST)


def test_it_tells_another_table_nothing(bench, tmp_path):
    other = Enrolment(tmp_path / "other")
    with socket.create_server(("127.0.0.1", 0)) as server:
        bench.card.enrol(bench.enrolment.certificate(), bench.secret, server.getsockname()[1])
        with server.accept()[0] as accepted, pytest.raises(ssl.SSLError, match="ALERT"):
            other.tls().wrap_socket(accepted, server_side=True)
    bench.comes_to(LOST)


def test_no_face_is_kept_in_flash(bench, tmp_path):
    kept = {file.name: file.read_bytes() for file in tmp_path.glob("card-*-flash/*")}
    assert kept.keys() == {"card.json", "table.der", "backs.bin"}
    assert kept["backs.bin"] == BACK + LOST


def test_it_sleeps_at_shutdown_and_a_press_wakes_it_to_find_the_table_elsewhere(bench):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("there is only one loopback address")
    bench.link.close()
    until(bench.card.asleep)
    assert bench.card.pixels() == BACK
    bench.start("127.0.0.2", bench.link.port)
    bench.router.hosts = ["127.0.0.2"]
    bench.card.press("menu")
    bench.show(OTHER)
    assert bench.presses() == []


def test_it_sleeps_after_ten_minutes_alone(bench):
    bench.card.unplug()
    bench.comes_to(LOST)
    for _ in range(115):
        bench.card.wait(5)
    bench.card.press("up")  # returns after steps of the firmware
    assert not bench.card.asleep()
    for _ in range(6):
        bench.card.wait(5)
    until(bench.card.asleep)
    assert bench.card.pixels() == BACK


def test_a_stuck_panel_is_reported_and_tried_again(bench):
    bench.card.stick_panel()
    bench.link.show(bench.card.id, 99, OTHER, OTHER)
    until(lambda: [fault.kind for fault in bench.reports.faults()] == [FaultKind.STALE])
    bench.card.stick_panel(False)
    bench.card.wait(1)
    until(lambda: bench.reports.faults() == ())
    assert bench.card.pixels() == OTHER
