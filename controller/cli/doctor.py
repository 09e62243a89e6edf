from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from controller.cli.options import data_dir_option, friendly_errors
from controller.cli.trial import trial_kits, trial_options, virtual_site
from controller.maker.doctor.checkup import Checkup
from controller.maker.site import Site
from controller.maker.terminal import Terminal

VIRTUAL_MISS_RATE = 0.05  # about what real readers are reported to miss


@click.command()
@click.option("--live", is_flag=True, help="Then show presses, tags and miss rates until Ctrl-C.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 86_400),
    metavar="N",
    help="Go live, and stop after this long.",
)
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    help="[default: table.toml in the data directory]",
)
@data_dir_option
@trial_options
@friendly_errors()
def command(
    live: bool, seconds: int | None, config: Path | None, data_dir: Path, **trial_choices: Any
) -> None:
    """Check the power, permissions, table.toml and every device, with a remedy for each failure.

    It opens only the devices that table.toml names, and exits with 1 if a check fails.
    """
    kits = trial_kits(**trial_choices)
    if kits and config:
        raise click.UsageError("The virtual table brings its own table.toml. Leave out --config.")
    terminal = Terminal()
    site = Site()
    with ExitStack() as stack:
        if kits:
            data_dir = Path(stack.enter_context(TemporaryDirectory(prefix="sabacc-")))
            site = trial = stack.enter_context(virtual_site(data_dir, kits, terminal, set_up=True))
            names = [f"Seat {seat.number}" for seat in trial.table.seats]
            (data_dir / "table.toml").write_text(trial.table.config_text(names, 0, {}), "utf-8")
            for seat in trial.table.seats if kits[0].pad != "none" else ():
                seat.miss(VIRTUAL_MISS_RATE)
        visit = Checkup(site, terminal, data_dir)
        path = config or data_dir / "table.toml"
        passed = visit.run(path, live=live or bool(seconds), seconds=seconds)
    raise click.exceptions.Exit(0 if passed else 1)
