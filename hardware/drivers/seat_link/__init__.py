"""The host's end of the link to a seat board. The protocol is in docs/protocol.md."""

from hardware.drivers.seat_link.link import SeatLink
from hardware.drivers.seat_link.port import identify

__all__ = ["SeatLink", "identify"]
