"""One live card, from its box to enrolled."""

import errno
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from controller.maker.flash import repl
from controller.maker.flash.repl import AGAIN, MAIN, FlashError
from firmware.card_wire import HOST_NAME

OLDEST_MICROPYTHON = (1, 25)
RESET_SECONDS = 0.1
BOOT_SECONDS = 4.0
FIRST_BOOT_SECONDS = 30.0  # MicroPython formats the flash
JOIN_SECONDS = 15
PROMPT = b">>> "

TRY_WIFI = """\
import machine, network, time
network.hostname({name!r} + machine.unique_id().hex())
wifi = network.WLAN(network.STA_IF)
wifi.active(True)
wifi.disconnect()
heard = {ssid!r} in [found[0] for found in wifi.scan()]
wifi.connect({ssid!r}, {password!r})
for _ in range({tenths}):
    if not wifi.isconnected():
        time.sleep_ms(100)
print(int(wifi.isconnected()), int(heard))
wifi.active(False)
"""


class WiFi(NamedTuple):
    ssid: str
    password: str


class NoMicroPython(FlashError):
    """None, or one that is too old."""


@contextmanager
def stopped_card(path: str, *, new: bool = False) -> Iterator[Any]:
    """Its MicroPython, running nothing. `new` is for the first start after esptool."""
    with repl.opened(path) as card:
        _press_reset(card.serial)  # a sleeping card hears nothing else
        # Ctrl-C before the prompt could stop MicroPython from mounting or formatting its flash.
        _await_prompt(card, FIRST_BOOT_SECONDS if new else BOOT_SECONDS)
        if not repl.interrupt(card):
            raise NoMicroPython(f"No MicroPython answers there. {AGAIN}")
        _check_micropython(card)
        repl.set_main_aside(card)
        if card.fs_exists(MAIN):
            # Only a reset stops the watchdog, and the firmware would start it again.
            card.fs_rmfile(MAIN)
            repl.restart(card)
            _await_prompt(card, FIRST_BOOT_SECONDS)
            if not repl.interrupt(card):
                raise FlashError(f"It did not come back after a reset. {AGAIN}")
        yield card


def wifi_problem(card: Any, wifi: WiFi) -> str | None:
    """Have the card try the network, before a whole box is given a mistyped password."""
    program = TRY_WIFI.format(
        name=HOST_NAME,
        ssid=wifi.ssid.encode(),
        password=wifi.password.encode(),
        tenths=JOIN_SECONDS * 10,
    )
    answer, _ = card.exec_raw(program, timeout=JOIN_SECONDS * 2)
    match answer.split()[-2:]:
        case b"1", _:
            return None
        case b"0", b"0":
            return "It hears no network of that name. Check the spelling, and that 2.4 GHz is on."
        case b"0", b"1":
            return "It hears that network, but was not let in. Check the password."
    return "It could not try the network."


def copy_firmware(card: Any) -> None:
    """All but main.py, which `start` adds once the card has what it needs to run."""
    files = repl.firmware_files("card")
    repl.copy(card, {name: content for name, content in files.items() if name != MAIN})


def start(card: Any, settings: dict[str, object], certificate: bytes) -> None:
    repl.write(card, "card.json", json.dumps(settings, ensure_ascii=False).encode())
    repl.write(card, "table.der", certificate)
    repl.write(card, MAIN, repl.firmware_files("card")[MAIN])
    repl.restart(card)
    said = _await_prompt(card, BOOT_SECONDS)
    if said.endswith(PROMPT) or b"Traceback" in said:
        raise FlashError(
            "The firmware is on it, but does not start. To see why, run "
            f"`mpremote connect {card.device_name} repl` and press Ctrl-D."
        )


def _press_reset(serial: Any) -> None:
    """RTS without DTR holds the chip in reset. DTR without RTS would start its boot ROM."""
    try:
        serial.dtr = False
        serial.rts = True
        time.sleep(RESET_SECONDS)
        serial.reset_input_buffer()
        serial.rts = False
    except OSError as error:
        if error.errno != errno.ENOTTY:  # a port without those lines
            raise


def _await_prompt(card: Any, seconds: float) -> bytes:
    return bytes(card.read_until(1, PROMPT, timeout=None, timeout_overall=seconds))


def _check_micropython(card: Any) -> None:
    card.exec("import sys")
    chip, version = card.eval(
        "(sys.implementation._machine, tuple(sys.implementation.version[:2]))"
    )
    if "ESP32S3" not in chip.replace("-", ""):
        raise FlashError(f"It is not a live card (MicroPython calls it {chip}). It is unchanged.")
    if version < OLDEST_MICROPYTHON:
        has, needs = (".".join(map(str, v)) for v in (version, OLDEST_MICROPYTHON))
        raise NoMicroPython(f"It has MicroPython {has}, and the firmware needs {needs} or later.")
