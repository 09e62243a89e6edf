import sys
from collections.abc import Sequence
from pathlib import Path

import click

from controller.backup.archive import CARDS, CONFIG, JOURNAL, MAX_BYTES, VARIANTS
from controller.backup.saving import back_up
from controller.cli.options import data_dir_option, friendly_errors
from controller.config.errors import printable

PARTS = {
    CONFIG: CONFIG,
    VARIANTS: "your variants",
    CARDS: "the enrolled cards",
    JOURNAL: "the journal",
}


def word_parts(names: Sequence[str]) -> str:
    held = {name.partition("/")[0] for name in names}
    *others, last = (words for part, words in PARTS.items() if part in held)
    return f"{', '.join(others)} and {last}" if others else last


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@data_dir_option
@friendly_errors()
def command(file: Path, data_dir: Path) -> None:
    """Save the whole table in one file, even while it runs.

    FILE is a ZIP archive of table.toml, your variants, the journal and the enrolled cards. It
    replaces an earlier backup of that name, but no other file. Keep it private: it holds hidden
    cards and the table's secrets.
    """
    written = back_up(data_dir, file)
    click.echo(f"Saved {word_parts(written.names)} from {data_dir} in {file}.")
    for name in written.left_out:
        click.echo(
            f"Left out {printable(name)}: a backup takes only files, plainly named, "
            f"of up to {MAX_BYTES // 10**6} MB.",
            err=True,
        )
    click.echo("Keep it private: it holds hidden cards and the table's secrets.")
    if sys.platform != "win32" and file.stat().st_mode & 0o077:  # Windows has no such bits
        click.echo("This disk has no private files, so whoever has it can read them.", err=True)
