"""How soon a device is back in play once its fault ends."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from benchmarks.waiting import until
from controller.cli.demo import Demo, running_demo
from hardware.virtual.pn532 import Fault
from hardware.virtual.table import Kit, VirtualSeat

KITS = (Kit("board", "led"), Kit("slots", "led"))

Mishap = tuple[str, Callable[[], None], Callable[[], None]]  # its name, its start and its end


def mishaps(seat: VirtualSeat) -> Iterator[Mishap]:
    for device in seat.devices:
        yield f"{device} unplugged", partial(seat.unplug, device), partial(seat.plug, device)
    for name, switch in (("hung", seat.hang_board), ("babbling", seat.babble_board)):
        yield f"board {name}", partial(switch, True), partial(switch, False)
    for fault in Fault if seat.kit.pad == "slots" else ():  # the faults of a serial line
        yield f"reader {fault}", partial(seat.fail_pad, fault, 1), partial(seat.fail_pad, None)


def survive(demo: Demo, seat: VirtualSeat, mishap: Mishap, lasting: float = 0) -> float:
    """Seconds from the fault's end until it has left the wall and a newly placed card is locked."""
    _, begin, end = mishap
    feed = demo.daemon.feed
    begin()
    until(lambda: any(fault.seat == seat.number for fault in feed.latest.public.faults))
    time.sleep(lasting)
    seat.place(1)
    ended = time.monotonic()
    end()
    until(lambda: feed.latest.public.seats[seat.number - 1].locked[0])
    until(lambda: not feed.latest.public.faults)
    took = time.monotonic() - ended
    seat.lift(1)
    until(lambda: not feed.latest.public.seats[seat.number - 1].locked[0])
    return took


def recovery(folder: Path, scale: float) -> Iterator[Figure]:
    rng = Random(1)
    with running_demo(KITS, 0, {}, fast=False) as demo:
        demo.bench.press("next")
        took = [
            (survive(demo, seat, mishap, rng.random()), f"`{seat.kit.pad}` seat, {mishap[0]}")
            for _ in range(max(1, int(3 * scale)))
            for seat in demo.table.seats
            for mishap in mishaps(seat)
        ]
    worst, name = max(took)
    found = f"worst {worst:.2f} s, for {name} (n={len(took)})"
    yield Figure("A device's return to play", found, "2 s", worst <= 2)
