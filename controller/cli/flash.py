from pathlib import Path

import click

from controller.cli.options import data_dir_option, friendly_errors
from controller.config.errors import ConfigError
from controller.maker.flash import OWNERS_MAIN, FlashError, flash
from controller.maker.flash_guide import find_picos
from controller.maker.service import ports_released
from controller.maker.site import Site
from controller.maker.terminal import Terminal, counted


@click.command()
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option("--yes", "-y", is_flag=True, help="Flash every Pico found, and ask nothing.")
@data_dir_option
@friendly_errors
def command(ports: tuple[str, ...], yes: bool, data_dir: Path) -> None:
    """Put the firmware on seat boards, and verify it.

    Without a PORT it offers each Pico that is plugged in, and explains how to install
    MicroPython on a new one.
    """
    terminal = Terminal()

    def agreed(question: str) -> bool:
        return yes or terminal.confirm(question)

    if not ports:
        found = find_picos(Site(), terminal, ask=not yes)
        ports = tuple(path for path in found if agreed(f"Flash the Pico at {path}?"))
    if not ports:
        raise ConfigError("Nothing was flashed. Run `sabacc flash` again when a Pico is ready.")
    with ports_released(data_dir, agreed) as released:
        if not released:
            raise ConfigError("The service holds the boards. Flash them when the game is over.")
        done = [_flash_one(path, terminal) for path in ports]
    if not all(done):
        raise click.exceptions.Exit(1)
    terminal.say("\nNext, for a board that is new to the table: `sabacc setup`.")


def _flash_one(path: str, terminal: Terminal) -> bool:
    try:
        with terminal.working(f"Flashing {path}"):
            hello, written, set_aside = flash(path)
    except FlashError as error:
        terminal.mark("FAIL", path, str(error))
        return False
    work = f"{counted(written, 'file')} written and verified" if written else "already up to date"
    terminal.mark("ok", f"Board {hello.board_id}: {work}. It speaks protocol {hello.version}.")
    if set_aside:
        terminal.mark("note", f"The main.py that it had is kept on it as {OWNERS_MAIN}.")
    return True
