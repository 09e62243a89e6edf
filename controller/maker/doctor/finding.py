from typing import Literal, NamedTuple


class Finding(NamedTuple):
    mark: Literal["ok", "note", "FAIL"]
    text: str
    remedy: str = ""
