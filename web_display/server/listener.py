"""waitress, extended so that no crowd of connections can keep a newcomer waiting.

Unaltered, it stops accepting at its connection limit and has a fixed number of threads. Here a
full server drops an idle connection, and each request has a thread of its own.
"""

import socket
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher, WSGITask

from web_display.server.limits import (
    CONNECTIONS,
    IDLE_SECONDS,
    MAX_BODY,
    MAX_HEADERS,
    STALL_SECONDS,
)
from web_display.server.streams import CONNECTION

BUFFER = 64 * 1024
DESCRIPTORS = 1024
# Windows has no poll(), and some Macs' is broken. Python's select() there takes 512 sockets.
POLL, MOST_SOCKETS = (wasyncore.poll2, 880) if sys.platform == "linux" else (wasyncore.poll, 500)


class _ClippedBody(OverflowableBuffer):
    """Keeps one byte more than the limit, so that Flask answers 413. A hang-up would not."""

    def append(self, s: bytes) -> None:
        super().append(s[: MAX_BODY + 1 - len(self)])


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv:
            self.body_rcv.buf = _ClippedBody(BUFFER)


class _Task(WSGITask):
    def get_environment(self) -> Any:
        return {**super().get_environment(), CONNECTION: self.channel}


class _Connection(HTTPChannel):
    task_class = _Task
    parser_class = _Parser
    streaming = False
    dropped = False

    def hang_up(self) -> None:
        """Safe from any thread. Unlike a normal close, it does not wait for a stalled reader."""
        self.dropped = True
        with suppress(OSError):
            if sock := self.socket:
                sock.shutdown(socket.SHUT_RDWR)


class _Workers(ThreadedTaskDispatcher):
    """Starts a thread for each request, since a stream keeps its thread for hours."""

    def __init__(self) -> None:
        super().__init__()
        self._running: set[threading.Thread] = set()

    def add_task(self, task: Any) -> None:
        thread = threading.Thread(target=task.service, name="page", daemon=True)
        thread.start()
        self._running.add(thread)
        self._running.difference_update([t for t in list(self._running) if not t.is_alive()])

    def join(self, within: float) -> None:
        end = time.monotonic() + within
        for thread in list(self._running):
            thread.join(max(0, end - time.monotonic()))


class _Listener(TcpWSGIServer):
    channel_class = _Connection
    active_channels: dict[int, _Connection]  # type: ignore[assignment]

    def fix_addr(self, addr: Any) -> Any:
        """An IPv4 peer of an IPv6 socket is judged and counted by its IPv4 address."""
        return (addr[0].removeprefix("::ffff:") if "." in addr[0] else addr[0], *addr[1:])

    def handle_accept(self) -> None:
        if len(self.active_channels) >= CONNECTIONS:
            self._make_room()
        super().handle_accept()

    def _make_room(self) -> None:
        """Drop the idlest connection of the address that holds the most."""
        spare = [c for c in self.active_channels.values() if not (c.streaming or c.dropped)]
        held = Counter(c.addr[0] for c in spare)
        if spare:
            min(
                spare, key=lambda c: (-held[c.addr[0]], bool(c.requests), c.last_activity)
            ).hang_up()


def _allow_descriptors() -> None:
    """A Mac starts a program with 256, so a crowd could leave the journal with none."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < DESCRIPTORS:
            with suppress(ValueError):  # the hard limit is lower still
                resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, hard))


class Server:
    """Binds at once, raising OSError if it cannot, and serves from `start` until `close`."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        _allow_descriptors()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
        sock = socket.create_server((host, port), family=family, dualstack_ipv6=both)
        # Connections inherit both: a phone that vanishes or stalls holds little, and not for long.
        if sys.platform == "linux":  # elsewhere, only a full buffer gives such a phone away
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER)
        self.port: int = sock.getsockname()[1]
        app.config["LISTENS_ON"] = host
        adjustments = Adjustments(
            connection_limit=MOST_SOCKETS,  # above CONNECTIONS, so _make_room acts first
            channel_timeout=IDLE_SECONDS,
            channel_request_lookahead=1,  # so that a stream notices its reader leaving
            outbuf_high_watermark=BUFFER,
            max_request_header_size=MAX_HEADERS,
            max_request_body_size=64 * 1024 * 1024,
            clear_untrusted_proxy_headers=False,  # sites.py decides which to believe
            log_socket_errors=False,
            ident="sabacc",
        )
        self._sockets: dict[int, Any] = {}
        self._workers = _Workers()
        self._listener = _Listener(
            app,
            self._sockets,
            _sock=sock,
            dispatcher=self._workers,
            adj=adjustments,
            sockinfo=(sock.family, sock.type, sock.proto, sock.getsockname()),
            bind_socket=False,
        )
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def _serve(self) -> None:
        while not self._closing:
            POLL(IDLE_SECONDS, self._sockets)

    def close(self) -> None:
        """Close the feed first, which ends the streams."""
        self._workers.join(within=0.5)  # their last frames say that the table is stopping
        self._closing = True
        if self._thread.is_alive():
            self._listener.pull_trigger()
            self._thread.join()
        connections = list(self._listener.active_channels.values())
        for connection in connections:
            if connection.streaming or connection.total_outbufs_len:
                connection.handle_close()
        # Answers under way still go out: one of them may be to the order to shut down.
        self._workers.join(within=5)
        wasyncore.close_all(self._sockets)
