"""What `sabacc run` costs: memory, time to start and CPU at rest."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure, resident_mb
from benchmarks.hosting import NAMES
from benchmarks.journal_speed import next_command
from benchmarks.latency import CACHE_FILLS_IN
from benchmarks.pinball import run_pinball
from benchmarks.screens import Phone
from benchmarks.watching import EVENING, Watcher, open_stream
from controller.config.table import load_config
from controller.config.variants import load_variants
from controller.journal.saved import Saved
from controller.journal.store import Journal
from controller.table.config_changes import first_evening, settings_of
from controller.table.transactions import Transaction
from hardware.virtual.remote import RemoteTable
from hardware.virtual.table import Kit
from web_display.dealer.pin import reset_pin

HANDS_STORED = 10_000
IDLE_TABLES = (("board", 8), ("tap", 8), ("slots", 2), ("slots", 6))  # the kind of pad, and seats


class Running(NamedTuple):
    pid: int
    port: int
    start: float  # from the command to the first answer


def footprint(folder: Path, scale: float) -> Iterator[Figure]:
    with RemoteTable(folder / "devices", [Kit("board", "eink")] * 8, fast=False) as table:
        config = folder / "table.toml"
        config.write_text(table.config_text(NAMES, 0, {}))
        _store_hands(config, folder / "full", int(HANDS_STORED * scale))
        pin = reset_pin(folder / "full")
        with (
            running(config, folder / "full") as daemon,
            closing(Watcher(daemon.port, EVENING)),
            closing(Phone(daemon.port)) as phone,
        ):
            _pair(phone, pin)
            time.sleep(CACHE_FILLS_IN["eink"])
            memory = resident_mb(daemon.pid)
        starts: dict[str, list[float]] = {"empty": [], "full": []}
        pinball = []
        for _ in range(max(3, int(9 * scale))):
            pinball.append(run_pinball(folder / "mpf"))
            for name, took in starts.items():
                with running(config, folder / name) as daemon:
                    took.append(daemon.start)
    peer = median(run.resident_mb for run in pinball)
    found = f"{memory:.1f} MB against {peer:.1f} MB = {memory / peer:.2f}×"
    yield Figure("Memory, 20 streams, a phone", found, "1.8× the framework", memory <= 1.8 * peer)
    full, empty = median(starts["full"]), median(starts["empty"])
    peer = median(run.start for run in pinball)
    yield Figure(
        f"Start to serving, {int(HANDS_STORED * scale):,} hands stored",
        f"{full:.2f} s = {full / empty:.2f}× empty, {full / peer:.2f}× the peer's {peer:.2f} s",
        "1.2× and 3×",
        full <= min(1.2 * empty, 3 * peer),
    )


def idle(folder: Path, scale: float) -> Iterator[Figure]:
    """A `board` pad is polled by its Pico. The others are polled by the daemon itself."""
    for pad, seats in IDLE_TABLES:
        home = folder / f"{pad}-{seats}"
        with RemoteTable(home / "devices", [Kit(pad, "led")] * seats, fast=False) as table:
            config = home / "table.toml"
            config.write_text(table.config_text(NAMES, 0, {}))
            _store_hands(config, home / "data", 0)
            with (
                running(config, home / "data") as daemon,
                closing(Watcher(daemon.port, EVENING)) as streams,
            ):
                time.sleep(CACHE_FILLS_IN["led"])
                streams.now(1, lambda view: b'"faults": []' in view)
                seconds, before = 60 * scale, cpu_seconds(daemon.pid)
                time.sleep(seconds)
                share = (cpu_seconds(daemon.pid) - before) / seconds
        target = ("under 1%", share < 0.01) if pad == "board" else ()
        yield Figure(f"Idle CPU, {seats} `{pad}` seats, 20 streams", f"{share:.2%}", *target)


@contextmanager
def running(config: Path, data_dir: Path, *, quiet: bool = False) -> Iterator[Running]:
    options = ["--config", str(config), "--data-dir", str(data_dir), "--port", "0"]
    started = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "controller", "run", *options],
        env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        text=True,
    ) as daemon:
        try:
            port = int(next(daemon.stdout or iter(())).rpartition(":")[2].strip("/\n"))
            with open_stream(port, "/api/state") as answer:
                answer.recv(1)
            yield Running(daemon.pid, port, time.monotonic() - started)
        finally:
            daemon.terminate()


def _pair(phone: Phone, pin: str) -> None:
    """The dealer's own phone takes the first seat."""
    assert phone.post("/dealer/sign-in", pin=pin)
    assert phone.post("/seat/pair", seat=1, by_dealer=True)
    phone.open()
    (number,) = re.findall(r'{"request": (\d+)}', phone.html)
    assert phone.post("/dealer/approve", request=int(number))
    phone.when(lambda html: 'id="hand"' in html)


def _store_hands(config: Path, data_dir: Path, hands: int) -> None:
    """It stops in the middle of a hand, so that the daemon has cards to draw."""
    saved, rng = first_evening(settings_of(load_config(config, load_variants()))), Random(1)
    with closing(Journal(data_dir)) as journal:
        while saved.game.deals <= hands:
            change = Transaction(saved, rng)
            while change.game.deals == saved.game.deals:
                change.play(next_command(change.game))
            saved = Saved(change.game, change.state)
            journal.commit(saved, change.events)


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
