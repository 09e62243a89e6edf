"""The workbench: the virtual table to click on. It shows every hand, so it is for loopback only."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Protocol

from flask import Blueprint, abort, render_template
from pydantic import WrapValidator

from controller.engine.commands import Place, Seat
from controller.engine.fields import Between, checked, one_of
from controller.file_keys import section
from controller.language import _, speaking
from controller.views.feed import Feed
from controller.views.private import BenchCard, BenchSeat
from firmware.card_wire import CONTROLS
from web_display.bench.scene import scene
from web_display.server.app import audience_pages, json_body
from web_display.server.sites import from_loopback

DEALER_BUTTONS = ("pulse", "next", "back")
SEAT_BUTTONS = ("1", "2", "3", "4", "5", "ok", "fold")
CABLES, CARD_FAULTS = ("pad", "board"), ("card", "battery")
SPARE = "spare"

PlaceOrSpare = Annotated[
    Place, WrapValidator(lambda card, check: card if card == SPARE else check(card))
]


@section
@dataclass
class Press:
    button: Annotated[str, one_of(DEALER_BUTTONS + SEAT_BUTTONS + CONTROLS)]
    seat: Seat | None = None
    hold_ms: Annotated[int, Between(1, 5000)] | None = None
    card: Place | None = None


@section
@dataclass
class ChipCard:
    seat: Seat
    card: PlaceOrSpare


@section
@dataclass
class Cable:
    device: Annotated[str, one_of(CABLES + CARD_FAULTS)]
    seat: Seat | None = None
    card: PlaceOrSpare | None = None


class Bench(Protocol):
    """Each gesture returns once the daemon has noticed it, or raises ValueError."""

    def press(
        self, button: str, seat: int | None, hold_ms: int | None, card: int | None
    ) -> None: ...
    def place(self, seat: int, card: int | str) -> None: ...
    def lift(self, seat: int, card: int | str) -> None: ...
    def plug(self, seat: int | None, device: str, card: int | str | None) -> None: ...
    def unplug(self, seat: int | None, device: str, card: int | str | None) -> None: ...
    def reboot(self) -> None: ...
    def rebooting(self) -> bool: ...
    def settled(self, *, captions: bool = True) -> bool: ...
    def spare(self) -> BenchCard | None: ...
    def lamp(self) -> bool: ...
    def seats(self) -> Sequence[BenchSeat]: ...


def bench_pages(feed: Feed, bench: Bench) -> Blueprint:
    pages = audience_pages("bench")

    @pages.before_request
    def only_from_here() -> None:
        if not from_loopback():
            abort(403, _("The workbench opens only on the computer that runs the demo."))

    def render(template: str) -> str:
        settled = bench.settled(captions=False)
        views = feed.latest
        with speaking(views.public.language):  # the language of the cards that it shows
            drawn = scene(views, bench.seats(), settled, bench.rebooting())
            return render_template(template, **drawn, lamp=bench.lamp(), spare=bench.spare())

    @pages.get("/bench")
    def page() -> str:
        return render("bench/page.html")

    @pages.get("/bench/table")
    def table() -> str:
        return render("bench/table.html")

    @pages.get("/api/bench")
    def displays() -> dict[str, object]:
        # Asked first, so that faces read after a "settled" are never the old ones.
        settled = bench.settled()
        faces = [{"seat": seat.seat, "faces": seat.faces} for seat in bench.seats()]
        return {"settled": settled, "seats": faces}

    @pages.post("/api/bench/press")
    def press() -> dict[str, bool]:
        press = checked(Press, json_body())
        if (press.seat is None) != (press.button in DEALER_BUTTONS):
            abort(400, "A seat's button needs \"seat\", and a dealer's button takes none.")
        if (press.card is None) == (press.button in CONTROLS):
            abort(400, 'A live card\'s control needs "card", and no other button takes one.')
        return _do(bench.press, press)

    @pages.post("/api/bench/<any(place, lift):gesture>")
    def move_card(gesture: str) -> dict[str, bool]:
        return _do(getattr(bench, gesture), checked(ChipCard, json_body()))

    @pages.post("/api/bench/<any(plug, unplug):gesture>")
    def move_cable(gesture: str) -> dict[str, bool]:
        cable = checked(Cable, json_body())
        if (cable.card is None) == (cable.device in CARD_FAULTS):
            abort(400, 'The devices "card" and "battery" need "card", and no other takes one.')
        if (cable.seat is None) != (str(cable.card) == SPARE):
            abort(400, 'A device needs "seat". Only the spare card takes none.')
        return _do(getattr(bench, gesture), cable)

    @pages.post("/api/bench/reboot")
    def reboot() -> dict[str, bool]:
        return _do(bench.reboot)

    return pages


def _do(gesture: Callable[..., None], arguments: object = None) -> dict[str, bool]:
    try:
        gesture(**(vars(arguments) if arguments else {}))
    except ValueError as error:
        abort(400, str(error))
    return {"ok": True}
