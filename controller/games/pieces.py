"""The common pieces that a game's part of a page is made of. All their words are translated."""

from pathlib import Path
from typing import NamedTuple

from controller.language import _
from controller.views.public import PublicView


class Medal(NamedTuple):
    """A round piece in the middle of the table, such as a pot, the dice or a target."""

    id: str  # "orb" is the one that glows for a pulse and shows its countdown
    title: str
    text: str = "–"
    dice: tuple[int | str, ...] = ()  # in place of the text: a number of pips, or a face's sign
    colour: str = ""  # of the dice, as in CSS, if they are not ivory


class Badge(NamedTuple):
    """Something that a seat has, or that is in force for the whole table."""

    title: str
    picture: Path | None = None  # an SVG file in the game's `pictures` folder
    meaning: str = ""
    id: str = ""  # the `token` of the offers that would use it


def pulse_count(view: PublicView) -> list[Medal]:
    if (limit := view.rules.pulses_per_hand) == 0:
        return []
    return [
        Medal("orb", _("Pulses"), str(view.pulses) if limit is None else f"{view.pulses}/{limit}")
    ]
