"""The table that a maker asked for, with defaults for the options that they left out."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from controller.numerals import BUILT_NUMERALS, NUMERALS
from hardware.plans.build import Build, PlanError, Wording, laptop_will_do
from hardware.plans.cases import cases
from hardware.plans.cut_sheet import check_bed


def chosen_build(start: Build, wording: Wording, **given: Any) -> Build:
    """Raises PlanError if `start` cannot be built with these changes."""
    pad, display = given.get("pad", start.pad), given.get("display", start.display)
    if start.laptop and not laptop_will_do(pad, display):
        given.setdefault("dealer", "pulse")

    def with_places(places: int) -> Build:
        build = replace(start, **{"places": places, **given})
        check_bed([case for _, case in cases(build, wording.engraved)], build)
        return build

    # A seat board, the Pi's USB or the cutter's bed may leave no room for a fifth place.
    with suppress(PlanError):
        return with_places(len(NUMERALS))
    return with_places(len(BUILT_NUMERALS))
