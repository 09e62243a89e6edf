"""The options that put setup and doctor on the virtual table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from controller.game.rules import MAX_SEATS
from controller.maker.terminal import Terminal, counted
from controller.maker.virtual_site import VirtualSite
from hardware.virtual.table import Kit, VirtualTable

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = (
    click.option("--virtual", is_flag=True, help="Try it on the virtual table, with no hardware."),
    click.option(
        "--pad",
        type=click.Choice(["slots", "tap", "board"], case_sensitive=False),
        help="The virtual table's pads.  [default: slots]",
    ),
    click.option(
        "--display",
        type=click.Choice(["eink", "led", "none"], case_sensitive=False),
        help="The virtual table's displays.  [default: eink]",
    ),
    click.option(
        "--seats",
        type=click.IntRange(1, MAX_SEATS),
        metavar="N",
        help="How many seats the virtual table has.  [default: 2]",
    ),
)


def trial_options(command: F) -> F:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def trial_kits(virtual: bool, pad: str | None, display: str | None, seats: int | None) -> list[Kit]:
    """The virtual table's seats; none for the real one."""
    if not virtual:
        if pad or display or seats:
            raise click.UsageError("--pad, --display and --seats go with --virtual.")
        return []
    if (pad, display) == ("board", "none"):
        raise click.UsageError("A board pad needs a seat board. Choose --display eink or led.")
    return [Kit(pad or "slots", display or "eink")] * (seats or 2)


@contextmanager
def virtual_site(folder: Path, kits: list[Kit], terminal: Terminal) -> Iterator[VirtualSite]:
    pad, display = kits[0]
    seats = counted(len(kits), "seat")
    terminal.say(f"This is the virtual table: {seats}, pad {pad}, display {display}.", "yellow")
    with VirtualTable(folder / "devices", kits, fast=True) as table:
        yield VirtualSite(table, terminal)
