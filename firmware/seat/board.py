"""The seat board. It knows no rules: it does what the host says, and tells it what happens.

Nothing blocks. Long jobs are generators, which yield how many milliseconds they can wait.
"""

from binascii import a2b_base64, hexlify

from firmware.clock import NEVER, Clock
from firmware.eink import Panels
from firmware.seat import pins
from firmware.seat.buttons import Buttons
from firmware.seat.faces import BLANK, Faces
from firmware.seat.host import Host
from firmware.seat.led import Matrices
from firmware.seat.lights import Lights
from firmware.seat.pad import Pad
from firmware.seat.settings import DEFAULTS, understood
from firmware.seat.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.seat.faces import Inflate
    from firmware.seat.host import Port

BEAT_MS = 1000
HOST_LOST_MS = 6000  # the lights turn red, as they may no longer be true
HOST_GONE_MS = 20_000  # the faces go, as e-ink would show them to anyone for ever
WATCHDOG_MS = 5000
REWRITE_MS = 1800


class Board:
    def __init__(
        self,
        machine: "Any",
        port: "Port",
        ticks_ms: "Callable[[], int]",
        inflate: "Inflate",
        store: Store,
    ) -> None:
        self._machine = machine
        self._inflate = inflate
        self._clock = Clock(ticks_ms)
        self._store = store
        self._settings = dict(DEFAULTS)  # the parts share it
        board_id = hexlify(machine.unique_id()).decode().upper()
        self.host = Host(port, board_id, self._clock, self._obey)
        self.buttons = Buttons(machine, self.host.tell)
        self.pad = Pad(machine, self._clock, self._settings, self.host.tell)
        self.faces: Faces | None = None
        self.lights = Lights(machine, self._clock, self._settings)
        self._tasks = [self.pad.run()]
        self._watchdog: Any = None
        self._beat_at = self._rewrite_at = 0
        self._serving = False
        self._blanked = False
        self._display = b""
        self._fit(self._store.display())  # so that it can blank even if no host ever comes

    def step(self) -> int:
        """Do what is due. Return how many milliseconds it may sleep if no input changes."""
        if self._watchdog:
            self._watchdog.feed()
        nap = min(self.host.listen(), self._mind_the_host(), self.buttons.step(self._clock.now()))
        for task in self._tasks:
            nap = min(nap, next(task))
        nap = min(nap, self._rewrite())
        return min(nap, self.lights.step(), self.host.speak(), BEAT_MS)

    def _rewrite(self) -> int:
        """Lights and LED modules forget when their supply dips, and cannot be read back."""
        now = self._clock.now()
        if now >= self._rewrite_at:
            self._rewrite_at = now + REWRITE_MS
            self.lights.rewrite()
            if self.faces:
                self.faces.displays.rewrite()
        return self._rewrite_at - now

    def _mind_the_host(self) -> int:
        now = self._clock.now()
        silence = now - self.host.heard_at
        if silence >= HOST_LOST_MS:
            self.host.channel = None
        if self._serving and not self.host.channel:
            self._stand_down("fault")
        if silence >= HOST_GONE_MS and not self._blanked:
            self._blank()
        if not self._serving:
            return NEVER
        if now >= self._beat_at:
            self._beat_at = now + BEAT_MS
            counts = ["%d/%d" % (a.presence.missed, a.presence.heard) for a in self.pad.antennas]
            self.host.tell(["beat"] + counts)
        return min(self._beat_at - now, HOST_LOST_MS - silence)

    def _obey(self, message: list[str]) -> None:
        verb, words = message[0], message[1:]
        try:
            if verb == "begin":
                self._begin(words[0], words[1] == "pad", words[2:])
            elif verb == "light" and len(words) == 4:
                self.lights.show(words)
            elif verb == "scan":
                self.pad.scan(words[0], int(words[1]))
            elif verb == "stock":
                self.host.tell(["lack"] + [n for n in words if n not in self._store.names])
            elif verb == "bye":
                self._blank()
            elif self.faces:
                if verb == "show" and len(words) == 5:
                    self.faces.show(words[0], words[1:])
                elif verb == "part":
                    self.faces.receive(int(words[0]), a2b_base64(words[1]))
                elif verb == "keep":
                    self.faces.keep()
        except (LookupError, ValueError):
            pass  # nonsense under a good CRC is no reason to stop

    def _begin(self, display: str, pad: bool, options: list[str]) -> None:
        self._settings.update(DEFAULTS)
        self._settings.update(understood(options))
        self._fit(display.encode())
        displays = self.faces.displays if self.faces else None
        if isinstance(displays, Panels):
            displays.fast = "fast" in options
            displays.first_source = self._settings["eink_first_column"]
        elif displays:
            displays.restart()
        self._store.remember_display(self._display)
        # Arm the watchdog only now: it cannot be stopped, and would cut `sabacc flash` short.
        self._watchdog = self._watchdog or self._machine.WDT(timeout=WATCHDOG_MS)
        self._serving, self._blanked = True, False
        self.lights.restart()
        self.pad.switch(pad)

    def _fit(self, display: bytes) -> None:
        if display == self._display or display not in (b"eink", b"led", b"none"):
            return
        self._display, self.faces = display, None
        del self._tasks[1:]
        if display != b"none":
            machine, clock, settings = self._machine, self._clock, self._settings
            eink = display == b"eink"
            displays = Panels(machine, clock, pins) if eink else Matrices(machine, clock, settings)
            self.faces = Faces(displays, self._store, self._inflate, clock, self.host.tell)
            self._tasks.append(self.faces.run())

    def _stand_down(self, light: str) -> None:
        self._serving = False
        self.lights.show([light] * 4)
        self.pad.switch(False)

    def _blank(self) -> None:
        """E-ink needs 3 s of power for this, which a hub that cuts its ports does not give."""
        self._stand_down("off")
        self._blanked = True
        if self.faces:
            self.faces.show("0", [BLANK] * 4)
