"""Runs under MicroPython, as a Pico boots: main.py if there is one, and then the REPL.

Nothing is wired to its pins. Ctrl-C interrupts, as it does on USB.
"""

import builtins
import os
import select
import sys

import ffi

from hardware.virtual.machine import Machine

sys.path[:] = [""]  # from here on, only what has been flashed
exit_now = ffi.open("libc.so.6").func("v", "_exit", "i")
read, real_open = sys.stdin.buffer.read, open


class Thing:
    def __init__(self, **attributes):
        for name, value in attributes.items():
            setattr(self, name, value)


class BarePico:
    watchdog = False

    def __getattr__(self, name):
        return lambda *args: 1

    def unique_id(self):
        return bytes.fromhex("E66038B713000001")

    def arm_watchdog(self, timeout_ms):
        self.watchdog = True


def read_console(count):
    data = read(count)
    if data == b"\x03":
        raise KeyboardInterrupt
    return data


def open_in_flash(name, mode="r"):
    if "w" in mode and name.endswith(".py"):
        if pico.watchdog:
            exit_now(1)  # it bites at the worst moment
        if name == os.getenv("FULL_AT"):
            raise OSError(28)
        if name == os.getenv("WORN_AT"):
            file = real_open(name, mode)
            return Thing(write=lambda data: file.write(data[1:]), close=file.close)
    return real_open(name, mode)


class Poll:
    def __init__(self):
        self._poll = select.poll()
        self.poll = self._poll.poll

    def register(self, stream, event):
        self._poll.register(stream.number, event)


pico = BarePico()
machine = Machine(pico)
machine.reset = lambda: exit_now(0)
builtins.open = open_in_flash
sys.modules["machine"] = machine
sys.modules["select"] = Thing(poll=Poll, POLLIN=1, POLLOUT=4)
sys.modules["sys"] = Thing(
    platform=os.getenv("PLATFORM"),
    implementation=Thing(version=(1, int(os.getenv("MINOR")), 0, "")),
    stdin=Thing(number=sys.stdin, buffer=Thing(read=read_console)),
    stdout=Thing(number=sys.stdout, buffer=sys.stdout.buffer),
)

if "main.py" in os.listdir():
    try:
        with open("main.py") as main:
            exec(main.read(), {"__name__": "__main__"})
    except KeyboardInterrupt:
        print("KeyboardInterrupt")
