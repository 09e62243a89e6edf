"""Why something was not done: a code with arguments, worded at the edge."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Message:
    code: str
    args: dict[str, Any] = field(default_factory=dict)


class Refused(Exception):
    """`malformed` marks a request that could never be right, whatever the state of play."""

    def __init__(self, code: str, *, malformed: bool = False, **args: Any) -> None:
        super().__init__(code)
        self.message = Message(code, args)
        self.malformed = malformed
