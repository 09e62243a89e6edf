"""Classes that each game extends. The journal reads one back as what its `game` says it is."""

from inspect import isabstract
from typing import Any, ClassVar

from pydantic_core import core_schema

from controller.game.fields import adapter


class OfAGame:
    kinds: ClassVar[dict[str, type[Any]]]  # each game's subclass

    def __init_subclass__(cls) -> None:
        if OfAGame in cls.__bases__:
            cls.kinds = {}
        elif "game" in vars(cls):
            cls.kinds[vars(cls)["game"]] = cls

    @classmethod
    def __get_pydantic_core_schema__(cls, base: type, handler: Any) -> Any:
        if OfAGame not in cls.__bases__:
            return handler(base)

        def read(value: Any, as_base: Any) -> Any:
            if isinstance(value, base):
                return value
            if isinstance(value, dict) and (kind := cls.kinds.get(value.get("game", ""))):
                return adapter(kind).validate_python(value)
            if isabstract(base):
                raise ValueError("no such game")
            return as_base(value)

        as_it_is = core_schema.simple_ser_schema("any")
        return core_schema.no_info_wrap_validator_function(
            read, handler(base), serialization=as_it_is
        )
