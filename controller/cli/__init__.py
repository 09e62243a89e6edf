"""The `sabacc` command: the only place that wires things together."""

import io
import sys
from importlib import import_module

import click

COMMANDS = (
    "party",
    "demo",
    "run",
    "setup",
    "doctor",
    "flash",
    "install",
    "plans",
    "pin",
    "history",
    "backup",
    "restore",
    "score",
    "variants",
)
NEEDS_A_PI = "needs a Raspberry Pi, or another computer with Linux."
NEEDS_TERMINALS = "needs Linux: its emulated devices cannot run on Windows."


def _lack(name: str) -> str | None:
    """Why this computer cannot run that command."""
    if name in ("run", "setup", "doctor", "install") and sys.platform != "linux":
        return NEEDS_A_PI
    return NEEDS_TERMINALS if name == "demo" and sys.platform == "win32" else None


def _refusal(name: str, lack: str) -> click.Command:
    """Stands in for a command that could not even be imported here."""

    def refuse() -> None:
        raise click.ClickException(f"`sabacc {name}` {lack} Here, play with `sabacc party`.")

    any_arguments = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, any_arguments, refuse, help=f"This {lack}")


class Commands(click.Group):
    """Imports only the command that was asked for, which keeps the daemon small."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if lack := _lack(cmd_name):
            return _refusal(cmd_name, lack)
        command: click.Command = import_module(f"controller.cli.{cmd_name}").command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sabacc-table")
def main() -> None:
    """A sabacc table, real or virtual. Start with `sabacc party` or `sabacc demo`."""
    if sys.platform == "win32":
        _prepare_windows_terminal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every locale has − or Cyrillic


def _prepare_windows_terminal() -> None:
    import colorama

    # A file or a pipe would otherwise get a code page of some 200 letters.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    colorama.just_fix_windows_console()  # an older console has colours only when asked
