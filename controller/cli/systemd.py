"""Talking to systemd, when it is what started us."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path


def notify(state: str) -> None:
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        kind = socket.SOCK_DGRAM | socket.SOCK_NONBLOCK
        with suppress(OSError), socket.socket(socket.AF_UNIX, kind) as sender:
            sender.sendto(state.encode(), address.replace("@", "\0", 1 if address[0] == "@" else 0))


def ask_to_power_off() -> None:
    """A root unit watches for this file, so the service needs no sudo."""
    if folder := os.environ.get("RUNTIME_DIRECTORY"):
        Path(folder, "poweroff").touch()
