"""A stand-in for MicroPython's `tls`, made of CPython's `ssl`. By default it trusts all."""

import ssl
from collections.abc import Callable
from functools import partial

from hardware.virtual.sockets import Stream

ARITHMETIC_SECONDS = 1.0  # an estimate, at 240 MHz: an ESP32-S3 has no hardware for elliptic curves


class Tls:
    PROTOCOL_TLS_CLIENT, CERT_REQUIRED = ssl.PROTOCOL_TLS_CLIENT, ssl.CERT_REQUIRED

    def __init__(self, spend: Callable[[float], None]) -> None:
        self.SSLContext = partial(Context, spend)


class Context:
    def __init__(self, spend: Callable[[float], None], protocol: int) -> None:
        self.verify_mode = ssl.CERT_NONE
        self._spend = spend
        self._context = ssl.SSLContext(protocol)
        self._context.maximum_version = ssl.TLSVersion.TLSv1_2  # as MicroPython builds mbedTLS

    def load_verify_locations(self, certificate: bytes) -> None:
        self._context.load_verify_locations(cadata=certificate)

    def wrap_socket(
        self, stream: Stream, *, server_hostname: str, do_handshake_on_connect: bool
    ) -> "Session":
        if do_handshake_on_connect:
            raise ValueError("a card never blocks")
        if self.verify_mode == ssl.CERT_NONE:
            self._context.check_hostname = False
        self._context.verify_mode = self.verify_mode
        return Session(self._context, stream, server_hostname, self._spend)


class Session:
    """A read or a write that would block returns None."""

    def __init__(
        self, context: ssl.SSLContext, stream: Stream, name: str, spend: Callable[[float], None]
    ) -> None:
        self.close = stream.close
        self._stream = stream
        self._spend = spend
        self._inward, self._outward = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._ssl = context.wrap_bio(self._inward, self._outward, server_hostname=name)
        self._agreed = False

    def write(self, data: bytes) -> int | None:
        return self._attempt(lambda: self._ssl.write(data))

    def readinto(self, buffer: memoryview) -> int | None:
        def read() -> int:
            data = self._ssl.read(len(buffer))
            buffer[: len(data)] = data
            return len(data)

        return self._attempt(read)

    def _attempt(self, operation: Callable[[], int]) -> int | None:
        stream = self._stream
        if stream.received:
            if not self._agreed:
                self._agreed = True
                self._spend(ARITHMETIC_SECONDS)
            self._inward.write(stream.received)
            stream.received = b""
        if stream.ended:
            self._inward.write_eof()
        try:
            return operation()
        except ssl.SSLWantReadError:
            return None
        finally:
            if self._outward.pending:
                stream.write(self._outward.read())
