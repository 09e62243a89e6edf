"""What the drivers have told the loop, which is how the workbench knows a gesture was noticed."""

import threading
from collections import Counter
from collections.abc import Callable

from controller.table.inputs import Ailing, Displayed, Input, PadRead, Pressed


class Overheard:
    def __init__(self) -> None:
        self.presses: Counter[int | None] = Counter()
        self.tags: dict[int, set[str]] = {}
        self.known_pads: set[int] = set()
        self.displayed: dict[int, int] = {}
        self.ailing: dict[str, set[str]] = {}  # the faulty devices of each source yet heard from
        self._news = threading.Condition()

    def note(self, given: Input) -> None:
        with self._news:
            match given:
                case Pressed(seat):
                    self.presses[seat] += 1
                case PadRead(seats, reading):
                    tags = {tag for slot in reading.slots for tag in slot.tags}
                    self.tags |= dict.fromkeys(seats, tags)
                    self.known_pads -= {*seats}
                    if all(slot.known for slot in reading.slots):
                        self.known_pads |= {*seats}
                case Displayed(seat, edition):
                    self.displayed[seat] = edition
                case Ailing(source, faults):
                    self.ailing[source] = {fault.device for fault in faults}
            self._news.notify_all()

    def wait(self, noticed: Callable[[], bool], timeout: float) -> None:
        with self._news:
            self._news.wait_for(noticed, timeout)
