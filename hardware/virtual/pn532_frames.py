"""The PN532's host frames (user manual UM0701-02, section 6.2.1)."""

from collections.abc import Iterator

START = b"\x00\xff"
ACK = b"\x00\x00\xff\x00\xff\x00"
NACK = b"\x00\x00\xff\xff\x00\x00"
LONGEST = 265


class BadFrame(Exception):
    pass


def frame(data: bytes) -> bytes:
    """Wrap data, which begins with its direction byte."""
    if len(data) <= 255:
        length = bytes([len(data), -len(data) & 0xFF])
    else:
        size = len(data).to_bytes(2, "big")
        length = b"\xff\xff" + size + bytes([-sum(size) & 0xFF])
    return b"\x00" + START + length + data + bytes([-sum(data) & 0xFF, 0])


class Deframer:
    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> Iterator[bytes | BadFrame]:
        """Yield ACK, NACK, or the data of each whole frame."""
        self._buffer += data
        while (start := self._buffer.find(START)) >= 0:
            self._buffer = self._buffer[start:]
            try:
                found = self._next()
            except BadFrame as error:
                self._buffer = self._buffer[2:]
                yield error
                continue
            if found is None:
                return
            content, size = found
            self._buffer = self._buffer[size:]
            yield content
        self._buffer = self._buffer[-1:]

    def _next(self) -> tuple[bytes, int] | None:
        buffer = self._buffer
        if buffer[:4] == ACK[1:5]:
            return ACK, 4
        if buffer[:4] == NACK[1:5]:
            return NACK, 4
        extended = buffer[2:4] == b"\xff\xff"
        first, head = (4, 7) if extended else (2, 4)
        if len(buffer) < head:
            return None
        length = int.from_bytes(buffer[first : head - 1], "big")
        if sum(buffer[first:head]) & 0xFF or not 0 < length <= LONGEST:
            raise BadFrame("bad length")
        end = head + length + 1
        if len(buffer) < end:
            return None
        if sum(buffer[head:end]) & 0xFF:
            raise BadFrame("bad checksum")
        return buffer[head : end - 1], end
