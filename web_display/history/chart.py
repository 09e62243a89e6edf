"""The season's chart: how the leaders' points grew, evening by evening."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from controller.engine.limits import MAX_SEATS
from controller.journal.season import Member

ROWS = 4  # between the lines of the grid


class Chart(NamedTuple):
    marks: range  # the points at each line of the grid, from the top
    lines: list[str]  # for SVG polylines in a box of 100 by 100, the leader's first


def chart(members: Sequence[Member]) -> Chart | None:
    """There are lines for as many players as there are seat colours. One evening needs no chart."""
    if not members or len(members[0].progress) < 3:
        return None
    step = ceil(members[0].points / ROWS)
    across, top = len(members[0].progress) - 1, step * ROWS
    lines = [
        " ".join(
            f"{100 * evening / across:.1f},{100 - 100 * points / top:.1f}"
            for evening, points in enumerate(member.progress)
        )
        for member in members[:MAX_SEATS]
    ]
    return Chart(range(top, -1, -step), lines)
