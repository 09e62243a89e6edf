"""What a party asks of any laptop. `./run windows` tries it on Windows' own Python."""

import fcntl
import os
import resource
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from controller.cli import laptop, main
from controller.engine.commands import EndMatch, Next
from controller.journal.errors import InUse
from controller.journal.store import Journal
from tests.controller.cli.test_party_command import at_a_party
from tests.support.processes import party
from tests.support.waiting import until


def test_the_laptop_is_kept_awake_for_each_match_and_no_longer(tmp_path, monkeypatch):
    requests = []

    @contextmanager
    def presenting(**_):
        requests.append(threading.current_thread())
        yield SimpleNamespace(active=True)
        requests.remove(threading.current_thread())

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    with at_a_party("--data-dir", tmp_path) as host:
        assert not requests
        host.start()
        until(lambda: requests)
        host.order(EndMatch())
        until(lambda: not requests)
        host.order(Next(), Next())
        until(lambda: requests)
    until(lambda: not requests)


def test_a_host_is_told_when_the_laptop_cannot_be_kept_awake(tmp_path):
    with at_a_party("--data-dir", tmp_path) as host:
        host.start()
    refused = {"WAKEPY_FAKE_SUCCESS": "", "WAKEPY_FORCE_FAILURE": "yes"}
    with party("--data-dir", tmp_path, **refused) as table:
        assert table.stdout.readline() == f"{laptop.MAY_SLEEP}\n"


@pytest.mark.parametrize(("options", "opened"), [((), 1), (("--no-browser",), 0)])
def test_the_wall_opens_at_this_computers_own_address(tmp_path, monkeypatch, options, opened):
    monkeypatch.setattr("controller.cli.party.open_wall", (addresses := []).append)
    with at_a_party("--data-dir", tmp_path, "--port", 8123, *options):
        assert addresses == ["http://localhost:8123/"] * opened


@pytest.mark.parametrize(
    ("system", "display", "terminal", "opens"),
    [
        ("linux", ":0", True, True),
        ("darwin", "", True, True),
        ("linux", "", True, False),
        ("win32", "", False, False),
    ],
)
def test_a_browser_opens_only_for_a_person_at_a_desktop(
    monkeypatch, system, display, terminal, opens
):
    stdout, opened = SimpleNamespace(isatty=lambda: terminal), []
    monkeypatch.setattr(laptop, "sys", SimpleNamespace(platform=system, stdout=stdout))
    monkeypatch.setattr(laptop.webbrowser, "open", opened.append)
    monkeypatch.setattr(threading.Thread, "start", threading.Thread.run)
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    laptop.open_wall("http://localhost:8023/")
    assert bool(opened) == opens


def test_a_terminal_with_no_block_characters_gets_the_addresses_alone(tmp_path):
    with party("--data-dir", tmp_path, PYTHONIOENCODING="ascii") as table:
        assert table.printed.startswith("Wall:")


@pytest.mark.parametrize("command", ["run", "setup", "doctor", "install"])
def test_a_command_for_the_pi_says_so_on_a_mac(monkeypatch, command):
    mac = SimpleNamespace(platform="darwin", stdout=None)
    monkeypatch.setattr("controller.cli.sys", mac)
    result = CliRunner().invoke(main, [command, "--any", "option"])
    assert result.exit_code == 1 and f"`sabacc {command}` needs a Raspberry Pi" in result.output


def test_this_table_and_a_released_one_notice_each_other(tmp_path):
    """The released one holds the directory itself with flock."""
    released = os.open(tmp_path, os.O_RDONLY)
    try:
        with closing(Journal(tmp_path)), pytest.raises(BlockingIOError):
            fcntl.flock(released, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(released, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(InUse):
            Journal(tmp_path)
    finally:
        os.close(released)


def test_a_party_is_not_held_to_a_macs_256_open_files(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    try:
        with at_a_party("--data-dir", tmp_path):
            assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] == 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_a_party_loads_no_library_for_devices_and_nothing_loads_wakepy_unasked():
    spared = {"gpiozero", "nfc", "usb1", "wakepy"}
    check = f"import sys, controller.cli.party; print({spared} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
