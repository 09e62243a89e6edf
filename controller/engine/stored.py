"""Classes that each game extends. The journal reads one back as what its `game` says it is."""

from typing import Any, ClassVar

from pydantic_core import core_schema

from controller.engine.fields import adapter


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

        def read(value: Any) -> Any:
            if isinstance(value, base):
                return value
            if not isinstance(value, dict) or value.get("game") not in cls.kinds:
                raise ValueError("no such game")
            return adapter(cls.kinds[value["game"]]).validate_python(value)

        as_it_is = core_schema.simple_ser_schema("any")
        return core_schema.no_info_plain_validator_function(read, serialization=as_it_is)
