"""Runs under MicroPython, as a live card boots: main.py if there is one, and then the REPL.

Nothing is wired to its pins, and it has no sockets. Ctrl-C interrupts at the next rest.
"""

import builtins
import os
import select
import sys
import time

import ffi

from hardware.virtual.machine import Machine

sys.path[:] = [""]  # from here on, only what has been flashed
exit_now = ffi.open("libc.so.6").func("v", "_exit", "i")
console, real_open = select.poll(), open
console.register(sys.stdin, select.POLLIN)


class Thing:
    """Any method that it is not given does nothing."""

    def __init__(self, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return lambda *args, **options: 1


class Radio(Thing):
    joined = False

    def scan(self):
        return [(os.getenv("SSID").encode(),)]

    def connect(self, ssid, password):
        # Only the flasher's trial, which gives bytes, is let in: the firmware goes on trying.
        self.joined = (ssid, password) == (self.scan()[0][0], os.getenv("PASSWORD").encode())
        assert host_names[-1] == "sabacc-card-" + os.getenv("ID").lower()

    def isconnected(self):
        return self.joined


def rest(ms):
    if running and console.poll(ms) and sys.stdin.buffer.read(1) == b"\x03":
        raise KeyboardInterrupt


def open_in_flash(name, mode="r"):
    if "w" in mode and watchdog:
        exit_now(1)  # it bites at the worst moment
    return real_open(name, mode)


host_names = ["mpy-esp32s3"]
machine = Machine(Thing(unique_id=lambda: bytes.fromhex(os.getenv("ID"))))
machine.freq = lambda hertz: None
machine.reset = lambda: exit_now(0)
builtins.open = open_in_flash
sys.modules.update(
    machine=machine,
    esp32=Thing(),
    socket=Thing(getaddrinfo=lambda *address: [(address,)]),
    network=Thing(WLAN=lambda interface: Radio(), hostname=host_names.append),
    tls=Thing(SSLContext=lambda protocol: Thing()),
    time=Thing(ticks_ms=time.ticks_ms, sleep_ms=rest),
    select=Thing(poll=lambda: Thing(poll=rest)),
    sys=Thing(
        implementation=Thing(version=(1, int(os.getenv("MINOR")), 0), _machine=os.getenv("CHIP")),
        print_exception=sys.print_exception,
    ),
)

running = watchdog = "main.py" in os.listdir()
if running:
    try:
        with open("main.py") as main:
            exec(main.read(), {"__name__": "__main__"})
    except KeyboardInterrupt:
        print("KeyboardInterrupt")
    running = False
