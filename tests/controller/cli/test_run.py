import socket
import subprocess
from contextlib import closing

import pytest

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from controller.engine.commands import Next
from controller.engine.refusal import Refused
from controller.orders import Order, ShutDown
from hardware.virtual.table import Kit, VirtualTable
from tests.support.evening import VARIANTS, config_text
from tests.support.processes import SABACC, started
from tests.support.table import demo_table, fetch
from tests.support.waiting import until

LOOPBACK = '\n[web]\nhost = "127.0.0.1"\nport = 0\n'


def sabacc(*arguments):
    return subprocess.run([*SABACC, *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """The socket on which a service manager would hear the daemon."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as listener:
        listener.bind("notify")
        listener.settimeout(30)
        yield listener


def hear(listener, state):
    while listener.recv(100) != state:
        pass


def test_missing_devices_are_faults_on_the_wall_and_not_an_exit(tmp_path, systemd):
    (tmp_path / "table.toml").write_text(config_text(seats=2) + LOOPBACK)
    with started("run", "--data-dir", tmp_path, GPIOZERO_PIN_FACTORY="mock") as daemon:
        wanted = {(seat, device) for seat in (1, 2) for device in ("pad", "board")}

        def faults():
            return fetch(f"{daemon.url}/api/state")["faults"]

        until(lambda: {(fault["seat"], fault["device"]) for fault in faults()} == wanted)
        assert not any("/nowhere/" in fault["message"] for fault in faults())
        hear(systemd, b"READY=1")
        hear(systemd, b"WATCHDOG=1")

        second = sabacc("run", "--data-dir", tmp_path)
        assert (second.returncode, "already running" in second.stderr) == (78, True)

        daemon.terminate()
        hear(systemd, b"STOPPING=1")
        assert daemon.wait() == 0
        logged = daemon.printed + daemon.stdout.read()
        assert "Seat 2's board: not connected" in logged and "/nowhere/board-2" in logged


@pytest.mark.parametrize(("text", "told"), [("[game]\nvarient = 1", "variant"), (None, "setup")])
def test_a_bad_config_gets_a_message_and_no_traceback(tmp_path, text, told):
    if text:
        (tmp_path / "mine.toml").write_text(text)
    result = sabacc("run", "--config", tmp_path / "mine.toml", "--data-dir", tmp_path)
    assert result.returncode == 78
    assert "mine.toml" in result.stderr
    assert told in result.stderr
    assert "Traceback" not in result.stderr


def test_a_port_in_use_gets_a_message(tmp_path):
    (tmp_path / "table.toml").write_text(config_text(pad="none", display="none") + LOOPBACK)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = sabacc("run", "--data-dir", tmp_path, "--port", taken.getsockname()[1])
    assert "--port" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_unconfigured_table_serves_its_wall_and_leaves_the_journal_alone(tmp_path):
    daemon = Daemon(None, VARIANTS, tmp_path, lambda: None)
    with daemon.serving("127.0.0.1", 0):
        assert "sabacc setup" in daemon.app.test_client().get("/").text
        with pytest.raises(Refused, match="not_configured"):
            daemon.loop.submit(Order(Next()))
    assert list(tmp_path.iterdir()) == []


def test_the_console_shuts_the_table_down_and_asks_systemd_to_power_off(tmp_path, monkeypatch):
    with demo_table(pad="none", display="none") as table:
        monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
        table.order(ShutDown())
        assert (tmp_path / "poweroff").exists()
        assert table.daemon.stopping.is_set()


def test_a_stuck_thread_is_a_named_fault(tmp_path, monkeypatch):
    with VirtualTable(tmp_path, [Kit("slots", "none")] * 2, fast=True) as virtual:
        config = parse_config(virtual.config_text(["Han", "Maz"], 0, {}), "table.toml", VARIANTS)
        daemon = Daemon(config, VARIANTS, tmp_path, virtual.pin_factory)
        with daemon.serving("127.0.0.1", 0):
            with monkeypatch.context() as patch:
                patch.setattr("hardware.drivers.reader_pad.ReaderPad.stuck", lambda pad: True)
                fault = until(lambda: daemon.feed.latest.public.faults)[0]
            assert (fault.seat, fault.device, fault.message.code) == (1, "pad", "device_stuck")
            until(lambda: not daemon.feed.latest.public.faults)


@pytest.mark.parametrize("command", ["run", "demo --fast --pad tap --display none --port 0"])
def test_variant_files_that_nobody_plays_are_named_on_the_wall(tmp_path, command):
    (tmp_path / "table.toml").write_text(config_text(pad="none", display="none") + LOOPBACK)
    (tmp_path / "variants").mkdir()
    for name in "broken.toml", "mine.toml.txt":
        (tmp_path / "variants" / name).write_text("name = ")
    with started(*command.split(), "--data-dir", tmp_path, GPIOZERO_PIN_FACTORY="mock") as daemon:
        broken, misnamed = until(lambda: fetch(f"{daemon.url}/api/state")["faults"])
    assert "broken.toml cannot be used" in broken["message"]
    assert "mine.toml.txt is not read" in misnamed["message"]


def test_a_new_pin_names_the_table_that_it_is_for(tmp_path):
    assert f"table in {tmp_path}:" in sabacc("pin", "--data-dir", tmp_path).stdout
