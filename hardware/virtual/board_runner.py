"""The thread that steps a virtual board's firmware, and sleeps whenever nothing can happen.

A board at real speed sleeps through the firmware's waits. A fast one skips its clock ahead.
"""

import math
import random
import select
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from firmware.clock import NEVER
from firmware.seat.board import HOST_LOST_MS, Board
from firmware.seat.channel import FIRST_RETRY_MS
from hardware.virtual.machine_pico import Pico
from hardware.virtual.pn532_spi import SpiFront
from hardware.virtual.processor import Processor
from hardware.virtual.timed_board import TimedBoard
from hardware.virtual.usb import Usb
from hardware.virtual.usb_cable import Cable

BABBLE_SECONDS = 0.02
# A fast board jumps its clock over waits up to this long, but not over those that await the host.
LONGEST_JUMP_MS = 50
SHORTEST_JUMP_MS = 10
# Its readers answer at once, so polling would use a whole core. It dozes, except after a gesture.
STEPS_A_GESTURE = 48
DOZE_SECONDS = 0.25


@dataclass
class Finger:
    """One press of a button, which `_move` carries out over several steps."""

    button: str
    hold_ms: int
    landed: int | None = None
    lifted: bool = False
    done: threading.Event = field(default_factory=threading.Event)


class Runner:
    """The base of `VirtualBoard`, which adds what a person can do to a board and see on it."""

    def __init__(
        self,
        path: Path,
        display: str,
        readers: Sequence[SpiFront],
        *,
        board_id: str,
        fast: bool,
        seed: int | None = None,
    ) -> None:
        self._cpu = Processor(fast=fast)
        self._pico = Pico(
            board_id, display, readers, fast=fast, clock=time.monotonic, spend=self._cpu.spend
        )
        self._cable = Cable(path, random.Random(seed))
        self._firmware: Board | None = None
        self._powered = False
        self._usb = Usb(self._cpu.spend)
        self._flash = f"{path}-flash"
        self._fast = fast
        self._jumped_when_heard = 0
        self._lively_steps = 0
        self._finger: Finger | None = None
        self._closing = False
        self._one_press = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="virtual board", daemon=True)

    def start(self) -> None:
        self._boot()
        self._thread.start()

    def close(self) -> None:
        with self._cpu.paused():
            self._closing = True
            self._cut_power()
        if self._thread.is_alive():
            self._thread.join()
        self._cpu.close()

    def _hold_down(self, button: str, hold_ms: int) -> None:
        finger = Finger(button, hold_ms)
        with self._one_press:
            with self._cpu.paused():
                if not self._firmware:
                    return
                self._finger = finger
            finger.done.wait()

    def _boot(self) -> None:
        """A Pico that restarts leaves the bus and joins it again."""
        self._drop_finger()
        self._cable.unplug()
        self._pico.reset()
        self._usb = Usb(self._cpu.spend)
        self._firmware = TimedBoard(self._pico, self._usb, self._cpu.ticks_ms, self._flash)
        self._cable.plug()
        self._powered = True

    def _cut_power(self) -> None:
        self._powered, self._firmware = False, None
        self._drop_finger()
        self._cable.unplug()
        self._pico.cut_power()

    def _run(self) -> None:
        while not self._closing:
            with self._cpu.turn():
                seconds = self._step(self._firmware) if self._firmware else self._await_watchdog()
                self._cable.carry_out(self._usb)
                self._sleep(min(seconds, BABBLE_SECONDS) if self._cable.babbling else seconds)

    def _sleep(self, seconds: float) -> None:
        if self._closing:
            return
        bell = self._cpu.bell.fileno()
        for source in select.select([bell, *self._cable.watched(self._usb)], [], [], seconds)[0]:
            if source == bell:
                self._cpu.bell.recv(4096)
                self._lively_steps = STEPS_A_GESTURE
            else:
                self._cable.carry_in(self._usb)
                self._jumped_when_heard = self._cpu.jumped_ms

    def _step(self, board: Board) -> float:
        """Step the firmware, and say how many seconds to sleep."""
        began, began_ms = time.monotonic(), self._cpu.now_ms()
        self._usb.stalled = self._cable.hung
        try:
            nap = board.step()
        except (KeyboardInterrupt, Exception) as error:
            self._pico.rejected.append(f"the firmware stopped: {type(error).__name__}")
            self._firmware = None
            return 0.0
        if self._finger:
            nap = min(nap, self._move(self._finger, board, began_ms))
        if self._fast:
            return self._hurry(board, nap)
        change = self._pico.next_change(began) or math.inf
        return max(0.0, min(nap / 1000, change - time.monotonic()))

    def _hurry(self, board: Board, nap: int) -> float:
        self._lively_steps -= 1
        if self._finger or (board.faces and (board.faces.loading or board.faces.drawing)):
            # The pad keeps the board from sleeping, so time must pass on every step.
            return self._jump(min(nap or SHORTEST_JUMP_MS, LONGEST_JUMP_MS))
        if nap > LONGEST_JUMP_MS:
            return nap / 1000
        if nap or self._usb.waiting() or self._lively_steps > 0 or not board.pad.watching():
            return self._jump(nap)
        unacknowledged = board.host.channel and board.host.channel.backlog
        return FIRST_RETRY_MS / 1000 if unacknowledged else DOZE_SECONDS

    def _jump(self, ms: int) -> float:
        """Skip the clock ahead, but never so far that the board would think its host had gone."""
        if self._cpu.jumped_ms - self._jumped_when_heard > HOST_LOST_MS // 3:
            return ms / 1000
        self._cpu.jumped_ms += ms
        return 0.0

    def _move(self, finger: Finger, board: Board, stepped_at: int) -> int:
        """Take a press one stage further, and say in how many milliseconds the next is due."""
        down = finger.button in board.buttons.down
        if not (finger.lifted or self._pico.contacts):
            self._pico.contacts = frozenset([finger.button])
        elif finger.lifted:
            if down:
                return NEVER
            self._cable.carry_out(self._usb)
            self._drop_finger()
        elif finger.landed is None:
            finger.landed = self._cpu.now_ms()
        elif (left := finger.landed + finger.hold_ms - stepped_at) > 0 or not down:
            return left if left > 0 else NEVER
        else:
            finger.lifted, self._pico.contacts = True, frozenset()
        return 0

    def _drop_finger(self) -> None:
        self._pico.contacts = frozenset()
        finger, self._finger = self._finger, None
        if finger:
            finger.done.set()

    def _await_watchdog(self) -> float:
        self._drop_finger()
        bites_at = self._pico.watchdog_bites_at()
        if bites_at is None:
            return NEVER / 1000
        if time.monotonic() >= bites_at:
            self._boot()
        return max(0.0, bites_at - time.monotonic())
