"""Who may see and do what."""

import re
from contextlib import closing
from dataclasses import replace

import pytest

from controller.engine.offers import Offer, Offers
from controller.faces import face_png
from controller.games.four_card.rules import Exchange
from controller.games.four_card.ruleset import CARDS
from controller.games.known import face_of
from controller.journal.history import History
from controller.views.feed import Feed
from tests.support.phones import Visitor, approved, bare_table, signed_in
from web_display import seat
from web_display.app import create_app
from web_display.server import orders

# Enough for any action to be well formed, so that only authority can refuse it.
FOR_SEAT_1 = {
    **{"seat": 1, "to": 20, "places": [1], "place": 1, "on": True, "yes": True, "out": True},
    **{"name": "Greedo", "amount": 5, "points": 5, "reason": "luck", "paused": True},
    **{"language": "ru", "request": 1, "uid": "04AA", "pin": "none", "button": "next", "card": 1},
}
ARGUMENTS = {
    "action": sorted({*orders.PHONE_ACTIONS, *orders.DEALER_ACTIONS} - {"pair", "leave"}),
    "place": [1, 2, 3, 4],
    "filename": ["live.js"],
    "weight": ["bold"],
    "language": ["en"],
    "card": ["idiot"],
}


def urls(app, method):
    """Every route, with each of the values that might open it."""
    for rule in app.url_map.iter_rules():
        if method in rule.methods and not rule.endpoint.startswith("sealed."):
            found = [rule.rule]
            for name in rule.arguments:
                pattern = rf"<([^<>]*:)?{name}>"
                choices = re.search(rf"<any\(([^)]*)\):{name}>", rule.rule)
                values = re.findall(r"\w+", choices[1]) if choices else ARGUMENTS.get(name, [0, 1])
                found = [re.sub(pattern, str(value), url) for url in found for value in values]
            yield from found


def read(http, url):
    with closing(http.get(url, query_string={"draw": 1}, buffered=False)) as answer:
        streaming = answer.mimetype == "text/event-stream"
        return answer.status_code, next(answer.response) if streaming else answer.data


def everything(app, http):
    return {url: read(http, url) for url in urls(app, "GET")}


@pytest.fixture
def visitors(table, dealer, han):
    asking = Visitor(table)
    asking.do("pair", seat=1, by_dealer=True)
    visitors = {
        "stranger": Visitor(table),
        "asking": asking,
        "other seat": approved(table, dealer, 2),
        "dealer": dealer,
    }
    dealer.do("next")
    return visitors


def test_no_route_shows_another_seats_card(table, visitors, han):
    app, views = table.daemon.app, table.views
    hidden = set(views.seats[0].cards) - set(views.seats[1].cards)
    faces = {face_png(face_of(c, table.wall.variant)) for c in hidden}
    names = [name for card in hidden if "-" in card for name in (f'"{card}"', f"/{card}/")]
    assert faces & {body for _, body in everything(app, han.http).values()}

    for who, visitor in visitors.items():
        seen = everything(app, visitor.http)
        assert len(seen) > 15
        for url, (status, body) in seen.items():
            assert status < 500, (who, url)
            assert body not in faces or url.startswith("/pictures/"), (who, url)
            assert not [name for name in names if name.encode() in body], (who, url)


def test_no_route_answers_differently_when_another_seats_cards_do(tmp_path, table, visitors, han):
    """Stronger than a search for names: a total, a hint or a privilege would show as well."""
    views = table.views
    held = views.seats[0]
    other = replace(
        held,
        cards=tuple(card for card in CARDS if card not in held.cards)[-4:],
        worth=replace(held.worth, total=99, score=-53),
        offers=Offers([Offer("exchange", Exchange(held.seat, ()), counts=(3, 4))]),
    )
    phones = {
        phone: replace(view, hand=other) if view.hand == held else view
        for phone, view in views.phones.items()
    }

    def seen_by_each():
        for visitor in han, *visitors.values():
            visitor.http.application = app
            yield everything(app, visitor.http)

    with closing(Feed(views)) as feed:
        app = create_app(feed, table.daemon.loop.submit, History(tmp_path), tmp_path)
        holders, *others = seen_by_each()
        feed.publish(replace(views, seats=(other, *views.seats[1:]), phones=phones))
        holders_now, *others_now = seen_by_each()
    assert holders_now != holders
    assert others_now == others


@pytest.mark.parametrize("who", ["stranger", "asking", "other seat"])
def test_no_route_lets_anyone_else_act_for_a_seat_or_the_dealer(table, visitors, who):
    before = table.views
    for number, url in enumerate(urls(table.daemon.app, "POST")):
        body = {**FOR_SEAT_1, "id": str(number), "token": table.wall.token}
        assert visitors[who].http.post(url, json=body).status_code in (403, 404), url
    assert table.views.public.token == before.public.token
    assert (table.views.seats, table.views.phones) == (before.seats, before.phones)


def test_a_phone_cannot_unpair_another(table, visitors, han):
    visitors["other seat"].post("leave", seat=1)
    visitors["stranger"].post("leave", seat=1)
    assert table.wall.seats[0].paired


def test_the_console_cannot_show_a_hand_or_pair_itself(table, dealer):
    dealer.do("next")
    for other in table.wall.seats[1:]:
        dealer.do("remove", seat=other.seat)
    assert dealer.post("show", seat=1).json["code"] == "holder_shows"
    assert dealer.post("pair", seat=1).status_code == 404


def test_a_phone_approved_during_a_hand_sees_cards_from_the_next_deal(table, dealer):
    dealer.do("next")
    phone = approved(table, dealer, 1)
    assert "/seat/cards/" not in phone.sees()
    assert phone.http.get("/seat/cards/1.png?draw=1").status_code == 404
    dealer.do("void")
    dealer.do("next")
    picture = re.search(r'/seat/cards/[^"]+', phone.sees())[0]
    assert phone.http.get(picture).mimetype == "image/png"


@pytest.mark.parametrize("action", ["revoke", "remove"])
def test_an_open_stream_loses_the_cards_with_the_pairing(table, dealer, han, action):
    dealer.do("next")
    with closing(han.http.get("/seat/events", buffered=False)) as stream:
        assert b"/seat/cards/" in next(stream.response)
        dealer.do(action, seat=1)
        assert b"Which seat is yours?" in next(stream.response)
    assert han.post("call", seat=1).status_code == 403


def test_nothing_private_may_be_stored(table, dealer, han):
    dealer.do("next")
    for url in "/seat/events", "/seat/cards/1.png?draw=1", "/dealer/events":
        with closing(han.http.get(url, buffered=False)) as answer:
            assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-store")


def test_pairings_and_console_sessions_survive_a_restart(tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        dealer = signed_in(table)
        han = approved(table, dealer, 1)
        dealer.do("next")
        before = han.sees()
    with bare_table(data_dir=tmp_path) as table:
        for visitor in han, dealer:
            visitor.table, visitor.http.application = table, table.daemon.app
        assert han.sees() == before
        dealer.do("call", seat=1)


def test_asking_to_pair_is_rate_limited_for_each_address(table):
    pest = Visitor(table, address="192.168.1.66")
    statuses = [pest.post("pair", seat=1, by_dealer=True).status_code for _ in range(20)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    Visitor(table).do("pair", seat=1, by_dealer=True)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:81", "null"])
def test_no_route_acts_for_a_page_on_another_origin(table, dealer, origin):
    dealer.http.environ_base |= {"REMOTE_ADDR": "127.0.0.1", "HTTP_ORIGIN": origin}
    for url in urls(table.daemon.app, "POST"):
        answer = dealer.http.post(url, json={**FOR_SEAT_1, "id": url, "token": table.wall.token})
        assert (answer.status_code, "another site" in answer.json["error"]) == (403, True), url
    assert table.wall.phase == "lobby"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.9:8023", 200),
        ("[fe80::1]:8023", 200),
        ("Sabacc.LOCAL:8023", 200),
        ("raspberrypi", 200),
        ("rebound.example:8023", 403),
        ("192.168.1.9.rebound.example", 403),
        ("sabacc.local.rebound.example", 403),
        ("sabacc_pi:8023", 200),
        ("sabacc_pi.local", 200),
        ("sabacc_pi.example.com", 403),
        ("sabacc_pi/x", 403),
    ],
)
def test_only_addresses_and_local_names_reach_the_table(table, host, status):
    assert Visitor(table).http.get("/api/state", headers={"Host": host}).status_code == status


def test_a_page_that_fails_logs_no_card(monkeypatch, caplog, table, dealer, han):
    def fail(phone, wants_hint, views):
        raise KeyError(views.seats[0].cards)

    dealer.do("next")
    monkeypatch.setattr(seat, "_render", fail)
    with closing(han.http.get("/seat/events")) as answer:
        told = answer.text + caplog.text
    assert "KeyError in a page" in told
    assert not [card for card in table.views.seats[0].cards if card in told]
