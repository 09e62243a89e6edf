"""A thread that acts on the latest views."""

import threading
import time
from collections.abc import Callable

from controller.views.feed import Feed
from controller.views.private import Views

STUCK_AFTER = 20.0


class Follower:
    def __init__(self, name: str, feed: Feed, act: Callable[[Views], None]) -> None:
        self.name = name
        self._feed = feed
        self._act = act
        self._busy_since: float | None = None
        self._finished: Views | None = None
        self._rested = threading.Condition()
        self._thread = threading.Thread(target=self._follow, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stuck(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > STUCK_AFTER

    def catch_up(self, timeout: float) -> None:
        """Return once it has finished with the latest views."""
        with self._rested:
            self._rested.wait_for(lambda: self._finished is self._feed.latest, timeout)

    def join(self) -> None:
        """Call this once the feed is closed."""
        self._thread.join(timeout=2)

    def _follow(self) -> None:
        views = self._feed.latest
        while not self._feed.closed:
            self._busy_since = time.monotonic()
            self._act(views)
            with self._rested:
                self._busy_since, self._finished = None, views
                self._rested.notify_all()
            views = self._feed.wait(views)
