"""The power budget and the count of USB devices, as Markdown."""

from hardware.plans.build import HUB_PORTS, MAX_USB_DEVICES, Build
from hardware.plans.markdown import table

# The most that each part is allowed, in milliamps at 5 V.
PICO, PANEL, LIGHT, MATRIX = 50, 10, 60, 330
READER_READING, READER_IDLE, ADAPTER = 150, 45, 20
HUB_PORT, HUB_SUPPLY, PI_PORTS, LED_SUPPLY, LED_FUSE = 900, 7000, 1200, 6000, 2000
CARD_IDLES = 22, 36  # an ESP32-S3 at 80 MHz, by its module's data sheet
CARD_RADIO = 10  # an allowance: about 100 mA for a tenth of the time
CARD_CHARGES, CELL_MAH = 500, 700

Load = tuple[str, str, int, int]  # what, from where, the most it draws, and what is there


def loads(build: Build) -> list[Load]:
    reader = READER_READING + ADAPTER if build.usb_readers else 0
    if not build.cables:
        return []
    board = PICO + 4 * {"eink": PANEL + LIGHT, "led": LIGHT}.get(build.display, 0)
    if build.pad == "board":
        board += READER_READING + 3 * READER_IDLE
    cables = sorted([board] * build.boards + [reader] * build.usb_readers, reverse=True)
    busiest = "The busiest hub", "its own supply", sum(cables[:HUB_PORTS]), HUB_SUPPLY
    found = [busiest] if build.hubs else []
    port, most = ("a hub port", HUB_PORT) if build.hubs else ("the Pi's USB ports", PI_PORTS)
    if build.boards:
        found.append(("A seat board and all that it powers", port, board, most))
    if reader:
        found.append(("A reader and its adapter", port, reader, most))
    if build.display == "led":
        # On perfboard the lock lights draw from this supply, and on the circuit board from USB.
        module, lights = 4 * MATRIX, 4 * LIGHT
        found.append(("A seat's LEDs", "the seat's 5 V supply", 4 * module + lights, LED_SUPPLY))
        found.append(("Display I and the lock lights", "one fuse", module + lights, LED_FUSE))
    return found


def batteries(build: Build) -> str:
    least, most = CARD_IDLES
    shortest, longest = (CELL_MAH // (idle + CARD_RADIO) for idle in (most, least))
    if build.display == "hand":
        charging = (
            "use a USB charger. A board also runs with no cell, on a cable long enough to play "
            "with. A power bank may switch itself off under so small a load."
        )
    else:
        charging = "use the charger, not the Pi."
    return (
        f"A live card runs on its cell. With the data sheet's {least} to {most} mA for its idle "
        f"processor, and {CARD_RADIO} allowed for its radio, {CELL_MAH} mAh would last {shortest} "
        f"to {longest} hours. That is arithmetic, not a measurement, and refreshes shorten it. "
        f"Each card charges at about {CARD_CHARGES} mA, "
        f"{build.live_cards * CARD_CHARGES / 1000:g} A in all: {charging}\n\n"
        "**The board has no battery protection, gauge or switch.**\n\n"
        f"- Use only a cell with a protection circuit, rated to charge at {CARD_CHARGES} mA.\n"
        "- Check the plug's polarity against the + and − on the board with a meter. Sellers wire "
        "it both ways.\n"
        "- Charge at room temperature, on a surface that cannot burn, while someone is there.\n"
        "- Retire a cell that is swollen, dented or hot. To store a card, unplug its cell."
    )


def power_budget(build: Build) -> str:
    rows = [(what, where, f"{mA} mA", f"{most} mA") for what, where, mA, most in loads(build)]
    allowed = [f"{READER_READING} mA for a reader with its field on"]
    if build.usb_readers:
        allowed.append(f"{ADAPTER} for an adapter")
    else:
        allowed.append(f"{READER_IDLE} for each of the other three")
    if build.boards and not build.panels:
        allowed.append(f"{PICO} for a Pico")
    if build.panels:
        display = f"{PANEL} for a panel" if build.display == "eink" else f"{MATRIX} for a matrix"
        allowed += [f"{PICO} for a Pico", display, f"{LIGHT} for a light at full white"]
    return (
        table(("Load", "Fed by", "At most", "Available"), rows)
        + f"\n\nThese are allowances at 5 V, not measurements: {', '.join(allowed)}."
    )


def usb_count(build: Build) -> str:
    rows = [
        ("Seat boards", build.boards),
        ("Readers' adapters", build.usb_readers),
        ("Hub chips: two in each powered hub, one in the Pi", build.usb_devices - build.cables),
        (f"**In all**, of the {MAX_USB_DEVICES} that a Pi 4 takes", f"**{build.usb_devices}**"),
    ]
    return table(("Device", "Count"), [row for row in rows if row[1]])
