"""The kinds of value that commands, house rules and files are made of.

A field is declared once, and pydantic checks it wherever it comes from. Each error is a code with
arguments, which the pages and the command line word in their own ways.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BeforeValidator, TypeAdapter, ValidationError, ValidationInfo
from pydantic_core import PydanticCustomError, core_schema

from controller.engine.refusal import Refused

T = TypeVar("T")

SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
# Control codes, text-direction tricks, halves of characters and line breaks.
UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
EMOJI_JOINER = "\u200d"

adapter: Callable[[Any], TypeAdapter[Any]] = cache(lambda kind: TypeAdapter(kind))


def wrong(code: Any, **args: Any) -> PydanticCustomError:
    return PydanticCustomError(code, code, args)


def checked(kind: type[T], values: dict[str, Any]) -> T:
    """The values as a `kind`, each in its one spelling, or a refusal that names the field."""
    try:
        made: T = adapter(kind).validator.validate_python(values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = [part for part in error["loc"] if isinstance(part, str)][-1]
        code, args = error["type"], error.get("ctx", {})
        if code not in ("whole", "number", "flag", "line", "name", "choice", "places"):
            code, args = "field", {}
        raise Refused(f"bad_{code}", malformed=True, field=field, **args) from None
    return made


def as_id(word: str) -> str:
    """`No limit` and `NO_LIMIT` are both `no-limit`."""
    return re.sub(r"[\s_]+", "-", word.strip().lower())


@dataclass(frozen=True)
class Between:
    """For an `int` or a `float`."""

    least: int
    most: int
    advice: str = ""

    def __get_pydantic_core_schema__(self, kind: type, handler: Any) -> Any:
        schema = core_schema.int_schema if kind is int else core_schema.float_schema
        return core_schema.custom_error_schema(
            schema(ge=self.least, le=self.most, strict=True),
            "whole" if kind is int else "number",
            custom_error_message="out of range",
            custom_error_context=vars(self),
        )


def ranges(kind: type) -> dict[str, tuple[int, int]]:
    """The least and the most of each number that a dataclass declares."""

    def within(hint: Any) -> list[Between]:
        return (
            [hint] if isinstance(hint, Between) else [b for a in get_args(hint) for b in within(a)]
        )

    return {f.name: (b.least, b.most) for f in fields(kind) for b in within(f.type)}


def line(most: int) -> BeforeValidator:
    """For a `str` that others will read."""

    def check(value: Any) -> str:
        if not isinstance(value, str):
            raise wrong("line", most=most, why="type")
        text = unicodedata.normalize("NFC", value.strip())
        letters = text.replace(EMOJI_JOINER, "").strip()
        if not letters or len(text) > most:
            raise wrong("line", most=most, why="length")
        if any(unicodedata.category(letter) in UNPRINTABLE for letter in letters):
            raise wrong("line", most=most, why="unprintable")
        return text

    return BeforeValidator(check)


def choose(value: Any, choices: Collection[str], advice: str = "") -> str:
    if not isinstance(value, str) or as_id(value) not in choices:
        raise wrong("choice", choices=tuple(choices), advice=advice)
    return as_id(value)


def one_of(choices: Collection[str], advice: str = "") -> BeforeValidator:
    return BeforeValidator(lambda value: choose(value, choices, advice))


class AnyCase:
    """For a `Literal` of ids."""

    def __get_pydantic_core_schema__(self, kind: type, handler: Any) -> Any:
        return handler(Annotated[kind, one_of(get_args(kind))])


def _flag(value: Any, info: ValidationInfo) -> bool:
    if info.context:  # a file, where people write "on" and "yes"
        value = SWITCHES.get(str(value).strip().lower())
    if not isinstance(value, bool):
        raise wrong("flag")
    return value


Flag = Annotated[bool, BeforeValidator(_flag)]


def or_no_limit(unlimited: int | None) -> BeforeValidator:
    """TOML has no null, so a limit is lifted in words."""
    return BeforeValidator(
        lambda value: unlimited if as_id(str(value)) in ("no-limit", "none") else value
    )
