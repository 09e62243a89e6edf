"""Frames: a mark, words of printable ASCII, a CRC and a newline. See docs/protocol.md."""

from binascii import crc32

VERSION = 2  # raise it with any change to the messages or the settings

# Each direction has its own mark, so that neither end mistakes an echo for an answer.
FROM_HOST = b"#"
FROM_BOARD = b"$"

LONGEST_FRAME = 400
_TRAILER = len("*01234567")


def encode(mark: bytes, words: list[str]) -> bytes:
    body = mark + " ".join(words).encode()
    return body + _trailer(body) + b"\n"


def _trailer(body: bytes) -> bytes:
    return ("*%08x" % crc32(body)).encode()


def _printable(body: bytes) -> bool:
    return min(body) >= 0x20 and max(body) < 0x7F


class Decoder:
    """Picks whole frames out of any bytes. A mark always starts a frame afresh."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark
        self.unfinished = b""

    def feed(self, data: bytes) -> list[list[str]]:
        lines = (self.unfinished + data).split(b"\n")
        self.unfinished = self._from_last_mark(lines.pop())
        frames = []
        for line in lines:
            line = self._from_last_mark(line)
            body = line[:-_TRAILER]
            if body and line[-_TRAILER:] == _trailer(body) and _printable(body):
                frames.append(body[1:].decode().split(" "))
        return frames

    def _from_last_mark(self, line: bytes) -> bytes:
        start = line.rfind(self._mark)
        return line[start:] if start >= 0 and len(line) - start < LONGEST_FRAME else b""
