"""A virtual stasis pad: antennas, their chips, and the wires that reach them."""

import random
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from firmware.seat.presence import MISSES_TO_LOSE
from hardware.virtual.antennas import Antennas
from hardware.virtual.pn532 import PN532, Fault
from hardware.virtual.pn532_spi import SpiFront
from hardware.virtual.pn532_uart import UartFront

DEAD_SECONDS = 2.0  # a tap gives up on a reader that has made no read for this long
MOST_READS = 100  # or on one that has made this many without the expected result


class VirtualPad:
    def __init__(self, count: int, rng: random.Random, *, fast: bool) -> None:
        self.antennas = Antennas(count, rng)
        self.chips = [PN532(self.antennas, n, fast=fast) for n in range(count)]

    def plugged(self) -> bool:
        raise NotImplementedError

    def plug(self, antenna: int) -> None:
        raise NotImplementedError

    def unplug(self, antenna: int) -> None:
        raise NotImplementedError

    def set_fault(self, antenna: int, fault: Fault | None) -> None:
        raise NotImplementedError


class SerialPad(VirtualPad):
    def __init__(self, paths: Sequence[Path], rng: random.Random, *, fast: bool) -> None:
        super().__init__(len(paths), rng, fast=fast)
        self.fronts = [UartFront(*pair) for pair in zip(self.chips, paths, strict=True)]
        self._hand = threading.Lock()

    def plugged(self) -> bool:
        return all(front.plugged() for front in self.fronts)

    def plug(self, antenna: int) -> None:
        self.fronts[antenna].plug()

    def unplug(self, antenna: int) -> None:
        self.fronts[antenna].unplug()

    def set_fault(self, antenna: int, fault: Fault | None) -> None:
        self.fronts[antenna].set_fault(fault)

    def tap(self, uid: str) -> bool:
        """Touch a tag to the first antenna and take it away. Say whether it was heard."""
        antennas = self.antennas

        def clear() -> bool:
            # One read more than the driver needs shows that it has dealt with the one before.
            return antennas.empty_run[0] > MISSES_TO_LOSE

        with self._hand, antennas.changed:
            if not self._wait(clear):
                return False
            hits = antennas.hits[0]
            antennas.put(uid, 0)
            heard = self._wait(lambda: antennas.hits[0] > hits)
            antennas.take(uid)
            if heard:
                self._wait(clear)
            return heard

    def _wait(self, condition: Callable[[], bool]) -> bool:
        for _ in range(MOST_READS):
            if condition():
                return True
            if not (self.plugged() and self.antennas.changed.wait(DEAD_SECONDS)):
                break
        return False


class BoardPad(VirtualPad):
    """Unplugged from its board, a reader has no power."""

    def __init__(self, rng: random.Random, *, fast: bool) -> None:
        super().__init__(4, rng, fast=fast)
        self.fronts = [SpiFront(chip) for chip in self.chips]
        self._unplugged: set[int] = set()

    def plugged(self) -> bool:
        return not self._unplugged

    def plug(self, antenna: int) -> None:
        if antenna in self._unplugged:
            self._unplugged.remove(antenna)
            self.chips[antenna].reset()
            self.chips[antenna].fault = None

    def unplug(self, antenna: int) -> None:
        self._unplugged.add(antenna)
        self.chips[antenna].fault = Fault.SILENT
        self.antennas.energise(antenna, False)

    def set_fault(self, antenna: int, fault: Fault | None) -> None:
        if antenna not in self._unplugged:
            self.chips[antenna].fault = fault
