"""What a maker needs to build a table: parts, wiring, cut files and things to print."""

from hardware.plans.build import (
    DEALER_PINS,
    NAMED_BUILDS,
    PAPERS,
    SEAT_COLOURS,
    Build,
    PlanError,
    Ranking,
    ValuesCard,
    Wording,
)
from hardware.plans.choices import chosen_build
from hardware.plans.folder import plan_files

__all__ = [
    "DEALER_PINS",
    "NAMED_BUILDS",
    "PAPERS",
    "SEAT_COLOURS",
    "Build",
    "PlanError",
    "Ranking",
    "ValuesCard",
    "Wording",
    "chosen_build",
    "plan_files",
]
