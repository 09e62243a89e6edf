"""The thread that admits cards, turns strangers away, and keeps each card showing its picture."""

import errno
import hmac
import logging
import selectors
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from firmware import card_wire as wire
from hardware.drivers.card_link.connection import Connection
from hardware.drivers.card_link.enrolment import Enrolment, EnrolmentError, digest_of
from hardware.drivers.card_link.session import Backs, Picture, Session
from hardware.drivers.reports import DeviceFault, DeviceFaults, FaultKind, Pane, Report

log = logging.getLogger(__name__)

MOST_STRANGERS = 128  # every card is one until its hello, and all may come at once
STRANGERS_A_TURN = 4  # handshakes cost time, which cards in play must not wait for
FIRST_WORD_MS = 3000
HELLO_MS = 10_000  # an ESP32 works at its side of the handshake for a second or two
SWEEP_MS = 500
GOODBYE_SECONDS = 1.0
STUCK_SECONDS = 5.0


class Card(NamedTuple):
    connection: Connection
    session: Session
    digest: str


def _now() -> int:
    return int(time.monotonic() * 1000)


class CardLink:
    """Only `start` and `close` block. Port 0 is any free one; `clock` gives milliseconds."""

    def __init__(
        self,
        enrolment: Enrolment,
        host: str,
        port: int,
        report: Callable[[str, Report], None],
        *,
        clock: Callable[[], int] = _now,
    ) -> None:
        self.port = port
        self._enrolment = enrolment
        self._host = host
        self._report = report
        self._clock = clock
        self._pictures: dict[str, Picture] = {}
        self._backs: dict[str | None, Backs] = {}
        self._options: tuple[int, ...] = ()
        self._cards: dict[str, Card] = {}
        self._strangers: list[Connection] = []  # oldest first
        self._last_addresses: dict[str, str] = {}
        self._digests: dict[str, str] = {}
        self._stamp: tuple[int, ...] | None = None
        self._faults: dict[str, FaultKind | None] = {}
        self._stale: set[str] = set()  # as their last connections ended
        self._turned_at = time.monotonic()
        self._closing = False
        self._opened = ExitStack()
        self._bell_push: socket.socket | None = None
        self._thread = threading.Thread(target=self._run, name="card link", daemon=True)

    def start(self) -> None:
        """An OSError if the port cannot be had, an EnrolmentError if the files are damaged."""
        self._tls = self._enrolment.tls()
        self._digests = self._enrolment.digests()
        certificate = self._enrolment.certificate()
        self._seek, self._found = wire.seek(certificate), wire.found(certificate)
        self._listener, self._finder = _listen(self._host, self.port)
        self.port = self._listener.getsockname()[1]
        self._bell, bell_push = socket.socketpair()
        bell_push.setblocking(False)
        self._bell_push = self._opened.enter_context(bell_push)
        self._selector = self._opened.enter_context(selectors.DefaultSelector())
        for source, attend in (
            (self._listener, self._accept),
            (self._finder, self._answer_seeker),
            (self._bell, self._answer_bell),
        ):
            self._opened.enter_context(source).setblocking(False)
            self._selector.register(source, selectors.EVENT_READ, attend)
        self._turned_at = time.monotonic()
        self._thread.start()

    def show(
        self,
        card_id: str,
        edition: int,
        pixels: bytes,
        face: Hashable,
        panes: Iterable[Pane] = (),
        label: Hashable = None,
    ) -> None:
        """A new `face` is a full refresh, new `pixels` alone a partial one. The latest wins.

        Each of the `panes` flashes or stays still by itself. A press that is made while this
        picture is at rest on the glass has `label` as its `seen`.
        """
        self._pictures[card_id] = Picture(edition, _whole(pixels), face, _fitting(panes), label)
        self._ring()

    def set_back(self, pixels: bytes, lost_pixels: bytes, card_id: str | None = None) -> None:
        """What a card shows by itself, when asleep and when out of contact. None is any other."""
        self._backs[card_id] = Backs(_whole(pixels), _whole(lost_pixels))
        self._ring()

    def set_options(self, options: tuple[int, ...]) -> None:
        """The fields of OPTIONS. Until then, each card goes by those that it was last sent."""
        self._options = options
        self._ring()

    def connected(self) -> set[str]:
        return set(self._cards.copy())

    def signal(self, card_id: str) -> int | None:
        """In dBm, as the card last heard its router."""
        card = self._cards.get(card_id)
        return card.session.signal if card else None

    def stuck(self) -> bool:
        return time.monotonic() - self._turned_at > STUCK_SECONDS

    def close(self) -> None:
        """Every card in contact is told to show its back and sleep."""
        self._closing = True
        self._ring()
        if self._thread.is_alive():
            self._thread.join(STUCK_SECONDS)
        self._opened.close()

    def _ring(self) -> None:
        if self._bell_push:
            with suppress(OSError):  # it is ringing already, or the link is closed
                self._bell_push.send(b"!")

    def _run(self) -> None:
        sweep_at = self._clock()
        try:
            while not self._closing:
                self._turned_at = time.monotonic()
                now = self._clock()  # taken first, so that a stall here is no card's silence
                self._turn(min(max(0, sweep_at - now), SWEEP_MS) / 1000)
                if now >= sweep_at:
                    self._sweep(now)
                    sweep_at = now + SWEEP_MS
            self._take_leave()
        finally:
            for connection in self._strangers + [card.connection for card in self._cards.values()]:
                self._drop(connection)

    def _turn(self, seconds: float) -> None:
        ready = [key.data for key, _ in self._selector.select(seconds)]
        strangers = []
        for source in ready:
            if not isinstance(source, Connection):
                source()
            elif source.card_id:
                self._attend(source)
            else:
                strangers.append(source)
        if strangers:
            crowds = self._crowds()
            strangers.sort(key=lambda stranger: (crowds[stranger.address], stranger.opened_at))
            for stranger in strangers[:STRANGERS_A_TURN]:
                self._attend(stranger)

    def _crowds(self) -> Counter[str]:
        """Strangers at each address. The one where a card was last seen counts for less."""
        crowds = Counter(2 * [stranger.address for stranger in self._strangers])
        crowds.subtract(crowds.keys() & self._last_addresses.values())
        return crowds

    def _accept(self) -> None:
        try:
            accepted, (address, _) = self._listener.accept()
        except OSError:
            return
        if len(self._strangers) >= MOST_STRANGERS:
            crowds = self._crowds()
            self._drop(max(self._strangers, key=lambda stranger: crowds[stranger.address]))
        self._strangers.append(Connection(accepted, address, self._selector, self._clock()))

    def _answer_seeker(self) -> None:
        with suppress(OSError):
            question, seeker = self._finder.recvfrom(len(self._seek) + 1)
            if question == self._seek:
                self._finder.sendto(self._found, seeker)

    def _answer_bell(self) -> None:
        self._bell.recv(4096)
        self._notice_enrolment()  # so that a card just revoked gets no further face
        for card_id, card in list(self._cards.items()):
            try:
                self._tell(card_id, card)
            except OSError:
                self._drop(card.connection)

    def _attend(self, connection: Connection) -> None:
        if connection.closed:  # dropped earlier in this turn
            return
        try:
            for kind, fields in connection.read(self._tls):
                if connection.card_id:
                    self._cards[connection.card_id].session.take(kind, fields, self._clock())
                elif not self._admit(connection, kind, fields):
                    return
            if card_id := connection.card_id:
                self._report_fault(card_id, self._clock())
                self._tell(card_id, self._cards[card_id])
        except (OSError, ValueError):
            self._drop(connection)

    def _admit(self, connection: Connection, kind: int, fields: tuple[Any, ...]) -> bool:
        if kind != wire.HELLO:
            raise ValueError("no hello")
        version, secret, padded_id = fields
        card_id, digest = padded_id.rstrip(b"\0").decode(), digest_of(secret)
        self._notice_enrolment()
        if not hmac.compare_digest(digest, self._digests.get(card_id, "")):
            self._drop(connection, wire.encode(wire.REFUSED, wire.UNKNOWN_CARD))
            return False
        if card_id in self._cards:  # it knows better than we do that the old connection is dead
            self._drop(self._cards[card_id].connection)
        if version != wire.VERSION:
            self._drop(connection, wire.encode(wire.REFUSED, wire.WRONG_VERSION))
            self._announce(card_id, FaultKind.WRONG_VERSION)
            return False
        self._strangers.remove(connection)
        connection.card_id = card_id
        self._last_addresses[card_id] = connection.address
        session = Session(
            partial(self._report, card_id), self._clock(), stale=card_id in self._stale
        )
        self._cards[card_id] = Card(connection, session, digest)
        return True

    def _tell(self, card_id: str, card: Card) -> None:
        if card.connection.unsent:
            card.connection.write()
        # Nothing is queued behind a slow card, so that the latest picture wins.
        if not card.connection.unsent:
            picture = self._pictures.get(card_id)
            backs = self._backs.get(card_id) or self._backs.get(None)
            if news := card.session.output(picture, backs, self._options, self._clock()):
                card.connection.write(news)

    def _drop(self, connection: Connection, last_words: bytes = b"") -> None:
        connection.close(last_words)
        if connection.card_id:
            self._stale.discard(connection.card_id)
            if self._cards.pop(connection.card_id).session.stale:
                self._stale.add(connection.card_id)
            self._announce(connection.card_id, FaultKind.MISSING)
        else:
            self._strangers.remove(connection)

    def _sweep(self, now: int) -> None:
        self._notice_enrolment()
        for stranger in self._strangers.copy():
            if now - stranger.opened_at > (HELLO_MS if stranger.spoken else FIRST_WORD_MS):
                self._drop(stranger)
        for card_id, card in list(self._cards.items()):
            if now - card.session.heard_at > wire.LOST_MS:
                self._drop(card.connection)
            else:
                self._report_fault(card_id, now)
        for card_id in {*self._digests, *self._pictures.copy()} - self._faults.keys():
            self._announce(card_id, FaultKind.MISSING)

    def _notice_enrolment(self) -> None:
        stamp = self._enrolment.stamp()
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            self._digests = self._enrolment.digests()
        except (OSError, EnrolmentError) as error:
            log.warning("The cards enrolled before stay enrolled: %s", error)
            return
        for card_id, card in list(self._cards.items()):
            if card.digest != self._digests.get(card_id):
                self._drop(card.connection, wire.encode(wire.REFUSED, wire.UNKNOWN_CARD))

    def _report_fault(self, card_id: str, now: int) -> None:
        self._announce(card_id, self._cards[card_id].session.fault(now))

    def _announce(self, card_id: str, fault: FaultKind | None) -> None:
        if not self._closing and (card_id, fault) not in self._faults.items():
            self._faults[card_id] = fault
            self._report(card_id, DeviceFaults((DeviceFault("card", fault),) if fault else ()))

    def _take_leave(self) -> None:
        """Waits for the cards to hang up: closing on unread bytes could lose the goodbye."""
        for source in (self._listener, self._finder, self._bell):
            self._selector.unregister(source)
        for stranger in self._strangers.copy():
            self._drop(stranger)
        for card in list(self._cards.values()):
            try:
                card.connection.write(wire.encode(wire.BYE))
            except OSError:
                self._drop(card.connection)
        deadline = time.monotonic() + GOODBYE_SECONDS
        while self._cards and (left := deadline - time.monotonic()) > 0:
            for key, _ in self._selector.select(left):
                try:
                    key.data.write()
                    key.data.read(self._tls)
                except (OSError, ValueError):
                    self._drop(key.data)


def _whole(pixels: bytes) -> bytes:
    if len(pixels) != wire.PICTURE_BYTES:
        raise ValueError(f"A card's picture is {wire.PICTURE_BYTES} bytes, not {len(pixels)}.")
    return bytes(pixels)


def _fitting(given: Iterable[Pane]) -> tuple[Pane, ...]:
    panes = tuple(given)
    if len(panes) > wire.MOST_PANES:
        raise ValueError(f"A picture has at most {wire.MOST_PANES} panes, not {len(panes)}.")
    for pane in panes:
        first_row, rows, first_byte, row_bytes = pane.window
        if not (
            0 <= first_row < first_row + rows <= wire.ROWS
            and 0 <= first_byte < first_byte + row_bytes <= wire.ROW_BYTES
        ):
            raise ValueError(f"The window {pane.window} is not inside the picture.")
    for one, other in combinations((pane.window for pane in panes), 2):
        if all(one[n] < sum(other[n : n + 2]) and other[n] < sum(one[n : n + 2]) for n in (0, 2)):
            raise ValueError(f"The windows {one} and {other} overlap.")
    return panes


def _listen(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    """A TCP listener and a UDP socket with the same number."""
    while True:
        with ExitStack() as opened:
            listener = opened.enter_context(socket.create_server((host, port), backlog=512))
            finder = opened.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            try:
                finder.bind(listener.getsockname())
            except OSError as error:
                if port or error.errno != errno.EADDRINUSE:
                    raise
                continue  # any port will do, and this one was free for TCP alone
            opened.pop_all()
            return listener, finder
