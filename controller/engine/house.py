"""The house rules: those that every game shares, and the choices that a game declares itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer, with_config

from controller.engine.fields import AnyCase, Between, Flag, as_id, checked, or_no_limit
from controller.engine.limits import MAX_PLACES, MAX_SCORE, Credits, Hands
from controller.engine.refusal import Refused

Seconds = Annotated[float, Between(0, 600)]

# The choices of every game's own house rules, by key, with the default first.
GAMES_OWN: dict[str, tuple[str, ...]] = {}


@with_config(revalidate_instances="always")
@dataclass(frozen=True)
class HouseRules:
    betting: Annotated[Literal["open", "closed"], AnyCase()] = "open"
    stakes: Annotated[Literal["credits", "chips"], AnyCase()] = "credits"
    ante: Credits = 5
    credits: Credits = 200
    pulses_per_hand: Annotated[Annotated[int, Between(0, 100)] | None, or_no_limit(None)] = None
    lock_window: Seconds = 2.0
    pulse_countdown: Seconds = 0.0
    auto_pulse: Flag = False
    lock_limit: Annotated[int, Between(0, MAX_PLACES), or_no_limit(MAX_PLACES)] = MAX_PLACES
    target_score: Annotated[int, Between(1, MAX_SCORE)] = 200
    # A match of this many hands, instead of one to the target.
    hands: Annotated[Hands | None, or_no_limit(None)] = None
    hints: Flag = False  # whether phones may offer the learner's hint
    win_by: Annotated[Literal["score", "credits"], AnyCase()] = "score"
    # Seconds for a turn.
    turn_clock: Annotated[Annotated[int, Between(5, 600)] | None, or_no_limit(None)] = None
    own: tuple[tuple[str, str], ...] = ()  # the games' own rules that are not at their default

    def __getitem__(self, key: str) -> Any:
        if key in GAMES_OWN:
            return dict(self.own).get(key, GAMES_OWN[key][0])
        return vars(self)[key]

    def flat(self) -> dict[str, Any]:
        """Every rule by its key, as files, forms and exports have them."""
        return {key: self[key] for key in (*vars(self), *GAMES_OWN) if key != "own"}


def house_rules(flat: Mapping[str, Any]) -> HouseRules:
    """The opposite of `HouseRules.flat`. A rule that is not given has its default."""
    own = []
    for key, choices in sorted(GAMES_OWN.items()):
        if (choice := as_id(str(flat.get(key, choices[0])))) not in choices:
            raise Refused("bad_choice", malformed=True, field=key, choices=choices)
        if choice != choices[0]:
            own.append((key, choice))
    return checked(HouseRules, {**flat, "own": own})


def _read(stored: Any) -> Any:
    try:
        return stored if isinstance(stored, HouseRules) else house_rules(stored)
    except Refused:
        raise ValueError("unknown house rules") from None


StoredRules = Annotated[HouseRules, BeforeValidator(_read), PlainSerializer(HouseRules.flat)]
