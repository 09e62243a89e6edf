"""The parts list, as Markdown. Prices are estimates, in US dollars."""

import math
from typing import NamedTuple

from hardware.plans import seat_board
from hardware.plans.build import HUB_PORTS, Build
from hardware.plans.cases import PI_SPACER
from hardware.plans.markdown import table
from hardware.plans.power import CELL_MAH, HUB_SUPPLY, LED_SUPPLY
from hardware.plans.svg import Point

BOARDS_IN_A_PACK, SPARE_CHIP_CARDS = 5, 4
SHEET_PRICE = 20  # a square metre
SHEET_STEP = 50  # sizes are rounded up to this


class Part(NamedTuple):
    what: str
    product: str
    price: float
    seat: int = 0  # how many for each seat
    shared: int = 0  # and for the table as a whole

    def count(self, build: Build) -> int:
        return self.seat * build.seats + self.shared


FOAM_TAPE = Part("Foam tape", "Any, about 1 mm thick, for inside the sleeves", 3, shared=1)


class Sheets(NamedTuple):
    """The size of each cut file."""

    seat: list[Point]
    shared: list[Point]


def parts(build: Build, sheets: Sheets) -> dict[str, list[Part]]:
    groups = {
        "The Pi and the dealer's box": [] if build.laptop else _dealer(build),
        "Cards": _live_cards(build) + (_chip_cards(build) if build.chip_cards else []),
        "Readers": _readers(build),
        "Seat panels": _panel(build) if build.panels else [],
        "Seat boards": _board(build) if build.boards else [],
        "Cables and power": [] if build.laptop else _cables(build),
        "Cases": [FOAM_TAPE] if build.laptop else _materials(build, sheets),
    }
    needed = {name: [part for part in group if part.count(build)] for name, group in groups.items()}
    return {name: group for name, group in needed.items() if group}


def _dealer(build: Build) -> list[Part]:
    others, lamp = len(build.dealer_buttons) - 1, int(build.lamp)
    return [
        Part("Computer", "Raspberry Pi 4 Model B, 2 GB. A Pi 5 fits too", 55, shared=1),
        Part("Its supply", "Raspberry Pi 15W USB-C Power Supply (27W for a Pi 5)", 8, shared=1),
        Part("Its microSD card", "Raspberry Pi SD Card, 32 GB", 10, shared=1),
        Part("Its spacer", f"Nylon M2.5 × {PI_SPACER} mm, with two screws", 0.25, shared=4),
        Part("Arcade button, 30 mm", "Sanwa OBSN-30, screw-in", 4, shared=1),
        Part("Arcade button, 24 mm", "Sanwa OBSN-24, screw-in", 4, shared=others),
        Part("Lamp", "Any 5 mm LED, and a 330 Ω resistor", 0.2, shared=lamp),
    ]


def _chip_cards(build: Build) -> list[Part]:
    card = "NXP NTAG213 or NTAG215 in PVC, 85.6 × 54 mm"
    return [Part("Chip card, with spares", card, 0.4, build.places, SPARE_CHIP_CARDS)]


def _live_cards(build: Build) -> list[Part]:
    cell = f"LP802540, protected, {CELL_MAH} mAh or more, at most 43 × 25 × 8 mm, SH 1.0 plug"
    board = "Live card, with a spare" if build.spare_live_cards else "Board for a whole hand"
    each = [
        (board, 'Elecrow CrowPanel ESP32-S3 2.9" e-paper, 128 × 296', 20),
        ("LiPo cell", cell, 6),
        ("Sleeve", "About 40 g of PETG, and three M2 × 8 self-tapping screws", 1.5),
        ("Charging cable", "USB-A to USB-C, with data, 30 cm", 1.5),
    ]
    if build.readers and not build.chip_cards:
        each.append(("Tag", "NXP NTAG213 sticker, round, 25 mm", 0.2))
    return [
        *(Part(*part, build.live_cards_a_seat, build.spare_live_cards) for part in each),
        *_live_cards_mains(build),
    ]


def _live_cards_mains(build: Build) -> list[Part]:
    """What live cards need that plugs into the wall. One board charges as a phone does."""
    if build.display == "cards":
        chargers = math.ceil(build.live_cards / 10)
        return [
            Part("10-port charger", "Anker PowerPort 10, 60 W", 40, shared=chargers),
            Part("2.4 GHz router, unless yours will do", "TP-Link Archer C6", 40, shared=1),
        ]
    chargers = math.ceil(build.live_cards / 4) if build.live_cards > 1 else 0
    return [Part("4-port charger", "Any with USB-A sockets, 15 W or more", 15, shared=chargers)]


def _usb_readers(build: Build) -> tuple[int, int]:
    """For a seat, and shared."""
    return build.antennas if build.pad == "slots" else 0, int(build.pad == "tap")


def _readers(build: Build) -> list[Part]:
    seat, shared = _usb_readers(build)
    reset = ", with a pin or pad for RSTPD_N" if build.pad == "board" else ""
    return [
        Part("Reader", f"Elechouse PN532 NFC RFID Module V3{reset}", 8, build.antennas, shared),
        Part(
            "Serial adapter",
            "DSD TECH SH-U07A, or another CH340. It must have 5 V logic",
            7,
            seat,
            shared,
        ),
    ]


def _panel(build: Build) -> list[Part]:
    eink = "Waveshare 2.9inch e-Paper Module, V2 (SSD1680). Not the (B), (C) or (D)"
    matrix = "AZDelivery MAX7219 8×32 4-in-1 Dot Matrix (FC-16)"
    return [
        Part("E-ink display", eink, 20, 4)
        if build.display == "eink"
        else Part("LED display", matrix, 7, 4),
        Part("Button, 12 mm", "PBS-33B, normally open", 0.6, 6),
        Part("Lock light", "Adafruit 1612 NeoPixel Mini Button PCB, sold in fives", 1, 4),
    ]


def _board(build: Build) -> list[Part]:
    packs = math.ceil(build.boards / BOARDS_IN_A_PACK)
    made = "Made to order from hardware/pcb/seat-gerbers.zip"
    return [
        Part(f"Circuit boards, pack of {BOARDS_IN_A_PACK}", made, 10, shared=packs),
        Part("Microcontroller", "Raspberry Pi Pico H (SC0917)", 5, 1),
        *(
            Part(f"Board parts for {fitting.use}", fitting.parts, fitting.price, 1)
            for fitting in seat_board.fittings(build)
        ),
        Part("Spacer", f"Nylon M3 × {seat_board.SPACER} mm, with a screw and nut", 0.25, 4),
    ]


def _cables(build: Build) -> list[Part]:
    eink, led, panel = build.display == "eink", build.display == "led", build.panels > 0
    seat, shared = _usb_readers(build)
    dealer = 2 * (len(build.dealer_buttons) + build.lamp)
    hdmi = "Raspberry Pi Micro HDMI to Standard HDMI Cable, 2 m. Measure to your TV"
    hub = f"Sabrent HB-BUP7, with its lead and a supply of {HUB_SUPPLY * 5 // 1000} W or more"
    loose = "to single 2.54 mm sockets"
    mains = 1 + build.hubs + led * build.seats
    mains += sum(part.shared for part in _live_cards_mains(build))
    return [
        Part("Cable to the TV", hdmi, 8, shared=1),
        Part(f"Powered {HUB_PORTS}-port hub", hub, 40, shared=build.hubs),
        Part("Seat's USB cable", "USB-A to micro-USB, with data, 2 m", 3, int(build.boards > 0)),
        Part("Adapter's USB cable", "USB-A extension, 2 m", 3, seat, shared),
        Part("Display lead", "JST PH 8-way at both ends, 30 cm", 1, 4 * eink),
        Part("Reader lead", f"JST XH 7-way {loose}, 50 cm at most", 1, 4 * (build.pad == "board")),
        Part("Button lead", "JST PH 2-way to bare ends, 30 cm", 0.25, 6 * panel),
        Part("Lights' lead", "JST XH 3-way to bare ends, 30 cm", 0.3, int(panel)),
        Part("Wire from light to light", "Three-core, 26 AWG, 30 cm", 0.3, int(panel)),
        Part("Lead to displays I to III", f"JST XH 2-way {loose}, 22 AWG, 30 cm", 0.5, 3 * led),
        Part("Lead to display IV", f"JST XH 5-way {loose}, 22 AWG, 30 cm", 1, int(led)),
        Part(f"5 V {LED_SUPPLY // 1000} A supply", "Mean Well GST60A05-P1J", 20, int(led)),
        Part("Its mains lead", "IEC C13, with your country's plug", 4, int(led)),
        Part(
            "Jumper wire",
            "2.54 mm socket at both ends, 20 cm",
            0.1,
            4 * seat + 9 * led,
            4 * shared + dealer,
        ),
        Part("Mains extension lead", f"With {mains} sockets or more", 12, shared=int(mains > 1)),
    ]


def _materials(build: Build, sheets: Sheets) -> list[Part]:
    """One size of sheet serves every file."""
    width, height = (
        min(bed, math.ceil(max(sides) / SHEET_STEP) * SHEET_STEP)
        for bed, *sides in zip(build.bed, *sheets.seat, *sheets.shared, strict=True)
    )
    sheet = f"{build.thickness:g} mm plywood or opaque acrylic, {width:g} × {height:g} mm"
    price = round(width * height / 1e6 * SHEET_PRICE, 1)
    sundries = "Wood glue, hot glue, foam tape, solder, heat-shrink and sticker paper"
    return [
        Part("Sheet", sheet, price, len(sheets.seat), len(sheets.shared)),
        Part("Sundries", sundries, 12, shared=1),
    ]


def parts_list(build: Build, sheets: Sheets) -> str:
    rows: list[tuple[object, ...]] = []
    seat = shared = 0.0
    for name, group in parts(build, sheets).items():
        rows.append((f"**{name}**", *[""] * 6))
        for part in group:
            counts = part.seat or "", part.shared or "", part.count(build)
            prices = f"{part.price:.2f}", f"{part.price * part.count(build):.2f}"
            rows.append((part.what, part.product, *counts, *prices))
            seat, shared = seat + part.price * part.seat, shared + part.price * part.shared
    headings = (
        "Part",
        "Product",
        "Per seat",
        "Shared",
        "In all",
        "Each (estimate)",
        "All (estimate)",
    )
    left_out = "3D printing or the laptop" if build.laptop else "laser time or the TV"
    said = (
        f"About **US${round(shared + seat * build.seats, -1):,.0f}**: US${seat:,.0f} for each seat "
        f"and US${shared:,.0f} shared. Every price is an estimate, without shipping, tools, "
        f"{left_out}. The products were chosen from their descriptions and none has been "
        "tried, so order one seat's worth first."
    )
    if build.display == "hand":
        said += (
            " The price assumes that you have 2.4 GHz Wi-Fi and the use of a 3D printer, and that "
            "each board runs on a cell. There is no spare board: a phone can take a seat over."
        )
    return f"{said}\n\n" + table(headings, rows)
