"""Finding the readers and seat boards. No new port is opened without the maker's consent."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from controller.maker.remedies import cause, remedy
from controller.maker.setup.asking import Maker
from controller.maker.site import Port
from controller.maker.terminal import counted
from firmware.seat.wire import VERSION
from hardware.drivers.reader import Reader, ReaderFault
from hardware.drivers.reports import DeviceFault, FaultKind, Hello
from hardware.drivers.seat_link import identify

CONSENT = {
    "all": "probe every port above",
    "some": "ask me about each",
    "none": "leave them all alone",
}


@dataclass
class Devices:
    readers: list[str] = field(default_factory=list)
    boards: dict[str, Hello] = field(default_factory=dict)


def find_devices(maker: Maker, listed: Callable[[str], bool], *, enough: bool) -> Devices:
    """`listed` says whether table.toml names a port, and `enough` that those ports should do."""
    terminal = maker.terminal
    devices = Devices()
    while True:
        known = [*devices.readers, *devices.boards]
        ports = [port for port in maker.site.ports() if port.path not in known]
        if not ports:
            terminal.mark(
                "note",
                "No new serial port or USB reader is plugged in.",
                "Check the cables and the hub's power. A new Pico needs `sabacc flash` first, "
                "and live cards `sabacc flash --cards`.",
            )
        allowed = [port for port in ports if listed(port.path)]
        if new := [port for port in ports if port not in allowed]:
            allowed += _allowed(maker, new, "none" if enough else None)
        with terminal.working("Probing"), ThreadPoolExecutor(len(allowed) + 1) as pool:
            answers = list(pool.map(_probe, allowed))
        for port, answer in zip(allowed, answers, strict=True):
            if answer is None:
                devices.readers.append(port.path)
            elif isinstance(answer, Hello):
                devices.boards[port.path] = answer
            else:
                terminal.mark("note", *answer)
        readers = counted(len(devices.readers), "reader")
        boards = counted(len(devices.boards), "seat board")
        terminal.mark("ok" if devices != Devices() else "note", f"Found {readers} and {boards}.")
        complete = ports and not any(isinstance(answer, tuple) for answer in answers)
        if complete or not terminal.confirm("Look again?", default=False):
            return devices


def _allowed(maker: Maker, ports: list[Port], usual: str | None) -> list[Port]:
    terminal = maker.terminal
    terminal.say("These ports are plugged in, and new to the table.", "bold")
    for number, port in enumerate(ports, 1):
        terminal.mark(f"{number}.", f"{port.path}  ({port.description})")
    question = (
        "To find the readers and boards, setup has to send each port a few bytes. "
        "That can upset something else, such as a printer or a modem."
    )
    consent = terminal.choose(question, CONSENT, usual)
    if consent == "some":
        return [port for port in ports if terminal.confirm(f"Probe {port.path}?", default=False)]
    return ports if consent == "all" else []


def _probe(port: Port) -> Hello | tuple[str, str] | None:
    """A board's hello, None for a reader, or else what is wrong and its remedy."""
    if port.pico:
        if (hello := identify(port.path)) and hello.version == VERSION:
            return hello
        unanswered = FaultKind.DENIED if port.denied() else FaultKind.SILENT
        fault = DeviceFault("board", FaultKind.WRONG_VERSION if hello else unanswered)
        return f"{port.path} {cause(fault)}.", remedy(fault)
    try:
        Reader(port.path).close()
    except ReaderFault as failed:
        fault = DeviceFault("pad", FaultKind.DENIED if port.denied() else failed.kind, port.path)
        return f"{port.path} {cause(fault)}.", f"If it is a reader: {remedy(fault)}"
    return None
