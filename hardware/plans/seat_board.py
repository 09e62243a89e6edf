"""The seat's circuit board, whose source is in hardware/pcb: its size, and what plugs into it."""

from typing import NamedTuple

from controller.numerals import BUILT_NUMERALS
from hardware.plans.build import Build

SIZE, HOLE_PITCH, HOLE = (98, 98), (90, 90), 3.2
SPACER, HEIGHT = 5, 22  # under the board; the board itself, with its plugs and bent wires


class Connector(NamedTuple):
    designator: str
    label: str
    kind: str
    pins: tuple[str, ...]
    goes_to: str


class Fitting(NamedTuple):
    """The parts that are soldered on for one use of the board."""

    use: str
    parts: str
    joints: int
    price: float


def connectors(build: Build) -> list[Connector]:
    """Those that a seat of this build uses."""
    found = []
    if build.display == "eink":
        pins = "VCC", "GND", "DIN", "CLK", "CS", "DC", "RST", "BUSY"
        found += [
            Connector(f"J{n}", f"E-INK {card}", "PH", pins, f"Display {card}")
            for n, card in enumerate(BUILT_NUMERALS, 1)
        ]
    if build.pad == "board":
        reader = "SCK", "MISO", "MOSI", "SS", "VCC", "GND", "RSTPD"
        found += [
            Connector(f"J{n}", f"READER {card}", "XH", reader, f"Reader {card}")
            for n, card in enumerate(BUILT_NUMERALS, 5)
        ]
    if build.panels:
        found += [
            Connector(f"J{n}", name.upper(), "PH", ("row", "column"), f"Button {name}")
            for n, name in enumerate((*BUILT_NUMERALS, "OK", "Fold"), 9)
        ]
        found.append(Connector("J15", "LIGHTS", "XH", ("5V", "DIN", "GND"), "Light I"))
    if build.display == "led":
        for n, card in enumerate(BUILT_NUMERALS, 16):
            wires = ("VCC", "GND", *(("DIN", "CS", "CLK") if card == "IV" else ()))
            found.append(Connector(f"J{n}", f"LED {card}", "XH", wires, f"Display {card}'s input"))
        found.append(Connector("J20", "LED SUPPLY", "jack", ("+", "GND"), "The 5 V supply"))
    return found


def fittings(build: Build) -> list[Fitting]:
    every = Fitting("the Pico", "Two Sullins PPTC201LFBN-RC sockets, two capacitors", 44, 3)
    pad = Fitting("a pad", "TI SN74AHC125N, JST XH headers, resistors", 62, 3)
    panel = Fitting("buttons and lights", "TI SN74AHCT125N, JST PH and XH headers", 33, 2)
    eink = Fitting("e-ink", "Four JST B8B-PH-K-S headers", 32, 1.5)
    led = Fitting("LEDs", "TI SN74AHCT125N, four Bourns MF-RHT200 fuses, a jack, headers", 53, 6)
    needed = {
        every: build.boards,
        pad: build.pad == "board",
        panel: build.panels,
        eink: build.display == "eink",
        led: build.display == "led",
    }
    return [fitting for fitting, wanted in needed.items() if wanted]


def notes(build: Build) -> list[str]:
    """What the table of connectors cannot say."""
    said = {
        "Eight-way leads are sold straight and reversed. Check that VCC reaches VCC.": (
            build.display == "eink"
        ),
        "Set each reader's switches to SPI. Six wires go on its eight-pin header. Solder the "
        "seventh to RSTPD_N, which is neither IRQ nor RSTO.": build.pad == "board",
        "A button's wires go either way round. Join 5V, GND and DOUT to DIN from each light to "
        "the next.": build.panels,
        "Join DOUT to DIN, CS and CLK from display IV to III, II and I. Leave VCC out of these "
        "links, or it bypasses the fuses.": build.display == "led",
    }
    return [note for note, applies in said.items() if applies]
