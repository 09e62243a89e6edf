"""One PN532 on SPI, as far as reading a type A tag's UID goes (user manual UM0701-02)."""

from binascii import hexlify

from firmware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

WRITE, STATUS, READ = b"\x01", b"\x02", b"\x03"
START = b"\x00\x00\xff"
ACK = START + b"\x00\xff\x00"

NORMAL_MODE = b"\x14\x01\x14\x01"
ONE_RETRY = b"\x32\x05\x01\x00\x01"  # by default a poll waits for a tag for ever
FIELD_OFF = b"\x32\x01\x00"
FIND_ONE_TAG = b"\x4a\x01\x00"

WAKE_MS = 10
ACK_MS = 30
ANSWER_MS = 250  # a phone or a bank card can keep a reader talking

# The chip shifts the least significant bit first, which the RP2040's SPI cannot.
MIRROR = bytes(sum((byte >> bit & 1) << (7 - bit) for bit in range(8)) for byte in range(256))


def _mirror(data: "bytes | bytearray") -> bytes:
    return bytes([MIRROR[byte] for byte in data])


class ReaderFault(Exception):
    pass


class Reader:
    def __init__(self, spi: "Any", select: "Any", clock: Clock) -> None:
        self._spi = spi
        self._select = select
        self._clock = clock

    def start(self) -> "Generator[int, None, None]":
        """Some modules miss their first command, and would miss it again after another reset."""
        try:
            yield from self._wake()
        except ReaderFault:
            self._exchange(WRITE + ACK, 0)  # abort, in case it did hear
            yield from self._wake()
        yield from self._command(ONE_RETRY)

    def poll(self) -> "Generator[int, None, str | None]":
        """Look for a tag. Hit or miss, this leaves the field on."""
        answer = yield from self._command(FIND_ONE_TAG)
        if answer == b"\x00":
            return None
        if len(answer) < 6 or answer[5] not in (4, 7, 10) or len(answer) < 6 + answer[5]:
            raise ReaderFault
        return hexlify(answer[6 : 6 + answer[5]]).decode().upper()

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
        self._exchange(WRITE + START + length + body + bytes((-sum(body) & 0xFF, 0)), 0)
        if not (yield from self._clock.until(self._ready, ACK_MS)):
            raise ReaderFault
        if self._exchange(READ, len(ACK)) != ACK:
            raise ReaderFault
        if not (yield from self._clock.until(self._ready, ANSWER_MS)):
            raise ReaderFault
        answer = self._read_frame()
        if answer[:2] != bytes((0xD5, command[0] + 1)):
            raise ReaderFault
        return answer[2:]

    def _ready(self) -> bool:
        return self._exchange(STATUS, 1) == b"\x01"

    def _exchange(self, data: bytes, count: int) -> bytes:
        self._select.value(0)
        self._spi.write(_mirror(data))
        answer = self._read(count) if count else b""
        self._select.value(1)
        return answer

    def _read_frame(self) -> bytes:
        self._select.value(0)
        self._spi.write(_mirror(READ))
        head = self._read(5)
        rest = self._read(head[3] + 2)  # with its checksum and postamble
        self._select.value(1)
        if head[:3] != START or (head[3] + head[4]) & 0xFF or sum(rest[:-1]) & 0xFF:
            raise ReaderFault
        return rest[:-2]

    def _read(self, count: int) -> bytes:
        return _mirror(self._spi.read(count))
