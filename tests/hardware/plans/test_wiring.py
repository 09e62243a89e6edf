import re
from collections import Counter
from contextlib import suppress
from itertools import combinations, product

import pytest

from firmware.seat import pins
from hardware.plans.build import NAMED_BUILDS, Build, PlanError
from hardware.plans.circuits import circuits
from hardware.plans.headers import PI, PICO
from hardware.plans.power import loads
from hardware.plans.wiring import diagram, pin_table

FULL = NAMED_BUILDS["full"]
LED = Build(seats=2, pad="board", display="led", dealer="full")
CIRCUITS = [each for build in (*NAMED_BUILDS.values(), LED) for each in circuits(build)]


def buildable():
    for choices in product(
        range(1, 9), ("slots", "tap", "board"), ("eink", "led", "cards", "hand", "none")
    ):
        with suppress(PlanError):
            yield Build(*choices, dealer="full")


def gpio(build):
    hosts = (circuit.host for circuit in circuits(build) if circuit.host.name == PICO.board)
    return [int(n) for host in hosts for n in re.findall(r"GP(\d+)", " ".join(host.nets))]


def test_a_full_seat_uses_each_of_the_picos_26_pins_once():
    assert sorted(gpio(FULL)) == [*range(23), 26, 27, 28]


def test_an_led_seat_uses_no_pin_twice():
    assert len(gpio(LED)) == len(set(gpio(LED))) == 17


def test_the_headers_are_numbered_as_on_the_boards():
    assert len(PICO.pins) == len(PI.pins) == 40
    grounds = [[n for n, pin in enumerate(each.pins, 1) if "GND" in pin] for each in (PICO, PI)]
    assert grounds == [[3, 8, 13, 18, 23, 28, 33, 38], [6, 9, 14, 20, 25, 30, 34, 39]]
    assert [PICO.label("GP26"), PI.label("GPIO27")] == ["GP26 (pin 31)", "GPIO27 (pin 13)"]


def test_the_pin_table_says_where_each_select_goes():
    table = pin_table(circuits(FULL)[-1])
    assert re.search(rf"SS III \| GP{pins.PAD_CS[2]} .*pull-ups.*; Reader III: SS \|", table)


@pytest.mark.parametrize("circuit", CIRCUITS, ids=lambda circuit: circuit.title)
def test_no_wire_has_a_loose_end(circuit):
    ends = Counter(net for block in (circuit.host, *circuit.blocks) for net in block.nets.values())
    assert min(ends.values()) >= 2


@pytest.mark.parametrize("circuit", CIRCUITS, ids=lambda circuit: circuit.title)
def test_no_two_wires_are_drawn_along_each_other(circuit):
    wires = re.findall(r'd="M(\d+) (\d+)V(\d+)(.+?)"', diagram(circuit))
    assert len(wires) == len({net for block in circuit.blocks for net in block.nets.values()})
    for (lane, top, bottom, ends), (lane2, top2, bottom2, ends2) in combinations(wires, 2):
        assert lane != lane2 or int(bottom) < int(top2) or int(bottom2) < int(top)
        assert set(re.findall(r" (\d+)H", ends)).isdisjoint(re.findall(r" (\d+)H", ends2))


def test_no_supply_is_overloaded_in_any_build():
    budgets = [load for build in buildable() for load in loads(build)]
    assert len(budgets) > 100
    assert [what for what, _, drawn, there in budgets if not 0 < drawn <= there] == []
