"""The latest views. Readers skip what they missed, so none can stall the loop."""

import threading

from controller.views.private import Views


class Feed:
    def __init__(self, views: Views) -> None:
        self.latest = views
        self.closed = False
        self._changed = threading.Condition()

    def publish(self, views: Views) -> None:
        with self._changed:
            self.latest = views
            self._changed.notify_all()

    def wait(self, seen: Views | None, timeout: float | None = None) -> Views:
        """The latest views, once they are not `seen`, the feed closes or time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest is not seen or self.closed, timeout)
            return self.latest

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
