"""Forty live cards in another process, with their panels' and radios' own times."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.card_pulses import cards_at, enrolled
from benchmarks.figures import Figure, percentile, resident_mb, spread
from benchmarks.footprint import cpu_seconds, running
from benchmarks.hosting import Hosted, hosted
from benchmarks.latency import field, pulse
from benchmarks.pinball import run_pinball
from benchmarks.watching import EVENING, Watcher
from hardware.virtual.remote import RemoteTable
from hardware.virtual.table import Kit, VirtualCard

SEATS = 8
WAKE_UP = 0.3
AWAY = 7.0  # seconds without the table, after which a card tries least often
LONGEST_RETURN = 60.0


def cards(folder: Path, scale: float) -> Iterator[Figure]:
    with eight_seats(folder / "none", Kit("none", "cards", 5)) as (table, config):
        live = list(cards_at(table).values())
        with hosted(config, folder / "none/data") as daemon:
            took, _ = timed_pulses(daemon, live, int(45 * scale))
            faces = [card.pixels() for card in live]
        measure = f"Press to every face settled, {len(live)} live cards, no pads"
        yield Figure(measure, spread(took), "p99 2.4 s", percentile(took, 0.99) <= 2.4)
        (folder / "none/table.toml").write_text(config)
        yield from _returns_and_rest(folder / "none", live, faces, scale)
    with (
        eight_seats(folder / "board", Kit("board", "cards")) as (table, config),
        hosted(config, folder / "board/data") as daemon,
    ):
        live = list(cards_at(table).values())
        took, scans = timed_pulses(daemon, live, max(2, int(8 * scale)))
    found = f"{spread(took)}, of which the scan takes {1000 * median(scans):.0f} ms"
    yield Figure(f"The same, {len(live)} live cards, unproven `board` pads", found)


@contextmanager
def eight_seats(folder: Path, kit: Kit) -> Iterator[tuple[RemoteTable, str]]:
    with RemoteTable(folder / "devices", [kit] * SEATS, fast=False, seed=1) as table:
        table.router.wake_up = WAKE_UP
        with enrolled(table, folder / "data") as config:
            yield table, config


def timed_pulses(
    daemon: Hosted, live: list[VirtualCard], count: int
) -> tuple[list[float], list[float]]:
    """From each press to the last panel at rest, and to the last pad's answer."""
    rng, took, scans = Random(1), [], []
    with closing(Watcher(daemon.port, EVENING)) as streams:
        streams.now(1, field("faults", []))
        daemon.press("next")
        streams.now(1, field("can_pulse", True))
        for _ in range(count):
            time.sleep(rng.uniform(0, WAKE_UP))  # or every press would follow the same wake-up
            pressed, _shown = pulse(daemon, streams)
            streams.now(1, field("can_pulse", True))
            streams.now(1, field("faults", []))  # a card given up for lost is not a fast one
            streams.now(1, field("can_pulse", True))
            took.append(max(card.settled_at() for card in live) - pressed)
            scans.append(daemon.scanned_at() - pressed)
    return took, scans


def _returns_and_rest(
    folder: Path, live: list[VirtualCard], faces: list[bytes], scale: float
) -> Iterator[Figure]:
    returns = []
    for left in reversed(range(2)):
        time.sleep(AWAY)
        started = time.monotonic()
        with running(folder / "table.toml", folder / "data", quiet=True) as daemon:
            while [card.pixels() for card in live] != faces:
                if time.monotonic() > started + LONGEST_RETURN:
                    raise TimeoutError("a card never came back")
                time.sleep(0.25)
            returns.append(max(card.settled_at() for card in live) - started)
            if not left:
                with closing(Watcher(daemon.port, EVENING)) as streams:
                    streams.now(1, field("can_pulse", True))
                    _await_rest(daemon.pid)
                    seconds, before = 30 * scale, cpu_seconds(daemon.pid)
                    time.sleep(seconds)
                    share = (cpu_seconds(daemon.pid) - before) / seconds
                    memory = resident_mb(daemon.pid)
            os.kill(daemon.pid, signal.SIGKILL)  # a shutdown would send the cards to sleep
    found = f"worst {max(returns):.1f} s (n={len(returns)})"
    yield Figure("`sabacc run` to every face back, after a kill", found, "10 s", max(returns) <= 10)
    load = f"{len(live)} live cards, 20 streams"
    yield Figure(f"Idle CPU, {load}", f"{share:.2%}", "under 1%", share < 0.01)
    peer = median(run_pinball(folder / "mpf").resident_mb for _ in range(3))
    found = f"{memory:.1f} MB against {peer:.1f} MB = {memory / peer:.2f}×"
    yield Figure(f"Resident memory, {load}", found, "1.8× the framework", memory <= 1.8 * peer)


def _await_rest(pid: int) -> None:
    """A new daemon draws the whole deck. That is over once a second costs next to nothing."""
    for _ in range(60):
        before = cpu_seconds(pid)
        time.sleep(1)
        if cpu_seconds(pid) - before < 0.025:
            return
