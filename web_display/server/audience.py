"""Who holds a stream, who is admitted next, and in what order they hear of a change.

Every stream belongs to a pool of limited size, so guests can never take the wall's or a player's
place. Pools have ranks: a stream waits briefly until those of a lower rank have sent a change.
"""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from controller.views.feed import Feed
from controller.views.private import Views
from web_display.server import limits

HEAD_START = 0.05  # the longest that a stream waits for those who come before it
BATCH = 20
BATCH_PAUSE = 0.002


@dataclass(frozen=True)
class Pool:
    name: str
    size: int
    rank: int  # the lowest hear of a change first
    each_address: int | None = None
    # Only the holder of a secret gets in, so an old stream is most likely their own dead page.
    newest_wins: bool = False


KIOSK = Pool("kiosk", limits.KIOSK_STREAMS, rank=0)
WALLS = Pool("walls", limits.WALL_STREAMS, rank=0, each_address=1)
DEALER = Pool("dealer", limits.DEALER_STREAMS, rank=1, newest_wins=True)
GUESTS = Pool("guests", limits.GUEST_STREAMS, rank=2)


def seat_pool(seat: int) -> Pool:
    return Pool(f"seat {seat}", limits.SEAT_STREAMS, rank=1, newest_wins=True)


class Connection(Protocol):
    connected: bool
    streaming: bool

    def hang_up(self) -> None: ...


@dataclass(eq=False)
class Listener:
    address: str
    connection: Connection | None  # None under a server other than ours, such as a test client
    browser: str | None = None  # its digest, if the stream is sealed
    pool: Pool = GUESTS
    dismissed: bool = False
    seen: Views | None = None
    news: threading.Event = field(default_factory=threading.Event)


class Audience:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._listeners: list[Listener] = []
        self._lock = threading.RLock()
        self._served = threading.Condition(self._lock)
        self._guests_thread: threading.Thread | None = None

    def admit(self, listener: Listener, pools: Sequence[Pool]) -> bool:
        """Put the listener in the first pool that has room or can make it. False if none can."""
        with self._lock:
            for gone in [x for x in self._listeners if x.connection and not x.connection.connected]:
                self._dismiss(gone)
            pool = next((pool for pool in pools if self._make_room(pool, listener.address)), None)
            if pool is None:
                return False
            listener.pool = pool
            self._listeners.append(listener)
            if self._guests_thread is None:
                self._guests_thread = threading.Thread(
                    target=self._wake_guests, name="streams", daemon=True
                )
                self._guests_thread.start()
            return True

    def wait(self, listener: Listener, seen: Views, timeout: float) -> None:
        """The listener has sent `seen`. Block until there may be newer views, or time is up."""
        if listener.pool == GUESTS:
            listener.news.wait(timeout)
            listener.news.clear()
            return
        with self._lock:
            listener.seen = seen
            self._served.notify_all()
        self._feed.wait(seen, timeout)
        self.give_way(listener.pool)

    def browsers(self) -> set[str]:
        """Those that have a seat's page or the console open."""
        with self._lock:
            live = (x for x in self._listeners if not x.connection or x.connection.connected)
            return {listener.browser for listener in live if listener.browser}

    def leave(self, listener: Listener) -> None:
        with self._lock:
            if listener in self._listeners:
                self._listeners.remove(listener)

    def _make_room(self, pool: Pool, address: str) -> bool:
        members = [listener for listener in self._listeners if listener.pool == pool]
        held = Counter(listener.address for listener in members)
        if held[address] == pool.each_address:
            return False
        if len(members) < pool.size:
            return True
        if pool.newest_wins:
            self._dismiss(members[0])
            return True
        # A fair share: however many streams others open, a device that has none gets one.
        greediest, most = held.most_common(1)[0]
        if most < held[address] + 2:
            return False
        self._dismiss(next(x for x in reversed(members) if x.address == greediest))
        return True

    def _dismiss(self, listener: Listener) -> None:
        self._listeners.remove(listener)
        listener.dismissed = True
        listener.news.set()
        if listener.connection:
            listener.connection.hang_up()

    def _wake_guests(self) -> None:
        """Guests hear through this one thread, so a crowd costs the table's loop nothing."""
        seen: Views | None = None
        closed = False
        while not closed:
            seen = self._feed.wait(seen)
            closed = self._feed.closed
            self.give_way(GUESTS)
            with self._lock:
                guests = [listener for listener in self._listeners if listener.pool == GUESTS]
            # A few at a time, or hundreds of threads would queue for the interpreter at once.
            for start in range(0, len(guests), BATCH):
                if start:
                    time.sleep(BATCH_PAUSE)
                for guest in guests[start : start + BATCH]:
                    guest.news.set()

    def give_way(self, pool: Pool, patience: float = HEAD_START) -> None:
        """Wait, briefly, until those who come before this pool have sent the latest views."""

        def my_turn() -> bool:
            ahead = (listener for listener in self._listeners if listener.pool.rank < pool.rank)
            return all(listener.seen is self._feed.latest for listener in ahead)

        with self._lock:
            self._served.wait_for(my_turn, patience)
