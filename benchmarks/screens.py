"""A party's wall and phones as Python clients. Each asks the table for what its page would."""

import json
import re
import secrets
import threading
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from html import unescape
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from socket import SHUT_RDWR
from typing import Any

sealed = import_module("tests.support.sealed")  # by name, since the tests have no types

FETCHES = 5  # at once. A browser opens six connections to a site, and the stream has one
FILES = re.compile(r'="(/(?:pictures|[a-z/]*static)/[^"]+)"(?![^>]*loading="lazy")')


class Screen:
    """The wall. It keeps the frames of its stream, each with the time at which it could be read."""

    page = "/"

    def __init__(self, port: int) -> None:
        self.port = port
        self.frames: list[tuple[float, str]] = []
        self._news = threading.Condition()
        self._asked: set[str] = set()
        self._fetching = ThreadPoolExecutor(FETCHES)
        self._stream = HTTPConnection("127.0.0.1", port)
        self._reader = threading.Thread(target=self._follow, daemon=True)

    @property
    def html(self) -> str:
        return self.frames[-1][1]

    def open(self) -> None:
        self._load(self._request(self.page).decode())
        self._stream.connect()
        self._socket = self._stream.sock
        self._reader.start()
        self.when(bool)

    def when(self, wanted: Callable[[str], object], since: float = 0) -> float:
        """When the first such frame came, of those since the given time."""

        def found() -> float | None:
            return next((at for at, html in self.frames if at >= since and wanted(html)), None)

        with self._news:
            if at := self._news.wait_for(found, 30):
                return at
        raise TimeoutError("a screen never showed it")

    def close(self) -> None:
        if self._reader.is_alive():
            self._socket.shutdown(SHUT_RDWR)
            self._reader.join()
        self._stream.close()
        self._fetching.shutdown()

    def _request(self, path: str, body: bytes | None = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("POST" if body else "GET", path, body)
            return connection.getresponse().read()

    def _events(self, path: str) -> Iterator[bytes]:
        self._stream.request("GET", path)
        unread = b""
        with self._stream.getresponse() as answer, suppress(HTTPException, OSError):
            while data := answer.read1(1 << 20):
                *whole, unread = (unread + data).split(b"\n\n")
                yield from (event for event in whole if event.startswith(b"data:"))

    def _frames(self) -> Iterator[bytes]:
        return self._events("/wall/events")

    def _follow(self) -> None:
        for frame in self._frames():
            html = frame.decode().replace("\ndata: ", "\n")
            with self._news:
                self.frames = [*self.frames[-20:], (time.monotonic(), html)]
                self._news.notify_all()
            self._load(html)

    def _load(self, html: str) -> None:
        self._fetch_new(FILES.findall(html), self._request)

    def _fetch_new(self, paths: list[str], fetch: Callable[[str], object]) -> None:
        for path in set(paths) - self._asked:
            self._asked.add(path)
            self._fetching.submit(fetch, unescape(path))


class Phone(Screen):
    page = "/seat"

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.pictures: list[int] = []  # the size of each card's picture that has come
        self._line = sealed.Line(secrets.token_hex(32))
        self._line.agree(self._request("/sealed/hello", self._line.hello))

    def post(self, path: str, **body: Any) -> bool:
        """Whether the table took the order."""
        content = json.dumps(body | {"id": secrets.token_hex(8)}).encode()
        return bool(self._ask("POST", path, content).status == 200)

    def _ask(self, method: str, path: str, body: bytes = b"") -> Any:
        box, unseal = self._line.seal(method, path, body)
        return unseal(self._request("/sealed", box))

    def _frames(self) -> Iterator[bytes]:
        box, unseal = self._line.seal("GET", "/seat/events")
        for event in self._events(sealed.stream_address(box)):
            yield unseal(b64decode(event.removeprefix(b"data:"))).body

    def _load(self, html: str) -> None:
        super()._load(html)
        self._fetch_new(re.findall(r'data-sealed="([^"]+)"', html), self._fetch_card)

    def _fetch_card(self, path: str) -> None:
        if (reply := self._ask("GET", path)).status == 200:
            self.pictures.append(len(reply.body))
