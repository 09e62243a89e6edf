"""One inbox and one thread. Everything else only enqueues."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

from controller.engine.events import Event
from controller.engine.refusal import Message, Refused
from controller.orders import Order
from controller.table.inbox import Inbox, Job
from controller.table.inputs import Input
from controller.table.table import Table
from controller.views.feed import Feed, log_failure
from controller.views.public import Fault, PublicView
from controller.words.messages import word

ROUNDS_EVERY = 1.0
PATIENCE = 5.0

log = logging.getLogger(__name__)

# Told of every change: the view before it, the view now published, and the events between them.
Listener = Callable[[PublicView, PublicView, Sequence[Event]], None]


class Loop:
    def __init__(self, table: Table, rounds: Callable[[], None]) -> None:
        """`rounds` runs on the loop's own thread each second, so it stops if the loop sticks."""
        self._table = table
        self._rounds = rounds
        self._inbox = Inbox()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        now = time.monotonic()
        table.open(now)
        self.listeners: list[Listener] = []  # they run on the loop's thread, so none may wait
        self._unpublished: list[Event] = []
        table.parts.committed.on_commit = self._unpublished.extend
        self.feed = Feed(table.views(now))
        _log_faults((), self.feed.latest.public.faults)

    def start(self) -> None:
        self._thread.start()

    def send(self, given: Input) -> None:
        self._inbox.put(given)

    def submit(self, order: Order) -> None:
        self._await(order)

    def catch_up(self) -> None:
        """Return once everything sent so far has been acted on and published, or never will be."""
        with suppress(Refused):
            self._await(None)

    def close(self) -> None:
        """Orders still waiting are refused."""
        self._closing = True
        self._inbox.put(Job(None, Future()))
        if self._thread.is_alive():
            self._thread.join(timeout=PATIENCE)
        self.feed.close()
        while item := self._inbox.take(0):
            if isinstance(item, Job):
                item.done.set_exception(Refused("table_busy"))

    def _await(self, order: Order | None) -> None:
        job = Job(order, Future())
        self._inbox.put(job)
        with suppress(TimeoutError):
            return job.done.result(timeout=0 if self._closing else PATIENCE)
        if self._inbox.withdraw(job):  # so that an order reported as refused cannot act later
            raise Refused("table_busy")
        return job.done.result()

    def _run(self) -> None:
        rounds_at = 0.0
        due = None
        while not self._closing:
            now = time.monotonic()
            if now >= rounds_at:
                self._rounds()
                rounds_at = now + ROUNDS_EVERY
                due = self._table.deadline(now)  # the journal's files may have gone
            wake_at = rounds_at if due is None else min(due, rounds_at)
            if item := self._inbox.take(max(0.0, wake_at - now)):
                due = self._turn(item)
            elif due is not None and time.monotonic() >= due:
                due = self._turn(Job(None, Future()))

    def _turn(self, item: Input | Job) -> float | None:
        now = time.monotonic()
        refusal = None
        try:
            if not isinstance(item, Job):
                self._table.take(item, now)
            elif item.order:
                self._table.obey(item.order, now)
            else:
                self._table.tick(now)
        except Refused as refused:
            refusal = refused
        except Exception as error:
            log_failure(error, "the table loop")  # the change was dropped, so play can go on
            refusal = Refused("table_error")
            self._table.parts.notices.post(Message("table_error"), now, refusal=True)
        self._publish(now)
        if isinstance(item, Job) and refusal:
            item.done.set_exception(refusal)
        elif isinstance(item, Job):
            item.done.set_result(None)
        return self._table.deadline(now)

    def _publish(self, now: float) -> None:
        views, before = self._table.views(now), self.feed.latest
        if views.public == before.public:
            # The same object, so that pages rendered from it are not rendered again.
            views = replace(views, public=before.public)
        if views != before:
            self.feed.publish(views)
            _log_faults(before.public.faults, views.public.faults)
        if views.public is not before.public:
            self._tell_listeners(before.public, views.public)

    def _tell_listeners(self, before: PublicView, now: PublicView) -> None:
        events = tuple(self._unpublished)
        self._unpublished.clear()
        for listener in self.listeners:
            try:
                listener(before, now, events)
            except Exception as error:
                log_failure(error, "a listener")


def _log_faults(before: tuple[Fault, ...], now: tuple[Fault, ...]) -> None:
    if before != now:
        were, are = ({word(fault.message) for fault in faults} for faults in (before, now))
        for line in sorted(are - were):
            log.warning("%s", line)
        for line in sorted(were - are):
            log.info("Cleared: %s", line)
