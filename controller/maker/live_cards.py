"""The enrolled live cards on the daemon's own link, for setup and doctor."""

import os
from collections import defaultdict

from controller.maker.service import give_to_service
from controller.maker.site import Site
from controller.maker.watch import Watch
from controller.numerals import NUMERALS
from hardware.drivers.card_link import CardLink, Enrolment
from hardware.drivers.reports import Report

WAKE = "Press a button on each live card, to wake it."
OUT_OF_CONTACT = (
    "Press a button on it, as it may be asleep, and charge it. It needs the Wi-Fi that it was "
    "flashed for, on 2.4 GHz: it cannot hear 5 GHz. A guest network, or client isolation, keeps it "
    "from the table, and so does a firewall on TCP or UDP port {port}. A Pi's own hotspot takes "
    "only 7 to 10 clients, so use a router. After a new Wi-Fi password or port, or if it was "
    "flashed for another table, run `sabacc flash --cards`."
)
PORT_TAKEN = "Stop any `sabacc run`, or change port under [cards] and flash the cards again."


def numerals_of(count: int) -> tuple[str, ...]:
    """Of a seat's live cards. One that shows the whole hand has none."""
    return ("",) if count == 1 else tuple(NUMERALS[:count])


class LiveCards:
    """A driver. Closing it sends every card to sleep, so one lasts for the whole command."""

    def __init__(self, enrolment: Enrolment, site: Site, port: int) -> None:
        self.enrolment = enrolment
        self.link = CardLink(enrolment, site.host, site.card_port(port), self._report)
        self._site = site
        self._watches: dict[str, Watch] = {}
        self._editions: dict[str, int] = defaultdict(int)

    def start(self) -> None:
        try:
            self.link.start()  # which may make the certificate
        finally:
            if self.enrolment.folder.exists():
                give_to_service(self.enrolment.folder)
        woken = self._site.switch_cards_on(self.enrolment, self.link.port)
        Watch.wait(lambda: woken.issubset(self.link.connected()))  # or a slow spare is passed over

    def close(self) -> None:
        self.link.close()

    def watch(self, card: str) -> Watch:
        return self._watches.setdefault(card, Watch())  # atomic, as the link's thread asks too

    def show(self, card: str, pixels: bytes) -> None:
        self._editions[card] += 1
        self.link.show(card, self._editions[card], pixels, pixels)

    def shown(self, card: str) -> bool:
        return self.watch(card).edition == self._editions[card]

    def start_failure(self, error: OSError) -> tuple[str, str]:
        """What went wrong, and its remedy."""
        if error.filename:
            return f"{error.filename}: {error.strerror}.", "Run this command with sudo."
        why = os.strerror(error.errno or 0)
        return f"Live cards cannot be served on port {self.link.port}: {why}.", PORT_TAKEN

    def advice(self) -> str:
        return OUT_OF_CONTACT.format(port=self.link.port)

    def _report(self, card: str, report: Report) -> None:
        self.watch(card)(report)
