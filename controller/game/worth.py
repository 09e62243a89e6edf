"""What a hand is worth."""

from dataclasses import dataclass
from enum import StrEnum


class Category(StrEnum):
    PURE_SABACC = "pure_sabacc"
    SABACC = "sabacc"
    IDIOTS_ARRAY = "idiots_array"
    SPECIAL = "special"
    POINTS = "points"
    BUST = "bust"


@dataclass(frozen=True)
class Worth:
    category: Category
    total: int
    score: int
