"""From a driver's reports to the loop's inputs."""

from collections.abc import Callable
from dataclasses import dataclass, field

from controller.game.refusal import Message
from controller.table.inputs import Ailing, Displayed, Input, PadRead, Pressed
from controller.views.public import Fault
from hardware.drivers.reports import Health, PadReading, Press, Report, Showing, Trouble


@dataclass
class Source:
    """One driver's place at the table."""

    name: str
    device: str
    seats: tuple[int, ...]  # none for the dealer's box; several for a shared tap reader
    send: Callable[[Input], None] = field(repr=False)

    def report(self, report: Report) -> None:
        seat = self.seats[0] if self.seats else None
        match report:
            case Press(button, held):
                self.send(Pressed(seat, button, held))
            case PadReading():
                self.send(PadRead(self.seats, report))
            case Health(troubles):
                self.send(Ailing(self.name, self.faults(*troubles)))
            case Showing(edition) if seat:
                self.send(Displayed(seat, edition))

    def faults(self, *troubles: Trouble) -> tuple[Fault, ...]:
        return tuple(
            Fault(seat, trouble.device, _message(trouble, self.seats))
            for trouble in troubles
            for seat in self.seats or (None,)
        )


def _message(trouble: Trouble, seats: tuple[int, ...]) -> Message:
    where = {"device": trouble.device, "path": trouble.path}
    return Message(
        f"device_{trouble.ailment}", {**where, "seats": seats, "number": trouble.number or 0}
    )
