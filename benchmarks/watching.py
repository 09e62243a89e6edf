"""Many event streams on loopback, with the time at which each message came."""

import selectors
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

WALL, JSON = "/wall/events", "/api/events"
EVENING = (WALL, *[JSON] * 19)  # the twenty streams of the targets


def open_stream(port: int, path: str, buffer: int | None = None) -> socket.socket:
    stream = socket.socket()
    if buffer:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    stream.connect(("127.0.0.1", port))
    stream.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return stream


class Watcher:
    def __init__(self, port: int, paths: Sequence[str], stalled: int = 0) -> None:
        self._streams = [open_stream(port, path) for path in paths]
        self._stalled = [open_stream(port, JSON, buffer=1024) for _ in range(stalled)]
        self._messages: list[list[tuple[float, bytes]]] = [[] for _ in paths]
        self._news = threading.Condition()
        self._closing = False
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def when(self, stream: int, wanted: Callable[[bytes], bool], since: float = 0) -> float:
        """When the first such message came, of those since the given time."""

        def found() -> float | None:
            times = (at for at, text in self._messages[stream] if at >= since and wanted(text))
            return next(times, None)

        with self._news:
            at = self._news.wait_for(found, 60)
        if at is None:
            raise TimeoutError("the stream never sent it")
        return at

    def now(self, stream: int, wanted: Callable[[bytes], bool]) -> None:
        """Wait until the latest message is such."""
        messages = self._messages[stream]
        with self._news:
            if not self._news.wait_for(lambda: messages and wanted(messages[-1][1]), 60):
                raise TimeoutError("the stream never sent it")

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        for stream in self._streams + self._stalled:
            stream.close()

    def _read(self) -> None:
        unread = [b""] * len(self._streams)
        with selectors.DefaultSelector() as selector, suppress(ConnectionError):
            for number, stream in enumerate(self._streams):
                selector.register(stream, selectors.EVENT_READ, number)
            while not self._closing:
                for key, _ in selector.select(0.1):
                    data, at = self._streams[key.data].recv(1 << 20), time.monotonic()
                    if not data:
                        selector.unregister(key.fileobj)
                    *whole, unread[key.data] = (unread[key.data] + data).split(b"\n\n")
                    with self._news:
                        messages = self._messages[key.data]
                        messages += [
                            (at, m) for m in whole if b"data: " in m and b"beat\n" not in m
                        ]
                        del messages[:-20]
                        self._news.notify_all()
