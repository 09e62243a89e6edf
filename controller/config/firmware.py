"""The [firmware] section of table.toml: what differs between makes of the same part."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator

from controller.engine.fields import Between, Flag, one_of, wrong
from controller.file_keys import section
from firmware.card import pins as card_pins
from firmware.seat.settings import DEFAULTS, SETTINGS


def _as_on_a_board(name: str) -> object:
    """A validator that accepts the same values for this setting as a seat board does."""
    default, allowed = SETTINGS[name]
    if isinstance(allowed, range):
        return Between(allowed[0], allowed[-1])
    if isinstance(default, str):
        return one_of(allowed)

    def check(value: Any) -> Any:
        if type(value) is not int or value not in allowed:
            numbers = f"{', '.join(map(str, allowed[:-1]))} or {allowed[-1]}"
            raise wrong("numbers", advice=f"is not allowed. Write {numbers}, without quotes.")
        return value

    return BeforeValidator(check)


FirstColumn = Annotated[int, _as_on_a_board("eink_first_column")]


@section
@dataclass(frozen=True)
class FirmwareConfig:
    reader_reset_ms: Annotated[int, _as_on_a_board("reader_reset_ms")] = DEFAULTS["reader_reset_ms"]
    reader_start_ms: Annotated[int, _as_on_a_board("reader_start_ms")] = DEFAULTS["reader_start_ms"]
    reader_select_ms: Annotated[int, _as_on_a_board("reader_select_ms")] = 0
    light_order: Annotated[str, _as_on_a_board("light_order")] = DEFAULTS["light_order"]
    light_percent: Annotated[int, _as_on_a_board("light_percent")] = DEFAULTS["light_percent"]
    led_brightness: Annotated[int, _as_on_a_board("led_brightness")] = DEFAULTS["led_brightness"]
    led_clock_khz: Annotated[int, _as_on_a_board("led_clock_khz")] = DEFAULTS["led_clock_khz"]
    led_turn: Annotated[int, _as_on_a_board("led_turn")] = 0
    led_mirror: Flag = False
    led_reverse: Flag = False
    eink_first_column: FirstColumn = DEFAULTS["eink_first_column"]
    card_first_column: FirstColumn = card_pins.EINK_FIRST_SOURCE
    card_upside_down: Flag = False
    card_fast_ink: Flag = True
    card_swap_rocker: Flag = False

    @property
    def for_boards(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def for_cards(self) -> tuple[int, ...]:
        """In the order of the message that carries them."""
        return (
            self.card_first_column,
            self.card_upside_down,
            self.card_fast_ink,
            self.card_swap_rocker,
        )
