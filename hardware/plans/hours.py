"""How long a table takes to make: counts from its plans, times an allowance for each."""

from typing import NamedTuple

from hardware.plans import seat_board
from hardware.plans.build import Build
from hardware.plans.cases import SHARED_CASES
from hardware.plans.circuits import circuits
from hardware.plans.headers import PICO
from hardware.plans.joinery import Case
from hardware.plans.markdown import table

WIRE_END = 3  # minutes to cut, strip, solder and check one
BUTTON_ENDS, LIGHT_ENDS = 12, 21  # in a panel: two to a button; three into each light, and out
READER_JOINTS = 8  # its header comes loose


class Task(NamedTuple):
    what: str
    minutes: float  # for one
    seat: int = 0  # how many for each seat
    shared: int = 0  # and for the table as a whole

    def hours(self, build: Build) -> float:
        return self.minutes * (self.seat * build.seats + self.shared) / 60


def tasks(build: Build, cases: list[tuple[int, Case]]) -> list[Task]:
    panel, tap = build.panels > 0, int(build.pad == "tap")
    has_parts = build.boards or build.antennas or build.live_cards
    seat_cases = sum(case.id not in SHARED_CASES for _, case in cases)
    dealer = len(build.dealer_buttons) + build.lamp
    on_board = sum(fitting.joints for fitting in seat_board.fittings(build))
    ends = panel * (BUTTON_ENDS + LIGHT_ENDS) + build.antennas * (build.pad == "board")
    everything = [
        Task("Install the Pi and the software", 60, shared=int(not build.laptop)),
        Task("Install the software on the laptop", 20, shared=int(build.laptop)),
        Task(
            "Solder a joint on a board",
            0.5,
            on_board + READER_JOINTS * build.antennas,
            READER_JOINTS * tap,
        ),
        Task("Solder a wire's end", WIRE_END, ends, 2 * dealer + build.lamp),
        Task(
            "Fix a module, button or light in its case, and plug it in",
            4,
            (build.boards > 0) + build.antennas + panel * (4 + 4 + 6),
            (not build.laptop) + dealer + tap,
        ),
        Task("Glue a case", 20, seat_cases, len(cases) - seat_cases),
        Task(
            "Flash a live card and fill its sleeve",
            15,
            build.live_cards_a_seat,
            build.spare_live_cards,
        ),
        Task("Cut out and stick on a label", 1, build.places * build.labelled),
        Task("Set up and check a seat", 20 if has_parts and not build.laptop else 5, 1),
    ]
    return [task for task in everything if task.hours(build)]


def perfboard_connections(build: Build) -> int:
    """In one seat."""
    wired = (each for each in circuits(build) if each.host.name == PICO.board)
    return sum(len(block.nets) for each in wired for block in (each.host, *each.blocks))


def hours_of_work(build: Build, cases: list[tuple[int, Case]]) -> str:
    listed = tasks(build, cases)
    rows = [
        (task.what, f"{task.minutes:g}", task.seat or "", task.shared or "", f"{hours:.1f}")
        for task in listed
        for hours in [task.hours(build)]
    ]
    total = sum(task.hours(build) for task in listed)
    seat = sum(task.minutes * task.seat for task in listed) / 60
    about = "1 hour" if round(total) <= 1 else f"{total:.0f} hours"
    who = ". Nothing is soldered" if build.laptop else " for someone who has soldered before"
    waits = "the printer" if build.laptop else "the laser, a printer or glue"
    said = (
        f"About **{about}**, of which each seat takes {seat:.1f}. This is an estimate: "
        f"the counts come from these plans, and the minutes are allowances{who}. "
        f"No build has been timed. It leaves out ordering, finding faults, and waiting for {waits}."
    )
    if wires := perfboard_connections(build):
        said += (
            f" On perfboard, a seat has {wires} connections to make by hand: "
            f"{wires * WIRE_END / 60:.1f} hours in place of its soldering below."
        )
    return f"{said}\n\n" + table(("Job", "Minutes each", "Per seat", "Shared", "Hours"), rows)
