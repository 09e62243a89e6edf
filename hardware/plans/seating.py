"""Where everything stands on a round table. Millimetres, and degrees anticlockwise.

Along a straight edge, a neighbour sits far enough back to look into a hood's open front.
"""

import math
from itertools import count
from typing import NamedTuple

from hardware.plans.build import Build
from hardware.plans.joinery import RIM, Case

ELBOW_ROOM = 600  # of the table's edge, for each player
EDGE, BETWEEN = 60, 20  # bare table in front of a seat, and from one case to the next
SMALLEST, STEP, MIDDLE = 500, 50, 120  # radii; the middle is for the hub or the tap pad
HAND = 400.0, 60.0  # the width and depth of the table over which a player holds cards or a phone
LAPTOP = 310.0, 215.0


class Seating(NamedTuple):
    radius: float
    seats: list[float]  # from the first, which is at 0; play goes clockwise
    dealer: float
    fronts: dict[str, float]  # how far in from the edge each of a seat's cases starts, by id


def seating(build: Build, cases: dict[str, Case]) -> Seating:
    """The smallest table on which nothing overlaps, with the players as far apart as can be."""
    fronts: dict[str, float] = {}
    far = float(EDGE + (0 if build.panels and build.antennas else HAND[1]))
    corners = [(HAND[0], far)]
    for id in ("stasis-pad", "seat-panel", "board-box"):
        if id in cases:
            width, depth, _ = cases[id].size()
            fronts[id], far = far + RIM, far + depth + BETWEEN
            corners.append((width + 2 * BETWEEN, far))
    width, depth = LAPTOP if build.laptop else cases["dealer-box"].size()[:2]

    def taken(radius: float, width: float, far: float) -> float:
        return 2 * math.degrees(math.atan2(width / 2, radius - far))

    for radius in count(SMALLEST, STEP):
        seat = max(math.degrees(ELBOW_ROOM / radius), *(taken(radius, *each) for each in corners))
        dealer = taken(radius, width, EDGE + depth)
        if build.seats * seat + dealer <= 360 and radius - far >= MIDDLE:
            break
    pitch = min(360 / build.seats, (360 - seat - dealer) / max(1, build.seats - 1))
    seats = [-number * pitch for number in range(build.seats)]
    # A laptop stands beside the first player, who deals. A dealer's box is midway along the gap.
    dealing = (seat + dealer) / 2 if build.laptop else (360 + seats[-1]) / 2
    return Seating(radius, seats, dealing, fronts)
