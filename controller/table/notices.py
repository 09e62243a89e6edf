"""The wall's one passing line."""

from controller.game.refusal import Message
from controller.views.public import Notice

LASTS = 6.0


class Notices:
    def __init__(self) -> None:
        self.current: Notice | None = None
        self.deadline: float | None = None
        self._posted = 0

    def post(self, message: Message, now: float, *, refusal: bool = False) -> None:
        self._posted += 1
        self.current = Notice(self._posted, message, refusal)
        self.deadline = now + LASTS

    def clear_refusal(self) -> None:
        if self.current and self.current.refusal:
            self.current = self.deadline = None

    def expire(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self.current = self.deadline = None
