"""The dealer's orders at a table of forty live cards, while one of them is pressed without rest."""

import socket
import ssl
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.card_pulses import cards_at
from benchmarks.cards import eight_seats
from benchmarks.figures import Figure, spread
from benchmarks.footprint import cpu_seconds
from benchmarks.hosting import Hosted, hosted
from benchmarks.latency import field
from benchmarks.watching import EVENING, Watcher
from controller.cli.daemon import Daemon
from controller.engine.commands import Command, Next
from controller.orders import Lock, Order
from controller.table.inputs import Input
from firmware import card_wire as wire
from hardware.drivers.card_link import Enrolment
from hardware.virtual.dealer_pins import DealerPins
from hardware.virtual.table import Kit

PRESSES_A_SECOND = 30
BETWEEN_ORDERS = 0.19  # out of step with the presses
TARGET = 0.25


def fidget(folder: Path, scale: float) -> Iterator[Figure]:
    presses = int(20 * scale * PRESSES_A_SECOND)
    with (
        eight_seats(folder, Kit("none", "cards", 5)) as (table, config),
        hosted(config, folder / "data", _ordering) as daemon,
    ):
        port, live = daemon.line.recv(), cards_at(table)
        with closing(Watcher(daemon.port, EVENING)) as streams, ThreadPoolExecutor(1) as thumb:
            streams.now(1, field("faults", []))
            _order(daemon, Next())
            streams.now(1, field("can_pulse", True))
            live[1, 1].flatten()
            pid = daemon.process.pid or 0
            (_, inputs_before), cpu_before = _order(daemon, Lock(2, 1, False)), cpu_seconds(pid)
            pressing = thumb.submit(_press, live[1, 1].id, folder / "data", port, presses)
            took: list[float] = []
            while not pressing.done():
                time.sleep(BETWEEN_ORDERS)
                seconds, inputs = _order(daemon, Lock(2, 1, len(took) % 2 == 0))
                took.append(seconds)
            cpu, pictures = cpu_seconds(pid) - cpu_before, pressing.result()
    load = f"one of {len(live)} live cards pressed {PRESSES_A_SECOND} times a second"
    found = f"{spread(took)}, worst {1000 * max(took):.0f} ms"
    yield Figure(f"The dealer's order answered, {load}", found, "250 ms", max(took) <= TARGET)
    found = f"{inputs - inputs_before} inputs, {pictures} new pictures, {cpu:.1f} s of CPU"
    yield Figure(f"Those {presses} presses and {len(took)} orders, 20 streams", found)


def _order(daemon: Hosted, command: Command) -> tuple[float, int]:
    """The seconds that it took, and how many inputs the devices have sent so far."""
    daemon.line.send(command)
    answer: tuple[float, int] = daemon.line.recv()
    return answer


def _ordering(daemon: Daemon, pins: DealerPins, line: Connection) -> None:
    sent: list[Input] = []
    daemon.listeners.append(sent.append)
    with daemon.serving("127.0.0.1", 0) as port:
        assert daemon.cards
        line.send(port)
        line.send(daemon.cards.link.port)
        while True:
            command, began = line.recv(), time.monotonic()
            daemon.loop.submit(Order(command))
            line.send((time.monotonic() - began, len(sent)))


def _press(card_id: str, data_dir: Path, port: int, presses: int) -> int:
    """Press Exit as that card, faster than its debounce allows. Return the pictures it was sent."""
    enrolment, tls = Enrolment(data_dir), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.load_verify_locations(cadata=enrolment.certificate())
    plain = socket.create_connection(("127.0.0.1", port))
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    decoder, pictures = wire.Decoder(wire.FROM_TABLE), 0
    with tls.wrap_socket(plain, server_hostname=wire.SERVER_NAME) as stream:
        stream.sendall(wire.hello(card_id, enrolment.enrol(card_id)))
        stream.setblocking(False)
        began = time.monotonic()
        for number in range(presses):
            time.sleep(max(0.0, began + number / PRESSES_A_SECOND - time.monotonic()))
            clock = int(1000 * (time.monotonic() - began))
            said = wire.beat(clock, -50) if number % PRESSES_A_SECOND == 0 else b""
            with suppress(ssl.SSLWantReadError):
                while data := stream.recv(65536):
                    for kind, fields in decoder.feed(data):
                        if kind == wire.PICTURE:
                            said += wire.encode(wire.SHOWN, fields[0], 1)
                            pictures += 1
            stream.sendall(said + wire.press(clock, "exit", False))
    return pictures
