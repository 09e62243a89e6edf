"""What the wall says besides the game: one passing line, and the faults that stand."""

from controller.engine.refusal import Message
from controller.views.public import Fault, Notice

LASTS = 6.0


class Notices:
    def __init__(self) -> None:
        self.current: Notice | None = None
        self.deadline: float | None = None
        self._posted = 0
        self._answers_press = False

    def post(self, message: Message, now: float, *, refusal: bool = False) -> None:
        self._posted += 1
        self.current = Notice(self._posted, message, refusal)
        self.deadline = now + LASTS
        self._answers_press = False

    def refuse_press(self, message: Message, now: float) -> None:
        self.post(message, now, refusal=True)
        self._answers_press = True

    def move_on(self) -> None:
        """Why a press did nothing is no longer true once the game has moved."""
        if self._answers_press:
            self.clear_refusal()

    def clear_refusal(self) -> None:
        if self.current and self.current.refusal:
            self.current = self.deadline = None

    def expire(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self.current = self.deadline = None


class Faults:
    def __init__(self) -> None:
        self.by_source: dict[str, tuple[Fault, ...]] = {}

    def all(self) -> list[Fault]:
        return [fault for faults in self.by_source.values() for fault in faults]

    def seats(self, device: str) -> set[int]:
        return {fault.seat for fault in self.all() if fault.device == device and fault.seat}
