"""The pages of an evening on a fake clock, read and used without a browser."""

import json
import uuid
from html.parser import HTMLParser

from jinja2 import StrictUndefined

from controller.journal.history import History
from controller.views.feed import Feed
from tests.support.sealed import SealedClient
from web_display.app import create_app
from web_display.dealer.pin import reset_pin


class _Controls(HTMLParser):
    """What each button and form that is not disabled would post."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-body" in attrs and "disabled" not in attrs:
            self.found.append((tag, attrs["data-post"], json.loads(attrs["data-body"])))


class Browsing:
    """`http` is both seat 1's phone and the console. An undefined name in a template fails."""

    def __init__(self, evening):
        self.evening, self.feed = evening, Feed(evening.views)
        self.app = create_app(self.feed, self._submit, History(evening.folder), evening.folder)
        self.app.config["LISTENS_ON"] = "127.0.0.1"
        self.app.jinja_env.undefined, self.app.testing = StrictUndefined, True
        self.phones = {}
        self.http = self.phone(1)
        self.http.post("/dealer/sign-in", json={"pin": reset_pin(evening.folder)})
        self.http.set_cookie("sabacc_hint", "on")

    def _submit(self, order):
        self.evening.order(**vars(order))

    def phone(self, seat):
        if seat not in self.phones:
            self.phones[seat] = SealedClient(self.app)
            self.evening.approve(self.phones[seat].phone, seat)
        return self.phones[seat]

    def get(self, path):
        self.feed.publish(self.evening.views)
        response = self.http.get(path)
        assert response.status_code == 200, path
        if path in ("/seat", "/dealer"):
            response.data = self.http.page(path)
        return response

    def on_phone(self, offer, move):
        phone = self.phone(move.seat)
        for place in getattr(move, "places", ()):
            self._use(phone, "/seat", "select", {"seat": move.seat, "place": place, "on": True})
        self._use(phone, "/seat", move.action(), vars(move))

    def on_console(self, offer, move):
        self._use(self.http, "/dealer", move.action(), vars(move))

    def _use(self, http, page, action, fields):
        """The page must have a control for this, and for each other move that needs no cards."""
        self.feed.publish(self.evening.views)
        controls, seat = _Controls(http.page(page)).found, self.evening.wall.seat(fields["seat"])
        own = [] if seat.selected else [each for top in seat.offers.own for each in top.complete]
        others = [(o.move.action(), vars(o.move)) for o in own if not (o.counts or o.reveals)]
        for name, wanted in json.loads(json.dumps([(action, fields), *others])):
            assert any(
                url == f"{page}/{name}"
                and (body == wanted or (tag == "form" and body["seat"] == seat.seat))
                for tag, url, body in controls
            ), f"Nothing on {page} sends {name} {wanted}."
        sent = {"id": uuid.uuid4().hex, "token": self.evening.wall.token}
        answer = http.post(f"{page}/{action}", json=fields | sent)
        assert answer.status_code == 200, answer.json
