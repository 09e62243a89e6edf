"""One PN532 on SPI, as far as reading type A tags' UIDs goes (user manual UM0701-02).

Compared with nfcpy 1.0.4 and the SPI drivers of libnfc, ESPHome, Adafruit (CircuitPython) and
Elechouse, and not with the chip's datasheet.
"""

from binascii import hexlify

from firmware.bits import mirror
from firmware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from firmware.seat.settings import Settings

WRITE, STATUS, READ = b"\x01", b"\x02", b"\x03"
START = b"\x00\xff"
ACK = b"\x00" + START + b"\x00\xff\x00"
LONGEST_PREAMBLE = 64

NORMAL_MODE = b"\x14\x01\x14\x01"
ONE_RETRY = b"\x32\x05\x01\x00\x01"  # by default a poll waits for a tag for ever
FIELD_OFF = b"\x32\x01\x00"
UIDS_ONLY = b"\x12\x00"  # by default the chip starts a session with any phone or bank card
FIND_TWO_TAGS = b"\x4a\x02\x00"  # asked for one, it gives the same one of a stack every time

WAKE_MS = 10
QUIET_MS = 1  # some clones lose a command if asked for their status sooner
ACK_MS = 30
ANSWER_MS = 250  # a phone or a bank card can keep a reader talking


class ReaderFault(Exception):
    pass


def listed_tags(answer: bytes) -> list[str]:
    """The UIDs in an answer to FIND_TWO_TAGS. Each follows five bytes, the last its length."""
    uids = []
    rest = answer[1:]
    while len(rest) > 4 and rest[4] in (4, 7, 10) and len(rest) >= 5 + rest[4]:
        uids.append(hexlify(rest[5 : 5 + rest[4]]).decode().upper())
        rest = rest[5 + rest[4] :]
    if not answer or len(uids) != answer[0]:
        raise ReaderFault
    return uids


class Reader:
    """The chip shifts the least significant bit first, which the RP2040's SPI cannot."""

    def __init__(self, spi: "Any", select: "Any", clock: Clock, settings: "Settings") -> None:
        self._settings = settings
        self._spi = spi
        self._select = select
        self._clock = clock

    def start(self) -> "Generator[int, None, None]":
        """Some modules miss their first command, and would miss it again after another reset."""
        try:
            yield from self._wake()
        except ReaderFault:
            yield from self._exchange(WRITE + ACK, 0)  # abort, in case it did hear
            yield from self._wake()
        yield from self._command(ONE_RETRY)
        yield from self._command(UIDS_ONLY)

    def poll(self) -> "Generator[int, None, list[str]]":
        """Look for tags. Hit or miss, this leaves the field on."""
        answer = yield from self._command(FIND_TWO_TAGS)
        return listed_tags(answer)

    def mute(self) -> "Generator[int, None, None]":
        yield from self._command(FIELD_OFF)

    def _wake(self) -> "Generator[int, None, None]":
        """After a reset the chip sleeps, until it has been selected for a moment."""
        self._select.value(0)
        yield from self._clock.pause(WAKE_MS)
        yield from self._command(NORMAL_MODE)

    def _command(self, command: bytes) -> "Generator[int, None, bytes]":
        body = b"\xd4" + command
        length = bytes((len(body), -len(body) & 0xFF))
        checksum = bytes((-sum(body) & 0xFF, 0))
        yield from self._exchange(WRITE + b"\x00" + START + length + body + checksum, 0)
        yield from self._clock.pause(QUIET_MS)
        yield from self._await_frame(ACK_MS)
        if (yield from self._read_frame()):  # an acknowledgement is empty
            raise ReaderFault
        yield from self._await_frame(ANSWER_MS)
        answer = yield from self._read_frame()
        if answer[:2] != bytes((0xD5, command[0] + 1)):
            raise ReaderFault
        return answer[2:]

    def _await_frame(self, ms: int) -> "Generator[int, None, None]":
        """The chip is always asked once more after the time is up."""
        deadline = self._clock.now() + ms
        while True:
            left = deadline - self._clock.now()
            if (yield from self._exchange(STATUS, 1)) == b"\x01":
                return
            if left <= 0:
                raise ReaderFault
            yield left

    def _begin(self, data: bytes) -> "Generator[int, None, None]":
        self._select.value(0)
        if self._settings["reader_select_ms"]:
            yield from self._clock.pause(self._settings["reader_select_ms"])
        self._spi.write(mirror(data))

    def _exchange(self, data: bytes, count: int) -> "Generator[int, None, bytes]":
        yield from self._begin(data)
        answer = self._read(count) if count else b""
        self._select.value(1)
        return answer

    def _read_frame(self) -> "Generator[int, None, bytes]":
        yield from self._begin(READ)
        try:
            head = self._read(5)
            while START not in head[:-2]:
                if len(head) > LONGEST_PREAMBLE:
                    raise ReaderFault
                head += self._read(1)
            head = head[head.index(START) + 2 :]
            rest = head[2:] + self._read(head[0] + 4 - len(head))  # to the postamble
        finally:
            self._select.value(1)
        if head[:2] != ACK[3:5] and ((head[0] + head[1]) & 0xFF or sum(rest[:-1]) & 0xFF):
            raise ReaderFault
        return rest[:-2]

    def _read(self, count: int) -> bytes:
        return mirror(self._spi.read(count))
