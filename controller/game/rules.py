"""The rules in force: a variant and the house rules."""

from dataclasses import dataclass
from typing import Literal

from controller.game.cards import SUIT_VALUES, Card

MAX_SEATS = 8
MAX_NAME = 20
MAX_REASON = 80
MAX_CREDITS = 1_000_000


@dataclass(frozen=True)
class Variant:
    id: str
    name: str
    values: dict[Card, int]  # all eight characters
    exchange: tuple[int, ...]  # how many cards anyone may exchange
    special_name: str
    # One entry a card: a card id, a suit ("flasks"), a rank ("ace") or "numbered-<suit>".
    special: tuple[str, ...]
    privilege_cards: tuple[Card, ...] = ()
    privilege_exchange: tuple[int, ...] = ()  # the counts open to a holder of any of those

    def value(self, card: Card) -> int:
        return SUIT_VALUES.get(card) or self.values[card]


@dataclass(frozen=True)
class HouseRules:
    betting: Literal["open", "closed"] = "open"
    stakes: Literal["credits", "chips"] = "credits"
    ante: int = 5
    credits: int = 200
    ties: Literal["replay", "split"] = "replay"
    pulses_per_hand: int | None = None
    lock_window: float = 2.0
    pulse_countdown: float = 0.0
    auto_pulse: bool = False
    lock_limit: int = 4
    idiots_array: Literal["suit-cards", "by-value"] = "suit-cards"
    target_score: int = 200
    hands: int | None = None  # a match of this many hands, instead of one to the target
    hints: bool = False  # whether phones may offer the learner's hint


# The least and the most that each number may be, in table.toml and on the console alike.
RULE_RANGES: dict[str, tuple[int, int]] = {
    "ante": (1, MAX_CREDITS),
    "credits": (1, MAX_CREDITS),
    "pulses_per_hand": (0, 100),
    "lock_window": (0, 600),
    "pulse_countdown": (0, 600),
    "lock_limit": (0, 4),
    "target_score": (1, 1_000_000),
    "hands": (1, 100_000),
}
