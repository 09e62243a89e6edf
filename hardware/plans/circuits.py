"""What is wired to what. Pins that name the same net are joined."""

from typing import NamedTuple

from controller.numerals import BUILT_NUMERALS
from firmware.seat import pins
from hardware.plans.build import DEALER_PINS, Build
from hardware.plans.headers import PI, PICO, Header
from hardware.plans.power import LED_FUSE, LED_SUPPLY

BUTTON_NAMES = dict(
    zip(("1", "2", "3", "4", "ok", "fold"), (*BUILT_NUMERALS, "OK", "Fold"), strict=True)
)
SHIFTER = "74AHCT125"


class Block(NamedTuple):
    name: str
    nets: dict[str, str]  # by pin


class Circuit(NamedTuple):
    id: str
    title: str
    note: str
    host: Block
    blocks: list[Block]


def circuits(build: Build) -> list[Circuit]:
    found = [] if build.laptop else [_dealer(build)]
    if build.panels:
        found += [_eink() if build.display == "eink" else _led(), _buttons(), _lights(build)]
    if build.pad == "none":
        return found
    return [*found, _board_pad() if build.pad == "board" else _usb_reader()]


def _host(header: Header, nets: list[tuple[str, str]]) -> Block:
    return Block(header.board, {header.label(pin): net for pin, net in nets})


def _pico(signals: dict[str, int], *power: str) -> Block:
    rails = [({"5 V": "VBUS", "3.3 V": "3V3", "GND": "GND"}[net], net) for net in power]
    return _host(PICO, rails + [(f"GP{pin}", net) for net, pin in signals.items()])


def _each(net: str, numbers: tuple[int, ...]) -> dict[str, int]:
    return {f"{net} {card}": pin for card, pin in zip(BUILT_NUMERALS, numbers, strict=True)}


def _dealer(build: Build) -> Circuit:
    names = [*build.dealer_buttons, "lamp"] if build.lamp else build.dealer_buttons
    nets = [(f"GPIO{DEALER_PINS[name]}", name.title()) for name in names]
    blocks = [
        Block(f"{name.title()} button", {"COM": "GND", "NO": name.title()})
        for name in build.dealer_buttons
    ]
    if build.lamp:
        blocks.append(Block("330 Ω resistor", {"one end": "Lamp", "other end": "Anode"}))
        blocks.append(Block("Lamp LED", {"long leg": "Anode", "short leg": "GND"}))
    note = "Buttons close to ground and need no resistor. Never put 5 V on a GPIO pin."
    return Circuit("dealer", "Dealer's box", note, _host(PI, [("GND", "GND"), *nets]), blocks)


def _eink() -> Circuit:
    shared = {
        "DIN": pins.DISPLAY_MOSI,
        "CLK": pins.DISPLAY_SCK,
        "DC": pins.EINK_DC,
        "RST": pins.EINK_RESET,
    }
    own = _each("CS", pins.EINK_CS) | _each("BUSY", pins.EINK_BUSY)
    common = {"VCC": "3.3 V", "GND": "GND"} | {net: net for net in shared}
    blocks = [
        Block(f"Display {card}", common | {"CS": f"CS {card}", "BUSY": f"BUSY {card}"})
        for card in BUILT_NUMERALS
    ]
    note = "Some modules print SDA for DIN, SCL for CLK and RES for RST. Choose 4-line SPI."
    return Circuit("displays", "E-ink displays", note, _pico(shared | own, "3.3 V", "GND"), blocks)


def _led() -> Circuit:
    signals = {"Data": pins.DISPLAY_MOSI, "Clock": pins.DISPLAY_SCK, "Select": pins.LED_CS}
    gates = {"2A (5)": "Data", "3A (9)": "Clock", "4A (12)": "Select"}
    gates |= {"2OE 3OE 4OE (4, 10, 13)": "GND"}
    gates |= {"2Y (6)": "DIN IV", "3Y (8)": "CLK IV", "4Y (11)": "CS IV"}
    blocks = [
        Block(f"5 V {LED_SUPPLY // 1000} A supply", {"+": "Supply", "−": "GND"}),
        Block("1000 µF capacitor", {"+": "Supply", "−": "GND"}),
        Block(f"The lock lights' {SHIFTER}", gates),
    ]
    chain = BUILT_NUMERALS[::-1]
    for card, after in zip(chain, (*chain[1:], None), strict=True):
        fuse = {"in": "Supply", "out": f"5 V {card}"}
        nets = {"VCC": f"5 V {card}", "GND": "GND"}
        nets |= {pin: f"{pin} {card}" for pin in ("DIN", "CLK", "CS")}
        if after:
            nets |= {"DOUT": f"DIN {after}", "CLK out": f"CLK {after}", "CS out": f"CS {after}"}
        blocks += [Block(f"{LED_FUSE // 1000} A fuse {card}", fuse), Block(f"Display {card}", nets)]
    note = "Do not join VCC from module to module, or the supply's + to the Pico. Join grounds."
    return Circuit("displays", "LED displays", note, _pico(signals, "GND"), blocks)


def _buttons() -> Circuit:
    rows = {f"Row {n}": pin for n, pin in enumerate(pins.BUTTON_ROWS, 1)}
    columns = {f"Column {n}": pin for n, pin in enumerate(pins.BUTTON_COLUMNS, 1)}
    blocks = [
        Block(f"Button {BUTTON_NAMES[button]}", {"one leg": row, "other leg": column})
        for row, buttons in zip(rows, pins.BUTTONS, strict=True)
        for column, button in zip(columns, buttons, strict=True)
    ]
    note = "Each button joins a row to a column. None goes to ground, and none needs a diode."
    return Circuit("buttons", "Seat buttons", note, _pico(rows | columns), blocks)


def _lights(build: Build) -> Circuit:
    led = build.display == "led"
    gate = {"VCC (14)": "5 V", "GND, 1OE (7, 1)": "GND", "1A (2)": "Lights", "1Y (3)": "Lifted"}
    if led:
        blocks = [Block("Display I's fuse", {"out": "5 V"})]
    else:
        blocks = []
        gate = {"Unused inputs (4, 5, 9, 10, 12, 13)": "GND"} | gate
    blocks += [
        Block(SHIFTER, gate),
        Block("330 Ω resistor", {"one end": "Lifted", "other end": "Data I"}),
    ]
    for card, after in zip(BUILT_NUMERALS, (*BUILT_NUMERALS[1:], None), strict=True):
        nets = {"5V": "5 V", "GND": "GND", "DIN": f"Data {card}"}
        blocks.append(Block(f"Light {card}", nets | ({"DOUT": f"Data {after}"} if after else {})))
    host = _pico({"Lights": pins.LIGHTS}, *(["GND"] if led else ["5 V", "GND"]))
    note = "The WS2812s want 5 V logic. Put the 100 nF capacitor across the shifter's 14 and 7."
    return Circuit("lights", "Lock lights", note, host, blocks)


def _board_pad() -> Circuit:
    shared = {
        "SCK": pins.PAD_SCK,
        "MISO": pins.PAD_MISO,
        "MOSI": pins.PAD_MOSI,
        "RSTPD_N": pins.PAD_RESET,
    }
    selects = _each("SS", pins.PAD_CS)
    common = {"VCC": "5 V", "GND": "GND"} | {net: net for net in shared}
    pull_ups = {"common end": "3.3 V"} | {f"resistor {n}": net for n, net in enumerate(selects, 1)}
    blocks = [Block("Four 10 kΩ pull-ups", pull_ups)]
    blocks += [Block(f"Reader {card}", common | {"SS": f"SS {card}"}) for card in BUILT_NUMERALS]
    host = _pico(shared | selects, "5 V", "3.3 V", "GND")
    note = "Set every reader's switches to SPI. RSTPD_N is not the pin marked RSTO."
    return Circuit("pad", "Stasis pad", note, host, blocks)


def _usb_reader() -> Circuit:
    adapter = {"5V": "5 V", "GND": "GND", "TXD": "To reader", "RXD": "From reader"}
    reader = {"VCC": "5 V", "GND": "GND", "RXD (SCL)": "To reader", "TXD (SDA)": "From reader"}
    note = "Set the reader's switches to HSU and the adapter to 5 V logic. TXD goes to RXD."
    host = Block("USB serial adapter", adapter)
    return Circuit("reader", "A reader on USB", note, host, [Block("PN532", reader)])
