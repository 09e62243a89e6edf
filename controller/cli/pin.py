from pathlib import Path

import click

from controller.cli.options import data_dir_option, friendly_errors
from web_display.dealer.pin import reset_pin


@click.command("pin")
@data_dir_option
@friendly_errors()
def command(data_dir: Path) -> None:
    """Make a new PIN for the dealer console.

    It takes effect at once, on a running table too, and signs every console out.
    """
    digits = reset_pin(data_dir)
    click.echo(f"For the table in {data_dir}:")
    click.echo(f"The dealer's PIN is now {digits}")
