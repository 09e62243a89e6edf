"""Checks of single values. Each returns the value in its one spelling, or raises Invalid."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from controller.config.errors import quoted, suggestion
from controller.config.section import Invalid

T = TypeVar("T")
Check = Callable[[Any], T]

SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
UNSEEN = ("Cc", "Cf", "Zl", "Zp")
EMOJI_JOINER = "\u200d"


def as_id(word: str) -> str:
    """`Old Republic` and `OLD_REPUBLIC` are both `old-republic`."""
    return re.sub(r"[\s_]+", "-", word.strip().lower())


def flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in SWITCHES:
        raise Invalid(f"{quoted(value)} is neither on nor off. Write true or false.")
    return SWITCHES[word]


def whole(least: int, most: int) -> Check[int]:
    def check(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise _not_in_range(value, f"a whole number from {least} to {most}")
        return value

    return check


def seconds(least: int, most: int) -> Check[float]:
    def check(value: Any) -> float:
        if type(value) not in (int, float) or not least <= value <= most:
            raise _not_in_range(value, f"a number of seconds from {least} to {most}")
        return float(value)

    return check


def _not_in_range(value: Any, wanted: str) -> Invalid:
    unquoted = ", without quotes" if isinstance(value, str) else ""
    return Invalid(f"{quoted(value)} is not allowed. Write {wanted}{unquoted}.")


def text(longest: int) -> Check[str]:
    def check(value: Any) -> str:
        if not isinstance(value, str):
            raise Invalid(f"{quoted(value)} is not text. Put it in quotes.")
        words = unicodedata.normalize("NFC", value.strip())
        if not 1 <= len(words) <= longest:
            raise Invalid(f"{quoted(value)} does not fit. Use 1 to {longest} characters.")
        if any(unicodedata.category(one) in UNSEEN for one in words.replace(EMOJI_JOINER, "")):
            raise Invalid(f"{quoted(value)} holds a control or invisible character. Remove it.")
        return words

    return check


def choice(choices: Collection[str], otherwise: str = "") -> Check[str]:
    def check(value: Any) -> str:
        word = as_id(str(value))
        if not isinstance(value, str) or word not in choices:
            raise Invalid(f"{quoted(value)} is not known. {suggestion(word, choices, otherwise)}")
        return word

    return check


def several(each: Check[T], least: int, most: int) -> Check[tuple[T, ...]]:
    def check(value: Any) -> tuple[T, ...]:
        values = value if isinstance(value, list) else [value]
        if not least <= len(values) <= most:
            wanted = f"exactly {most}" if least == most else f"{least} to {most}"
            raise Invalid(f"{len(values)} given. List {wanted}, in square brackets.")
        return tuple(each(one) for one in values)

    return check
