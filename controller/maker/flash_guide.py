"""Finding Picos, and helping the owner of a blank one to install MicroPython."""

from pathlib import Path

from controller.maker.site import PICO_VENDOR, Site
from controller.maker.terminal import Terminal

DOWNLOAD = "https://micropython.org/download/RPI_PICO/"
OLDEST_MICROPYTHON = (1, 25)  # the first whose SPI can do without a MISO pin
BOOT_ROM = f"{PICO_VENDOR:04x}:0003"  # an RP2040 that is waiting for a .uf2 file

PLUG_IN = "Hold the Pico's BOOTSEL button while you plug it in, with a cable that carries data."
STEPS = (
    f"Download the latest .uf2 file from {DOWNLOAD}",
    "Copy it to the drive called RPI-RP2. Without a desktop, run:\n"
    "  sudo mount -L RPI-RP2 /mnt\n  sudo cp RPI_PICO-*.uf2 /mnt\n  sudo umount /mnt",
    "Wait a few seconds: the drive goes, and the Pico starts MicroPython.",
)


def blank_picos(root: Path = Path("/")) -> int:
    vendors = root.glob("sys/bus/usb/devices/*/idVendor")
    models = [
        (v.read_text().strip(), v.with_name("idProduct").read_text().strip()) for v in vendors
    ]
    return sum(":".join(model) == BOOT_ROM for model in models)


def find_picos(site: Site, terminal: Terminal, *, ask: bool) -> list[str]:
    """The ports of the Picos that have MicroPython. Nothing is opened."""
    while True:
        paths = [port.path for port in site.ports() if port.pico]
        blank = blank_picos()
        if paths and not blank:
            return paths
        if blank:
            terminal.say("A Pico is waiting for MicroPython, which a new one lacks.", "bold")
        else:
            terminal.say("No Pico with MicroPython is plugged in. If yours is new:", "bold")
        for number, step in enumerate(STEPS if blank else (PLUG_IN, *STEPS), 1):
            terminal.mark(f"{number}.", step)
        if not (ask and terminal.confirm("Look again?")):
            return paths
