"""The table's end of the link to its live cards. The protocol is in docs/card-protocol.md."""

from hardware.drivers.card_link.enrolment import Enrolment, EnrolmentError
from hardware.drivers.card_link.link import CardLink
from hardware.drivers.reports import Pane

__all__ = ["CardLink", "Enrolment", "EnrolmentError", "Pane"]
