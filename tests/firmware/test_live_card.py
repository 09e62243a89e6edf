"""The live card's firmware as a virtual card, against the table's real link."""

import socket
import ssl
from contextlib import ExitStack, closing, contextmanager

import pytest
from PIL import Image

from controller.config.firmware import FirmwareConfig
from firmware.card.screen import CLEAN_AFTER, QUIET_MS
from hardware.drivers.card_link import CardLink, Enrolment
from hardware.drivers.reports import FacesShown, FaultKind, Press
from hardware.virtual.card import VirtualCard
from hardware.virtual.wifi import Router
from tests.support.panes import WINDOWS, hand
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

    def show(self, pixels, face=None, panes=(), label=None):
        edition = next(self._editions)
        self.link.show(self.card.id, edition, pixels, face or pixels, panes, label)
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


def test_a_fist_is_only_holds(bench):
    bench.card.squeeze(["push", "menu"])
    bench.card.wait(0.5)
    bench.card.press("up")
    until(lambda: len(bench.presses()) == 3)
    held = {press.button: press.held for press in bench.presses()}
    assert held == {"push": True, "menu": True, "up": False}


def test_presses_count_while_the_ink_moves_and_have_seen_only_a_picture_at_rest(bench):
    card, panel = bench.card, bench.card._chip.panel
    bench.show(FACE, label="your turn")
    card.press("up")
    with stalled(card):
        bench.link.show(card.id, 99, OTHER, FACE, label="call?")
        until(lambda: panel.stuck)
        for _ in range(10):
            card.press("down")
    until(lambda: FacesShown(99) in bench.reports)
    card.press("push")
    until(lambda: len(bench.presses()) == 12)
    expected = [Press("up", seen="your turn"), *[Press("down")] * 10, Press("push", seen="call?")]
    assert bench.presses() == expected


@contextmanager
def stalled(card):
    """The next refresh lasts until the end of the block."""
    panel = card._chip.panel

    def activate():
        del panel._activate
        panel._activate()
        panel.stuck = True

    panel._activate = activate
    yield
    card.stick_panel(False)


def counts(count):
    return [count(window) for window in WINDOWS]


def since(before, count):
    return [now - then for now, then in zip(counts(count), before, strict=True)]


def test_in_a_pulse_free_panes_flash_even_with_the_same_card_and_still_ones_are_not_driven(bench):
    card, caption = bench.card, (0, 296, 12, 4)
    bench.show(*hand("ABCDE", "00000"))
    flashes, drives = counts(card.flashes), counts(card.drives)
    bench.show(*hand("ABCDE", "00000", still=[0, 3], caption="locked"))
    assert since(drives, card.drives) == [0] * 5
    around = card.flashes(caption)
    bench.show(*hand("AXCDE", "01100", still=[0, 3], caption="locked"))
    assert since(flashes, card.flashes) == since(drives, card.drives) == [0, 1, 1, 0, 0]
    assert card.flashes(caption) == around
    bench.show(*hand("AXCDY", "01100", still=[0, 3], caption="new total"))
    assert since(flashes, card.flashes) == [0, 1, 1, 0, 1]
    assert counts(card.ghost) == [0] * 5


def test_a_flash_is_not_lost_with_a_picture_that_was_never_shown(bench):
    card, panel = bench.card, bench.card._chip.panel
    bench.show(*hand("ABCDE", "00000"))
    flashes = counts(card.flashes)
    with stalled(card):
        bench.link.show(card.id, 97, *hand("ABCDE", "00000", caption="slow"))
        until(lambda: panel.stuck)
        bench.link.show(card.id, 98, *hand("ABCDE", "01000"))
        card.press("up")  # returns after steps of the firmware
        bench.link.show(card.id, 99, *hand("ABCDE", "01000", caption="after"))
    until(lambda: FacesShown(99) in bench.reports)
    assert since(flashes, card.flashes) == [0, 1, 0, 0, 0]


def test_a_new_connection_in_mid_refresh_leaves_a_still_pane_alone(bench):
    card, panel = bench.card, bench.card._chip.panel
    bench.show(*hand("ABCDE", "00000", still=[2]))
    drives = counts(card.drives)
    after = hand("VWCYZ", "11011", still=[2], caption="restarted")
    with stalled(card):
        bench.link.show(card.id, 98, *hand("ABCDE", "00000", still=[2], caption="slow"))
        until(lambda: panel.stuck)
        old = card._firmware.connection
        bench.link._cards[card.id].connection._socket.shutdown(socket.SHUT_RDWR)
        until(lambda: card._firmware.connection is not old)
        bench.link.show(card.id, 99, *after)
        until(lambda: card._firmware.screen._wanted[0] == after[0])
    until(lambda: FacesShown(99) in bench.reports)
    assert (card.pixels(), since(drives, card.drives)) == (after[0], [1, 1, 0, 1, 1])


@pytest.mark.parametrize(("leave", "back"), [("unplug", "plug"), ("flatten", "charge")])
def test_still_panes_are_drawn_again_after_a_drop_out(bench, leave, back):
    shown = hand("ABCDE", "00000", still=range(5))
    bench.show(*shown)
    flashes = bench.card.flashes()
    getattr(bench.card, leave)()
    until(lambda: not bench.link.connected() and not bench.card.in_contact())
    getattr(bench.card, back)()
    until(lambda: bench.card.flashes() > flashes and bench.card.pixels() == shown[0])
    assert bench.card.ghost() == 0


def test_the_ghosts_of_captions_are_cleaned_without_touching_a_pane(bench):
    card, ghosts = bench.card, []
    bench.show(*hand("ABCDE", "00000", still=[1]))
    drives = counts(card.drives)
    for number in range(3 * CLEAN_AFTER + 1):
        bench.show(*hand("ABCDE", "00000", still=[1], caption=number % 2))
        ghosts.append(card.ghost())
    assert (max(ghosts), ghosts[-1]) == (2 * CLEAN_AFTER, CLEAN_AFTER)
    card.wait(QUIET_MS / 1000)
    until(lambda: card.ghost() == 0)
    assert since(drives, card.drives) == [0] * 5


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
