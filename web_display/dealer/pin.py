"""The dealer's PIN, and the browsers that have given it. A new PIN signs them all out."""

import hmac
import re
import secrets
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hardware.disk import write_whole

PIN_FILE = "dealer-pin"
CONSOLES_FILE = "dealer-consoles"
CONSOLES_KEPT = 64
SIGNED_IN_SECONDS = 30 * 24 * 60 * 60
PIN_DIGITS = 6


class Pin(NamedTuple):
    digits: str
    key: str

    def matches(self, guess: str) -> bool:
        return hmac.compare_digest("".join(guess.split()).encode(), self.digits.encode())

    def mark(self, browser: str) -> str:
        """Stands for the browser's digest, for as long as this PIN does."""
        return hmac.new(self.key.encode(), browser.encode(), "sha256").hexdigest()


class Consoles:
    """The browsers that are signed in, by their digests. They stay so through a restart."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._lock = threading.Lock()
        self._until: dict[str, int] = {}  # when each mark runs out, the newest last
        self._signed_with = read_pin(data_dir)
        with suppress(OSError):
            text = (data_dir / CONSOLES_FILE).read_text("ascii", errors="ignore")
            self._until = {mark: int(at) for mark, at in re.findall(r"(\w+) (\d{1,12})", text)}

    def __contains__(self, browser: str) -> bool:
        """Each phone asks for each frame. The file is read only for one that had signed in."""
        was_in = self._is_in(browser, self._signed_with)
        return was_in and self._is_in(browser, read_pin(self._data_dir))

    def _is_in(self, browser: str, pin: Pin | None) -> bool:
        return pin is not None and self._until.get(pin.mark(browser), 0) > time.time()

    def has_been(self, browser: str) -> bool:
        """Whether it has signed in with this PIN, even if it has signed out since."""
        pin = read_pin(self._data_dir)
        return pin is not None and pin.mark(browser) in self._until

    def admit(self, browser: str) -> None:
        # A full disk must not shut the dealer out. They only sign in again after a restart.
        with suppress(OSError):
            self._set(browser, signed_in=True)

    def dismiss(self, browser: str) -> None:
        """Raises OSError if that holds only until a restart."""
        self._set(browser, signed_in=False)

    def _set(self, browser: str, *, signed_in: bool) -> None:
        if (pin := read_pin(self._data_dir)) is None:
            return
        mark = pin.mark(browser)
        with self._lock:
            self._signed_with = pin
            kept = [(other, at) for other, at in self._until.items() if other != mark]
            kept.append((mark, int(time.time()) + SIGNED_IN_SECONDS if signed_in else 0))
            self._until = dict(kept[-CONSOLES_KEPT:])
            lines = "".join(f"{m} {at}\n" for m, at in self._until.items())
            write_whole(self._data_dir / CONSOLES_FILE, lines.encode())


def read_pin(data_dir: Path) -> Pin | None:
    """Read afresh each time, so that `sabacc pin` takes effect on a running table."""
    try:
        text = (data_dir / PIN_FILE).read_text("utf-8-sig", errors="replace")
    except OSError:
        return None
    found = re.fullmatch(r"\s*([0-9]{4,})\s+([0-9a-f]{64})\s*", text)
    return Pin(*found.groups()) if found else None


def reset_pin(data_dir: Path) -> str:
    digits = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
    data_dir.mkdir(parents=True, exist_ok=True)
    write_whole(data_dir / PIN_FILE, f"{digits}\n{secrets.token_hex(32)}\n".encode())
    return digits


def ensure_pin(data_dir: Path) -> str | None:
    """The PIN, if there was none until now."""
    return None if read_pin(data_dir) else reset_pin(data_dir)
