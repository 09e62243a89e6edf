"""The dealer's console. Its templates are given the public and dealer views, and no card."""

from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request

from controller.engine import limits
from controller.engine.fields import checked, line, ranges
from controller.engine.house import HouseRules
from controller.language import _
from controller.orders import Submit
from controller.views.feed import Feed
from controller.views.private import SPARE_DIGITS, Views
from web_display.dealer.pin import Consoles, Pin, read_pin
from web_display.server import visitor
from web_display.server.app import audience_pages, json_body
from web_display.server.audience import DEALER, GUESTS
from web_display.server.limits import ALL_PIN_GUESSES, PIN_GUESSES, Throttle
from web_display.server.orders import carry_out, dealer_command
from web_display.server.streams import private_stream

RULE_RANGES = ranges(HouseRules)


@dataclass
class SignIn:
    pin: Annotated[str, line(32)]


def dealer_pages(feed: Feed, submit: Submit, data_dir: Path) -> Blueprint:
    pages = audience_pages("dealer")
    consoles = Consoles(data_dir)
    pages.record_once(lambda setup: setup.app.extensions.update({visitor.CONSOLES: consoles}))

    @lru_cache(maxsize=1)
    def guesses(pin: Pin) -> Throttle:
        """Counted against one PIN, so that a reset also ends a lockout."""
        return Throttle(PIN_GUESSES, ALL_PIN_GUESSES)

    def require_session() -> None:
        if visitor.phone() not in consoles:
            abort(403, _("Sign in with the dealer's PIN first."))

    def render(browser: str, was_in: bool, views: Views) -> str:
        if browser not in consoles:
            return render_template("dealer/sign_in.html", ended=was_in)
        return render_template(
            "dealer/console.html",
            public=views.public,
            dealer=views.dealer,
            bounds=limits,
            ranges=RULE_RANGES,
            spare_digits=SPARE_DIGITS,
        )

    @pages.get("/dealer")
    def page() -> str:
        return render_template("dealer/page.html")

    @pages.get("/dealer/events")
    def events() -> Response:
        browser = visitor.phone()
        signed_in = browser in consoles
        return private_stream(partial(render, browser, signed_in), DEALER if signed_in else GUESTS)

    @pages.post("/dealer/sign-in")
    def sign_in() -> Response:
        browser, guess = visitor.phone(), checked(SignIn, json_body()).pin
        if (pin := read_pin(data_dir)) is None:
            abort(403, _("This table has no PIN yet. Run “sabacc pin” on it to make one."))
        address = request.remote_addr or ""
        guesses(pin).take(address)
        if not pin.matches(guess):
            abort(403, _("That is not the PIN."))
        guesses(pin).give_back(address)
        consoles.admit(browser)
        return jsonify(ok=True)

    @pages.post("/dealer/sign-out")
    def sign_out() -> Response:
        require_session()
        try:
            consoles.dismiss(visitor.phone())
        except OSError:
            unsaved = _("Signed out only until a restart: the disk failed. Run “sabacc pin”.")
            abort(500, unsaved)
        return jsonify(ok=True)

    @pages.post("/dealer/<action>")
    def act(action: str) -> Response:
        require_session()
        body = json_body()
        return carry_out(dealer_command(action, body, feed.latest), body, None, submit)

    return pages
