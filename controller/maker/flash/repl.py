"""Files onto any MicroPython board through mpremote, each checked against its hash."""

import errno
import hashlib
import io
import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

import firmware
from controller.maker import remedies
from hardware.drivers.reports import DeviceFault
from hardware.drivers.seat_link.port import LinkDown, Port
from hardware.drivers.serial_errors import PORT_ERRORS

MAIN = "main.py"
OWNERS_MAIN = "main-before-sabacc.py"
ANSWER_SECONDS = 3
CHUNK_BYTES = 2048
AGAIN = "Unplug it, plug it in and run `sabacc flash` again."
LOST_CONTACT: tuple[type[Exception], ...] = (TransportError, struct.error, *PORT_ERRORS)
NO_PORT = (
    "It cannot be opened. Check its cable, and close any program that uses it, such as a serial "
    "monitor. Without a PORT, the command finds each card that has its CH340 driver."
)


class FlashError(Exception):
    """What is wrong with the board, and what to do about it."""


def firmware_files(device: str) -> dict[str, bytes]:
    """What a "seat" or a "card" runs, by the paths on the board."""
    shared = Path(firmware.__file__).parent
    sources = [*sorted(shared.glob("*.py")), *sorted((shared / device).glob("*.py"))]
    paths = {source: source.relative_to(shared.parent).as_posix() for source in sources}
    return {MAIN if each.name == MAIN else paths[each]: each.read_bytes() for each in sources}


def check_port(path: str) -> None:
    """Neither mpremote nor esptool says plainly why a port will not open."""
    try:
        Port(path).close()
    except LinkDown as down:
        if sys.platform != "linux":  # Windows gives no cause, and the remedies below are Linux's
            raise FlashError(NO_PORT) from None
        fault = DeviceFault("board", down.kind)
        raise FlashError(f"It {remedies.cause(fault)}. {remedies.remedy(fault)}") from None


def plugged_at(path: str) -> int | None:
    """Changes whenever the port is made anew."""
    try:
        return os.stat(path).st_ctime_ns
    except FileNotFoundError:
        return None


@contextmanager
def opened(path: str) -> Iterator[Any]:
    try:
        board = SerialTransport(path, timeout=ANSWER_SECONDS)
        with board.serial:
            yield board
    except TransportExecError as error:
        reason = error.error_output.strip().rpartition("\n")[2]
        raise FlashError(f"MicroPython refused a step ({reason}). {AGAIN}") from None
    except LOST_CONTACT as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise FlashError(
                f"Its flash is full. See what is on it with `mpremote connect {path} ls`, remove "
                "something with `rm` in place of `ls`, and run `sabacc flash` again."
            ) from None
        raise FlashError(f"It stopped answering part of the way through. {AGAIN}") from None


def interrupt(board: Any) -> bool:
    """Stop whatever it runs, and say whether MicroPython answers."""
    try:
        with redirect_stdout(io.StringIO()):  # mpremote prints whatever confused it
            board.enter_raw_repl(soft_reset=False, timeout_overall=ANSWER_SECONDS)
    except TransportError:
        return False
    return True


def restart(board: Any) -> None:
    board.exec_raw_no_follow("import time, machine; time.sleep_ms(100); machine.reset()")


def unique_id(board: Any) -> str:
    board.exec("import machine")
    return str(board.eval("machine.unique_id()").hex().upper())


def set_main_aside(board: Any) -> bool:
    """Keep a main.py that is the owner's own, and say whether there was one."""
    if board.fs_exists("firmware") or not board.fs_exists(MAIN):
        return False
    board.exec(f"import os; os.rename({MAIN!r}, {OWNERS_MAIN!r})")
    return True


def copy(board: Any, files: dict[str, bytes]) -> int:
    """Make the firmware's folders hold just these, and say how many had to be written."""
    folders = sorted({os.path.dirname(name) for name in files} - {""})
    there = {name for folder in folders for name in listing(board, folder)} - set(folders)
    if board.fs_exists(MAIN):
        there.add(MAIN)
    due = [name for name in files if name not in there or not matches(board, name, files[name])]
    if due:
        # main.py goes first and comes back last, so that half a firmware never runs.
        if MAIN in there:
            board.fs_rmfile(MAIN)
        due = [name for name in due if name != MAIN]
        if MAIN in files:
            due.append(MAIN)
    for name in sorted(there - set(files) - {MAIN}):
        board.fs_rmfile(name)
    for name in due:
        write(board, name, files[name])
    return len(due)


def listing(board: Any, folder: str) -> set[str]:
    """The folder is made if it is not there."""
    if not board.fs_exists(folder):
        board.fs_mkdir(folder)
    return {f"{folder}/{entry.name}" for entry in board.fs_listdir(folder)}


def write(board: Any, name: str, content: bytes) -> None:
    board.fs_writefile(name, content, chunk_size=CHUNK_BYTES)
    if not matches(board, name, content):
        raise FlashError(f"{name} did not read back as it was written. {AGAIN}")


def matches(board: Any, name: str, content: bytes) -> bool:
    return bool(board.fs_hashfile(name, "sha256") == hashlib.sha256(content).digest())
