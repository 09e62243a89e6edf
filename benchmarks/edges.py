"""From a pin's edge to the table loop, beside the pinball framework's switch to handler."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.figures import Figure
from benchmarks.hosting import NAMES
from benchmarks.pinball import run_pinball
from controller.config.table import parse_config
from controller.config.variants import load_variants
from controller.devices.rack import Rack
from controller.journal.store import Journal
from controller.table.inputs import Input
from controller.table.loop import Loop
from controller.table.room import Room
from controller.table.table import Table
from hardware.virtual.table import Kit, VirtualTable


class TimedTable(Table):
    heard = threading.Event()
    heard_at = 0.0

    def take(self, given: Input, now: float) -> None:
        self.heard_at = time.monotonic()
        super().take(given, now)
        self.heard.set()


def pin_to_loop(folder: Path, scale: float) -> Iterator[Figure]:
    presses = int(500 * scale)
    rounds = [(_ours(folder, presses), run_pinball(folder / "mpf", presses).edge) for _ in range(3)]
    ours, theirs = (median(side) for side in zip(*rounds, strict=True))
    found = f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f} µs = {ours / theirs:.2f}×"
    yield Figure("Pin edge to the loop, median", found, "0.6× the framework", ours <= 0.6 * theirs)


def _ours(folder: Path, presses: int) -> float:
    variants, took = load_variants(), []
    with (
        VirtualTable(folder, [Kit("none", "none")] * 2, fast=True) as virtual,
        closing(Journal(folder / "data")) as journal,
    ):
        config = parse_config(virtual.config_text(NAMES, 0, {}), "table.toml", variants)
        table = TimedTable(Room(config, variants, journal, print), Random(), print)
        loop = Loop(table, lambda: None)
        rack = Rack(loop.send)
        rack.fit(config, virtual.pin_factory)
        with closing(loop), closing(rack):
            table.heard.clear()
            loop.start()
            rack.start()
            table.heard.wait()  # the box reports its health once it holds its pins
            pin = virtual.dealer.header.pin(virtual.pins["pulse"])
            for _ in range(presses):
                time.sleep(0.005)
                table.heard.clear()
                pressed = time.monotonic()
                pin.switch(closed=True, after=1)
                table.heard.wait()
                took.append(table.heard_at - pressed)
                pin.switch(closed=False, after=0.1)
    return median(took)
