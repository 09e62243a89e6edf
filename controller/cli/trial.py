"""The options that put setup and doctor on the virtual table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.maker.terminal import Terminal, counted
from controller.maker.virtual_site import VirtualSite
from hardware.virtual.table import Kit, VirtualTable

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = (
    click.option("--virtual", is_flag=True, help="Try it on the virtual table, with no hardware."),
    click.option(
        "--pad",
        type=click.Choice(["slots", "tap", "board", "none"], case_sensitive=False),
        help="The virtual table's pads.  [default: slots, or none for a hand]",
    ),
    click.option(
        "--display",
        type=click.Choice(["eink", "led", "cards", "hand", "none"], case_sensitive=False),
        help="The virtual table's displays.  [default: eink]",
    ),
    click.option(
        "--places",
        type=click.IntRange(MIN_PLACES, MAX_PLACES),
        metavar="N",
        help="How many places each of its seats has.  [default: 5 where they fit]",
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


def trial_kits(
    virtual: bool, pad: str | None, display: str | None, places: int | None, seats: int | None
) -> list[Kit]:
    """The virtual table's seats; none for the real one."""
    if not virtual:
        if pad or display or places or seats:
            raise click.UsageError("--pad, --display, --places and --seats go with --virtual.")
        return []
    if (pad, display) == ("board", "none"):
        raise click.UsageError("A board pad needs a seat board. Choose --display eink or led.")
    panel = display in (None, "eink", "led")
    if pad == "none" and display not in ("cards", "hand"):
        raise click.UsageError("--pad none goes with --display cards or hand.")
    if panel and places == MAX_PLACES:
        raise click.UsageError("--places 5 goes with --display cards, hand or none.")
    pad = pad or ("none" if display == "hand" else "slots")
    places = places or (MIN_PLACES if panel else MAX_PLACES)
    return [Kit(pad, display or "eink", places)] * (seats or 2)


@contextmanager
def virtual_site(
    folder: Path, kits: list[Kit], terminal: Terminal, *, set_up: bool
) -> Iterator[VirtualSite]:
    pad, display = kits[0].pad, kits[0].display
    seats = counted(len(kits), "seat")
    terminal.say(f"This is the virtual table: {seats}, pad {pad}, display {display}.", "yellow")
    with VirtualTable(folder / "devices", kits, fast=True) as table:
        yield VirtualSite(table, terminal, set_up=set_up)
