"""What the plans say of the seat's circuit board, against the board's own files."""

import re

import pytest

from hardware.plans import seat_board
from hardware.plans.build import Build
from hardware.plans.parts import Sheets, parts
from tests.hardware.pcb.test_circuit import BOARD, ORDERS, PARTS, every, one
from tests.support.programs import ROOT

SEATS = {
    "e-ink": Build(2, "tap", "eink", "full"),
    "LEDs": Build(2, "tap", "led", "full"),
    "pad": Build(2, "board", "cards", "full"),
}
PRINTED = [
    (words, *map(float, one(rest, "at")[:2]))
    for words, *rest in every(BOARD, "gr_text")
    if one(rest, "layer") == ["F.SilkS"]
]


def place(node):
    return tuple(map(float, one(node, "at")[:2]))


def orders(use):
    return [row for row in ORDERS if use in row["Fit for"].split(", ")]


def fitted(use):
    return {name for row in orders(use) for name in row["Designators"].split()}


@pytest.mark.parametrize("use", SEATS)
def test_the_connectors_are_those_that_the_board_has_for_that_use(use):
    listed = seat_board.connectors(SEATS[use])
    assert {each.designator for each in listed} == {name for name in fitted(use) if name[0] == "J"}
    for each in listed:
        part = PARTS[each.designator]
        assert each.label == part.value.upper().removeprefix("BUTTON ")
        if each.kind != "jack":
            assert f"JST_{each.kind}_B{len(each.pins)}B" in part.footprint


@pytest.mark.parametrize("use", SEATS)
def test_each_pin_has_the_name_that_is_printed_under_it(use):
    for each in seat_board.connectors(SEATS[use]):
        if each.kind != "jack" and not each.goes_to.startswith("Button"):
            node = PARTS[each.designator].node
            x, y = place(node)
            under = [
                words
                for pad in sorted(every(node, "pad"))
                for words, across, down in PRINTED
                if abs(across - x - place(pad)[0]) < 0.3 and 0 < down - y < 6
            ]
            assert tuple(under) == each.pins


@pytest.mark.parametrize("use", SEATS)
def test_the_joints_and_the_part_numbers_are_the_boards(use):
    fittings = seat_board.fittings(SEATS[use])
    joints = sum(
        pad[1] == "thru_hole" for name in fitted(use) for pad in every(PARTS[name].node, "pad")
    )
    assert sum(each.joints for each in fittings) == joints
    named = re.findall(r"\b[A-Z][A-Z\d-]{6,}", " ".join(each.parts for each in fittings))
    assert set() < set(named) <= {row["Part number"] for row in orders(use)}


def test_the_rails_holes_are_the_boards():
    holes = [place(each) for each in every(BOARD, "footprint") if "MountingHole_3.2" in each[0]]
    edge = [
        tuple(map(float, one(line, end)))
        for line in every(BOARD, "gr_line")
        if one(line, "layer") == ["Edge.Cuts"]
        for end in ("start", "end")
    ]
    spans = [[max(axis) - min(axis) for axis in zip(*each, strict=True)] for each in (holes, edge)]
    assert (len(holes), seat_board.HOLE) == (4, 3.2)
    assert spans == [pytest.approx(seat_board.HOLE_PITCH), pytest.approx(seat_board.SIZE)]


def test_the_file_to_order_from_is_there():
    boards = parts(SEATS["pad"], Sheets([], [(100, 100)]))["Seat boards"][0]
    assert (ROOT / boards.product.split()[-1]).is_file()
