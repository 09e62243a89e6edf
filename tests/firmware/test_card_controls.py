"""A live card's controls, looked at every 10 ms as its loop does."""

import pytest

from firmware.card.controls import Controls
from hardware.virtual.machine_esp32 import Esp32, Esp32Machine


def presses(*closings, picture=lambda now: 1):
    """Each closing is a control, and the milliseconds at which it goes down and comes up."""
    chip, told = Esp32("AB", fast=True, clock=float, spend=float), []
    controls = Controls(Esp32Machine(chip), lambda *press: told.append(press))
    for now in range(0, 3000, 10):
        chip.contacts = frozenset(name for name, down, up in closings if down <= now < up)
        controls.step(now, picture(now))
    return told


def test_ten_presses_a_second_all_count():
    names = ["up", "down", "push", "menu", "exit"] * 4
    told = presses(*((name, 100 * n, 100 * n + 50) for n, name in enumerate(names)))
    assert told == [(name, False, 1) for name in names]


@pytest.mark.parametrize(
    "fist",
    [
        [("push", 0, 100), ("menu", 0, 100)],
        [("up", 0, 150), ("push", 100, 250), ("menu", 200, 350)],
        [("exit", 0, 2500), ("push", 1000, 1100), ("menu", 2000, 2100)],
        [("push", 0, 500), ("menu", 0, 500), ("push", 700, 760), ("menu", 1000, 1060)],
    ],
    ids=["together", "rolling", "one held", "loosening"],
)
def test_a_fist_makes_only_holds_and_the_next_press_counts(fist):
    *squeezed, last = presses(*fist, ("down", 2850, 2900))
    assert [held for _, held, _ in squeezed] == [True] * len(fist)
    assert last == ("down", False, 1)


def test_a_press_has_seen_the_picture_that_was_there_as_it_went_down():
    assert presses(("push", 100, 400), picture=lambda now: 7 if now > 100 else 0) == [
        ("push", False, 0)
    ]
