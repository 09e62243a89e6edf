"""What each device fault means to the maker, and what to do about it."""

from hardware.drivers.reports import DeviceFault, FaultKind, is_usb

CAUSES = {
    FaultKind.MISSING: "is not there",
    FaultKind.DENIED: "may not be opened by this user",
    FaultKind.BUSY: "is held by another program",
    FaultKind.SILENT: "does not answer",
    FaultKind.GARBLED: "answers with nonsense",
    FaultKind.STUCK: "has hung its driver",
    FaultKind.NO_GPIO: "cannot be used",
    FaultKind.WRONG_BOARD: "is not the board that was set up for this seat",
    FaultKind.WRONG_VERSION: "runs another version of the firmware",
    FaultKind.HELD_DOWN: "is closed at rest",
    FaultKind.STALE: "does not show what it is sent",
}

JOIN = "Run `sudo usermod -aG {} $USER`, then log out and in again."
STOP = "Stop any `sabacc run`, or the service with `sudo systemctl stop sabacc`."
FLASH = "Run `sabacc flash`. If that fails too, try another USB cable: some carry only power."

REMEDIES = {
    ("buttons", FaultKind.DENIED): JOIN.format("gpio"),
    ("buttons", FaultKind.BUSY): f"{STOP} `gpioinfo` shows what holds each pin. "
    "If it is SPI, I2C or 1-Wire, move the wire to another pin and run `sabacc setup`.",
    ("buttons", FaultKind.MISSING): "Use the GPIO number, not the place on the header. "
    "`sabacc setup` learns it from a press.",
    ("buttons", FaultKind.HELD_DOWN): "If nobody is pressing it, move its wire from the switch's "
    "NC terminal to NO, or look for a jammed cap or a short to ground.",
    ("buttons", FaultKind.NO_GPIO): "On a Raspberry Pi, run `sudo apt install python3-lgpio`, "
    "use a venv made with --system-site-packages, and start from a directory that you may write "
    "in. On any other computer, the dealer console has the same three buttons.",
    ("pad", FaultKind.MISSING): "Check its cable and the hub's power. A reader is known by its USB "
    "socket: put it back in the same one, or run `sabacc setup` for that seat.",
    ("pad", FaultKind.SILENT): "Set the module's switches to HSU, check that its TX goes to the "
    "adapter's RX and its RX to TX, then unplug it and plug it in again.",
    ("pad", FaultKind.GARBLED): "Shorten or reseat its wires, and use a powered hub. "
    "Check that no login console or other program uses the port.",
    ("board", FaultKind.MISSING): "Check its cable and the hub's power. "
    "If you have replaced the board, run `sabacc setup` for that seat.",
    ("board", FaultKind.SILENT): FLASH,
    ("board", FaultKind.GARBLED): FLASH,
    ("board", FaultKind.WRONG_VERSION): "Run `sabacc flash`.",
    ("board", FaultKind.WRONG_BOARD): "Swap the cables back, or run `sabacc setup` for that seat.",
}
ANY_DEVICE = {
    FaultKind.DENIED: JOIN.format("dialout,plugdev"),
    FaultKind.BUSY: STOP,
    FaultKind.STALE: "Reseat its eight wires, above all BUSY and CS, and the panel's ribbon. "
    "`sabacc plans` draws the wiring.",
}
BOARD_READER = (
    "Set the module's switches to SPI, and check its select wire, that wire's pull-up and the "
    "module's power. `sabacc plans` draws the wiring. If it answers only with the reset wire off, "
    "set reader_reset_ms = 50 and reader_start_ms = 200 under [firmware] in table.toml."
)
USB_DENIED = (
    "Run `sudo ./install.sh`, whose udev rule opens USB readers to the group plugdev, and replug "
    f"it. {JOIN.format('plugdev')}"
)


def cause(fault: DeviceFault) -> str:
    return CAUSES[fault.kind]


def remedy(fault: DeviceFault, *, on_board: bool = False) -> str:
    if on_board and fault.device == "pad":
        return BOARD_READER
    if fault.kind == FaultKind.DENIED and is_usb(fault.path):
        return USB_DENIED
    general = ANY_DEVICE.get(fault.kind, "Unplug it and plug it in again.")
    return REMEDIES.get((fault.device, fault.kind), general)
