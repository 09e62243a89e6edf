"""Everything that the workbench draws, gathered from the virtual devices and the views."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image

from controller.faces.hand import held_sideways
from controller.games.known import words_of
from controller.language import _
from controller.views.private import BenchSeat, Views
from controller.views.public import PublicSeat, PublicView
from firmware.seat.lights import COLOURS
from web_display.bench.coach import coach
from web_display.wall.headline import headline
from web_display.wall.legend import caps, dealer_keys, seat_labels

SCREENS = {"eink": (128, 296), "cards": (128, 296), "led": (32, 8)}
ACROSS = 4
LIGHT_NAMES = {colour: name for name, colour in COLOURS.items()}


def scene(
    views: Views, kits: Sequence[BenchSeat], settled: bool, rebooting: bool
) -> dict[str, object]:
    view = views.public
    return {
        "view": view,
        "kits": {kit.seat: kit for kit in kits},
        "sums": _sums(views) if settled else {},
        "sides": _sides(view),
        "rebooting": rebooting,
        "headline": headline(view),
        "coach": coach(views, kits, settled, rebooting),
        "caps": caps(),
        "dealer_keys": dealer_keys(view, views.dealer.can_undo),
        "seat_labels": seat_labels,
        "picture": picture,
        "glow": glow,
        "light_names": LIGHT_NAMES,
        "lights": _lights(view),
    }


def _sums(views: Views) -> dict[int, str]:
    """What the displays add up to. A computer player's are blank, so it has no sum."""
    view = views.public
    return {
        hand.seat: words_of(view.variant).arithmetic(hand.values, hand.worth)
        for hand in views.seats
        if hand.worth
        and not (seat := view.seat(hand.seat)).bot
        and (seat.has_buttons or seat.has_live_cards)
    }


def _sides(view: PublicView) -> tuple[Sequence[PublicSeat], Sequence[PublicSeat]]:
    """The near side and the far one. People sit near, and computer players across from them."""
    people = [seat for seat in view.seats if not seat.bot]
    if 0 < len(people) <= ACROSS and len(people) < len(view.seats):
        return people, [seat for seat in view.seats if seat.bot]
    half = (len(view.seats) + 1) // 2
    return view.seats[:half], view.seats[half:]


@lru_cache(maxsize=128)
def picture(display: str, pixels: bytes) -> str:
    png = BytesIO()
    sideways = display == "hand"
    image = held_sideways(pixels) if sideways else Image.frombytes("1", SCREENS[display], pixels)
    image.save(png, "PNG")
    return "data:image/png;base64," + b64encode(png.getvalue()).decode()


def _lights(view: PublicView) -> list[tuple[tuple[int, int, int], str]]:
    meanings = {
        "locked": _("In stasis"),
        "turn": _("Your turn"),
        "selected": _("Selected"),
        "fault": _("Device fault"),
    }
    if not view.rules.lock_limit:
        del meanings["locked"]
    return [(COLOURS[light], meaning) for light, meaning in meanings.items()]


def glow(colour: tuple[int, int, int]) -> str:
    """An LED at a tenth of full power still dazzles, so only its hue is kept."""
    return "#" + bytes(255 * part // max(colour) for part in colour).hex()
