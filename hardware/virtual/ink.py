"""What a waveform does to e-ink. A set of pixels is one number, with a bit for each."""

from itertools import groupby
from typing import NamedTuple

WAVEFORM_BYTES = 153
GROUPS, COMMON_ROW = 12, 4  # the rows before it are for the four kinds of pixel
TIMES_AT, RATES_AT = 60, 144
GROUND, TO_BLACK, TO_WHITE = 0, 1, 2  # VSS, VSH1 and VSL
FRAME_RATE_CODE, FRAME_SECONDS = 2, 0.02  # the only rate that is modelled
SWING_SECONDS = 0.4  # from one colour fully to the other, as in Waveshare's partial waveform


class Counts(NamedTuple):
    """A count for each pixel. Each plane holds one binary digit of them all, lowest first."""

    planes: tuple[int, ...] = ()

    def raised(self, pixels: int) -> "Counts":
        planes = []
        for plane in self.planes:
            planes.append(plane ^ pixels)
            pixels &= plane
        return Counts((*planes, pixels) if pixels else tuple(planes))

    def cleared(self, pixels: int) -> "Counts":
        return Counts(tuple(plane & ~pixels for plane in self.planes))

    def highest(self, pixels: int) -> int:
        count = 0
        for plane in reversed(self.planes):
            count = 2 * count + bool(pixels & plane)
            pixels = pixels & plane or pixels
        return count


class Effect(NamedTuple):
    """What one row of a waveform does to its pixels."""

    driven: bool = False
    white: bool = False  # the colour that they end in
    flashes: bool = False  # they are driven both ways
    cleans: bool = False  # they swing fully both ways, which leaves no ghost


def read_waveform(table: bytes) -> tuple[list[Effect], float]:
    """The effect on each kind of pixel, and the seconds. A ValueError if the ink would suffer."""
    rows = [_frames(table, row) for row in range(COMMON_ROW + 1)]
    if any(rows[COMMON_ROW]):
        raise ValueError("a waveform that moves VCOM drives every pixel")
    return [_effect(row) for row in rows[:COMMON_ROW]], len(rows[0]) * FRAME_SECONDS


def _frames(table: bytes, row: int) -> list[int]:
    """The voltage in each frame. A group has two pairs of phases, and each repeat adds a round."""
    frames: list[int] = []
    for group in range(GROUPS):
        a, b, c, d = (table[row * GROUPS + group] >> shift & 3 for shift in (6, 4, 2, 0))
        times = table[TIMES_AT + 7 * group :][:7]
        first = ([a] * times[0] + [b] * times[1]) * (times[2] + 1)
        second = ([c] * times[3] + [d] * times[4]) * (times[5] + 1)
        rate = table[RATES_AT + group // 2] >> (0 if group % 2 else 4) & 0xF
        if (first or second) and rate != FRAME_RATE_CODE:
            raise ValueError("a frame rate that is not modelled")
        frames += (first + second) * (times[6] + 1)
    return frames


def _effect(frames: list[int]) -> Effect:
    driven = [level for level in frames if level != GROUND]
    if not driven:
        return Effect()
    if not {TO_BLACK, TO_WHITE}.issuperset(driven):
        raise ValueError("a voltage that is not modelled")
    runs = [(level, len(list(run)) * FRAME_SECONDS) for level, run in groupby(driven)]
    if runs[-1][1] < SWING_SECONDS:
        raise ValueError("a waveform that leaves the ink grey")
    flashes = len(runs) > 1
    if flashes and driven.count(TO_BLACK) != driven.count(TO_WHITE):
        raise ValueError("a waveform that leaves a charge in the ink")
    swings = {level for level, seconds in runs if seconds >= SWING_SECONDS}
    return Effect(True, driven[-1] == TO_WHITE, flashes, len(swings) == 2)
