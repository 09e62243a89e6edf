"""table.toml: the rules to start with, and where each device is."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, make_dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from controller.config.cues import CueConfig, MqttConfig
from controller.config.document import parse, read_as, read_text
from controller.config.errors import ConfigError
from controller.config.firmware import FirmwareConfig
from controller.config.seats import SeatConfig, check_seats, with_defaults
from controller.config.variants import DEFAULT_VARIANT, find_variant, listed_id, refuse_unusable
from controller.config.web import WebConfig
from controller.engine.fields import Between, Flag, as_id, choose, one_of
from controller.engine.house import GAMES_OWN, HouseRules, house_rules
from controller.engine.variant import Variant
from controller.file_keys import mistake, section
from controller.language import LANGUAGES

__all__ = [
    "CardsConfig",
    "Config",
    "DealerConfig",
    "Party",
    "SeatConfig",
    "WebConfig",
    "load_config",
    "parse_config",
]

LAST_GPIO = 27
Pin = Annotated[int, Between(0, LAST_GPIO, "It is the GPIO number, not the place on the header.")]


def _variant(id: Any, info: ValidationInfo) -> str:
    variants: Any = info.context
    refuse_unusable(variants, str(id))
    return choose(listed_id(variants, id) if isinstance(id, str) else id, variants)


def _unless_party(value: Any) -> Any:
    return None if as_id(str(value)) == "party" else value


def _one_ending(game: Any) -> Any:
    if isinstance(game, dict) and {"hands", "target_score"} <= game.keys():
        raise mistake(
            "hands: a match ends either by hands or by target_score. Remove one of the two."
        )
    return game


# The keys of the house rules are the shared ones, and those that the games declare.
HouseKeys: Any = make_dataclass(
    "HouseKeys",
    [(rule.name, rule.type, rule.default) for rule in fields(HouseRules) if rule.name != "own"]
    + [(key, Annotated[str, one_of(choices)], choices[0]) for key, choices in GAMES_OWN.items()],
    frozen=True,
)


@section
@dataclass(frozen=True)
class GameConfig(HouseKeys):  # type: ignore[misc]
    variant: Annotated[str, BeforeValidator(_variant)] = DEFAULT_VARIANT
    language: Annotated[str, one_of(LANGUAGES)] = "en"
    auto_dealer: Annotated[Flag | None, BeforeValidator(_unless_party)] = None


@section
@dataclass(frozen=True)
class DealerConfig:
    pulse_pin: Pin | None = None
    next_pin: Pin | None = None
    back_pin: Pin | None = None
    lamp_pin: Pin | None = None

    def __post_init__(self) -> None:
        users: dict[int, str] = {}
        for key, pin in vars(self).items():
            if pin is not None and users.setdefault(pin, key) != key:
                used = f"pin {pin} is already used by {users[pin]}"
                raise mistake(f"{key}: {used}. Give each a pin of its own.")


@section
@dataclass(frozen=True)
class CardsConfig:
    port: Annotated[int, Between(0, 65535)] = 8024


@section
@dataclass(frozen=True, kw_only=True)
class TableFile:
    game: Annotated[GameConfig, BeforeValidator(_one_ending)] = GameConfig()
    dealer: DealerConfig
    web: WebConfig
    cards: CardsConfig = CardsConfig()
    firmware: FirmwareConfig
    mqtt: MqttConfig | None = None
    cue: tuple[CueConfig, ...] = ()
    seat: Annotated[tuple[SeatConfig, ...], BeforeValidator(with_defaults)] = ()

    def __post_init__(self) -> None:
        check_seats(self.seat)


@dataclass(frozen=True)
class Party:
    """The options of `sabacc party`. The variant applies from the next match."""

    seats: int | None = None  # laid out on the wall, taken or not
    variant: Variant | None = None
    new_evening: bool = False
    another_day: bool = False  # hours have passed since the last deal


@dataclass(frozen=True)
class Config:
    variant: Variant
    rules: HouseRules
    language: str
    dealer: DealerConfig
    web: WebConfig
    seats: tuple[SeatConfig, ...]
    cards: CardsConfig
    firmware: FirmwareConfig
    mqtt: MqttConfig | None
    cues: tuple[CueConfig, ...]
    auto_dealer: bool | None = None  # unless the file says, only a party has one
    party: Party | None = None  # a party leaves alone all that the journal keeps about devices

    @property
    def live_cards(self) -> list[str]:
        return [card for seat in self.seats for card in seat.live_cards]


def load_config(path: Path, variants: Mapping[str, Variant]) -> Config:
    try:
        path.stat()
    except FileNotFoundError:
        raise ConfigError(f"{path}: no such file. Run `sabacc setup` to write it.") from None
    except OSError:
        pass  # read_text words every other cause
    return parse_config(read_text(path), str(path), variants)


def parse_config(text: str, name: str, variants: Mapping[str, Variant]) -> Config:
    file = read_as(TableFile, parse(text, name), name, variants)
    game = file.game
    rules = house_rules(vars(game))
    variant = find_variant(variants, game.variant)  # the default's file may be a broken one
    return Config(
        *(variant, rules, game.language, file.dealer, file.web, file.seat),
        *(file.cards, file.firmware, file.mqtt, file.cue, game.auto_dealer),
    )
