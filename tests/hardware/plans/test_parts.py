"""The parts list and the hours of work."""

import re
from pathlib import Path

import pytest

from hardware.plans import seat_board
from hardware.plans.build import NAMED_BUILDS, Build
from hardware.plans.parts import Sheets, parts

BUILDS = Path(__file__).parents[3] / "hardware" / "builds"
FULL, LED = NAMED_BUILDS["full"], Build(3, "slots", "led", "full")


def listed(build):
    groups = parts(build, Sheets([(500, 380)], [(300, 300)]))
    return [part for group in groups.values() for part in group]


@pytest.mark.parametrize(
    ("build", "counts"),
    [
        (FULL, {"PN532": 24, "SSD1680": 24, "Pico H": 6, "gerbers": 2, "hub": 1, "CH340": 0}),
        (NAMED_BUILDS["starter"], {"PN532": 1, "CH340": 1, "Arcade": 1, "HDMI": 1, "Pico": 0}),
        (NAMED_BUILDS["cards"], {"CrowPanel": 11, "LiPo": 11, "sticker,": 11, "Pico H": 2}),
        (NAMED_BUILDS["hands"], {"CrowPanel": 4, "LiPo": 4, "charger": 1, "Pi ": 0, "NTAG": 0}),
        (Build(1, "none", "hand", "none"), {"CrowPanel": 1, "charger": 0, "router": 0}),
        (Build(4, "tap", "hand", "pulse", places=5), {"CrowPanel": 4, "PVC": 24, "sticker,": 0}),
        (Build(2, "slots", "cards", "full", places=5), {"CrowPanel": 11, "PN532": 10, "Pico": 0}),
        (Build(8, "none", "cards", "pulse"), {"LiPo": 33, "charger": 4, "NTAG": 0, "hub": 0}),
        (LED, {"CH340": 12, "extension, ": 12, "MAX7219": 12, "Mean Well": 3, "hub": 3}),
    ],
)
def test_the_parts_list_follows_the_build(build, counts):
    found = {
        word: sum(part.count(build) for part in listed(build) if word in part.what + part.product)
        for word in counts
    }
    assert found == counts


@pytest.mark.parametrize("build", [FULL, LED, NAMED_BUILDS["cards"]])
def test_every_connector_in_use_has_a_lead_of_its_kind(build):
    needed = [f"{each.kind} {len(each.pins)}" for each in seat_board.connectors(build)]
    leads = [
        kind
        for part in listed(build)
        for kind in re.findall(r"^JST (\w\w \d)-way", part.product) * part.seat
    ]
    assert sorted(leads) == sorted(kind for kind in needed if not kind.startswith("jack"))


def rows(name, heading):
    page = (BUILDS / name / "README.md").read_text("utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line[1:-1].split("|") for line in section.splitlines() if line.startswith("|")][2:]
    return section, [[cell.strip() for cell in row] for row in cells if "**" not in row[0]]


@pytest.mark.parametrize("name", NAMED_BUILDS)
def test_the_printed_prices_add_up(name):
    section, lines = rows(name, "Parts")
    for *_, seat, shared, count, each, cost in lines:
        assert int(count) == int(seat or 0) * NAMED_BUILDS[name].seats + int(shared or 0)
        assert float(cost) == pytest.approx(int(count) * float(each))
    total = re.search(r"\*\*US\$([\d,]+)", section)[1].replace(",", "")
    assert int(total) == pytest.approx(sum(float(line[-1]) for line in lines), abs=5)


@pytest.mark.parametrize("name", NAMED_BUILDS)
def test_the_printed_hours_add_up(name):
    section, lines = rows(name, "Hours of work")
    minutes = sum(
        float(each) * (int(seat or 0) * NAMED_BUILDS[name].seats + int(shared or 0))
        for _, each, seat, shared, _ in lines
    )
    assert f"**{minutes / 60:.0f} hours**" in section
