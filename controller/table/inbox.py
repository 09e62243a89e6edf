"""The loop's inbox, in which no sender can crowd out another.

Each device, each phone and the console has a queue of its own, and the queues take turns. So an
input waits for at most one from each other sender, however much any of them has sent.

A device's queue is bounded. Once it is full, a press is dropped, and a report of how the device
stands replaces the last report of its kind. Jobs are bounded by the threads that await them.
"""

import threading
from collections import deque
from collections.abc import Hashable
from concurrent.futures import Future
from itertools import count
from typing import NamedTuple

from controller.orders import Order
from controller.table import inputs
from controller.table.inputs import Input

MOST_WAITING = 16  # from one device: more than a hand can press while a slow disk commits
CATCHING_UP = object()  # the sender of every job without an order


class Job(NamedTuple):
    order: Order | None  # None only waits for all that was sent before it
    done: Future[None]


class Waiting(NamedTuple):
    number: int  # in order of arrival
    item: Input | Job


class Inbox:
    """Any thread may put. One thread takes."""

    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[Waiting]] = {}  # in their turns; none is empty
        self._numbers = count()
        self._news = threading.Condition()

    def put(self, item: Input | Job) -> None:
        with self._news:
            queue = self._queues.setdefault(_sender(item), deque())
            if len(queue) >= MOST_WAITING and not isinstance(item, Job):
                if isinstance(item, inputs.Pressed | inputs.CardPressed):
                    return
                if outdated := [each for each in queue if _kind(each.item) == _kind(item)]:
                    queue.remove(outdated[-1])
            queue.append(Waiting(next(self._numbers), item))
            self._news.notify()

    def take(self, timeout: float) -> Input | Job | None:
        with self._news:
            if not self._news.wait_for(lambda: self._queues, timeout):
                return None
            oldest = min(queue[0] for queue in self._queues.values())
            sender = next(
                sender
                for sender, queue in self._queues.items()
                if sender is not CATCHING_UP or queue[0] is oldest
            )
            queue = self._queues.pop(sender)
            item = queue.popleft().item
            if queue:
                self._queues[sender] = queue
            return item

    def withdraw(self, job: Job) -> bool:
        """Whether the job was still waiting. If it was, it will never be taken."""
        with self._news:
            queue = self._queues.get(_sender(job), deque())
            found = next((each for each in queue if each.item is job), None)
            if found:
                queue.remove(found)
                if not queue:
                    del self._queues[_sender(job)]
            return found is not None


def _sender(item: Input | Job) -> Hashable:
    """A seat's buttons and its pad share a queue, so that a lift and a press keep their order."""
    match item:
        case Job(order):
            return (order.phone, order.by_dealer) if order else CATCHING_UP
        case inputs.Pressed(seat) | inputs.Displayed(seat):
            return (seat,)
        case inputs.PadRead(seats):
            return seats
        case inputs.FaultsChanged(source):
            return "faults", source
        case _:
            return item.card


def _kind(item: Input | Job) -> object:
    """A pulse waits for the answer to its scan, so an ordinary reading must not replace that."""
    return type(item), isinstance(item, inputs.PadRead) and item.reading.scan is not None
