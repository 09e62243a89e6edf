"""One table of a TOML file, whose values are checked as they are read."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from controller.config.errors import ConfigError, quoted, suggestion

T = TypeVar("T")
D = TypeVar("D")


class Invalid(Exception):
    """What is wrong with a value, and the remedy. The section adds the file and the key."""


class Section:
    def __init__(self, values: Mapping[str, Any], file: str, title: str = "") -> None:
        self.file = file
        self.title = title
        self._values: dict[str, Any] = {}
        self._written: dict[str, str] = {}
        for key, value in values.items():
            if _fold(key) in self._values:
                raise self.error(quoted(key), "is set twice. Remove one.")
            self._values[_fold(key)] = value
            self._written[_fold(key)] = key

    def __contains__(self, key: str) -> bool:
        return _fold(key) in self._values

    def error(self, key: str, problem: str) -> ConfigError:
        where = f"{self.title} {key}".strip()
        return ConfigError(f"{self.file}: {where} {problem}")

    def allow(self, keys: Collection[str], elsewhere: Mapping[str, str] | None = None) -> None:
        """Refuse any other key. `elsewhere` names the sections of keys that may have strayed."""
        known = {_fold(key) for key in keys}
        for key, written in self._written.items():
            if key not in known:
                home = (elsewhere or {}).get(key)
                remedy = f"Move it under {home}." if home else suggestion(written, keys)
                raise self.error(quoted(written), f"is not a known key. {remedy}")

    def get(self, key: str, check: Callable[[Any], T], default: D) -> T | D:
        return self._checked(key, check) if key in self else default

    def need(self, key: str, check: Callable[[Any], T], example: str) -> T:
        if key not in self:
            raise self.error(key, f"is missing. Add a line such as: {key} = {example}")
        return self._checked(key, check)

    def section(self, key: str) -> "Section":
        values = self._values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, f"must be a section. Start it with [{key}].")
        return Section(values, self.file, f"[{key}]")

    def sections(self, key: str) -> list["Section"]:
        tables = self._values.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(one, dict) for one in tables):
            raise self.error(key, f"must be a list of sections. Start each with [[{key}]].")
        return [Section(one, self.file, f"{key} {n}:") for n, one in enumerate(tables, 1)]

    def _checked(self, key: str, check: Callable[[Any], T]) -> T:
        try:
            return check(self._values[_fold(key)])
        except Invalid as invalid:
            raise self.error(f"{key}:", str(invalid)) from None


def _fold(key: str) -> str:
    return re.sub("[- ]", "_", key.lower())
