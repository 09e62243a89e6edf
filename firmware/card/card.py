"""The live card. It knows no rules: it shows what the table sends, and tells it what is pressed."""

import json
from binascii import hexlify

from firmware import card_wire
from firmware.card import pins
from firmware.card.connection import Connection
from firmware.card.controls import Controls
from firmware.card.screen import Screen
from firmware.card.wifi import Wifi
from firmware.clock import NEVER, Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

SETTINGS, CERTIFICATE, BACKS = "card.json", "table.der", "backs.bin"
OPTIONS = "options.bin"  # the table's latest, for the pictures that it shows alone
USUAL_OPTIONS = bytes((pins.EINK_FIRST_SOURCE, 0, 1, 0))
SWAPPED = {"up": "down", "down": "up"}

ALONE_MS = 600_000
RETRY_MS, LONGEST_RETRY_MS = 100, 1600
REFUSED_MS = 30_000
REJOIN_MS = 20_000  # a radio can say that it is connected, and pass nothing until it joins afresh
RESTING_HZ, HANDSHAKE_HZ = 80_000_000, 240_000_000  # the least that Wi-Fi allows, and the most
WATCHDOG_MS = 8000  # well over the arithmetic of a handshake, the longest step


class Card:
    """`modules` has MicroPython's `machine` and `esp32`, and those that `Wifi` needs."""

    def __init__(self, modules: "Any", ticks_ms: "Callable[[], int]", folder: str = "") -> None:
        with open(folder + SETTINGS) as text:
            self._settings = json.load(text)
        with open(folder + CERTIFICATE, "rb") as file:
            certificate = file.read()
        self._machine, self._esp32 = modules.machine, modules.esp32
        self._machine.freq(RESTING_HZ)
        self._id = hexlify(self._machine.unique_id()).decode().upper()
        self._folder = folder
        self._clock = Clock(ticks_ms)
        self.controls = Controls(self._machine, self._press)
        self.screen = Screen(self._machine, self._clock)
        self.connection: Connection | None = None  # only once the table has taken the card in
        self._wifi = Wifi(modules, self._clock, certificate, card_wire.HOST_NAME + self._id.lower())
        self._asleep, self._lost = self._stored_backs()
        self._use_options(self._stored_options())
        self._watchdog: Any = None
        self._sleep_at = ALONE_MS
        self._leaving = False
        self._tasks = [self._stay_in_contact(), self.screen.run()]
        self.screen.show(self._lost)  # a battery that ran flat has left a face there

    def step(self) -> int:
        """Do what is due. Return how many milliseconds it may sleep if no input changes."""
        if self._watchdog:
            self._watchdog.feed()
        now = self._clock.now()
        if now >= self._sleep_at and not self._leaving:
            self._leaving = True
            self._tasks.pop(0).close()
            self.screen.show(self._asleep)
        nap = NEVER if self._leaving else self._sleep_at - now
        picture = card_wire.NO_PICTURE
        if self.connection and not self.screen.moving:
            picture = self.connection.shown
        nap = min(nap, self.controls.step(now, picture))
        for task in self._tasks:
            nap = min(nap, next(task))
        if self._leaving and not self.screen.busy:
            self._sleep()
        return min(nap, self.connection.nap if self.connection else NEVER, WATCHDOG_MS // 2)

    def _stay_in_contact(self) -> "Generator[int, None, None]":
        settings, wifi = self._settings, self._wifi
        known = [wifi.address(settings["host"], settings["port"])] if settings.get("host") else []
        retry = RETRY_MS
        rejoin_at = REJOIN_MS
        while True:
            if self._clock.now() >= rejoin_at:
                yield from wifi.leave()
            if not wifi.wlan.isconnected():
                yield from wifi.join(settings["ssid"], settings["password"])
                rejoin_at = self._clock.now() + REJOIN_MS
            reached = yield from self._try(known)
            if not reached:
                try:
                    reached = yield from self._try((yield from wifi.seek(settings["port"])))
                except OSError:
                    pass  # the network has gone again
            if reached:
                known, rejoin_at = reached, self._clock.now() + REJOIN_MS
            retry = RETRY_MS if reached else min(2 * retry, LONGEST_RETRY_MS)
            yield from self._clock.pause(retry)

    def _try(self, addresses: "list[Any]") -> "Generator[int, None, list[Any]]":
        """Stay with the first that is the table for as long as that lasts, and return it alone."""
        hello = card_wire.hello(self._id, self._settings["secret"])
        for address in addresses:
            try:
                stream = yield from self._wifi.connect(address)
            except OSError:
                continue
            last = yield from self._converse(
                Connection(stream, self._clock, self._wifi.wlan, hello)
            )
            if last == card_wire.REFUSED:
                yield from self._clock.pause(REFUSED_MS)
            if last:
                return [address]
        return []

    def _converse(self, connection: Connection) -> "Generator[int, None, int]":
        """Return the kind of the last message, or 0 if there was none."""
        kind = 0
        self._machine.freq(HANDSHAKE_HZ)
        try:
            while True:
                for kind, fields in connection.step():
                    if kind == card_wire.BYE:
                        self._sleep_at = 0
                        yield 0  # `step` ends this task
                    if kind == card_wire.REFUSED:
                        return kind
                    self._obey(connection, kind, fields)
                yield connection.nap
        except (OSError, ValueError):  # a wrong certificate is either, by MicroPython's version
            return kind
        finally:
            connection.close()
            self._machine.freq(RESTING_HZ)
            self.connection = None
            self.screen.show(self._lost)  # e-ink would go on showing a card that has shifted

    def _obey(self, connection: Connection, kind: int, fields: "tuple[Any, ...]") -> None:
        self._sleep_at = self._clock.now() + ALONE_MS
        if not self.connection:
            self.connection = connection
            self._machine.freq(RESTING_HZ)
            self.controls.forget()  # they were begun without sight of what they would do
            # Not before now: it cannot be stopped again, and would cut `sabacc flash` short.
            self._watchdog = self._watchdog or self._machine.WDT(timeout=WATCHDOG_MS)
        if kind == card_wire.BACKS:
            self._keep_backs(*fields)
        elif kind == card_wire.OPTIONS and bytes(fields) != self._options:
            self._use_options(bytes(fields))
            self._keep(OPTIONS, self._options)
        elif kind in (card_wire.PICTURE, card_wire.PANED_PICTURE):
            number, face, pixels = fields[0], fields[1], fields[-1]
            panes = card_wire.unpack_panes(fields[2]) if kind == card_wire.PANED_PICTURE else []

            def done(worked: bool) -> None:
                connection.shown = number if worked else card_wire.NO_PICTURE
                connection.send(card_wire.encode(card_wire.SHOWN, number, int(worked)))

            # Face numbers mean nothing in another connection.
            self.screen.show(pixels, (connection, face), panes, done)

    def _press(self, control: str, held: bool, picture: int) -> None:
        if self.connection:
            control = SWAPPED.get(control, control) if self._swap_rocker else control
            self.connection.send(card_wire.press(self.connection.age(), control, held, picture))

    def _stored_options(self) -> bytes:
        try:
            with open(self._folder + OPTIONS, "rb") as file:
                options = file.read()
        except OSError:
            return USUAL_OPTIONS
        return options if len(options) == len(USUAL_OPTIONS) else USUAL_OPTIONS

    def _use_options(self, options: bytes) -> None:
        self._options = options
        first_source, turned, fast, self._swap_rocker = options
        self.screen.set_up(first_source, bool(turned), bool(fast))

    def _stored_backs(self) -> tuple[bytes, bytes]:
        size = card_wire.PICTURE_BYTES
        try:
            with open(self._folder + BACKS, "rb") as file:
                asleep, lost = file.read(size), file.read(size)
            if len(lost) == size:
                return asleep, lost
        except OSError:
            pass
        return self.screen.blank, self.screen.blank

    def _keep_backs(self, asleep: bytes, lost: bytes) -> None:
        if (asleep, lost) != (self._asleep, self._lost):
            self._asleep, self._lost = asleep, lost
            self._keep(BACKS, asleep, lost)

    def _keep(self, name: str, *parts: bytes) -> None:
        try:
            with open(self._folder + name, "wb") as file:
                for part in parts:
                    file.write(part)
        except OSError:
            pass  # the table sends them with every connection

    def _sleep(self) -> None:
        """Waking is a fresh start."""
        self._wifi.wlan.active(False)
        self.screen.power.value(0)
        # One that is squeezed in the box would wake it at once. On an S3, "all low" is any low.
        wakers = [control.pin for control in self.controls.each.values() if control.pin.value()]
        self._esp32.wake_on_ext1(wakers, self._esp32.WAKEUP_ALL_LOW)
        self._machine.deepsleep()
