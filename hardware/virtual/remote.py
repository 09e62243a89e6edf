"""The virtual seats in a process of their own.

They outlast a daemon that is killed, and stay out of its memory and CPU figures.
"""

import multiprocessing
import os
import threading
from collections.abc import Sequence
from functools import partial
from multiprocessing.managers import BaseManager
from pathlib import Path
from typing import Any, cast

from hardware.virtual.table import Kit, VirtualCard, VirtualSeat, VirtualTable
from hardware.virtual.wifi import Router


class RemoteTable(VirtualTable):
    """Used just as a VirtualTable. The dealer's pins stay here: mock pins cannot be shared."""

    pid: int

    def _build_seats(self) -> list[VirtualSeat]:
        manager = self._cleanup.enter_context(Manager(ctx=multiprocessing.get_context("spawn")))
        host = manager.Host(self.folder, self.kits, self._fast, self._seed)  # type: ignore[attr-defined]
        self._cleanup.callback(host.close)
        self.pid = host.pid()
        self.router = cast(Router, Remote(host, Router, ("router",)))
        if any(kit.live_cards for kit in self.kits):
            self.spare_card = cast(VirtualCard, Remote(host, VirtualCard, ("spare_card",)))
        seats = []
        for n, kit in enumerate(self.kits):
            places = range(kit.live_cards)
            seat = Remote(host, VirtualSeat, ("seats", n))
            vars(seat)["live_cards"] = tuple(
                Remote(host, VirtualCard, ("seats", n, "live_cards", place)) for place in places
            )
            seats.append(cast(VirtualSeat, seat))
        return seats


class Remote:
    """Stands for the `kind` of thing that `path` leads to from the other process's table."""

    def __init__(self, host: "Host", kind: type, path: tuple[str | int, ...]) -> None:
        vars(self).update(_call=partial(host.call, path), _kind=kind)

    def __getattr__(self, name: str) -> Any:
        if callable(getattr(self._kind, name, None)):
            return lambda *args, **kwargs: self._call(name, args, kwargs)
        return self._call("__getattribute__", (name,), {})

    def __setattr__(self, name: str, value: object) -> None:
        self._call("__setattr__", (name, value), {})


class Host:
    """Lives in the other process, and no longer than the process that started it."""

    def __init__(self, folder: Path, kits: Sequence[Kit], fast: bool, seed: int | None) -> None:
        self._table = VirtualTable(folder, kits, fast=fast, seed=seed).__enter__()
        threading.Thread(target=self._follow_parent, daemon=True).start()

    def call(
        self, path: Sequence[str | int], name: str, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> Any:
        part: Any = self._table
        for step in path:
            part = part[step] if isinstance(step, int) else getattr(part, step)
        return getattr(part, name)(*args, **kwargs)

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
