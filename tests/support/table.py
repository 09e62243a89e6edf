"""The whole daemon on the virtual table, driven as people would drive it."""

import json
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from controller.cli.demo import running_demo
from controller.orders import Order
from hardware.virtual.table import Kit
from tests.support.waiting import until

DIRECT = build_opener(ProxyHandler({}))


def fetch(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    with DIRECT.open(Request(url, data, {"Content-Type": "application/json"}), timeout=30) as reply:
        return json.loads(reply.read() or "null")


class DemoTable:
    def __init__(self, demo):
        self.url, self.pin, self.daemon, self.bench, self.virtual = demo

    @property
    def views(self):
        return self.daemon.feed.latest

    @property
    def wall(self):
        return self.views.public

    def state(self):
        return fetch(f"{self.url}/api/state")

    def order(self, command, **sender):
        self.daemon.loop.submit(Order(command, **sender))

    def press(self, *buttons, seat=None, hold_ms=None):
        for button in buttons:
            self.bench.press(str(button), seat, hold_ms)

    def work(self, seat, card, *controls):
        """Press a live card's own controls."""
        for control in controls:
            self.bench.press(control, seat, card=card)

    def faces(self, seat):
        """What the seat's displays show, read from their pixels."""
        until(self.bench.settled)
        return self.bench.seats()[seat - 1].faces

    def locked(self, seat):
        return [place for place, on in enumerate(self.wall.seats[seat - 1].locked, 1) if on]

    def stand_pat(self):
        while turn := self.wall.turn:
            self.press("ok", seat=turn)


@contextmanager
def demo_table(
    seats=2, pad="slots", display="eink", bots=0, seed=1, port=0, data_dir=None, places=4, **game
):
    """Other keywords go under [game]. Pad and display "none" start no devices, and are quickest."""
    kits = [Kit(pad, display, places)] * seats
    with running_demo(kits, bots, game, fast=True, seed=seed, port=port, data_dir=data_dir) as demo:
        yield DemoTable(demo)
