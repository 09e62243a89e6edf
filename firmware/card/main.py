"""What the card runs at power-up: the only file that needs MicroPython."""

import gc
import select
import socket
import sys
import time

import esp32
import machine
import network
import tls

from firmware.card.card import Card

LOOK_MS = 10  # nothing interrupts for a button, a packet or the panel
RESTART_SECONDS = 5
COLLECT_EVERY = 24_000  # bytes. A heap that is left to fill has no gap for a picture afterwards


class Modules:
    def __init__(self) -> None:
        self.esp32, self.machine, self.network = esp32, machine, network
        self.select, self.socket, self.tls = select, socket, tls


def main() -> None:
    gc.threshold(COLLECT_EVERY)  # type: ignore[attr-defined]
    card = Card(Modules(), time.ticks_ms)  # type: ignore[attr-defined]
    # On an ESP32, a `sleep_ms` this short is a busy loop. A poll of nothing halts the processor.
    rest = select.poll().poll
    try:
        while True:
            rest(min(card.step(), LOOK_MS))
    except Exception as error:  # not Ctrl-C, by which `sabacc flash` gets in
        sys.print_exception(error)  # type: ignore[attr-defined]
        time.sleep(RESTART_SECONDS)
        machine.reset()


if __name__ == "__main__":
    main()
