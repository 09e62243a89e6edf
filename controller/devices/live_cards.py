"""The live cards' link, as one of the table's drivers. Loaded only for a table that has some."""

from collections.abc import Callable
from pathlib import Path

from controller.devices import faces
from controller.devices.faces import LivePicture
from controller.faces.live import back_pixels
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
        self._given: dict[str, tuple[int, LivePicture]] = {}
        self._prepared: object = None

    def show(self, views: Views) -> None:
        # A card that has been replaced gets its back, or it would return to its last face.
        backs = dict.fromkeys(self._given, LivePicture(back_pixels(), None))
        for card, picture in (backs | faces.live_pictures(views)).items():
            edition = views.editions.get(card, 0)
            if (edition, picture) != self._given.get(card):
                self._given[card] = edition, picture
                self.link.show(card, edition, *picture)
        variant, language = views.public.variant, views.public.language
        kinds = {card: faces.is_sideways(views, card) for card in self._given}
        if (variant, language, kinds) == self._prepared:
            return
        self._prepared = variant, language, kinds
        for whose, sideways in [(None, views.whole_hands), *kinds.items()]:
            lost = faces.lost_hand_picture(language) if sideways else faces.lost_picture(language)
            self.link.set_back(back_pixels(), lost, whose)
        # The decks are drawn now, so that no pulse waits for them.
        if any(kinds.values()):
            faces.hand_in(back_pixels(), variant, language)
        if not all(kinds.values()):
            faces.live_deck(variant, language)

    def _report(self, card: str, report: Report) -> None:
        match report:
            case Press(control, held, seen):
                self._send(CardPressed(card, control, held, seen))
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
