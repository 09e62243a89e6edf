"""The virtual seats in a process of their own.

They outlast a daemon that is killed, and stay out of its memory and CPU figures.
"""

import multiprocessing
import os
import threading
from collections.abc import Sequence
from multiprocessing.managers import BaseManager
from pathlib import Path
from typing import Any, cast

from hardware.virtual.table import Kit, VirtualSeat, VirtualTable


class RemoteTable(VirtualTable):
    """Used just as a VirtualTable. The dealer's pins stay here: mock pins cannot be shared."""

    pid: int

    def _build_seats(self) -> list[VirtualSeat]:
        manager = self._cleanup.enter_context(Manager(ctx=multiprocessing.get_context("spawn")))
        host = manager.Host(self.folder, self.kits, self._fast, self._seed)  # type: ignore[attr-defined]
        self._cleanup.callback(host.close)
        self.pid = host.pid()
        return [cast(VirtualSeat, RemoteSeat(host, n + 1)) for n in range(len(self.kits))]


class RemoteSeat:
    def __init__(self, host: "Host", number: int) -> None:
        self._host = host
        self._number = number

    def __getattr__(self, name: str) -> Any:
        if callable(getattr(VirtualSeat, name, None)):
            return lambda *args, **kwargs: self._host.call(self._number, name, args, kwargs)
        return self._host.call(self._number, "__getattribute__", (name,), {})


class Host:
    """Lives in the other process, and no longer than the process that started it."""

    def __init__(self, folder: Path, kits: Sequence[Kit], fast: bool, seed: int | None) -> None:
        self._table = VirtualTable(folder, kits, fast=fast, seed=seed).__enter__()
        threading.Thread(target=self._follow_parent, daemon=True).start()

    def call(self, seat: int, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        return getattr(self._table.seat(seat), name)(*args, **kwargs)

    def pid(self) -> int:
        return os.getpid()

    def close(self) -> None:
        self._table.__exit__()

    def _follow_parent(self) -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        self.close()
        os._exit(0)


class Manager(BaseManager):
    pass


Manager.register("Host", Host)
