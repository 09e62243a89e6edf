"""The live cards' link, as one of the table's drivers. Loaded only if a seat has live cards."""

from collections.abc import Callable, Hashable
from pathlib import Path

from controller.devices.faces import live_deck, live_pictures, lost_picture
from controller.faces import back_pixels
from controller.table.inputs import CardHeard, CardPressed, CardShown, Input
from controller.views.private import Views
from hardware.drivers.card_link import CardLink, Enrolment, EnrolmentError
from hardware.drivers.reports import DeviceFaults, FacesShown, Press, Report

__all__ = ["CardDriver", "EnrolmentError"]


class CardDriver:
    def __init__(self, data_dir: Path, host: str, port: int, send: Callable[[Input], None]) -> None:
        self.enrolment = Enrolment(data_dir)
        self.link = CardLink(self.enrolment, host, port, self._report)
        self._send = send
        self._given: dict[str, tuple[int, bytes, Hashable]] = {}
        self._deck: object = None

    def show(self, views: Views) -> None:
        # A card that has been replaced gets its back, or it would return to its last face.
        pictures = dict.fromkeys(self._given, (back_pixels(), None)) | live_pictures(views)
        for card, (pixels, face) in pictures.items():
            wanted = views.editions.get(card, 0), pixels, face
            if wanted != self._given.get(card):
                self._given[card] = wanted
                self.link.show(card, *wanted)
        deck = views.public.variant, views.public.language
        if deck != self._deck:
            self._deck = deck
            self.link.set_back(back_pixels(), lost_picture(views.public.language))
            live_deck(*deck)  # drawn now, so that no pulse waits for it

    def _report(self, card: str, report: Report) -> None:
        match report:
            case Press(control, held):
                self._send(CardPressed(card, control, held))
            case FacesShown(edition):
                self._send(CardShown(card, edition))
            case DeviceFaults(faults):
                fault = faults[0].kind if faults else None
                self._send(CardHeard(card, fault, None if fault else self._tag(card)))

    def _tag(self, card: str) -> str | None:
        try:
            return self.enrolment.cards().get(card)
        except (OSError, EnrolmentError):
            return None  # the link has logged it, and the console can still bind the tag
