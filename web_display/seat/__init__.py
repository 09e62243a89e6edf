"""A player's phone. The page comes empty, and all that is in it comes sealed."""

import hmac
from functools import lru_cache, partial
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from controller.computer_player import advise
from controller.engine.fields import checked
from controller.engine.limits import MAX_NAME
from controller.engine.names import is_unnamed, likeness
from controller.engine.refusal import Message, Refused
from controller.faces import face_png
from controller.games.known import face_of
from controller.language import LANGUAGES, _, speaking, spoken
from controller.orders import Join, Submit
from controller.views.feed import Feed
from controller.views.private import SeatView, Views
from controller.views.public import PublicView
from controller.words.messages import word
from web_display.server import visitor
from web_display.server.app import audience_pages, json_body
from web_display.server.audience import GUESTS, seat_pool
from web_display.server.limits import ALL_PAIRINGS, PAIRINGS, Throttle
from web_display.server.orders import PHONE_ACTIONS, carry_out, command_kind
from web_display.server.streams import private_stream, turn_to_draw

NAMES_OFFERED = 12  # from earlier evenings
HINT_COOKIE = "sabacc_hint"  # set by the switch on the page


def seat_pages(feed: Feed, submit: Submit) -> Blueprint:
    pages = audience_pages("seat")
    pairings = Throttle(PAIRINGS, ALL_PAIRINGS)

    @pages.get("/seat")
    def page() -> str:
        return render_template("seat/page.html")

    @pages.get("/seat/events")
    def events() -> Response:
        phone = visitor.phone()
        view = feed.latest.phones.get(phone)
        pool = seat_pool(view.seat) if view and view.hand else GUESTS
        return private_stream(partial(_render, phone, _wants_hint()), pool)

    @pages.get("/seat/cards/<int:place>.png")
    def card(place: int) -> Response:
        """Addressed by place, so that no log, cache or browser history learns the card."""
        phone, views = visitor.phone(), feed.latest
        view = views.phones.get(phone)
        if not (view and view.hand and (held := dict(enumerate(view.hand.cards, 1)).get(place))):
            abort(404)
        mark = _mark(phone, views.public, view.hand, place)
        language = request.args.get("language", spoken())
        if (
            request.args.get("draw", type=int) != view.hand.draws[place - 1]
            or request.args.get("mark", mark) != mark
            or language not in LANGUAGES
        ):
            abort(404)
        with speaking(language):
            face = face_of(held, views.public.variant)
        with turn_to_draw():
            return Response(face_png(face), mimetype="image/png")

    @pages.post("/seat/<action>")
    def act(action: str) -> Response:
        phone, views = visitor.phone(), feed.latest
        # The table checks this too. Here it keeps strangers out of the loop's inbox.
        asking = action in ("pair", "join")
        if action == "join" and not views.public.party:
            abort(403, word(Message("join_at_seat")))
        if not asking and phone not in views.phones:
            abort(403, _("This phone is not paired with a seat."))
        kind, body = command_kind(action, PHONE_ACTIONS, views), json_body()
        command = checked(kind, body)
        if asking:
            pairings.take(request.remote_addr or "")
        if isinstance(command, Join):
            _check_is_new(command.name, phone, views)
        if action == "vouch" and visitor.has_been_dealer(phone):
            raise Refused("cannot_vouch")
        return carry_out(command, body, phone, submit)

    return pages


def _check_is_new(name: str, phone: str, views: Views) -> None:
    """A player who comes back in another browser types their name, and must not take a new seat."""
    if (view := views.phones.get(phone)) and view.hand:
        return
    for seat in views.public.seats:
        if seat.seated and not seat.bot and likeness(seat.name) == likeness(name):
            sentence = _(
                "%(name)s has a seat. If that is you, tap “Already at the table?”. "
                "If not, choose another name."
            )
            abort(409, sentence % {"name": seat.name})


def _mark(phone: str, public: PublicView, hand: SeatView, place: int) -> str:
    """Differs whenever the picture does, and tells nothing without the phone's secret.

    An open page asks for a picture only when its address changes.
    """
    card = hand.cards[place - 1]
    picture = (hand.seat, place, hand.draws[place - 1], card, public.variant)
    return hmac.digest(phone.encode(), repr(picture).encode(), "sha256").hex()[:16]


def _wants_hint() -> bool:
    return request.cookies.get(HINT_COOKIE) == "on"


@lru_cache(maxsize=8 * len(LANGUAGES))
def _render_choice(language: str, **shown: Any) -> str:
    """Every guest who scans the QR code is on this page, so they share one rendering."""
    return render_template("seat/choose.html", max_name=MAX_NAME, **shown)


def _choice(phone: str, views: Views) -> str:
    public, own = views.public, views.guests.get(phone)
    people = tuple(seat for seat in public.seats if seat.seated)
    here = {likeness(seat.name) for seat in people}
    own = None if own is None or likeness(own) in here else own
    names = [name for name in views.dealer.roster if likeness(name) not in here and name != own]
    dropped = views.dropped.get(phone)
    return _render_choice(
        spoken(),
        seats=people,
        dropped=None if own and dropped == "seat_changed" else dropped,
        party=public.party,
        closed=public.closed_to_guests,
        own=own,
        names=tuple(names[:NAMES_OFFERED]),
        hosting=public.party and visitor.is_dealer(phone),
    )


def _render(phone: str, wants_hint: bool, views: Views) -> str:
    public, view = views.public, views.phones.get(phone)
    if view is None or view.seat > len(public.seats):
        return _choice(phone, views)
    me = public.seat(view.seat) if view.seat else None
    # The dealer's view holds no card, and is given only to a phone that is signed in.
    dealer = views.dealer if visitor.is_dealer(phone) else None
    if view.hand is None or me is None:
        return render_template("seat/pairing.html", phone=view, me=me, public=public, dealer=dealer)
    hinted = wants_hint and public.rules.hints and view.hand.cards and not public.result
    return render_template(
        "seat/hand.html",
        public=public,
        phone=view,
        me=me,
        dealer=dealer,
        hand=view.hand,
        mark=partial(_mark, phone, public, view.hand),
        wants_hint=wants_hint,
        ask_name=is_unnamed(me.name) and not public.in_hand,
        max_name=MAX_NAME,
        advice=advise(public, view.hand) if hinted else None,
    )
