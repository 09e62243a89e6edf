"""Runs under MicroPython: the card's own main.py, with its real sockets, mbedTLS and clock.

The pins and the panel are in the parent process: each call goes out as a line of JSON.
So does each rest, since this MicroPython does not rest as an ESP32's does.
"""

import json
import select
import sys
import time

from hardware.virtual.machine import Machine


class Thing:
    def __init__(self, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)


def call(name, *args):
    """Bytes come last, and go in small pieces so as to leave the heap to the firmware."""
    binary = args and isinstance(args[-1], (bytes, bytearray))
    sys.stdout.write(json.dumps([name, args[:-1] if binary else args]))
    if binary:
        sys.stdout.write("\t")
        for start in range(0, len(args[-1]), 128):
            sys.stdout.write(args[-1][start : start + 128].hex())
    sys.stdout.write("\n")
    result = json.loads(sys.stdin.readline())
    return bytes.fromhex(result) if isinstance(result, str) else result


class Proxy:
    def __getattr__(self, name):
        return lambda *args: call(name, *args)


class Poll:
    def __init__(self):
        self._poll = select.poll()
        self.register = self._poll.register

    def poll(self, ms):
        call("poll_ms", ms)
        return self._poll.poll(ms)


def sleep_ms(ms):
    call("sleep_ms", ms)
    time.sleep_ms(ms)


wlan = Thing(
    PM_PERFORMANCE=1,
    active=lambda on: None,
    config=lambda pm: None,
    isconnected=lambda: True,
    status=lambda what: -60,
    ifconfig=lambda: ("127.0.0.1", "255.255.255.255"),  # so that a broadcast stays on loopback
)
machine = Machine(Proxy())
machine.deepsleep = sys.exit
machine.freq = Proxy().set_speed
sys.modules["machine"] = machine
sys.modules["network"] = Thing(STA_IF=0, WLAN=lambda interface: wlan, hostname=lambda name: None)
sys.modules["select"] = Thing(POLLOUT=select.POLLOUT, poll=Poll)
sys.modules["time"] = Thing(ticks_ms=time.ticks_ms, sleep=time.sleep, sleep_ms=sleep_ms)
sys.modules["esp32"] = Thing(WAKEUP_ALL_LOW=False, wake_on_ext1=lambda pins, level: None)

__import__("firmware.card.main").card.main.main()
