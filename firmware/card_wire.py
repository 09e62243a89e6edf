"""Messages between a live card and its table, for both ends. See docs/card-protocol.md."""

import struct
from hashlib import sha256

TYPE_CHECKING = False  # MicroPython has no typing
if TYPE_CHECKING:
    from typing import Any

VERSION = 3  # raise it with any change to the messages
SERVER_NAME = "sabacc-table"  # in every table's certificate; the key is what tells tables apart
PICTURE_BYTES = 4736

BEAT_MS = 2000
LOST_MS = 5000  # either end gives up after this much silence

CONTROLS = ("up", "down", "push", "menu", "exit")
UNKNOWN_CARD, WRONG_VERSION = 1, 2  # why a card is refused

# From the card.
HELLO = 0x01  # version, secret, id
BEAT = 0x02  # the card's clock, signal
SHOWN = 0x03  # picture number, whether the panel worked
PRESS = 0x04  # the card's clock, control, held
# From the table.
BACKS = 0x81  # the picture for sleep, the picture for a lost table
PICTURE = 0x82  # picture number, face number, pixels
ALIVE = 0x83
REFUSED = 0x84  # why
BYE = 0x85
OPTIONS = 0x86  # the panel's first column, upside down, fast ink, up and down swapped

# Every kind has one length, so a length says nothing of what a message holds.
_PIXELS = "%ds" % PICTURE_BYTES
FROM_CARD = {HELLO: ">B32s32s", BEAT: ">Ib", SHOWN: ">HB", PRESS: ">IBB"}
FROM_TABLE = {
    BACKS: ">" + _PIXELS * 2,
    PICTURE: ">HH" + _PIXELS,
    ALIVE: ">",
    REFUSED: ">B",
    BYE: ">",
    OPTIONS: ">BBBB",
}


def encode(kind: int, *fields: "int | bytes") -> bytes:
    layout = FROM_CARD[kind] if kind in FROM_CARD else FROM_TABLE[kind]
    return bytes([kind]) + struct.pack(layout, *fields)


def hello(card_id: str, secret: str) -> bytes:
    return encode(HELLO, VERSION, bytes.fromhex(secret), card_id.encode())


def beat(clock_ms: int, signal: int) -> bytes:
    return encode(BEAT, clock_ms & 0xFFFFFFFF, max(-128, min(0, signal)))


def press(clock_ms: int, control: str, held: bool) -> bytes:
    return encode(PRESS, clock_ms & 0xFFFFFFFF, CONTROLS.index(control), int(held))


def seek(certificate: bytes) -> bytes:
    """The datagram that asks where the table with this certificate is."""
    return b"sabacc?" + sha256(certificate).digest()[:16]


def found(certificate: bytes) -> bytes:
    """That table's answer. Only a hint: TLS decides whether the sender is the table."""
    return b"sabacc!" + sha256(certificate).digest()[:16]


class Decoder:
    """Cuts a stream into messages. Give it FROM_CARD or FROM_TABLE."""

    def __init__(self, layouts: "dict[int, str]") -> None:
        self._layouts = layouts
        self._unfinished = b""

    def feed(self, data: bytes) -> "list[tuple[int, tuple[Any, ...]]]":
        """Each finished message as (kind, fields). An unknown kind is a ValueError."""
        data = self._unfinished + data
        messages = []
        at = 0
        while at < len(data):
            layout = self._layouts.get(data[at])
            if layout is None:
                raise ValueError("unknown kind of message")
            end = at + 1 + struct.calcsize(layout)
            if end > len(data):
                break
            messages.append((data[at], struct.unpack_from(layout, data, at + 1)))
            at = end
        self._unfinished = data[at:]
        return messages
