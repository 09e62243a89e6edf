"""Streams and connections by the hundred, on real sockets."""

import socket
import threading
from base64 import b64decode
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from flask import Flask, request

from controller.engine.commands import Next, Pulse
from controller.views.feed import Feed
from tests.support.phones import Visitor, bare_table
from tests.support.sealed import Line, stream_address
from tests.support.waiting import until
from web_display.server import limits, streams
from web_display.server import listener as server
from web_display.server.app import BaseApp
from web_display.server.sites import from_loopback

WALL = "/wall/events"


class Crowd(ExitStack):
    def __init__(self, port):
        super().__init__()
        self.port = port

    def connect(self, address="127.0.0.1"):
        connection = HTTPConnection("127.0.0.1", self.port, 30, (address, 0))
        self.enter_context(closing(connection)).connect()
        return connection

    def get(self, url, address="127.0.0.1"):
        connection = self.connect(address)
        connection.request("GET", url)
        return self.enter_context(connection.getresponse())

    def follow(self, visitor):
        """The visitor's sealed stream."""
        connection = self.connect()
        line = Line(visitor.http.secret)
        connection.request("POST", "/sealed/hello", line.hello)
        line.agree(connection.getresponse().read())
        box, unseal = line.seal("GET", f"{visitor.page}/events")
        stream = self.get(stream_address(box))
        stream.unseal = unseal
        return stream

    def stall(self, url):
        """Ask, and never read."""
        sock = self.enter_context(socket.socket())
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        sock.connect(("127.0.0.1", self.port))
        sock.sendall(f"GET {url} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert sock.recv(12) == b"HTTP/1.1 200"


def event(stream):
    """The next message, passing over heartbeats."""
    while True:
        lines = b"".join(iter(stream.readline, b"\n"))
        if lines.startswith(b"data:"):
            unseal = getattr(stream, "unseal", None)
            return (unseal(b64decode(lines[5:])).body if unseal else lines).decode()


def hears(stream, text):
    return until(lambda: text in event(stream))


@pytest.fixture
def crowd(table):
    with Crowd(urlsplit(table.url).port) as crowd:
        yield crowd


@pytest.fixture
def loud(table):
    """A server whose one stream sends far more than any buffer holds."""
    feed, renders = Feed(table.views), []

    def render(public):
        renders.append(public.hand)
        return f"hand {public.hand}." + "x" * 50_000

    app = BaseApp(feed)
    app.add_url_rule("/api/loud", "loud", lambda: streams.json_stream(render))
    with closing(server.Server(app, "127.0.0.1", 0)) as served, closing(feed):
        served.start()
        with Crowd(served.port) as crowd:
            yield feed, renders, crowd


def deal(feed, hand):
    feed.publish(replace(feed.latest, public=replace(feed.latest.public, hand=hand)))


def test_a_full_house_of_guests_leaves_room_for_the_wall_dealer_and_seats(
    table, dealer, han, crowd
):
    for _ in range(50):
        crowd.stall("/api/events")
    guests = [crowd.get("/api/events") for _ in range(limits.GUEST_STREAMS - 50)]
    assert {guest.status for guest in guests} == {200}
    refused = crowd.get("/api/events")
    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert b"Too many people" in refused.read()
    assert Visitor(table, address="127.0.0.1").http.get("/seat/events").status_code == 503

    wall = crowd.get(WALL)
    console = crowd.follow(dealer)
    phone = crowd.follow(han)
    table.order(Next())
    table.order(Pulse())

    assert wall.status == 200
    assert event(wall)
    assert hears(console, "1 pulse")
    assert hears(phone, "?draw=2")
    assert all(hears(guest, '"pulses": 1') for guest in guests)

    guests.pop().close()
    until(lambda: crowd.get("/api/events").status == 200)


def test_a_tv_gets_in_however_many_walls_the_guests_open(table):
    def watch(address):
        http = table.daemon.app.test_client()
        answer = http.get(WALL, buffered=False, environ_base={"REMOTE_ADDR": address})
        return streams_open.enter_context(closing(answer)).status_code

    with ExitStack() as streams_open:
        statuses = [watch(f"192.168.1.{100 + number % 20}") for number in range(320)]
        assert statuses[-1] == 503
        assert watch("192.168.1.2") == 200


def test_a_newcomer_takes_a_stream_from_the_greediest_address(crowd):
    greedy = [crowd.get("/api/events", "127.0.0.2") for _ in range(limits.GUEST_STREAMS)]
    assert event(crowd.get("/api/events", "127.0.0.3"))
    until(lambda: not greedy[-1].fp.read1())
    assert crowd.get("/api/events", "127.0.0.2").status == 503


def test_a_phones_dead_streams_never_lock_it_out(han, crowd):
    opened = [crowd.follow(han) for _ in range(limits.SEAT_STREAMS + 2)]
    assert "data-paired" in event(opened[-1])
    until(lambda: not opened[0].fp.read1())


def test_idle_connections_give_way_and_streams_do_not(monkeypatch, table, crowd):
    monkeypatch.setattr(server, "CONNECTIONS", 40)
    stream = crowd.get("/api/events", "127.0.0.2")
    patient = crowd.connect("127.0.0.3")
    idle = [crowd.connect("127.0.0.2") for _ in range(150)]
    idle[-1].sock.sendall(b"GET / HTTP/1.1\r\nHost: loc")
    assert crowd.get("/api/state").status == 200
    assert idle[0].sock.recv(1) == b""
    patient.request("GET", "/api/state")
    assert patient.getresponse().read()
    table.order(Next())
    assert hears(stream, '"hand": 1')


def test_stalled_streams_hold_up_nobody_and_each_view_is_rendered_once(loud):
    feed, renders, crowd = loud
    for _ in range(10):
        crowd.stall("/api/loud")
    reader = crowd.get("/api/loud")
    assert hears(reader, "hand 0.")
    for hand in range(1, 30):
        deal(feed, hand)
        assert hears(reader, f"hand {hand}.")
    assert renders == list(range(30))


def test_a_view_that_looks_the_same_brings_only_a_heartbeat(monkeypatch, loud):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.05)
    feed, renders, crowd = loud
    reader = crowd.get("/api/loud")
    event(reader)
    deal(feed, 0)
    until(lambda: len(renders) == 2)
    assert {reader.readline() for _ in range(8)} == {b": beat\n", b"\n"}


def test_closing_ends_every_stream_and_thread():
    def serving():
        return {t for t in threading.enumerate() if t.name in ("page", "web", "streams")} - before

    before = set(threading.enumerate())
    with ExitStack() as later:
        with bare_table() as table:
            crowd = later.enter_context(Crowd(urlsplit(table.url).port))
            crowd.stall(WALL)
            stream = crowd.get("/api/events")
            assert serving()
        until(lambda: not stream.fp.read1())
        until(lambda: not serving())


@pytest.mark.parametrize("chunked", [False, True])
def test_a_huge_body_gets_its_refusal(crowd, chunked):
    connection, body = crowd.connect(), b" " * 3_000_000
    connection.request("POST", "/dealer/sign-in", iter([body]) if chunked else body)
    answer = connection.getresponse()
    assert (answer.status, b"too long" in answer.read()) == (413, True)


def test_a_reader_that_takes_nothing_is_shed(monkeypatch, request):
    monkeypatch.setattr(server, "STALL_SECONDS", 1)
    feed, _, crowd = request.getfixturevalue("loud")
    before = set(threading.enumerate())
    crowd.stall("/api/loud")
    (writer,) = [thread for thread in set(threading.enumerate()) - before if thread.name == "page"]
    deal(feed, 1)
    until(lambda: not writer.is_alive())


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this kernel has no IPv6")
def test_an_ipv6_socket_takes_ipv4_peers_under_their_own_addresses():
    app = Flask(__name__)
    app.get("/")(lambda: f"{request.remote_addr} {from_loopback()}")
    # The same kind of socket as "::" gets, but on loopback alone.
    with closing(server.Server(app, "::ffff:127.0.0.1", 0)) as web, Crowd(web.port) as crowd:
        web.start()
        assert crowd.get("/", "127.0.0.2").read() == b"127.0.0.2 True"
