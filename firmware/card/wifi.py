"""Joining the Wi-Fi, finding the table, and a TLS stream to it. Nothing here waits in a call."""

import errno

from firmware import card_wire
from firmware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

JOIN_MS = 15_000
LEAVE_MS = 1000
CONNECT_MS = 2000
SEEK_MS = 500  # the answer may wait three beacons for the radio to wake
MOST_ANSWERS = 4


class Wifi:
    """`modules` has MicroPython's `network`, `select`, `socket` and `tls`."""

    def __init__(self, modules: "Any", clock: Clock, certificate: bytes, name: str) -> None:
        self._socket, self._select = modules.socket, modules.select
        self._clock = clock
        self._certificate = certificate
        self._tls = modules.tls.SSLContext(modules.tls.PROTOCOL_TLS_CLIENT)
        self._tls.verify_mode = modules.tls.CERT_REQUIRED
        self._tls.load_verify_locations(certificate)  # the only root that it has
        modules.network.hostname(name)  # or the router would know every card by the same one
        self.wlan = modules.network.WLAN(modules.network.STA_IF)
        self.wlan.active(True)
        # The radio sleeps between beacons. PM_POWERSAVE would sleep through several.
        self.wlan.config(pm=self.wlan.PM_PERFORMANCE)

    def join(self, ssid: str, password: str) -> "Generator[int, None, None]":
        while not self.wlan.isconnected():
            try:
                self.wlan.disconnect()  # it refuses to start a second attempt during the first
                self.wlan.connect(ssid, password)
            except OSError:
                pass
            yield from self._clock.until(self.wlan.isconnected, JOIN_MS)

    def leave(self) -> "Generator[int, None, None]":
        try:
            self.wlan.disconnect()
        except OSError:
            pass
        # It goes on saying that it is connected until its driver has caught up.
        yield from self._clock.until(lambda: not self.wlan.isconnected(), LEAVE_MS)

    def address(self, host: str, port: int) -> "Any":
        """`host` is a number, since looking up a name blocks."""
        return self._socket.getaddrinfo(host, port)[0][-1]

    def seek(self, port: int) -> "Generator[int, None, list[Any]]":
        """Ask the whole network where the table is. Anyone may answer, so all are kept."""
        socket = self._socket
        own, mask = (map(int, dotted.split(".")) for dotted in self.wlan.ifconfig()[:2])
        everyone = ".".join(str(a | 255 - b) for a, b in zip(own, mask))
        udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        answers: list[Any] = []
        try:
            udp.setblocking(False)
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            udp.sendto(card_wire.seek(self._certificate), self.address(everyone, port))
            yield from self._clock.pause(SEEK_MS)
            for _ in range(MOST_ANSWERS):
                data, sender = udp.recvfrom(64)
                if data == card_wire.found(self._certificate) and sender not in answers:
                    answers.append(sender)
        except OSError:
            pass  # there are no more
        finally:
            udp.close()
        return answers

    def connect(self, address: "Any") -> "Generator[int, None, Any]":
        """A stream whose first write makes the handshake, or fails it. Raises OSError."""
        tcp = self._socket.socket(self._socket.AF_INET, self._socket.SOCK_STREAM)
        try:
            tcp.setblocking(False)
            try:
                tcp.connect(address)
            except OSError as error:
                if error.errno != errno.EINPROGRESS:
                    raise
            poll = self._select.poll()
            poll.register(tcp, self._select.POLLOUT)
            if not (yield from self._clock.until(lambda: poll.poll(0), CONNECT_MS)):
                raise OSError(errno.ETIMEDOUT)
            name = card_wire.SERVER_NAME
            return self._tls.wrap_socket(tcp, server_hostname=name, do_handshake_on_connect=False)
        except OSError:
            tcp.close()
            raise
