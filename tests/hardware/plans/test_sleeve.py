"""The printed sleeve, against the parts that it holds."""

import math
import re
from collections import Counter

import pytest

from hardware.plans import hand_sleeve, sleeve
from hardware.plans.solids import Block, stl, surface


def triangles(text):
    corners = [tuple(map(float, line.split())) for line in re.findall(r"vertex (.+)", text)]
    return list(zip(corners[::3], corners[1::3], corners[2::3], strict=True))


def volume(blocks):
    return (
        sum(
            a[0] * (b[1] * c[2] - b[2] * c[1])
            + a[1] * (b[2] * c[0] - b[0] * c[2])
            + a[2] * (b[0] * c[1] - b[1] * c[0])
            for a, b, c in triangles(stl("part", blocks))
        )
        / 6
    )


def test_a_cut_takes_its_volume_from_a_block():
    blocks = [Block((1, 5), (0, 3), (0, 2), "#ffffff"), Block((2, 3), (1, 2), (1, 9))]
    assert volume(blocks) == pytest.approx(23)


@pytest.mark.parametrize("part", [sleeve.tray, sleeve.lid, hand_sleeve.tray, hand_sleeve.lid])
def test_a_part_is_watertight_and_prints_without_supports(part):
    mesh = triangles(stl("part", part()))
    edges = Counter(edge for a, b, c in mesh for edge in ((a, b), (b, c), (c, a)))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    undersides = [each for each in surface(part()) if (each.axis, each.outward) == (2, -1)]
    assert {corner[2] for each in undersides for corner in each.corners} == {0}


@pytest.mark.parametrize(("tray", "tags"), [(sleeve.tray, [sleeve.TAG]), (hand_sleeve.tray, [])])
def test_the_tray_leaves_room_for_its_parts_and_for_fingers_and_plugs(tray, tags):
    inside, through = sleeve.INSIDE, (0, sleeve.THICKNESS)
    usb = sum(sleeve.USB) / 2
    needed = [
        *(Block(*part, inside) for part in (sleeve.BOARD, sleeve.CELL, *tags)),
        *(Block((-9, 1), each, through) for each in (sleeve.ROCKER, sleeve.MENU, sleeve.EXIT)),
        Block(*sleeve.PICTURE, through),
        Block((89.3, 120), (usb - 6.2, usb + 6.2), through),  # a plug's widest body
        Block((89, 95), sleeve.BATTERY_SOCKET, inside),
    ]
    assert volume([*tray(), *needed]) == pytest.approx(volume(tray()))


# How far each control stands out from the board's end, at the least and at the most.
CONTROLS = [(sleeve.MENU, 0.3, 0.6), (sleeve.ROCKER, 2, 2.1), (sleeve.EXIT, 0.3, 0.6)]


def reach(radius, y):
    """How far out the tip of something round stops, when it is pushed at the hand's sleeve."""
    facets = [*surface(hand_sleeve.tray()), *surface(hand_sleeve.lid())]
    stops = []
    for facet in facets:
        xs, ys, _ = zip(*facet.corners, strict=True)
        aside = max(min(ys) - y, y - max(ys), 0)
        if aside < radius:
            stops.append(math.sqrt(radius**2 - aside**2) - radius - min(xs))
    return max(stops)


@pytest.mark.parametrize(("span", "least", "most"), CONTROLS)
def test_a_thumb_reaches_each_control_and_the_heel_of_a_hand_does_not(span, least, most):
    assert reach(8, sum(span) / 2) < least
    assert min(reach(40, y) for y in (*span, sum(span) / 2)) > most + 1


def test_the_hands_board_cannot_slide_out_through_the_bay():
    (near, far), slid = sleeve.BOARD[1], (-1, 0)
    for corner in (near, near + 2), (far - 2, far):
        swept = Block(slid, corner, sleeve.INSIDE)
        assert volume([*hand_sleeve.tray(), swept]) < volume(hand_sleeve.tray()) - 10


def test_the_tag_is_clear_of_the_board_and_of_the_cell():
    assert sleeve.TAG[1][0] - sleeve.BOARD[1][1] >= 9
    assert sleeve.CELL[0][0] - sleeve.TAG[0][1] >= 20
