"""Where setup and doctor find the hardware: this computer, or the virtual table."""

import os
import subprocess
from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple

from gpiozero import Factory
from serial.tools.list_ports import comports

from hardware.drivers.card_link import Enrolment
from hardware.drivers.gpio import pi_pin_factory

PICO_VENDOR = 0x2E8A
CH340_VENDOR = 0x1A86
PI_5_DEBUG_PORT = "ttyAMA10"
HEADER = "the Pi's own serial pins"


class Port(NamedTuple):
    path: str
    description: str
    pico: bool = False
    node: str = ""  # the file behind a `usb:` path
    ch340: bool = False  # a live card, or just as well a reader's adapter

    def denied(self) -> bool:
        node = self.node or self.path
        return os.path.exists(node) and not os.access(node, os.R_OK | os.W_OK)


class Gesture(NamedTuple):
    """Something that the maker is asked to do."""

    kind: Literal["press", "place", "lift", "look"]
    what: str  # a button, a card's number, or the lamp
    seat: int | None = None
    picture: bytes = b""  # it is done with the live card that shows this


class Site:
    host = "0.0.0.0"
    likely_display = "eink"
    likely_places = 5
    likely_seats = 2
    likely_spares = 0
    patience = 30.0  # seconds that a maker gets to do what was asked

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root

    def pin_factory(self) -> Factory:
        return pi_pin_factory()

    def do(self, gesture: Gesture) -> bool:
        """Whether to wait for the gesture. The virtual site makes it; here a person does."""
        return True

    def card_ids(self, enrolment: Enrolment) -> list[str]:
        return list(enrolment.cards())

    def card_port(self, configured: int) -> int:
        return configured

    def switch_cards_on(self, enrolment: Enrolment, port: int) -> set[str]:
        """Point virtual cards at this port, and return their ids. Real cards need no help."""
        return set()

    def ports(self) -> list[Port]:
        """Every port that might hold a reader or a board, by a stable name. None is opened."""
        ports = []
        for found in sorted(comports()):
            if found.vid is not None:
                # A Pico has a serial number, so it may move to another socket. A CH340 has none.
                pico = found.vid == PICO_VENDOR
                path = self._stable(found.device, "by-id" if pico else "by-path")
                ports.append(Port(path, found.description, pico, ch340=found.vid == CH340_VENDOR))
        header = self._root / "dev/serial0"
        if header.resolve().name == PI_5_DEBUG_PORT:
            header = header.with_name("ttyAMA0")
        if header.exists():
            ports.append(Port(str(header), HEADER))
        return ports + self._usb_readers()

    def throttled(self) -> int | None:
        """The firmware's record of power and heat since boot. None where there is none."""
        try:
            command = ["vcgencmd", "get_throttled"]
            answer = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout
            return int(answer.partition("=")[2], 16)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return None

    def _stable(self, device: str, kind: str) -> str:
        links = (self._root / "dev/serial" / kind).glob("*")
        names = [str(link) for link in links if link.resolve() == Path(device).resolve()]
        return min(names, key=len, default=device)  # newer udevs add a longer "usbv2" twin

    def _usb_readers(self) -> list[Port]:
        found = []
        for vendor in sorted(self._root.glob("sys/bus/usb/devices/*/idVendor")):
            from nfc.clf.device import usb_device_map  # it needs libusb, which a Mac lacks

            keys = ("idVendor", "idProduct", "busnum", "devnum")
            vid, pid, bus, address = (vendor.with_name(key).read_text().strip() for key in keys)
            if chip := usb_device_map.get((int(vid, 16), int(pid, 16))):
                bus, address = bus.zfill(3), address.zfill(3)
                node = str(self._root / "dev/bus/usb" / bus / address)
                found.append((f"usb:{vid}:{pid}", f"usb:{bus}:{address}", chip.upper(), node))
        models = Counter(model for model, *_ in found)
        return [
            Port(model, f"{chip} USB reader", node=node)
            if models[model] == 1
            else Port(
                address, f"{chip} USB reader (its address changes when it is replugged)", node=node
            )
            for model, address, chip, node in found
        ]
