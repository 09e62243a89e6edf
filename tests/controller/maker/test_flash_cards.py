"""`sabacc flash --cards` and real mpremote, against real MicroPython behind a model CH340."""

import json
import os
import select
import shutil
import socket
import subprocess
import threading
import tty
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
import serial
from click.testing import CliRunner

from controller.cli import main
from controller.maker.flash import card as card_module
from controller.maker.flash import esptool, repl, sitting
from controller.maker.site import Port, Site
from controller.maker.terminal import Terminal
from hardware.drivers.card_link import Enrolment
from hardware.drivers.card_link.enrolment import digest_of
from tests.support.programs import ROOT, program

SSID, PASSWORD = "Кантина", "it's a \\ trap"
WIFI = f"{SSID}\n{PASSWORD}\n"
IMAGE = (b"\xe9" + bytes(11) + b"\x09\x00").ljust(0x8000) + b"\xaa\x50 with Octal-SPIRAM"
SEAT = '[dealer]\npulse_pin = 17\n[[seat]]\nname = "Han"\n'


class Board:
    """Its flash is a folder. Its port outlasts a reset, and it is asleep until it has had one."""

    def __init__(self, folder, card_id, *, micropython=True, **env):
        self.id, self.path, self.flash = card_id, folder / card_id, folder / f"{card_id}-flash"
        self.micropython, self.heard = micropython, b""
        self.env = {"MICROPYPATH": str(ROOT), "ID": card_id, "SSID": SSID, "PASSWORD": PASSWORD}
        self.env |= {"MINOR": "25", "CHIP": "Generic module with ESP32S3", **env}
        self.flash.mkdir()
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.path.symlink_to(os.ttyname(self._slave))
        self._child = self._console = None
        self._held = self._closing = False
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def set_lines(self, dtr, rts):
        """RTS alone holds the chip in reset. DTR alone, as it is let go, starts the boot ROM."""
        with self._lock:
            was_held, self._held = self._held, rts and not dtr
            if self._held:
                self._halt()
            elif was_held and not (dtr and not rts):
                self._boot()

    def install(self):
        with self._lock:
            self._halt()
            shutil.rmtree(self.flash)
            self.flash.mkdir()
            self.micropython, self.env["MINOR"] = True, "29"

    def files(self):
        files = (file for file in self.flash.rglob("*") if file.is_file())
        return {str(file.relative_to(self.flash)): file.read_bytes() for file in files}

    def settings(self):
        return json.loads(self.files()["card.json"])

    def close(self):
        self._closing = True
        self._thread.join()
        self._halt()
        os.close(self._master)
        os.close(self._slave)

    def _boot(self):
        self._halt()
        if self.micropython:
            self._console, theirs = socket.socketpair()
            boot = ROOT / "tests/support/micropython_card_boot.py"
            with theirs:
                streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
                command = [program("micropython"), "-i", boot]
                self._child = subprocess.Popen(command, cwd=self.flash, env=self.env, **streams)

    def _halt(self):
        if self._child:
            self._child.kill()
            self._child.wait()
            self._console.close()
        self._child = self._console = None

    def _relay(self):
        while not self._closing:
            with suppress(OSError, ValueError):  # a reset has closed the console
                select.select([self._master, *filter(None, [self._console])], [], [], 0.02)
            with self._lock:
                sources = [self._master, *filter(None, [self._console])]
                ready = select.select(sources, [], [], 0)[0]
                try:
                    if self._master in ready:
                        self.heard += (data := os.read(self._master, 4096))
                        if self._console:
                            self._console.sendall(data)
                    console = self._console
                    if console in ready and not os.write(self._master, console.recv(4096)):
                        self._boot()
                except BlockingIOError:
                    pass  # what nobody reads is lost
                except ConnectionError:
                    self._boot()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A computer with only the boards that are plugged in, and a stand-in for esptool's work."""
    boards, commands, data = {}, [], tmp_path / "data"
    data.mkdir()
    (image := tmp_path / "micropython.bin").write_bytes(IMAGE)

    def plug_in(card_id="24587CD1E0A0", **options):
        board = stack.enter_context(closing(Board(tmp_path, card_id, **options)))
        return boards.setdefault(str(board.path), board)

    def flash(*args, answers=""):
        args = ["flash", "--data-dir", data, *args]
        result = CliRunner().invoke(main, list(map(str, args)), answers, catch_exceptions=False)
        return result.exit_code, " ".join(result.output.split())

    def set_lines(port):
        boards[port.port].set_lines(port.dtr, port.rts)

    def run_esptool(command, **options):
        commands.append(command)
        boards[command[command.index("--port") + 1]].install()
        return SimpleNamespace(returncode=0)

    def await_prompt(card, seconds):
        """Not for a set time: for as long as a loaded machine takes, if a prompt is coming."""
        board = boards[card.device_name]
        coming = board.micropython and ("main.py" not in board.files() or desk.crashes)
        return real_await(card, 60) if coming else real_await(card, desk.watched)

    def interrupt(card):
        return boards[card.device_name].micropython and real_interrupt(card)

    real_await, real_interrupt = card_module._await_prompt, repl.interrupt
    monkeypatch.setattr(card_module, "_await_prompt", await_prompt)
    monkeypatch.setattr(repl, "interrupt", interrupt)
    monkeypatch.setattr(repl, "ANSWER_SECONDS", 30)
    monkeypatch.setattr(card_module, "RESET_SECONDS", 0)
    monkeypatch.setattr(serial.Serial, "_update_dtr_state", set_lines)
    monkeypatch.setattr(serial.Serial, "_update_rts_state", set_lines)
    stand_in = SimpleNamespace(run=run_esptool, TimeoutExpired=subprocess.TimeoutExpired)
    monkeypatch.setattr(esptool, "subprocess", stand_in)
    monkeypatch.setattr(Site, "ports", lambda site: [Port(p, "", ch340=True) for p in boards])
    monkeypatch.setattr("controller.cli.flash.lan_address", lambda: "127.0.0.1")
    desk = SimpleNamespace(plug_in=plug_in, flash=flash, commands=commands, image=image, data=data)
    desk.crashes, desk.watched = False, 0.1
    with ExitStack() as stack:
        yield desk


def test_a_box_of_cards_is_enrolled_with_each_question_asked_once(desk):
    configured, other = desk.plug_in("01"), desk.plug_in("02")
    cards = desk.plug_in("0A", micropython=False), desk.plug_in("0B", MINOR="22")
    tags = [f"0400000{n}" for n in range(4)]
    (desk.data / "table.toml").write_text(
        f'{SEAT}readers = ["{configured.path}"]\ncards = {tags}\n[cards]\nport = 8124\n'
    )
    answers = f"\ny\n{WIFI}/nowhere\n{desk.image}\ny\ny\nn\n"
    status, said = desk.flash("--cards", answers=answers)
    assert status == 0, said
    assert "2 cards enrolled" in said and "Nothing new is plugged in" in said
    assert "Next, `sabacc setup`" in said
    assert said.count("Wi-Fi name") == said.count("in each card's flash") == 1
    assert said.count(esptool.DOWNLOAD) == 1
    assert (configured.heard, other.heard) == (b"", b"") and str(configured.path) not in said
    enrolment = Enrolment(desk.data)
    secrets = {card.id: card.settings()["secret"] for card in cards}
    assert enrolment.digests() == {id: digest_of(bytes.fromhex(s)) for id, s in secrets.items()}
    for card in cards:
        assert card.files().items() > repl.firmware_files("card").items()
        assert card.files()["table.der"] == enrolment.certificate()
        wanted = {"ssid": SSID, "password": PASSWORD, "host": "127.0.0.1", "port": 8124}
        assert card.settings().items() > wanted.items()
    kept = said + repr(desk.commands) + "".join(f.read_text() for f in desk.data.rglob("*.*"))
    assert not any(secret in kept for secret in ("trap", *secrets.values()))


def test_on_windows_a_port_is_offered_again_since_the_next_card_gets_the_same_name(monkeypatch):
    monkeypatch.setattr(sitting, "sys", SimpleNamespace(platform="win32"))
    site = SimpleNamespace(ports=lambda: [Port("COM3", "", ch340=True)])
    # The second time, Enter alone passes over it: the same card may still be there.
    with CliRunner().isolation("y\ny\n\ny\ny\nn\n"):
        assert list(sitting.plugged_cards(site, Terminal(), {})) == ["COM3", "COM3"]


def test_a_card_in_use_is_flashed_again_past_its_watchdog_and_a_mistyped_password(desk):
    card, enrolment = desk.plug_in(), Enrolment(desk.data)
    old = enrolment.enrol(card.id)
    enrolment.set_tag(card.id, "04A1B2C3D4E580")
    for name, content in repl.firmware_files("card").items():
        (card.flash / name).parent.mkdir(parents=True, exist_ok=True)
        (card.flash / name).write_bytes(content)
    (card.flash / "card.json").write_text(json.dumps({"ssid": "", "password": "", "secret": old}))
    (card.flash / "table.der").write_bytes(b"")
    (card.flash / "firmware/card/retired.py").write_bytes(b"")
    answers = f"\n{'я' * 17}\nAttic\nshort\n\ny\n{SSID}\nmistyped\ny\n{WIFI}"
    status, said = desk.flash("--cards", card.path, answers=answers)
    assert status == 0, said
    for advice in ("1 to 32 bytes", "8 to 63", "2.4 GHz is on", "Check the password"):
        assert advice in said
    assert "Next, start `sabacc party`" in said
    assert card.settings()["password"] == PASSWORD and card.settings()["secret"] != old
    assert "firmware/card/retired.py" not in card.files() and not desk.commands
    assert enrolment.cards() == {card.id: "04A1B2C3D4E580"}


def test_firmware_that_does_not_start_is_reported(desk, monkeypatch):
    monkeypatch.setattr(repl, "firmware_files", lambda device: {"main.py": b"1 / 0"})
    desk.crashes = True
    status, said = desk.flash("--cards", "--yes", desk.plug_in().path, answers=WIFI)
    assert status == 1 and "does not start" in said


def test_another_kind_of_board_is_left_as_it_was_and_a_blank_one_is_told_what_it_needs(desk):
    pico, blank = desk.plug_in("01", CHIP="RP2040"), desk.plug_in("02", micropython=False)
    (pico.flash / "notes.txt").write_bytes(b"mine")
    status, said = desk.flash("--cards", "--yes", pico.path, blank.path, answers=WIFI)
    assert status == 1
    assert "not a live card" in said and "ESP32_GENERIC_S3-SPIRAM_OCT" in said
    assert pico.files() == {"notes.txt": b"mine"}
    assert not desk.commands and not Enrolment(desk.data).cards()


def test_no_port_is_written_on_a_blanket_yes_nor_one_that_is_a_reader(desk):
    board = desk.plug_in()
    assert desk.flash("--cards", "--yes")[0] == 2
    assert "Nothing was flashed" in desk.flash("--yes")[1]
    tags = [f"0400000{n}" for n in range(4)]
    (desk.data / "table.toml").write_text(f'{SEAT}readers = ["{board.path}"]\ncards = {tags}\n')
    status, said = desk.flash("--micropython", desk.image, board.path.resolve(), answers=WIFI)
    assert status == 1 and "seat 1's reader" in said
    assert board.heard == b"" and not desk.commands


@pytest.mark.parametrize(
    "content",
    [b"", IMAGE.replace(b"Octal", b"Quad"), IMAGE.replace(b"\xaa", b"\0"), IMAGE[:12] + IMAGE[13:]],
    ids=["empty", "another variant", "an app-bin", "another chip"],
)
def test_the_wrong_download_is_refused_before_anything_is_erased(desk, content):
    desk.image.write_bytes(content)
    status, said = desk.flash("--micropython", desk.image, desk.plug_in().path, answers=WIFI)
    assert status == 1 and esptool.DOWNLOAD in said and not desk.commands


def test_the_real_esptool_takes_the_arguments_and_its_complaint_is_passed_on(tmp_path, monkeypatch):
    """It parses everything before it opens the port, so a missing port is as far as it can get."""
    monkeypatch.setattr(esptool, "BAUDS", esptool.BAUDS[:1])
    (image := tmp_path / "micropython.bin").write_bytes(IMAGE)
    with pytest.raises(repl.FlashError, match="Could not open"):
        esptool.install(str(tmp_path / "gone"), image)


def test_a_lost_card_is_revoked_and_a_mistyped_id_revokes_nothing(desk):
    enrolment = Enrolment(desk.data)
    for card in ("0A", "0B", "0C", "0D", "0E"):
        enrolment.enrol(card)
    (desk.data / "table.toml").write_text(f'{SEAT}live_cards = ["0A", "0B", "0C", "0D"]\n')
    status, said = desk.flash("--revoke", "0a", "--revoke", "0F")
    assert status == 1 and "0B seat 1's card II" in said and "0E a spare" in said
    status, said = desk.flash("--revoke", "0b")
    assert status == 0 and "seat 1's card II" in said and "password" in said
    assert list(enrolment.cards()) == ["0A", "0C", "0D", "0E"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_what_root_writes_of_the_cards_is_the_service_s(desk, monkeypatch):
    monkeypatch.setattr(
        repl,
        "firmware_files",
        lambda device: {"main.py": b"import time\nwhile 1: time.sleep_ms(50)"},
    )
    os.chown(desk.data, 4321, 4321)
    assert desk.flash("--cards", desk.plug_in().path, answers=WIFI)[0] == 0
    made = [desk.data / "cards", *(desk.data / "cards").iterdir()]
    assert len(made) == 5
    assert {(path.stat().st_uid, path.stat().st_mode & 0o77) for path in made} == {(4321, 0)}
