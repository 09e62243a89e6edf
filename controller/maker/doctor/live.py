"""The live view: presses, tags and miss rates as they happen, with the test patterns running."""

import itertools
import math
import time
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from controller.maker.doctor import Finding
from controller.maker.doctor.cards import WEAK_DBM, CardCheck
from controller.maker.doctor.devices import PadCheck, RunningDevices
from controller.maker.patterns import chase
from controller.maker.remedies import cause
from controller.maker.site import Gesture, Site
from controller.maker.terminal import Terminal, button_name, plain
from controller.maker.watch import Watch
from controller.numerals import NUMERALS
from firmware.card_wire import CONTROLS
from hardware.drivers.reports import Lamp

FRAME_SECONDS = 0.1
FRAMES_A_LIGHT = 5
SEAT_BUTTONS = ("1", "2", "3", "4", "ok", "fold")
WORST_MISS_RATE = 0.2  # eight misses in a row, which free a resting card, get likely above this
READS_TO_JUDGE = 50


def run_live(rig: RunningDevices, site: Site, terminal: Terminal, seconds: float | None) -> None:
    """Until Ctrl-C, or for so many seconds."""
    terminal.say("Press every button, and leave a card on each slot. Ctrl-C ends.")
    terminal.say("Beside each card is the share of reads that missed it: under 10% is healthy.")
    if any(board.seat.has_panel for board in rig.boards):
        terminal.say(
            "Each display shows its numeral, and OK inverts it. The lights run from I to IV."
        )
    if rig.cards.checks:
        terminal.say("Each live card shows its place, and a push on its rocker inverts that.")
        terminal.say("Below are its signal in dBm, and its Up, Down, Push, Menu and Exit.")
    rig.dealer.box.lamp(Lamp.BLINK)
    gestures = _gestures(rig)
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    view = Live(console=terminal.console, auto_refresh=False)
    with suppress(KeyboardInterrupt), view:
        for frame in itertools.count():
            if gesture := next(gestures, None):
                site.do(gesture)
            for board in rig.boards:
                board.link.light(chase(frame // FRAMES_A_LIGHT))
                if board.shown() and _presses(board.watch, "ok") >= board.edition > 0:
                    board.show_next_pattern()
            for check in rig.cards.checks:
                if _presses(check.watch, "push") >= check.patterns:
                    rig.cards.show_next_pattern(check)
            time.sleep(FRAME_SECONDS)
            view.update(_screen(rig), refresh=True)
            if time.monotonic() >= deadline:
                break


def check_miss_rates(rig: RunningDevices) -> Iterator[Finding]:
    for pad in rig.pads:
        for number, (missed, heard) in enumerate(pad.driver.miss_counts(), 1):
            reads = missed + heard
            if reads >= READS_TO_JUDGE and missed > WORST_MISS_RATE * reads:
                yield Finding(
                    "FAIL",
                    f"{pad.name}, reader {number}, missed a card in {missed / reads:.0%} of reads.",
                    "Use one card a slot, bring the antenna closer to it, keep metal and other "
                    "antennas away, and check the power.",
                )


def _gestures(rig: RunningDevices) -> Iterator[Gesture]:
    """What the maker was asked to do, for a virtual hand's benefit."""
    yield from (Gesture("press", name) for name in rig.dealer.pins if name != "lamp")
    for number, seat in enumerate(rig.config.seats, 1):
        yield from (Gesture("place", str(card), number) for card in range(1, len(seat.cards) + 1))
        yield from (Gesture("press", button, number) for button in SEAT_BUTTONS if seat.has_panel)
    for check in rig.cards.checks:
        if check.seat:
            yield from (Gesture("press", name, check.seat, check.picture) for name in CONTROLS)


def _presses(watch: Watch, button: str) -> int:
    return sum(press.button == button for press in watch.presses)


def _screen(rig: RunningDevices) -> Group:
    buttons = Table("Presses", "", box=None, header_style="bold", pad_edge=False)
    names = [name for name in rig.dealer.pins if name != "lamp"]
    if names:
        buttons.add_row("Dealer", _tally(rig.dealer.watch, names))
    for board in rig.boards:
        if board.seat.has_panel:
            buttons.add_row(f"Seat {board.number}", _tally(board.watch, list(SEAT_BUTTONS)))
    # A row a pad, so that eight seats fit on one screen.
    pads = Table("Tags", box=None, header_style="bold", pad_edge=False)
    for numeral in NUMERALS[: max((pad.antennas for pad in rig.pads), default=0)]:
        pads.add_column(f"Slot {numeral}", min_width=14)
    for pad in rig.pads:
        name = f"Seat {pad.seats[0]}" if len(pad.seats) == 1 else "Shared"
        pads.add_row(name, *(_slot(rig, pad, antenna) for antenna in range(pad.antennas)))
    tables = [table for table in (buttons, pads, _cards(rig)) if table.row_count]
    return Group(*(part for table in tables for part in ("", table)))


def _cards(rig: RunningDevices) -> Table:
    """A row a seat: each card's signal, and the initial of each control that has been pressed."""
    table = Table("Live cards", box=None, header_style="bold", pad_edge=False)
    for numeral in NUMERALS[: max(len(seat.live_cards) for seat in rig.config.seats)]:
        table.add_column(numeral, no_wrap=True)
    for seat, checks in itertools.groupby(rig.cards.checks, lambda check: check.seat):
        cells = [_card(rig, check) for check in checks]
        for row in [cells] if seat else [[cell] for cell in cells]:
            table.add_row(f"Seat {seat}" if seat else "Spare", *row)
    return table


def _card(rig: RunningDevices, check: CardCheck) -> Text:
    signal = rig.cards.link.signal(check.id)
    if signal is None:
        return plain("no contact", "red")
    cell = plain(f"{signal} ", "red" if signal < WEAK_DBM else "")
    for control in CONTROLS:
        pressed = _presses(check.watch, control)
        cell.append(control[0].upper() if pressed else ".", "bold green" if pressed else "dim")
    return cell


def _tally(watch: Watch, buttons: list[str]) -> Text:
    if faults := watch.faults("board"):
        return plain(f"its board {cause(faults[0])}", "red")
    tally = Text()
    for button in buttons:
        count = _presses(watch, button)
        tally.append(f"{button_name(button)} ×{count}   ", "bold green" if count else "dim")
    return tally


def _slot(rig: RunningDevices, pad: PadCheck, antenna: int) -> Text:
    for fault in pad.watch.faults():
        if fault.device == "board" or (fault.device, fault.number) == ("pad", antenna + 1):
            return plain(fault.kind.replace("_", " "), "red")
    tags = pad.watch.slots[antenna].tags if pad.watch.slots else ()
    cell = plain(" + ".join(_tag(rig, pad, uid) for uid in tags) or "empty")
    cell.stylize("bold green" if tags else "dim")
    missed, heard = pad.driver.miss_counts()[antenna]
    if heard:
        rate = missed / (missed + heard)
        cell.append(f" {rate:.0%}", "red" if rate > WORST_MISS_RATE else "")
    return cell


def _tag(rig: RunningDevices, pad: PadCheck, uid: str) -> str:
    for number, seat in enumerate(rig.config.seats, 1):
        if uid in seat.cards:
            card = f"card {NUMERALS[seat.cards.index(uid)]}"
            return card if pad.seats == [number] else f"seat {number}'s {card}"
    return f"unknown {uid}"
