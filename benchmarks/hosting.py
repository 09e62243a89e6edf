"""The daemon in a process of its own, with the dealer's pins, while its seats live elsewhere."""

import logging
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from controller.config.variants import load_variants
from controller.table.inputs import Input, PadRead
from hardware.virtual.dealer_pins import DealerPins

NAMES = ("Han", "Lando", "Leia", "Chewie", "Hondo", "Maz", "Bossk", "Rey")

# What the daemon's process does besides. It starts the daemon, and sends its port first.
Role = Callable[[Daemon, DealerPins, Connection], None]


class Hosted(NamedTuple):
    port: int
    process: BaseProcess
    line: Connection

    def press(self, button: str) -> float:
        """For the `dealing` role. Returns when the pin first fell."""
        self.line.send(button)
        pressed: float = self.line.recv()
        return pressed

    def scanned_at(self) -> float:
        """For the `dealing` role: when a pad last answered a scan."""
        self.line.send(None)
        answered: float = self.line.recv()
        return answered


def dealing(daemon: Daemon, pins: DealerPins, line: Connection) -> None:
    scanned_at = 0.0

    def note_scan(given: Input) -> None:
        nonlocal scanned_at
        if isinstance(given, PadRead) and given.reading.scan:
            scanned_at = time.monotonic()

    daemon.listeners.append(note_scan)
    with daemon.serving("127.0.0.1", 0) as port:
        line.send(port)
        while True:
            button, pressed = line.recv(), time.monotonic()
            if button:
                pins.press(button)
            line.send(pressed if button else scanned_at)


@contextmanager
def hosted(config: str, data_dir: Path, role: Role = dealing) -> Iterator[Hosted]:
    """It ends by SIGKILL. Forked from a process that has done the imports, it starts at once."""
    processes: Any = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    ours, theirs = processes.Pipe()
    process = processes.Process(target=_live, args=(config, data_dir, role, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        yield Hosted(ours.recv(), process, ours)
    finally:
        process.kill()
        process.join()
        process.close()
        ours.close()


def _live(config: str, data_dir: Path, role: Role, line: Connection) -> None:
    logging.disable(logging.WARNING)  # the faults are meant
    variants, pins = load_variants(), DealerPins(fast=True)
    table = parse_config(config, "table.toml", variants)
    role(Daemon(table, variants, data_dir, lambda: pins.header, thinking_time=0), pins, line)
