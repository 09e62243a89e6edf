"""Brings the displays to the faces that the host asked for last, and confirms what they show."""

from firmware.clock import Clock
from firmware.eink import Panels
from firmware.led import Matrices
from firmware.store import LARGEST_FACE, Store, face_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

# A display's tag is one of these, or "name:draw". It is redrawn when its tag changes.
BLANK = "-"
UNKNOWN = "?"

RETRY_MS = 1000
MAINTAIN_MS = 5000


class Faces:
    def __init__(
        self,
        displays: "Panels | Matrices",
        store: Store,
        inflate: "Callable[[bytes], bytes]",
        clock: Clock,
        tell: "Callable[[list[str]], None]",
    ) -> None:
        self.drawing: list[int] = []
        self._displays = displays
        self._store = store
        self._inflate = inflate
        self._clock = clock
        self._tell = tell
        self._request = "0"
        self._asked = False  # by a request that no draw has yet taken up
        self._wanted = [UNKNOWN] * 4
        self._shown = [UNKNOWN] * 4
        self._packed: dict[str, bytes] = {}  # the wanted faces, by name
        self._upload = b""

    def show(self, request: str, tags: list[str]) -> None:
        self._request, self._wanted, self._asked = request, tags, True
        held, self._packed = self._packed, {}
        for name in self._lacking():
            packed = held.get(name) or self._store.load(name)
            if packed:
                self._packed[name] = packed
        if self._lacking():
            self._tell(["need"] + self._lacking())

    def receive(self, offset: int, part: bytes) -> None:
        self._upload = (self._upload[:offset] + part)[:LARGEST_FACE]

    def keep(self) -> None:
        packed, self._upload = self._upload, b""
        name = face_name(packed)
        if name in self._lacking():
            self._packed[name] = packed
        self._store.save(name, packed)

    def run(self) -> "Generator[int, None, None]":
        failures = 0
        while True:
            retry = self._shown != self._wanted and failures < 2
            rest = RETRY_MS if retry else MAINTAIN_MS
            if (yield from self._clock.until(lambda: self._asked and not self._lacking(), rest)):
                failures = 0
            elif self._asked or not retry:
                self._displays.maintain()
                continue
            started = self._clock.now()
            yield from self._draw()
            # A panel that fails slowly holds up the others, so it soon waits for the next request.
            if self._shown != self._wanted and self._clock.now() - started > RETRY_MS:
                failures += 1

    def _draw(self) -> "Generator[int, None, None]":
        request, wanted, packed, asked = self._request, self._wanted, self._packed, self._asked
        self._asked = False
        before = list(self._shown)
        self.drawing = [n for n in range(4) if wanted[n] != self._shown[n]]
        pictures = {}
        for card in self.drawing:
            self._shown[card] = UNKNOWN
            pixels = self._pixels(wanted[card], packed)
            if len(pixels) == len(self._displays.blank):
                pictures[card] = pixels
            yield 0
        if pictures:
            for card in (yield from self._displays.draw(pictures)):
                self._shown[card] = wanted[card]
        self.drawing = []
        if asked or self._shown != before:
            self._tell(["shown", request] + self._shown)

    def _pixels(self, tag: str, packed: dict[str, bytes]) -> bytes:
        if tag == BLANK:
            return self._displays.blank
        try:
            return self._inflate(packed[tag.split(":")[0]])
        except (OSError, EOFError):
            return b""

    def _lacking(self) -> list[str]:
        names = {tag.split(":")[0] for tag in self._wanted if tag != BLANK}
        return sorted(name for name in names if name not in self._packed)
