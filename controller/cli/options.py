"""What several commands share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from controller.config.errors import ConfigError
from controller.config.paths import default_data_dir, user_data_dir
from controller.journal.data_dir import finish_restore, locked, restore_pending
from controller.journal.errors import JournalError

F = TypeVar("F", bound=Callable[..., Any])

USER_DIR = {
    "win32": r"%LOCALAPPDATA%\sabacc",
    "darwin": "~/Library/Application Support/sabacc",
}.get(sys.platform, "~/.local/share/sabacc")
TABLE_DIR = f"/var/lib/sabacc once installed, otherwise {USER_DIR}"
IF_DENIED = (
    "Close any program that has it open, or choose a folder of your own."
    if sys.platform == "win32"
    else "Run the command with sudo."
)


def _data_dir_option(
    access: int,
    default: Callable[[], Path] = default_data_dir,
    shown: str = TABLE_DIR if sys.platform == "linux" else USER_DIR,
) -> Callable[[F], F]:
    def check(context: click.Context, option: click.Parameter, given: Path) -> Path:
        folder = given.expanduser().absolute()
        if _is_another_users(folder) and not os.access(folder, access):
            raise click.ClickException(
                f"{folder} belongs to another user. Run `sudo {context.command_path}`, "
                "or name a directory of your own with --data-dir."
            )
        if access & os.W_OK:
            _finish_any_restore(folder)
        return folder

    return click.option(
        "--data-dir",
        type=click.Path(file_okay=False, readable=False, path_type=Path),
        default=default,
        callback=check,
        metavar="DIR",
        help=f"Where table.toml, the journal and your own variants are kept. [default: {shown}]",
    )


def _is_another_users(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    return os.path.isdir(folder) and folder.stat().st_uid != os.geteuid()


def _finish_any_restore(folder: Path) -> None:
    """Before the command reads a file, so that it never sees parts of two tables."""
    if not restore_pending(folder):
        return
    with friendly_errors(), locked(folder):
        finish_restore(folder)
    click.echo(
        f"A restore into {folder} had been cut short, and is now finished. "
        "Whatever it replaced is in the last before-restore folder there.",
        err=True,
    )


data_dir_option = _data_dir_option(os.W_OK | os.X_OK)
# By default a party keeps clear of an installed table.
party_dir_option = _data_dir_option(os.W_OK | os.X_OK, user_data_dir, USER_DIR)
# For commands that only read the variants there, and so need no sudo.
variants_dir_option = _data_dir_option(os.X_OK)


def kept_dir_option(function: F) -> F:
    """--data-dir for commands that otherwise keep nothing."""

    def check(context: click.Context, option: click.Parameter, given: Path | None) -> Path | None:
        if folder := given and given.expanduser():
            _finish_any_restore(folder)
        return folder

    return click.option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        callback=check,
        metavar="DIR",
        help="Keep the game here, and resume it.  [default: start afresh]",
    )(function)


def any_case(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def echo_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [heads, *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


@contextmanager
def friendly_errors() -> Iterator[None]:
    """Messages instead of tracebacks, in a `with` block or as a decorator."""
    try:
        yield
    except (ConfigError, JournalError) as error:
        raise click.ClickException(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader of a pipe has gone
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        remedy = f" {IF_DENIED}" if isinstance(error, PermissionError) else ""
        raise click.ClickException(f"{where}{error.strerror or error}.{remedy}") from None
