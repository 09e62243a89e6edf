"""The workbench: the virtual table to click on. It shows every hand, so it is for loopback only."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from flask import Blueprint, abort, render_template

from controller.game.cards import PLACES
from controller.views.feed import Feed
from controller.words.language import _, speaking
from web_display.access import from_loopback, json_body
from web_display.bench_scene import BenchSeat, scene

MAX_HOLD_MS = 5000
DEALER_BUTTONS = ("pulse", "next", "back")
SEAT_BUTTONS = ("1", "2", "3", "4", "ok", "fold")
DEVICES = ("pad", "board")


class Bench(Protocol):
    """Each gesture returns once the daemon has noticed it, or raises ValueError."""

    def press(self, button: str, seat: int | None = None, hold_ms: int | None = None) -> None: ...
    def place(self, seat: int, card: int) -> None: ...
    def lift(self, seat: int, card: int) -> None: ...
    def plug(self, seat: int, device: str) -> None: ...
    def unplug(self, seat: int, device: str) -> None: ...
    def settled(self) -> bool: ...
    def lamp(self) -> bool: ...
    def seats(self) -> Sequence[BenchSeat]: ...


def bench_pages(feed: Feed, bench: Bench) -> Blueprint:
    pages = Blueprint("bench", __name__)
    seats = range(1, len(bench.seats()) + 1)

    @pages.before_request
    def only_from_here() -> None:
        if not from_loopback():
            abort(403, _("The workbench opens only on the computer that runs the demo."))

    def render(template: str) -> str:
        settled = bench.settled()
        views = feed.latest
        with speaking(views.public.language):  # the language of the cards that it shows
            return render_template(template, **scene(views, bench.seats(), settled, bench.lamp()))

    @pages.get("/bench")
    def page() -> str:
        return render("bench.html")

    @pages.get("/bench/table")
    def table() -> str:
        return render("bench_table.html")

    @pages.get("/api/bench")
    def displays() -> dict[str, object]:
        # Asked first, so that faces read after a "settled" are never the old ones.
        settled = bench.settled()
        faces = [{"seat": seat.seat, "faces": seat.faces} for seat in bench.seats()]
        return {"settled": settled, "seats": faces}

    @pages.post("/api/bench/press")
    def press() -> dict[str, bool]:
        body = _body("button", "seat", "hold_ms")
        seat = None if body.get("seat") is None else _number(body, "seat", seats)
        button = _choice(body, "button", SEAT_BUTTONS if seat else DEALER_BUTTONS)
        held = body.get("hold_ms") is not None
        hold_ms = _number(body, "hold_ms", range(1, MAX_HOLD_MS + 1)) if held else None
        return _do(bench.press, button, seat, hold_ms)

    @pages.post("/api/bench/<any(place, lift):gesture>")
    def move_card(gesture: str) -> dict[str, bool]:
        body = _body("seat", "card")
        move = bench.place if gesture == "place" else bench.lift
        return _do(move, _number(body, "seat", seats), _number(body, "card", PLACES))

    @pages.post("/api/bench/<any(plug, unplug):gesture>")
    def move_cable(gesture: str) -> dict[str, bool]:
        body = _body("seat", "device")
        move = bench.plug if gesture == "plug" else bench.unplug
        return _do(move, _number(body, "seat", seats), _choice(body, "device", DEVICES))

    return pages


def _do(gesture: Callable[..., None], *arguments: object) -> dict[str, bool]:
    try:
        gesture(*arguments)
    except ValueError as error:
        abort(400, str(error))
    return {"ok": True}


def _body(*keys: str) -> dict[str, Any]:
    body = json_body()
    if unknown := [key for key in body if key not in keys]:
        abort(400, f"Unknown key {unknown[0][:40]!a}. The keys are: {', '.join(keys)}.")
    return body


def _number(body: Mapping[str, object], key: str, allowed: Sequence[int]) -> int:
    value = body.get(key)
    if type(value) is not int or value not in allowed:
        abort(400, f'"{key}" must be a whole number from {allowed[0]} to {allowed[-1]}.')
    return value


def _choice(body: Mapping[str, object], key: str, allowed: Sequence[str]) -> str:
    value = body.get(key)
    if not isinstance(value, str) or value.lower() not in allowed:
        choices = ", ".join(f'"{choice}"' for choice in allowed)
        whose = ' A seat\'s buttons need "seat".' if allowed is DEALER_BUTTONS else ""
        abort(400, f'"{key}" must be one of {choices}.{whose}')
    return value.lower()
