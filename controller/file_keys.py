"""For declaring the keys of a TOML file, in the config and in each game's variant files."""

from typing import Annotated, Any

from pydantic import BeforeValidator, with_config
from pydantic_core import PydanticCustomError

from controller.engine.fields import line, wrong

Title = Annotated[str, line(40)]
section = with_config(extra="forbid")  # for a dataclass that is one section of a file


class example(str):
    """What to suggest for a key that is missing from a file."""


def mistake(advice: str) -> PydanticCustomError:
    """In a file: what is wrong and what to do, to follow the section's name."""
    return wrong("mistake", advice=advice)


def several(least: int, most: int) -> BeforeValidator:
    """For a `tuple`. One value needs no brackets."""

    def check(value: Any) -> list[Any]:
        values = value if isinstance(value, list) else [value]
        if not least <= len(values) <= most:
            raise wrong("several", least=least, most=most, count=len(values))
        return values

    return BeforeValidator(check)
