"""`sabacc demo`: the same daemon, on the virtual table."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from controller.cli.daemon import THINKING_TIME, Daemon, in_foreground, startup_errors
from controller.cli.options import any_case, kept_dir_option
from controller.config.table import CardsConfig, WebConfig, parse_config
from controller.config.variants import DEFAULT_VARIANT, find_variant, usable_variants
from controller.devices.bench import Bench
from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.language import LANGUAGES
from controller.table.loop import Loop
from hardware.virtual.table import Kit, VirtualTable
from web_display.bench import bench_pages
from web_display.dealer.pin import ensure_pin, read_pin

NAMES = ("Han", "Lando", "Qi'ra", "Chewie", "Leia", "Hondo", "Maz", "Bossk")
LOOPBACK = "127.0.0.1"
WAKE_UP = 0.3  # seconds by which a card that is saving power may hear late


class Demo(NamedTuple):
    url: str
    pin: str
    daemon: Daemon
    bench: Bench
    table: VirtualTable


@contextmanager
def running_demo(
    kits: Sequence[Kit],
    bots: int,
    game: Mapping[str, Any],
    *,
    fast: bool,
    seed: int | None = None,
    port: int = 0,
    data_dir: Path | None = None,
) -> Iterator[Demo]:
    """`game` is what table.toml would have under [game]."""
    with (
        TemporaryDirectory(prefix="sabacc-") as scratch,
        VirtualTable(Path(scratch, "devices"), kits, fast=fast, seed=seed) as table,
    ):
        data_dir = data_dir or Path(scratch, "data")
        variants = usable_variants(data_dir / "variants")
        game = {"lock_window": 0, **game} if fast else game
        text = table.config_text(NAMES[: len(kits)], bots, game)
        config = parse_config(text, "the demo's table.toml", variants)
        config = replace(config, cards=CardsConfig(port=0))
        thinking_time = 0 if fast else THINKING_TIME
        daemon = Daemon(
            config,
            variants,
            data_dir,
            table.pin_factory,
            seed=seed,
            thinking_time=thinking_time,
        )
        _lay_locked_cards(table, daemon)
        bench = Bench(table, config, daemon.loop, daemon.computers, fast=fast)
        daemon.listeners.append(bench.heard.note)
        daemon.app.register_blueprint(bench_pages(daemon.feed, bench))
        with daemon.serving(LOOPBACK, port) as bound:
            if daemon.cards:
                table.router.wake_up = 0 if fast else WAKE_UP
                table.connect_cards(daemon.cards.enrolment, daemon.cards.link.port)
            ensure_pin(data_dir)
            pin = read_pin(data_dir)
            bench.wait_until_ready()
            yield Demo(
                f"http://{LOOPBACK}:{bound}", pin.digits if pin else "", daemon, bench, table
            )


def _lay_locked_cards(table: VirtualTable, daemon: Daemon) -> None:
    """Real cards stay on their pads through a restart. Virtual pads are built anew, and bare."""
    for hand, seat in zip(table.seats, daemon.feed.latest.public.seats, strict=False):
        for place, tag, locked in zip(hand.places, hand.cards, seat.locked, strict=False):
            if locked and hand.kit.pad in ("slots", "board") and not seat.bot:
                hand.place_tag(daemon.resumed.state.spares.get(tag, tag), hand.free_slot(place))


@click.command(context_settings={"show_default": True})
@click.option("--seats", type=click.IntRange(2, MAX_SEATS), metavar="N", help="[default: 4]")
@click.option("--variant", default=DEFAULT_VARIANT, metavar="ID", help="See `sabacc variants`.")
@click.option(
    "--pad",
    type=any_case("slots", "tap", "board", "none"),
    help="With none, live cards lock by their own controls.  [default: slots, or none for a hand]",
)
@click.option(
    "--display",
    type=any_case("eink", "led", "cards", "hand", "none"),
    default="eink",
    help="cards: a live card for each place. hand: one for the whole hand. none: phones.",
)
@click.option(
    "--places",
    type=click.IntRange(MIN_PLACES, MAX_PLACES),
    metavar="4|5",
    help="Cards to a seat. Five need --display cards, hand or none.  [default: 4, or 5 for a hand]",
)
@click.option(
    "--bots",
    type=click.IntRange(0, MAX_SEATS),
    metavar="N",
    help="Computer players, in the last seats.  [default: all but seat 1]",
)
@click.option("--betting", type=any_case("open", "closed"), default="open")
@click.option("--auto-dealer", is_flag=True, help="After the first deal, the table deals itself.")
@click.option("--language", type=any_case(*LANGUAGES), default="en")
@click.option("--seed", type=int, metavar="N", help="Deal the same cards every time.")
@click.option("--fast", is_flag=True, help="Drop the devices' modelled times, and all waits.")
@click.option("--port", type=click.IntRange(0, 65535), default=WebConfig.port, metavar="N")
@kept_dir_option
def command(
    seats: int | None,
    variant: str,
    pad: str | None,
    display: str,
    places: int | None,
    bots: int | None,
    betting: str,
    auto_dealer: bool,
    language: str,
    seed: int | None,
    fast: bool,
    port: int,
    data_dir: Path | None,
) -> None:
    """Play on a virtual table, in your browser."""
    seats = seats or min(MAX_SEATS, max(4, (bots or 0) + 1))
    bots = seats - 1 if bots is None else bots
    usual = Kit("none", display, MAX_PLACES) if display == "hand" else Kit("slots", display)
    kit = Kit(pad or usual.pad, display, places or usual.places)
    if bots > seats:
        raise click.UsageError(f"--bots {bots} is more than --seats {seats}.")
    if pad == "board" and display == "none":
        raise click.UsageError(
            "--pad board is part of the seat board: choose --display eink, led, cards or hand."
        )
    if pad == "none" and not kit.live_cards:
        raise click.UsageError(
            "--pad none needs --display cards or hand: only they lock without one."
        )
    if kit.places > MIN_PLACES and display in ("eink", "led"):
        raise click.UsageError("--places 5 needs --display cards, hand or none: a board has four.")
    with in_foreground(logging.WARNING), startup_errors():
        chosen = find_variant(usable_variants(data_dir and data_dir / "variants"), variant)
        game = {
            "variant": chosen.id,
            "betting": betting,
            "language": language,
            "auto_dealer": auto_dealer,
        }
        kits = [kit] * seats
        # Every live card is "out of contact" until it has joined the Wi-Fi, which is no news.
        faults = logging.getLogger(Loop.__module__)
        faults.setLevel(logging.ERROR if kit.live_cards else logging.NOTSET)
        with running_demo(
            kits, bots, game, fast=fast, seed=seed, port=port, data_dir=data_dir
        ) as demo:
            faults.setLevel(logging.NOTSET)
            click.echo(f"Workbench: {demo.url}/bench")
            click.echo(f"Wall:      {demo.url}/")
            click.echo(f"Start at the workbench. The dealer's PIN is {demo.pin}. Ctrl-C stops.")
            demo.daemon.wait_for_stop()
