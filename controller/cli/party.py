"""`sabacc party`: the real daemon with no devices. Phones are the cards."""

import io
import json
import logging
import shlex
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click
import segno

from controller.cli.daemon import Daemon, in_foreground, reachable, startup_errors
from controller.cli.laptop import keep_awake_in_matches, open_wall
from controller.cli.options import party_dir_option
from controller.config import paths
from controller.config.document import read_as
from controller.config.table import Config, DealerConfig, Party, SeatConfig, WebConfig, load_config
from controller.config.variants import DEFAULT_VARIANT, Variants, find_variant, usable_variants
from controller.config.web import EVERY_NETWORK
from controller.engine.limits import MAX_PLACES, MAX_SEATS
from controller.journal.copying import has_journal
from controller.journal.data_dir import locked
from controller.journal.database import FILE_NAME
from controller.journal.errors import JournalError
from controller.journal.history import History
from controller.table.party import starts_afresh
from hardware.disk import PUBLIC, write_whole
from web_display.dealer.pin import ensure_pin, read_pin
from web_display.wall.join import is_loopback, lan_addresses, phone_address

SEATS = 4  # in a new table.toml. Those with no name are left for guests
PORT_BESIDE_A_TABLE = 8025  # an installed table needs 8023, and 8024 for its live cards


@click.command()
@click.option(
    "--seats",
    type=click.IntRange(2, MAX_SEATS),
    metavar="N",
    help=f"Seats to lay out on the wall. The table grows to {MAX_SEATS} as guests come.",
)
@click.option(
    "--variant",
    metavar="ID",
    help=f"See `sabacc variants`.  [default: as last time, or {DEFAULT_VARIANT}]",
)
@click.option("--new-evening", is_flag=True, help="Start afresh. The history is kept.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"[default: {WebConfig.port}, or {PORT_BESIDE_A_TABLE} beside an installed table]",
)
@click.option("--host", metavar="ADDRESS", help="To listen on.  [default: every network]")
@click.option(
    "--address",
    metavar="ADDRESS",
    help="Where the QR code leads.  [default: this computer, on the Wi-Fi]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the wall on this computer.")
@party_dir_option
@in_foreground(logging.WARNING)
def command(
    seats: int | None,
    variant: str | None,
    new_evening: bool,
    port: int | None,
    host: str | None,
    address: str | None,
    no_browser: bool,
    data_dir: Path,
) -> None:
    """Play with friends on their phones, with no hardware.

    The evening is kept, and the same command resumes it. On a kept evening, --variant
    applies from the next match. A table.toml in the data directory gives the settings, and its
    devices are left alone.
    """
    with startup_errors():
        variants = usable_variants(data_dir / "variants")
        party = Party(seats, find_variant(variants, variant) if variant else None, new_evening)
        if kept := has_journal(data_dir / FILE_NAME):
            with suppress(JournalError):  # the daemon mends or reports a damaged one
                party = replace(party, another_day=History(data_dir).evening_has_ended(time.time()))
        typed = read_as(WebConfig, {"address": address or "auto"}, "The command line")
        config = party_config(data_dir, variants, party)
        web = replace(config.web, address=typed.address) if address else config.web
        daemon = Daemon(replace(config, web=web), variants, data_dir)
        resumed = kept and not starts_afresh(party, daemon.resumed)
        ensure_pin(data_dir)
    host = host or web.host
    port = _usual_port(web, data_dir) if port is None else port
    with daemon.serving(host, port) as bound:
        pin = read_pin(data_dir)
        _invite(host, bound, web.address, pin.digits if pin else "")
        _tell_where_it_is_kept(data_dir, party, resumed=resumed)
        keep_awake_in_matches(daemon.feed)
        if not no_browser:
            open_wall(f"http://{reachable(host)}:{bound}/")
        daemon.wait_for_stop()


def party_config(data_dir: Path, variants: Variants, party: Party) -> Config:
    """The table in this directory, on phones. If it has no table.toml, one is written."""
    path = data_dir / "table.toml"
    with locked(data_dir):
        if not path.exists():
            variant = party.variant or find_variant(variants, DEFAULT_VARIANT)
            seats = f"\n[[seat]]\nplaces = {MAX_PLACES}\n" * (party.seats or SEATS)
            text = f"[game]\nvariant = {json.dumps(variant.id, ensure_ascii=False)}\n{seats}"
            write_whole(path, text.encode(), PUBLIC)
    config = load_config(path, variants)
    players = (SeatConfig(seat.name, seat.bot, seat.places) for seat in config.seats)
    return replace(config, dealer=DealerConfig(), seats=tuple(players), party=party)


def _usual_port(web: WebConfig, data_dir: Path) -> int:
    """Even a stopped table's port stays free, or it could not start, and its wall would be ours."""
    beside = paths.SERVICE_UNIT.exists() and not _is_default(data_dir)
    return PORT_BESIDE_A_TABLE if beside and web.port == WebConfig.port else web.port


def _is_default(data_dir: Path) -> bool:
    return data_dir.resolve() == paths.default_data_dir().resolve()


def _invite(host: str, port: int, chosen: str | None, pin: str) -> None:
    wall = f"http://{reachable(host)}:{port}/"
    phones = phone_address(wall, host, chosen)
    wall = phones.removesuffix("seat") if phones else wall  # a television can open this one too
    _draw_code(f"{wall}seat")
    click.echo(f"Wall:    {wall}")
    click.echo(f"Players: {wall}seat, or scan the code above")
    click.echo(f"Dealer:  {wall}dealer")
    click.echo(f"The dealer's PIN is {pin}.")
    click.echo("The host's own code signs your phone in, to play and to deal. Keep it to yourself:")
    _draw_code(f"{wall}dealer#pin={pin}")
    if is_loopback(host) and not chosen:
        click.echo("Only this computer can open these. --host 0.0.0.0 lets phones in.")
    elif not phones:
        click.echo("This computer is on no network. Join the Wi-Fi that the phones are on.")
    elif host in EVERY_NETWORK and not chosen and (others := lan_addresses()[1:]):
        click.echo(f"If phones cannot open these, try --address {' or '.join(others)}.")


def _draw_code(address: str) -> None:
    """A terminal that lacks the block characters is left with the wall's code."""
    drawn = io.StringIO()
    segno.make_qr(address, error="l").terminal(drawn, border=2, compact=True)
    with suppress(UnicodeEncodeError):
        drawn.getvalue().encode(sys.stdout.encoding)
        for row in drawn.getvalue().splitlines():
            click.secho(row, fg="bright_white", bg="black")  # whatever the terminal's own colours


def _tell_where_it_is_kept(data_dir: Path, party: Party, *, resumed: bool) -> None:
    if resumed:
        click.echo("This resumes the last evening. --new-evening starts afresh, and keeps history.")
        if party.variant:
            click.echo("If a match is under way, --variant applies from the next one.")
    if not _is_default(data_dir):
        quoted = f'"{data_dir}"' if sys.platform == "win32" else shlex.quote(str(data_dir))
        option = f"--data-dir {quoted}"
        click.echo(f"For this party, give `sabacc history`, `backup` and `pin` {option}")
    again = "run it without --new-evening" if party.new_evening else "run the same command"
    click.echo(f"Ctrl-C stops. The evening is kept in {data_dir}: {again} to resume it.")
