"""Working beside the installed service, which holds the ports and owns the data directory."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from controller.config import paths
from controller.config.errors import ConfigError
from hardware.drivers.card_link import Enrolment, EnrolmentError

QUESTION = (
    "The table's service holds the pins and ports. Stop it now, and start it again afterwards? "
    "A hand under way is kept."
)


@contextmanager
def ports_released(data_dir: Path, confirm: Callable[[str], bool]) -> Iterator[bool]:
    """Yields whether the ports are free, which they are unless the user says no."""
    state = _state(data_dir)
    running = state in ("active", "activating", "reloading")
    if running and not confirm(QUESTION):
        yield False
        return
    if running:
        _systemctl("stop", remedy="Run this command with sudo.")
    try:
        yield True
    finally:
        # A service that failed on a bad table.toml gets another try, as that may now be mended.
        if running or state == "failed":
            _systemctl("start", "--no-block", remedy="Run `sudo systemctl start sabacc`.")


def give_to_service(path: Path) -> None:
    """Hand what root has made to the owner of the directory that it lies in."""
    if sys.platform == "win32":
        return
    if os.geteuid() != 0:
        return
    for made in path, *sorted(path.rglob("*")):
        owner = made.parent.stat()
        if made.lstat().st_uid == 0:
            os.lchown(made, owner.st_uid, owner.st_gid)


@contextmanager
def enrolling(data_dir: Path) -> Iterator[Enrolment]:
    """The table's live cards. What root writes of them is the service's afterwards."""
    enrolment = Enrolment(data_dir)
    try:
        yield enrolment
    except EnrolmentError as error:
        raise ConfigError(str(error)) from None
    finally:
        if enrolment.folder.exists():
            give_to_service(enrolment.folder)


def _state(data_dir: Path) -> str:
    if not paths.SERVICE_UNIT.exists() or data_dir.resolve() != paths.SERVICE_DATA_DIR.resolve():
        return "inactive"
    command = ["systemctl", "is-active", paths.SERVICE_UNIT.name]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def _systemctl(verb: str, *options: str, remedy: str) -> None:
    if subprocess.call(["systemctl", verb, *options, paths.SERVICE_UNIT.name]):
        raise ConfigError(f"Could not {verb} the table's service. {remedy}")
