import os
import socket
from pathlib import Path

import click

from controller.backup.archive import CONFIG, VARIANTS
from controller.backup.restoring import restore
from controller.backup.revocations import ShutOut
from controller.cli.backup import PARTS, word_parts
from controller.cli.options import data_dir_option, friendly_errors
from controller.config.errors import ConfigError, printable
from controller.config.table import load_config
from controller.config.variants import usable_variants
from controller.maker.service import enrolling
from web_display.dealer.pin import read_pin


@click.command("restore")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@data_dir_option
@friendly_errors()
def command(file: Path, data_dir: Path) -> None:
    """Put the table back as it was in a backup.

    Stop the table first. FILE may have been zipped again, or be the folder that it was unpacked
    into. It is checked before anything changes, and what it replaces is kept in a before-restore
    folder in the data directory. The dealer's PIN stays as it is, and phones and cards that have
    been revoked or replaced stay so.
    """
    names, made, kept, shut_out = restore(data_dir, file)
    click.echo(f"Restored {word_parts(names)} in {data_dir}, as of {made:%Y-%m-%d %H:%M %Z}.")
    if kept:
        click.echo(f"What was there before is kept in {kept}.")
        gone = [p for p in PARTS if os.path.lexists(kept / p) and not (data_dir / p).exists()]
        if gone:
            click.echo(f"The backup was made without {word_parts(gone)}, now only in that folder.")
    _tell_who_is_shut_out(shut_out)
    if not read_pin(data_dir):
        click.echo("A backup has no dealer's PIN. `sabacc pin` makes one, as does the first start.")
    if obstacle := _obstacle(data_dir):
        click.echo(f"The table will not start until this is mended:\n{obstacle}", err=True)
    else:
        click.echo("Start the table to play on.")


def _tell_who_is_shut_out(shut_out: ShutOut) -> None:
    for seat in shut_out.phones:
        click.echo(f"Seat {seat}'s phone has lost that seat since the backup, and must pair again.")
    for card in map(printable, shut_out.revoked):
        click.echo(f"Live card {card} was revoked or flashed since. To use it, flash it again.")
    for card in map(printable, shut_out.replaced):
        click.echo(f"Live card {card} has left its place since, and shows nothing there.")


def _obstacle(data_dir: Path) -> str | None:
    """What `sabacc run` would refuse, such as settings that suited only the old computer."""
    path = data_dir / CONFIG
    if not path.exists():
        return None
    try:
        config = load_config(path, usable_variants(data_dir / VARIANTS))
        if config.live_cards:
            with enrolling(data_dir) as enrolment:
                enrolment.tls()
    except ConfigError as error:
        return str(error)
    host = config.web.host
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            trial.bind((host, 0))
    except OSError:
        return f'{path}: [web] host: {host} is not an address of this computer. Write "0.0.0.0".'
    return None
