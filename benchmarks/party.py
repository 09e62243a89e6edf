"""`sabacc party` with eight phones and the wall: how soon a tap shows, and the memory it takes.

The phones play by the buttons on their pages, far faster than people would.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from benchmarks.figures import Figure, percentile, resident_mb, spread
from benchmarks.hosting import NAMES
from benchmarks.pinball import run_pinball
from benchmarks.screens import Phone, Screen
from web_display.dealer.pin import reset_pin

GAMES = ("old-republic", "traditional", "corellian-spike", "kessel", "coruscant-shift")
TAPS = 120  # in each game
PAUSE = (0.05, 0.25)  # seconds between one tap's showing and the next tap
LOCKS = 0.3  # the share of taps, while there is also a move to make
LOCK, SELECT, NEXT = "/seat/lock", "/seat/select", "/dealer/next"
NO_MOVES = ("/seat/leave", "/seat/sit-out", "/seat/ahead", "/seat/fold")
BUTTON = re.compile(r"""<button[^>]* data-post="([^"]+)" data-body='([^']*)'(?![^>]*disabled)""")


class Tap(NamedTuple):
    phone: Phone
    path: str
    body: dict[str, Any]


class Evening(NamedTuple):
    taps: list[tuple[str, float]]  # each one's address, and the seconds until every screen had it
    pictures: int
    resident_mb: float


def party(folder: Path, scale: float) -> Iterator[Figure]:
    evening = play_party(folder / "party", GAMES, int(TAPS * scale))
    took = [seconds for _, seconds in evening.taps]
    found = f"{spread(took)}, worst {1000 * max(took):.0f} ms"
    yield Figure("A tap to all nine screens", found, "p99 100 ms", percentile(took, 0.99) <= 0.1)
    memory = evening.resident_mb
    peer = median(run_pinball(folder / "mpf").resident_mb for _ in range(3))
    found = f"{memory:.1f} MB against {peer:.1f} MB = {memory / peer:.2f}×"
    yield Figure("A party's memory after play", found, "1.8× the framework", memory <= 1.8 * peer)


def play_party(data_dir: Path, games: Sequence[str], taps: int) -> Evening:
    rng, pin = Random(1), reset_pin(data_dir)
    timed: list[tuple[str, float]] = []
    with _running(data_dir) as (pid, port), ExitStack() as stack:
        phones = [stack.enter_context(closing(Phone(port))) for _ in NAMES]
        host, screens = phones[0], [stack.enter_context(closing(Screen(port))), *phones]
        assert host.post("/dealer/sign-in", pin=pin)
        for phone, name in zip(phones, NAMES, strict=True):
            assert phone.post("/seat/join", name=name)
        for screen in screens:
            screen.open()
        for number, game in enumerate(games, 1):
            assert host.post("/dealer/game", variant=game)
            while len(timed) < number * taps:
                time.sleep(rng.uniform(*PAUSE))
                if (tap := _choose(phones, rng)) and (took := _time(tap, screens)):
                    timed.append((tap.path, took))
            while not _time(Tap(host, "/dealer/end-match", {}), screens):
                time.sleep(rng.uniform(*PAUSE))
        return Evening(timed, sum(len(phone.pictures) for phone in phones), resident_mb(pid))


@contextmanager
def _running(data_dir: Path) -> Iterator[tuple[int, int]]:
    """The party's process id and port."""
    options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", str(data_dir)]
    command = [sys.executable, "-m", "controller", "party", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            wall = next(line for line in process.stdout or () if line.startswith("Wall:"))
            yield process.pid, int(wall.rpartition(":")[2].strip("/\n"))
        finally:
            process.terminate()


def _choose(phones: Sequence[Phone], rng: Random) -> Tap | None:
    """The automatic dealer pulses and rolls. The host steps in only to spare its waits."""
    offered = [
        Tap(phone, path, json.loads(body))
        for phone in phones
        for path, body in BUTTON.findall(phone.html)
        if path == NEXT or (path.startswith("/seat/") and path not in NO_MOVES)
    ]
    # The wall draws no padlocks once the hands are shown.
    locks = [tap for tap in offered if tap.path == LOCK and 'id="shown-' not in tap.phone.html]
    moves = [tap for tap in offered if tap.path != LOCK]
    pool = locks if locks and (rng.random() < LOCKS or not moves) else moves
    return rng.choice(pool) if pool else None


def _time(tap: Tap, screens: Sequence[Screen]) -> float | None:
    """None if the tap was refused, or only picked out a card, which other phones do not show."""
    shown = _locks if tap.path == LOCK else _token
    before, token = [shown(screen.html) for screen in screens], _token(tap.phone.html)
    sent = time.monotonic()
    if not tap.phone.post(tap.path, **tap.body | {"token": token}) or tap.path == SELECT:
        return None

    def arrival(screen: Screen, was: object) -> float:
        return screen.when(lambda html: shown(html) != was, sent)

    last = max(map(arrival, screens, before))
    # If the dealer acted just then, there is no telling which frame had the lock.
    overtaken = tap.path == LOCK and any(_token(screen.html) != token for screen in screens)
    return None if overtaken else last - sent


def _token(html: str) -> str:
    """It changes with each step of the game, and a move is taken only with the latest."""
    return html.partition('data-token="')[2].partition('"')[0]


def _locks(html: str) -> tuple[str, int]:
    """A phone has a pip for each locked card at the table, and the wall has a padlock."""
    return _token(html), html.count('<i class="locked') + html.count('class="mark lock"')
