"""The choices that make one table differ from another, its language among them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from controller.faces.card import Face
from controller.faces.hand import HandPicture
from controller.numerals import BUILT_NUMERALS, NUMERALS

DEALER_PINS = {"pulse": 17, "next": 27, "back": 22, "lamp": 23}  # BCM; buttons close to ground
SEAT_COLOURS = (
    "#e5484d",
    "#3e9bff",
    "#46c06a",
    "#f5c542",
    "#b57cff",
    "#ff8f3e",
    "#2fd0c8",
    "#ff7ac2",
)

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}

MAX_USB_DEVICES = 32  # on a Pi 4, hubs included
HUB_PORTS = 7
CHIPS_IN_A_HUB = 2  # a 7-port hub is two 4-port hubs, and counts twice


class PlanError(Exception):
    """A table that cannot be built. The message says why, and what to choose instead."""


@dataclass(frozen=True)
class Build:
    seats: int
    pad: str  # slots, board, tap (one reader for the whole table) or none
    display: str  # eink, led, cards (a live card per place), hand (one per seat) or none (phones)
    dealer: str  # full, pulse (that button alone) or none (a laptop is the table)
    thickness: float = 3.0  # of the sheet to be cut, in millimetres
    places: int = 4  # cards to a seat
    bed: tuple[float, float] = (600, 400)  # the laser cutter's, in millimetres
    kerf: float = 0  # the width of its cut
    paper: str = "a4"

    def __post_init__(self) -> None:
        if self.panels and self.places > len(BUILT_NUMERALS):
            raise PlanError(
                "A seat board has four displays. "
                "For five places, choose --display cards, hand or none."
            )
        if self.pad == "none" and not self.live_cards:
            raise PlanError(
                "Only live cards lock without a pad. "
                "Choose --display hand or cards, or another --pad."
            )
        if self.laptop and not laptop_will_do(self.pad, self.display):
            raise PlanError(
                "This table needs a Pi, which lives in the dealer's box. Choose --dealer pulse "
                "or full. A laptop will do for --display hand with --pad none."
            )
        if self.pad == "board" and self.display == "none":
            raise PlanError(
                "A board pad hangs on the seat board, and a seat without displays has none. "
                "Choose --pad tap or slots, or --display eink, led, cards or hand."
            )
        if self.usb_devices > MAX_USB_DEVICES:
            raise PlanError(
                f"This table would have {self.usb_devices} USB devices, hubs included, and a "
                f"Pi 4 takes {MAX_USB_DEVICES}. Choose fewer --seats, --pad tap, or --pad board "
                "with displays, which needs one cable a seat."
            )

    @property
    def panels(self) -> int:
        return self.seats if self.display in ("eink", "led") else 0

    @property
    def boards(self) -> int:
        """How many Picos it has. At a seat of live cards, the Pico drives only the pad."""
        return self.seats if self.pad == "board" else self.panels

    @property
    def seats_in_words(self) -> str:
        return "1 seat" if self.seats == 1 else f"{self.seats} seats"

    @property
    def laptop(self) -> bool:
        return self.dealer == "none"

    @property
    def live_cards_a_seat(self) -> int:
        return {"cards": self.places, "hand": 1}.get(self.display, 0)

    @property
    def spare_live_cards(self) -> int:
        """A seat of one board needs none, since a phone can take its place."""
        return int(self.display == "cards")

    @property
    def live_cards(self) -> int:
        return self.seats * self.live_cards_a_seat + self.spare_live_cards

    @property
    def chip_cards(self) -> bool:
        """Whether plain NFC cards go on the pad, in place of live ones."""
        return self.pad != "none" and self.display != "cards"

    @property
    def labelled(self) -> bool:
        """Whether each place has a card of its own, which needs a label."""
        return self.chip_cards or self.display == "cards"

    @property
    def numerals(self) -> tuple[str, ...]:
        return NUMERALS[: self.places]

    @property
    def antennas(self) -> int:
        """How many one seat's pad has. A Pico has pins for four."""
        return {"slots": self.places, "board": len(BUILT_NUMERALS)}.get(self.pad, 0)

    @property
    def readers(self) -> int:
        return 1 if self.pad == "tap" else self.antennas * self.seats

    @property
    def usb_readers(self) -> int:
        return 0 if self.pad == "board" else self.readers

    @property
    def cables(self) -> int:
        return self.boards + self.usb_readers

    @property
    def hubs(self) -> int:
        return 0 if self.cables <= 1 else math.ceil(self.cables / HUB_PORTS)

    @property
    def usb_devices(self) -> int:
        """Counts the hub inside the Pi too."""
        return self.cables + self.hubs * CHIPS_IN_A_HUB + 1

    @property
    def dealer_buttons(self) -> tuple[str, ...]:
        return {"none": (), "pulse": ("pulse",), "full": ("pulse", "next", "back")}[self.dealer]

    @property
    def lamp(self) -> bool:
        return self.dealer == "full"


def laptop_will_do(pad: str, display: str) -> bool:
    """Whether `sabacc party` can run such seats, with no Pi."""
    return display == "hand" and pad == "none"


NAMED_BUILDS = {
    "hands": Build(seats=4, pad="none", display="hand", dealer="none", places=5),
    "starter": Build(seats=4, pad="tap", display="none", dealer="pulse", places=5),
    "full": Build(seats=6, pad="board", display="eink", dealer="full"),
    "cards": Build(seats=2, pad="board", display="cards", dealer="full", places=5),
}


class Ranking(NamedTuple):
    title: str
    hands: tuple[tuple[str, str, tuple[Face, ...]], ...]  # a name, its meaning and an example
    notes: tuple[tuple[str, str], ...]  # under the hands


class ValuesCard(NamedTuple):
    id: str
    name: str
    characters: tuple[Face, ...]
    notes: tuple[tuple[str, str], ...]  # a heading and its text
    ranking: Ranking | None = None  # for the back of the card


class Wording(NamedTuple):
    language: str
    engraved: dict[str, str]  # by button, what a button does in betting, or part of a pad
    seats: tuple[str, ...]  # "Seat 1" and so on
    suits: tuple[Face, ...]  # for the corners of the chip cards' labels
    variants: tuple[ValuesCard, ...]
    hand: tuple[Face, ...]  # for the pictures
    glass: HandPicture  # and for those of a board that shows a whole hand
