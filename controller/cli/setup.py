import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import click

from controller.cli.options import data_dir_option, friendly_errors
from controller.cli.trial import trial_kits, trial_options, virtual_site
from controller.config.errors import ConfigError
from controller.config.table import load_config
from controller.config.variants import usable_variants
from controller.engine.limits import MAX_SEATS
from controller.engine.variant import Variant
from controller.maker.service import ports_released
from controller.maker.setup.asking import Maker
from controller.maker.setup.config_file import ConfigFile
from controller.maker.setup.guide import Guide
from controller.maker.site import Site
from controller.maker.terminal import Terminal
from controller.maker.virtual_site import VirtualSite
from hardware.virtual.table import Kit


@click.command()
@click.option(
    "--seat",
    type=click.IntRange(1, MAX_SEATS),
    metavar="N",
    help="Add, change or remove only this seat.",
)
@data_dir_option
@trial_options
@friendly_errors()
def command(
    seat: int | None,
    data_dir: Path,
    virtual: bool,
    pad: str | None,
    display: str | None,
    places: int | None,
    seats: int | None,
) -> None:
    """Find the buttons, readers, boards and cards, and write table.toml.

    Run it again at any time, to add, change or remove seats: your comments and other settings
    are kept. With --virtual it writes virtual/table.toml instead, and the virtual table is like
    the one in that file unless you choose another.
    """
    kits = trial_kits(virtual, pad, display, places, seats)
    terminal = Terminal()
    folder = data_dir / "virtual" if virtual else data_dir
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise ConfigError(f"This user may not write in {folder}. Run `sudo sabacc setup`.")
    variants = usable_variants(data_dir / "variants")
    with ExitStack() as stack:
        site = Site()
        if virtual:
            kit, count = _tried_before(folder / "table.toml", variants)
            kit = kits[0] if pad or display or places or not kit else kit
            kits = [kit] * (seats or max(len(kits), count, seat or 0))
            site = stack.enter_context(virtual_site(folder, kits, terminal, set_up=False))
        file = ConfigFile(folder / "table.toml", variants, site.host)
        if isinstance(site, VirtualSite):
            site.seats_in_file = file.valid_seats
        if not stack.enter_context(ports_released(folder, terminal.confirm)):
            raise ConfigError("Setup needs the pins and ports. Run it again when the game is over.")
        try:
            Guide(Maker(terminal, site), file).run(seat)
        except (click.Abort, KeyboardInterrupt):
            terminal.say("\nStopped. The finished steps are kept: run setup again to carry on.")
            raise click.exceptions.Exit(130) from None
    if virtual:
        terminal.say("\nNext: `sabacc doctor --virtual --live`, or `sabacc demo` to play.")
    else:
        terminal.say(
            "\nNext: `sabacc doctor --live` tries every part. Then play: the service starts by "
            "itself if it is installed, and otherwise `sabacc run` does the same."
        )


def _tried_before(path: Path, variants: Mapping[str, Variant]) -> tuple[Kit | None, int]:
    """The kit of the last wired seat that an earlier trial wrote, and that seat's number."""
    try:
        seats = load_config(path, variants).seats
    except ConfigError:  # there was none, or setup is about to say what is wrong
        return None, 0
    wired = [
        (Kit(seat.pad, seat.display, seat.places), number)
        for number, seat in enumerate(seats, 1)
        if seat.pad != "none" or seat.display != "none"
    ]
    return wired[-1] if wired else (None, 0)
