"""A receiver's addresses, looked up in the background so that a cue need not wait for them.

Asking for a `.local` name's IPv6 address can take five seconds when it has none. So IPv4 is asked
for first and by itself, and the last answers stay in use while the next are awaited.
"""

import socket
import threading
from contextlib import suppress

from aiohttp.abc import AbstractResolver, ResolveResult

from controller.cues.sending import failure_of


class Lookup(AbstractResolver):
    def __init__(self, host: str) -> None:
        self._host = host
        self._known: dict[socket.AddressFamily, list[str]] = {
            socket.AF_INET: [],
            socket.AF_INET6: [],
        }
        self._asking = False
        self._changed = threading.Condition()

    def refresh(self) -> None:
        with self._changed:
            if not self._asking:
                self._asking = True
                threading.Thread(target=self._ask, name="cue look-up", daemon=True).start()

    def wait(self) -> None:
        """Return once there is an address to try."""
        with self._changed:
            if not any(self._known.values()):
                self.refresh()
            self._changed.wait_for(lambda: any(self._known.values()) or not self._asking)
            if not any(self._known.values()):
                raise failure_of(socket.gaierror())

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return [
            ResolveResult(hostname=host, host=address, port=port, family=kind, proto=0, flags=0)
            for kind, addresses in self._known.items()
            for address in addresses
        ]

    async def close(self) -> None:
        """It holds nothing open."""

    def _ask(self) -> None:
        for family in self._known:
            with suppress(OSError):
                found = socket.getaddrinfo(self._host, None, family, socket.SOCK_STREAM)
                # As text, a link-local IPv6 address keeps the name of its interface.
                numeric = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV
                addresses = [socket.getnameinfo(each[4], numeric)[0] for each in found]
                with self._changed:
                    self._known[family] = addresses
                    self._changed.notify_all()
        with self._changed:
            self._asking = False
            self._changed.notify_all()
