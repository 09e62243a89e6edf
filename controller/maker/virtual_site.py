"""Setup and doctor on the virtual table, where a virtual hand does what is asked."""

from collections.abc import Callable, Sequence

from gpiozero import Factory

from controller.config.seats import SeatConfig
from controller.maker.site import Gesture, Port, Site
from controller.maker.terminal import Terminal, button_name
from controller.maker.watch import Watch
from controller.numerals import NUMERALS
from hardware.drivers.card_link import Enrolment
from hardware.virtual.table import VirtualCard, VirtualSeat, VirtualTable


class VirtualSite(Site):
    host = "127.0.0.1"
    likely_spares = 1

    def __init__(self, table: VirtualTable, terminal: Terminal, *, set_up: bool = True) -> None:
        self._set_up = set_up
        self.table = table
        self.likely_display = next((kit.display for kit in table.kits), "none")
        self.likely_places = next((kit.places for kit in table.kits), 4)
        self.likely_seats = len(table.kits)
        self.seats_in_file: Callable[[], Sequence[SeatConfig]] = tuple
        self._terminal = terminal

    def pin_factory(self) -> Factory:
        return self.table.pin_factory()

    def throttled(self) -> int | None:
        return 0

    def card_ids(self, enrolment: Enrolment) -> list[str]:
        return [card.id for card in self.table.live_cards()]

    def card_port(self, configured: int) -> int:
        return 0  # a real table may be running beside it

    def switch_cards_on(self, enrolment: Enrolment, port: int) -> set[str]:
        for card in enrolment.cards():  # an earlier trial's
            enrolment.revoke(card)
        self.table.connect_cards(enrolment, port)
        if not self._set_up:
            for card in enrolment.cards():
                enrolment.set_tag(card, None)
        return {card.id for card in self.table.live_cards() if card.plugged()}

    def ports(self) -> list[Port]:
        ports = []
        for seat in self.table.seats:
            ports += [Port(path, "virtual serial adapter") for path in seat.readers]
            ports += [Port(seat.board, "virtual Pico", pico=True)] if seat.board else []
        return list(dict.fromkeys(ports))

    def do(self, gesture: Gesture) -> bool:
        try:
            self._terminal.aside(f"The virtual hand {self._make(gesture)}.")
        except ValueError as error:
            self._terminal.aside(f"The virtual hand cannot. {error}")
            return False
        return True

    def _make(self, gesture: Gesture) -> str:
        if gesture.kind == "look":
            return f"points at the lamp, which is on GPIO{self.table.pins['lamp']}"
        if gesture.seat is None:
            self.table.press(gesture.what)
            return f"presses {button_name(gesture.what)}"
        seat = self._seat(gesture.seat)
        if gesture.picture:
            return self._make_with_card(gesture, seat, self._card_showing(gesture.picture))
        if gesture.kind == "press":
            seat.press(gesture.what)
            return f"presses {button_name(gesture.what)} at seat {gesture.seat}"
        card = int(gesture.what)
        name = f"seat {gesture.seat}'s card {NUMERALS[card - 1]}"
        if gesture.kind == "lift":
            seat.lift(card)
            return f"takes {name} away"
        seat.place(card)
        return f"taps {name}" if seat.kit.pad == "tap" else f"lays {name} on its slot"

    def _seat(self, number: int) -> VirtualSeat:
        """The virtual seat that the file gives this number: a removal renumbers them."""
        numbers = {
            seat: place
            for place, listed in enumerate(self.seats_in_file(), 1)
            for seat in self.table.seats
            if {*listed.cards, *listed.live_cards} & {*seat.cards, *(c.id for c in seat.live_cards)}
        }
        free = [seat for seat in self.table.seats if seat not in numbers]
        own = [seat for seat in numbers if numbers[seat] == number]
        usual = self.table.seat(number)
        return own[0] if own else free[0] if free and usual not in free else usual

    def _card_showing(self, picture: bytes) -> VirtualCard:
        cards = self.table.live_cards()
        found = Watch.wait(lambda: [card for card in cards if card.pixels() == picture])
        if not found:
            raise ValueError("No card shows that.")
        return found[0]

    def _make_with_card(self, gesture: Gesture, seat: VirtualSeat, card: VirtualCard) -> str:
        if gesture.kind == "press":
            card.press(gesture.what)
            return f"presses {button_name(gesture.what)} on card {card.id}"
        if not card.tag:
            raise ValueError("That card has no tag.")
        if gesture.kind == "lift":
            seat.lift_tag(card.tag)
            return f"takes card {card.id} away"
        if seat.kit.pad == "tap":
            seat.tap_tag(card.tag)
            return f"taps card {card.id}"
        seat.place_tag(card.tag, int(gesture.what))
        return f"lays card {card.id} on the pad"
