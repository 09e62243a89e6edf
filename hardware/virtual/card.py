"""A live card for the virtual table: the real firmware in a thread, between a radio and a panel."""

import json
import random
import select
import threading
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from types import SimpleNamespace

from firmware.card.card import CERTIFICATE, SETTINGS, Card
from firmware.card_wire import BEAT_MS
from firmware.clock import HOLD_MS, NEVER
from hardware.virtual.board import SHORT_PRESS_MS
from hardware.virtual.machine_esp32 import CONTROLS, DeepSleep, Esp32, Esp32Machine, Restart
from hardware.virtual.processor import Processor
from hardware.virtual.sockets import Sockets
from hardware.virtual.ssd1680 import WHOLE_GLASS, pixels_in
from hardware.virtual.tls import Tls
from hardware.virtual.wifi import PASSWORD, SSID, Radio, Router

Window = tuple[int, int, int, int]  # first row, rows, first byte in a row, bytes in a row

LONGEST_JUMP_MS = 101  # a fast card jumps its clock over the panel's waits, and over a press


class VirtualCard:
    """Safe from any thread. Each gesture and fault has taken effect when its call returns."""

    def __init__(
        self, folder: Path, number: int, tag: str | None, router: Router, *, fast: bool, seed: int
    ) -> None:
        self.id = f"48CA43C0{number:04}"
        self.tag = tag
        self._flash = folder / f"card-{self.id}-flash"
        self._fast = fast
        self._cpu = Processor(fast=fast)
        self._chip = Esp32(self.id, fast=fast, clock=time.monotonic, spend=self._cpu.spend)
        self._radio = Radio(router, f"127.0.1.{number}", random.Random(seed), fast=fast)
        self._sockets = Sockets(self._radio)
        self._firmware: Card | None = None
        self._enrolled = self._flat = self._closing = False
        self._heard_ms = self._stepped_ms = 0
        self._finger: Iterator[int] | None = None
        self._lifted = threading.Event()
        self._one_press = threading.Lock()
        router.listeners.append(self._cpu.wake)
        self._thread = threading.Thread(target=self._run, name="virtual card", daemon=True)
        self._thread.start()

    def enrol(self, certificate: bytes, secret: str, port: int, host: str = "127.0.0.1") -> None:
        """Write what `sabacc flash` would, and start afresh."""
        settings = {"ssid": SSID, "password": PASSWORD, "secret": secret}
        with self._cpu.paused():
            self._flash.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._flash / SETTINGS).write_text(json.dumps(settings | {"host": host, "port": port}))
            (self._flash / CERTIFICATE).write_bytes(certificate)
            self._enrolled = True
            self._boot()

    def close(self) -> None:
        with self._cpu.paused():
            self._closing = True
            self._halt()
        self._thread.join()
        for each in self._sockets.open:
            each.discard()
        self._cpu.close()

    def pixels(self) -> bytes:
        return self._chip.panel.pixels()

    def refreshing(self) -> bool:
        return self._chip.panel.refreshing()

    def at_rest(self) -> bool:
        """Whether the firmware has finished with the newest picture that it has."""
        with self._cpu.paused():
            return not (self._firmware and self._firmware.screen.busy)

    def flashing(self, window: Window = WHOLE_GLASS) -> bool:
        """Whether any of that part of the glass is flashing."""
        return self.refreshing() and bool(self._chip.panel.last_flashed & pixels_in(window))

    def refreshes(self) -> int:
        return self._chip.panel.refreshes

    def flashes(self, window: Window | None = None) -> int:
        """How many refreshes flashed. In a window, the most times that any pixel there has."""
        panel = self._chip.panel
        return panel.flashed.highest(pixels_in(window)) if window else panel.flashes

    def drives(self, window: Window) -> int:
        """The most refreshes that have put a voltage on any pixel there, flashing or not."""
        return self._chip.panel.driven.highest(pixels_in(window))

    def ghost(self, window: Window = WHOLE_GLASS) -> int:
        """The most times that any pixel there has been moved since a flash last cleaned it."""
        return self._chip.panel.ghosts.highest(pixels_in(window))

    def settled_at(self) -> float:
        """When the panel last came to rest, by `time.monotonic`."""
        return self._chip.panel.settled_at()

    def in_contact(self) -> bool:
        """As the card believes."""
        firmware = self._firmware
        return bool(firmware and firmware.connection)

    def asleep(self) -> bool:
        return not self._firmware and bool(self._chip.wakers)

    def violations(self) -> list[str]:
        """What the firmware did that real chips would not have stood for."""
        return list(self._chip.rejected)

    def press(self, control: str, hold_ms: int | None = None) -> None:
        """Returns once the firmware has seen it go down and come up. It wakes a sleeping card."""
        self.squeeze([control], hold_ms)

    def squeeze(self, controls: Collection[str], hold_ms: int | None = None) -> None:
        """Press these all at once."""
        for control in controls:
            if control not in CONTROLS:
                raise ValueError(f"A card has no control {control!r}: use {', '.join(CONTROLS)}.")
        hold_ms = SHORT_PRESS_MS if hold_ms is None else hold_ms
        with self._one_press:
            with self._cpu.paused():
                if not self._firmware:
                    if any(CONTROLS[control] in self._chip.wakers for control in controls):
                        self._boot()
                    return
                self._lifted.clear()
                hold_ms = min(hold_ms, HOLD_MS) if self._fast else hold_ms
                self._finger = self._pressing(self._firmware, controls, hold_ms)
            self._lifted.wait()

    def plugged(self) -> bool:
        return self._radio.in_range

    def unplug(self) -> None:
        """Carry it out of the router's range."""
        with self._cpu.paused():
            self._radio.in_range = False
            self._sockets.carry()

    def plug(self) -> None:
        with self._cpu.paused():
            self._radio.in_range = True

    def hang_radio(self) -> None:
        """It goes on saying that it is connected, and passes nothing until it joins afresh."""
        with self._cpu.paused():
            self._radio.hung = True

    def flat(self) -> bool:
        return self._flat

    def flatten(self) -> None:
        """The cell's protection cuts the power. The glass keeps what it shows."""
        with self._cpu.paused():
            self._flat = True
            self._halt()
            self._chip.reset()

    def charge(self) -> None:
        with self._cpu.paused():
            if self._flat:
                self._flat = False
                self._boot()

    def stick_panel(self, on: bool = True) -> None:
        """Hold BUSY high."""
        with self._cpu.paused():
            self._chip.panel.stuck = on

    def wait(self, seconds: float) -> None:
        """Put the card's own clock forward."""
        with self._cpu.paused():
            self._cpu.jumped_ms += int(seconds * 1000)

    def _boot(self) -> None:
        self._halt()
        self._chip.reset()
        self._radio.hostname()
        if self._enrolled and not self._flat:
            modules = SimpleNamespace(
                machine=Esp32Machine(self._chip),
                esp32=self._chip,
                network=SimpleNamespace(
                    STA_IF=0, WLAN=lambda interface: self._radio, hostname=self._radio.hostname
                ),
                socket=self._sockets,
                select=self._sockets,
                tls=Tls(self._chip.compute),
            )
            self._firmware = Card(modules, self._cpu.ticks_ms, f"{self._flash}/")

    def _halt(self) -> None:
        self._radio.disconnect()
        self._sockets.carry()  # first, so that the table hears nothing of it
        self._firmware = None
        self._lift()

    def _run(self) -> None:
        while True:
            with self._cpu.turn():
                if self._closing:
                    return
                began = time.monotonic()
                self._sockets.carry()
                nap = self._step(self._firmware) if self._firmware else NEVER
                self._sleep(began, nap)

    def _step(self, firmware: Card) -> int:
        self._stepped_ms = self._cpu.now_ms()
        if any(each.received for each in self._sockets.open):
            self._heard_ms = self._stepped_ms
        try:
            nap = firmware.step()
        except DeepSleep:
            self._halt()
            return NEVER
        except Restart:
            self._boot()
            return 0
        except Exception as error:
            self._chip.rejected.append(f"the firmware stopped: {error!r}")
            self._halt()
            return NEVER
        if self._finger:
            nap = min(nap, next(self._finger, 0))
        # Never so far ahead of a slow table that the card would give it up for lost.
        patient = not firmware.connection or self._cpu.now_ms() - self._heard_ms <= BEAT_MS
        if (
            self._fast
            and patient
            and (self._finger or (firmware.screen.busy and nap <= LONGEST_JUMP_MS))
        ):
            self._cpu.jumped_ms += nap
            return 0
        return nap

    def _sleep(self, began: float, nap: int) -> None:
        """Until the firmware, the radio, the panel or a socket has something to do."""
        changes = [self._chip.panel.busy_until, *self._radio.changes()]
        times = [time.monotonic() + nap / 1000, *(moment for moment in changes if moment > began)]
        times += [each.due() for each in self._sockets.open]
        poll = select.poll()
        for source in [self._cpu.bell, *(each.real for each in self._sockets.open if each.watched)]:
            poll.register(source, select.POLLIN)
        ready = poll.poll(max(0.0, min(times) - time.monotonic()) * 1000)
        if self._cpu.bell.fileno() in dict(ready):
            self._cpu.bell.recv(4096)

    def _pressing(self, firmware: Card, names: Collection[str], hold_ms: int) -> Iterator[int]:
        """Taken a stage further after each step. Yields the milliseconds until the next."""
        controls = [firmware.controls.each[name] for name in names]
        self._chip.contacts = frozenset(names)
        yield 0
        lift_at = self._cpu.now_ms() + hold_ms
        while not all(control.down for control in controls):
            yield NEVER
        while self._stepped_ms < lift_at:
            yield max(0, lift_at - self._cpu.now_ms())
        self._chip.contacts = frozenset()
        yield 0
        while any(control.down for control in controls):
            yield NEVER
        yield 0  # so that the press is on its way
        self._lift()

    def _lift(self) -> None:
        self._chip.contacts, self._finger = frozenset(), None
        self._lifted.set()
