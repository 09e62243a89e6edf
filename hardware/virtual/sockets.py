"""Stand-ins for MicroPython's `socket` and `select`: real loopback sockets, behind a radio."""

import errno
import ipaddress
import math
import socket
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hardware.virtual.wifi import Radio

Address = tuple[str, int]
BROADCAST = "127.255.255.255"
SEGMENT_BYTES = 1440
RESEND_SECONDS = 0.25  # doubled each time
OPEN, SHUT = None, b""  # segments without data


class Flow:
    """One direction of a TCP connection. A lost segment holds up those behind it."""

    def __init__(self, radio: Radio) -> None:
        self._radio = radio
        self._segments: deque[tuple[float, bytes | None]] = deque()
        self._resend = RESEND_SECONDS

    def put(self, segment: bytes | None, due: float = 0.0) -> None:
        self._segments.append((due, segment))

    def due(self) -> float:
        return self._segments[0][0] if self._segments else math.inf

    def arrivals(self) -> Iterator[bytes | None]:
        while self.due() <= time.monotonic():
            _, segment = self._segments.popleft()
            if self._radio.carries():
                self._resend = RESEND_SECONDS
                yield segment
            else:
                self._segments.appendleft((time.monotonic() + self._resend, segment))
                self._resend *= 2


class Socket:
    """None of them blocks, and none reaches beyond loopback."""

    def __init__(self, radio: Radio, kind: int) -> None:
        self.real = socket.socket(socket.AF_INET, kind)
        self.real.setblocking(False)
        self.watched = False  # whether `real` has anything more to say
        self.received = b""
        self._radio = radio
        with suppress(OSError):  # only Linux has more than one loopback address
            self.real.bind((radio.address, 0))

    def setblocking(self, blocking: bool) -> None:
        if blocking:
            raise ValueError("a card never blocks")

    def close(self) -> None:
        self.discard()

    def discard(self) -> None:
        self.watched = False
        self.real.close()

    def abandon(self) -> None:
        """The card has lost its network or its power."""
        self.discard()

    def carry(self) -> None:
        """Move whatever is due."""

    def due(self) -> float:
        return math.inf


class Datagrams(Socket):
    def __init__(self, radio: Radio) -> None:
        super().__init__(radio, socket.SOCK_DGRAM)
        self._may_broadcast = False

    def setsockopt(self, level: int, option: int, value: int) -> None:
        self._may_broadcast = (option, value) == (socket.SO_BROADCAST, 1)

    def sendto(self, data: bytes, address: Address) -> None:
        if address[0] != BROADCAST or not self._may_broadcast:
            raise OSError(errno.EHOSTUNREACH, "only broadcasts are modelled")
        for host in self._radio.router.hosts:
            if self._radio.carries():
                self.real.sendto(data, _on_loopback((host, address[1])))

    def recvfrom(self, size: int) -> tuple[bytes, Any]:
        while True:
            datagram = self.real.recvfrom(size)
            if self._radio.carries():
                return datagram


class Stream(Socket):
    def __init__(self, radio: Radio) -> None:
        super().__init__(radio, socket.SOCK_STREAM)
        self.real.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.answered = False  # the connection is made, or refused
        self.ended = False
        self._abandoned = False
        self._outward, self._inward = Flow(radio), Flow(radio)

    def connect(self, address: Address) -> None:
        self._address = _on_loopback(address)
        self._outward.put(OPEN)
        raise OSError(errno.EINPROGRESS, "in progress")

    def write(self, data: bytes) -> None:
        self._outward.put(data)

    def close(self) -> None:
        if self.watched and not self._abandoned:
            self._outward.put(SHUT)
        elif not self.watched:
            self.discard()

    def abandon(self) -> None:
        """The table must time out, as it would for a real card. Only a fast radio tells it."""
        self._abandoned = self.answered = self.ended = True
        if self._radio.fast or not self.watched:
            self.discard()

    def due(self) -> float:
        return math.inf if self._abandoned else min(self._outward.due(), self._inward.due())

    def carry(self) -> None:
        if not self._abandoned:
            for segment in self._outward.arrivals():
                self._send(segment)
        awake = self._radio.next_awake()
        while self.watched and (data := self._receive()) is not None:
            self.watched = data != SHUT
            self._inward.put(data, awake)
        if self._abandoned:
            if not self.watched:
                self.discard()
            return
        for segment in self._inward.arrivals():
            self.answered = True
            self.received += segment or b""
            self.ended |= segment == SHUT

    def _send(self, segment: bytes | None) -> None:
        if segment is OPEN:
            self.real.settimeout(RESEND_SECONDS)  # loopback answers at once, or never
            try:
                self.real.connect(self._address)
            except OSError:
                self._inward.put(SHUT, self._radio.next_awake())
            else:
                self._inward.put(OPEN, self._radio.next_awake())
                self.watched = True
            self.real.setblocking(False)
        elif segment:
            with suppress(OSError):  # the table has gone, as the next read will say
                self.real.sendall(segment)
        else:
            self.discard()

    def _receive(self) -> bytes | None:
        try:
            return self.real.recv(SEGMENT_BYTES)
        except BlockingIOError:
            return None
        except OSError:
            return SHUT


class Poll:
    def register(self, stream: Stream, events: int) -> None:
        self._stream = stream

    def poll(self, wait_ms: int) -> list[Stream]:
        return [self._stream] if self._stream.answered else []


class Sockets:
    """Plays both modules."""

    AF_INET, SOCK_STREAM, SOCK_DGRAM = socket.AF_INET, socket.SOCK_STREAM, socket.SOCK_DGRAM
    SOL_SOCKET, SO_BROADCAST, POLLOUT = socket.SOL_SOCKET, socket.SO_BROADCAST, 4
    poll = Poll

    def __init__(self, radio: Radio) -> None:
        self.open: list[Socket] = []
        self._radio = radio

    def getaddrinfo(self, host: str, port: int) -> list[tuple[Address]]:
        return [((host, port),)]

    def socket(self, family: int, kind: int) -> Socket:
        self.open.append((Stream if kind == self.SOCK_STREAM else Datagrams)(self._radio))
        return self.open[-1]

    def carry(self) -> None:
        joined = self._radio.isconnected()
        for each in self.open:
            if not joined:
                each.abandon()
            if each.real.fileno() >= 0:
                each.carry()
        self.open = [each for each in self.open if each.real.fileno() >= 0]


def _on_loopback(address: Address) -> Address:
    if not ipaddress.ip_address(address[0]).is_loopback:
        raise OSError(errno.EHOSTUNREACH, "a virtual card stays on loopback")
    return address
