"""The installer's options. It runs before any venv exists, so on the standard library alone."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from controller.maker.install_steps import install, undo
from controller.maker.install_target import InstallError, Target


def main(arguments: Sequence[str], program: str) -> None:
    parser = _parser(program)
    options = parser.parse_args(arguments)
    if options.purge and not options.undo:
        parser.error("--purge goes with --undo")
    root = options.root.resolve()
    target = Target(root, live=root == Path("/"), dry_run=options.dry_run)
    os.umask(0o022)  # the service's user must be able to read the venv
    try:
        if options.undo:
            undo(target, purge=options.purge)
        else:
            install(target, kiosk=options.kiosk)
    except (InstallError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish.")


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=program,
        description="Install the table as a service on Raspberry Pi OS. Run it again to upgrade.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--kiosk",
        action=argparse.BooleanOptionalAction,
        help="show the wall on HDMI, or stop doing so; an upgrade keeps the last choice",
    )
    parser.add_argument("--dry-run", action="store_true", help="list the steps and change nothing")
    parser.add_argument("--undo", action="store_true", help="uninstall, keeping the table's data")
    parser.add_argument(
        "--purge",
        action="store_true",
        help="with --undo: also delete table.toml, the history and the service's users",
    )
    parser.add_argument(
        "--root",
        type=Path,
        default=Path("/"),
        metavar="DIR",
        help="put every file under DIR, and leave the running system alone",
    )
    return parser


if __name__ == "__main__":
    main(sys.argv[1:], "./install.sh")
