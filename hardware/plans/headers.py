"""The 40 pins of the Pico and of the Pi, in the order in which the boards number them."""

from typing import NamedTuple


class Header(NamedTuple):
    board: str
    pins: list[str]

    def label(self, pin: str) -> str:
        return f"{pin} (pin {self.pins.index(pin) + 1})"


PICO = Header(
    "Raspberry Pi Pico",
    """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS
    VBUS""".split(),  # noqa: SIM905
)
PI = Header(
    "Raspberry Pi",
    """3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15 GPIO17 GPIO18 GPIO27 GND GPIO22 GPIO23
    3V3 GPIO24 GPIO10 GND GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND GPIO6 GPIO12
    GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21""".split(),  # noqa: SIM905
)
