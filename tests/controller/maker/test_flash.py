"""`sabacc flash` and real mpremote, against real MicroPython on a pty."""

import os
import select
import socket
import subprocess
import threading
import tty
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.variants import load_variants
from controller.devices import faces
from controller.maker.flash.pico import blank_picos
from controller.maker.flash.repl import firmware_files
from controller.maker.site import Port
from firmware.seat.store import MOST_FACES
from firmware.seat.wire import VERSION
from hardware.drivers.reports import DeviceFault, FaultKind, Hello
from hardware.drivers.seat_link import SeatLink, identify
from hardware.drivers.seat_link.wanted import pack
from tests.support.programs import ROOT, program
from tests.support.reports import Reports
from tests.support.rig import BOARD_ID
from tests.support.waiting import until


class Pico:
    """Its flash is a folder. A reset ends MicroPython, which starts again on a new pty."""

    def __init__(self, folder, env):
        self.path = folder / "pico"
        self.flash = folder / "flash"
        self._env = {"MICROPYPATH": str(ROOT), "PLATFORM": "rp2", "MINOR": "25", **env}
        boot = ROOT / "tests/support/micropython_boot.py"
        self._command = [program("micropython"), "-X", "heapsize=190K", "-i", boot]
        self._closing = False
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        until(self.path.exists)

    def files(self):
        return {str(f.relative_to(self.flash)): f.read_bytes() for f in self.flash.rglob("*.py")}

    def faces(self):
        return {file.name: file.read_bytes() for file in (self.flash / "faces").iterdir()}

    def close(self):
        self._closing = True
        self._thread.join()

    def _run(self):
        while not self._closing:
            master, slave = os.openpty()
            tty.setraw(slave)
            ours, theirs = socket.socketpair()
            streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
            with (
                ours,
                subprocess.Popen(self._command, cwd=self.flash, env=self._env, **streams) as child,
            ):
                theirs.close()
                self.path.symlink_to(os.ttyname(slave))
                self._relay(master, ours)
                child.kill()
            self.path.unlink()
            os.close(master)
            os.close(slave)

    def _relay(self, master, console):
        try:
            while not self._closing:
                for source in select.select([master, console], [], [], 0.02)[0]:
                    if source == master:
                        console.sendall(os.read(master, 4096))
                    elif not os.write(master, console.recv(4096)):
                        return
        except ConnectionError:
            return


def packed_deck(display, variant, language):
    return dict(map(pack, faces.deck(display, load_variants()[variant], language)))


@pytest.fixture
def plug_in(tmp_path):
    def plug_in(files=(), **env):
        (tmp_path / "flash").mkdir()
        for name, content in dict(files).items():
            (tmp_path / "flash" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "flash" / name).write_bytes(content)
        return stack.enter_context(closing(Pico(tmp_path, env)))

    with ExitStack() as stack:
        yield plug_in


@pytest.fixture
def flash(tmp_path, monkeypatch):
    """Runs the command on a computer that has only the ports in `flash.ports`."""

    def flash(*args, answers=""):
        args = ["flash", "--data-dir", tmp_path / "data", *args]
        result = CliRunner().invoke(main, list(map(str, args)), answers, catch_exceptions=False)
        return result.exit_code, " ".join(result.output.split())

    flash.ports = []
    monkeypatch.setattr("controller.maker.site.Site.ports", lambda site: flash.ports)
    monkeypatch.setattr("controller.maker.flash.pico.blank_picos", lambda: 0)
    return flash


def test_a_pico_is_found_flashed_and_greeted_and_keeps_its_owner_s_program(plug_in, flash):
    pico = plug_in({"main.py": b"print('blink')"})
    flash.ports += [Port("/nowhere", "a reader"), Port(str(pico.path), "Board", pico=True)]
    status, said = flash(answers="y\n")
    assert status == 0, said
    assert f"Board {BOARD_ID}: {len(firmware_files('seat'))} files written and verified" in said
    assert "/nowhere" not in said
    assert pico.files() == {**firmware_files("seat"), "main-before-sabacc.py": b"print('blink')"}
    assert identify(str(pico.path)).board_id == BOARD_ID
    assert "68 card faces loaded" in said
    assert pico.faces() == packed_deck("eink", "old-republic", "en")


def test_a_board_gets_the_deck_that_its_seat_will_show_within_its_room(plug_in, flash, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/table.toml").write_text(
        '[game]\nlanguage = "ru"\n[dealer]\npulse_pin = 17\n[[seat]]\nname = "Han"\n'
        f'display = "led"\nboard = "/dev/ttyACM0"\nboard_id = "{BOARD_ID.lower()}"\n'
    )
    deck = packed_deck("led", "old-republic", "ru")
    cut = min(deck)
    there = {f"{n:012x}": b"" for n in range(100)} | deck | {cut: b"", "display": b"led"}
    pico = plug_in({f"faces/{name}": data for name, data in there.items()})
    status, said = flash(pico.path)
    assert status == 0, said
    assert "1 card face loaded" in said
    assert pico.faces().items() > {**deck, "display": b"led"}.items()
    assert len(pico.faces()) == MOST_FACES + 1


def test_a_board_with_its_watchdog_armed_is_upgraded(plug_in, flash):
    old = {**firmware_files("seat"), "firmware/retired.py": b""}
    old["firmware/seat/pins.py"] += b"# last year's\n"
    pico, reports = plug_in(old), Reports()
    with closing(SeatLink(str(pico.path), "led", reports, pad=False, board_id=None)) as link:
        link.start()
        until(lambda: reports.faults() == ())
        status, said = flash(pico.path)
        assert status == 1
        assert "held by another program" in said
    status, said = flash("--no-deck", pico.path)
    assert status == 0, said
    assert "2 files written" in said
    assert pico.faces() == {"display": b"led"}
    assert pico.files() == firmware_files("seat")


def test_a_board_that_is_refused_for_its_version_is_accepted_once_flashed(plug_in, flash):
    old = firmware_files("seat")
    old["firmware/seat/wire.py"] += b"VERSION = 1\n"
    pico = plug_in(old)

    def connect():
        reports = Reports()
        with closing(SeatLink(str(pico.path), "led", reports, pad=False, board_id=None)) as link:
            link.start()
            until(lambda: reports.of(Hello) and reports.faults() not in (None, silent))
        return reports.of(Hello)[0].version, [fault.kind for fault in reports.faults()]

    silent = (DeviceFault("board", FaultKind.SILENT, str(pico.path)),)  # while it boots
    assert connect() == (1, [FaultKind.WRONG_VERSION])
    status, said = flash("--no-deck", pico.path)
    assert status == 0, said
    assert connect() == (VERSION, [])


@pytest.mark.parametrize(
    ("flaw", "why"),
    [("WORN_AT", "did not read back as it was written"), ("FULL_AT", "Its flash is full")],
)
def test_a_failed_write_is_reported_and_half_a_firmware_never_runs(plug_in, flash, flaw, why):
    pico = plug_in({"main.py": b"", "firmware/clock.py": b""}, **{flaw: "firmware/clock.py"})
    status, said = flash(pico.path)
    assert status == 1
    assert why in said
    assert "main.py" not in pico.files()


@pytest.mark.parametrize(
    ("env", "why"),
    [({"MINOR": "24"}, "needs 1.25 or later"), ({"PLATFORM": "esp32"}, "not a Pico")],
)
def test_the_wrong_micropython_is_left_as_it_was(plug_in, flash, env, why):
    pico = plug_in({"main.py": b"pass"}, **env)
    status, said = flash(pico.path)
    assert status == 1
    assert why in said
    assert pico.files() == {"main.py": b"pass"}


def test_a_missing_port_and_a_mute_one_each_get_their_remedy(flash, tmp_path, monkeypatch):
    monkeypatch.setattr("controller.maker.flash.repl.ANSWER_SECONDS", 0.1)
    master, slave = os.openpty()
    with open(master), open(slave):
        status, said = flash(tmp_path / "gone", os.ttyname(slave))
    assert status == 1
    assert "is not there" in said
    assert "No MicroPython answers there" in said


def test_the_owner_of_a_new_pico_is_told_how_to_install_micropython(flash):
    status, said = flash(answers="y\nn\n")
    assert status == 1
    assert said.count("Hold the Pico's BOOTSEL button") == 2
    assert "micropython.org/download" in said


def test_a_pico_that_waits_in_its_boot_rom_is_seen(tmp_path):
    for name, product in (("1-1", "0003"), ("1-2", "0005")):
        device = tmp_path / "sys/bus/usb/devices" / name
        device.mkdir(parents=True)
        (device / "idVendor").write_text("2e8a\n")
        (device / "idProduct").write_text(f"{product}\n")
    assert blank_picos(tmp_path) == 1
