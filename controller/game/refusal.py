"""Why something was not done: a code with arguments, worded at the edge."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    code: str
    args: dict[str, str | int | tuple[int, ...]] = field(default_factory=dict)


class Refused(Exception):
    """`malformed` marks a request that could never be right, whatever the state of play."""

    def __init__(
        self, code: str, *, malformed: bool = False, **args: str | int | tuple[int, ...]
    ) -> None:
        super().__init__(code)
        self.message = Message(code, args)
        self.malformed = malformed
