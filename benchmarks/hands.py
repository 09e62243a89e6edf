"""Eight boards that each show a whole hand, with their panels' and radios' own times."""

import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

from benchmarks.cards import WAKE_UP, eight_seats, timed_pulses
from benchmarks.figures import Figure, percentile, spread
from benchmarks.hosting import hosted
from benchmarks.waiting import until
from hardware.virtual.table import Kit, VirtualCard

CONTROLS = ("up", "exit", "up", "exit", "down")  # each changes the picture, whoever's turn it is


def hands(folder: Path, scale: float) -> Iterator[Figure]:
    with (
        eight_seats(folder, Kit("none", "hand", 5)) as (table, config),
        hosted(config, folder / "data") as daemon,
    ):
        boards = [seat.live_cards[0] for seat in table.seats]
        took, _ = timed_pulses(daemon, boards, int(100 * scale))
        measure = f"Press to every whole hand settled, {len(boards)} boards"
        yield Figure(measure, spread(took), "p99 2.2 s", percentile(took, 0.99) <= 2.2)
        rng, presses = Random(1), islice(cycle(product(CONTROLS, boards)), int(100 * scale))
        took = [_control_to_glass(board, control, rng) for control, board in presses]
    measure = "A control's release to its effect at rest on the glass"
    yield Figure(measure, spread(took), "p99 1.1 s", percentile(took, 0.99) <= 1.1)


def _control_to_glass(board: VirtualCard, control: str, rng: Random) -> float:
    time.sleep(rng.uniform(0, WAKE_UP))  # or every press would follow the same wake-up
    before = board.pixels()
    board.press(control)
    released = time.monotonic()
    time.sleep(0.5)  # no ink is that fast, and watching would slow the models
    until(lambda: not board.refreshing() and board.pixels() != before)
    return board.settled_at() - released
