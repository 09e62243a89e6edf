"""Finds the Raspberry Pi's header pins.

The tests use gpiozero's mock pins, and never load lgpio. Doctor runs outside the service's sandbox,
so only a press with the service running shows that lgpio works inside it.
"""

import os
import sys
from pathlib import Path

from gpiozero import BadPinFactory, Device, Factory

# A Pi 5's, a Pi 4's, and the older ones'.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
GET_CHIP_INFO = 0x8044B401  # linux/gpio.h: fills char name[32], char label[32], u32 lines


def pi_pin_factory() -> Factory:
    """lgpio on the chip behind the header, unless GPIOZERO_PIN_FACTORY names another backend."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() != "lgpio":
        return Device._default_pin_factory()
    chip = header_chip()
    from gpiozero.pins.lgpio import LGPIOFactory  # imports lgpio, which only a Pi has

    return LGPIOFactory(chip=chip)


def header_chip(devices: Path = Path("/dev")) -> int:
    """By label, because the Pi 5's chip has changed its number between kernels."""
    denied = None
    for chip in sorted(devices.glob("gpiochip*")):
        try:
            if chip_label(chip) in HEADER_LABELS:
                return int(chip.resolve().name.removeprefix("gpiochip"))
        except PermissionError as error:
            denied = error
    raise denied or BadPinFactory("this computer has no Raspberry Pi GPIO chip")


def chip_label(chip: Path) -> str:
    if sys.platform == "win32":
        raise BadPinFactory("Windows has no GPIO chips")
    import fcntl

    with chip.open("rb", buffering=0) as device:
        info = fcntl.ioctl(device, GET_CHIP_INFO, bytes(68))
    return info[32:64].partition(b"\0")[0].decode()
