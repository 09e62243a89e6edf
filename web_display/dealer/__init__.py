"""The dealer's console. Its templates are given the public and dealer views, and no card."""

from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request

from controller.game import rules
from controller.game.fields import checked, line, ranges
from controller.language import _
from controller.views.feed import Feed
from controller.views.orders import Submit
from controller.views.private import SPARE_DIGITS, Views
from web_display.dealer.pin import Pin, SignedOut, read_pin
from web_display.server.app import audience_pages, json_body
from web_display.server.audience import DEALER, GUESTS
from web_display.server.cookies import SecretCookie
from web_display.server.limits import ALL_PIN_GUESSES, PIN_GUESSES, Throttle
from web_display.server.orders import DEALER_ACTIONS, carry_out, dealer_command
from web_display.server.streams import private_stream

SESSION_COOKIE = SecretCookie("sabacc_dealer", "/dealer", days=30)
RULE_RANGES = ranges(rules.HouseRules)


@dataclass
class SignIn:
    pin: Annotated[str, line(32)]


def dealer_pages(feed: Feed, submit: Submit, data_dir: Path) -> Blueprint:
    pages = audience_pages("dealer")
    signed_out = SignedOut(data_dir)

    @lru_cache(maxsize=1)
    def guesses(pin: Pin) -> Throttle:
        """Counted against one PIN, so that a reset also ends a lockout."""
        return Throttle(PIN_GUESSES, ALL_PIN_GUESSES)

    def admitted(session: str) -> bool:
        pin = read_pin(data_dir)
        return pin is not None and pin.admits(session) and session not in signed_out

    def require_session() -> None:
        if not admitted(_session()):
            abort(403, _("Sign in with the dealer's PIN first."))

    def render(session: str, views: Views) -> str:
        if not admitted(session):
            return render_template("dealer/signed_out.html")
        return render_template(
            "dealer/console.html",
            public=views.public,
            dealer=views.dealer,
            bounds=rules,
            ranges=RULE_RANGES,
            spare_digits=SPARE_DIGITS,
        )

    @pages.get("/dealer")
    def page() -> str:
        if not admitted(_session()):
            return render_template("dealer/sign_in.html")
        return render_template("dealer/page.html", live=render(_session(), feed.latest))

    @pages.get("/dealer/events")
    def events() -> Response:
        # A console that is signed out is told so, where a refusal would look like lost Wi-Fi.
        if not (session := _session()):
            require_session()
        return private_stream(partial(render, session), DEALER if admitted(session) else GUESTS)

    @pages.post("/dealer/sign-in")
    def sign_in() -> Response:
        guess = checked(SignIn, json_body()).pin
        if (pin := read_pin(data_dir)) is None:
            abort(403, _("This table has no PIN yet. Run “sabacc pin” on it to make one."))
        address = request.remote_addr or ""
        guesses(pin).take(address)
        if not pin.matches(guess):
            abort(403, _("That is not the PIN."))
        guesses(pin).give_back(address)
        response = jsonify(ok=True)
        SESSION_COOKIE.write(response, pin.new_session())
        return response

    @pages.post("/dealer/sign-out")
    def sign_out() -> Response:
        require_session()
        try:
            signed_out.add(_session())
        except OSError:
            unsaved = _("Signed out only until a restart: the disk failed. Run “sabacc pin”.")
            abort(500, unsaved)
        response = jsonify(ok=True)
        SESSION_COOKIE.write(response, "")
        return response

    @pages.post("/dealer/<action>")
    def act(action: str) -> Response:
        require_session()
        kind, body = DEALER_ACTIONS.get(action) or abort(404), json_body()
        return carry_out(dealer_command(kind, body, feed.latest), body, None, submit)

    return pages


def _session() -> str:
    return SESSION_COOKIE.read()
