import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from controller.config.cues import CueConfig
from controller.cues import sending, web
from controller.cues.cue import Cue
from controller.cues.sending import Outbox
from controller.cues.web import WebCues
from controller.engine.commands import Next, Pulse
from controller.orders import Lock, Order
from tests.support.room import babbler, cue_text, daemon_with, free_port, lamp
from tests.support.waiting import until


@contextmanager
def firing(*cues):
    with closing(WebCues([CueConfig(*cue) for cue in cues])) as sender:
        sender.start()
        yield lambda *names: sender.send([Cue(name, {}) for name in names])


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(web, "RETRY_SECONDS", (0.01,) * len(web.RETRY_SECONDS))


@pytest.fixture
def clock(monkeypatch):
    clock = type("Clock", (), {"now": 0, "monotonic": lambda self: self.now})()
    monkeypatch.setattr(sending, "PATIENCE", 60)
    monkeypatch.setattr(sending, "time", clock)
    monkeypatch.setattr(web, "time", clock)
    return clock


class Resolver:
    """Stands in for the system's. As with a real lamp, whoever asks for IPv6 is kept waiting."""

    def __init__(self):
        self.address = "127.0.0.1"
        self.asked = 0
        self.answers_ipv4, self.answers_ipv6 = threading.Event(), threading.Event()
        self.answers_ipv4.set()

    def __call__(self, host, port, family=0, *more, **options):
        self.asked += 1
        (self.answers_ipv4 if family == socket.AF_INET else self.answers_ipv6).wait()
        if family == socket.AF_INET6 or not self.address:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (self.address, port or 0))]


@pytest.fixture
def resolver(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", resolver := Resolver())
    yield resolver
    resolver.answers_ipv4.set()
    resolver.answers_ipv6.set()


def named(server):
    return f"http://lamp.local:{server.port}"


def paths(server):
    return [heard.path for heard in server.heard]


def test_a_body_is_posted_as_written_and_no_body_is_a_get():
    with lamp() as wled:
        login = wled.url.replace("//", "//han:s%2Fo@")
        cues = [(f"{wled.url}/json/state", '{"ps": 3}'), (f"{wled.url}/win&PL=4", None)]
        cues += [(f"{login}/свет?a=b c&d=%20", "%(hand)s {ход}"), (wled.url, "")]
        with firing(*(("pulse", *cue) for cue in cues)) as fire:
            fire("deal", "pulse")
            until(lambda: len(wled.heard) == 4)
    assert {(h.method, h.path, h.headers.get("Content-Type"), h.body) for h in wled.heard} == {
        ("POST", "/json/state", "application/json", '{"ps": 3}'),
        ("GET", "/win&PL=4", None, ""),
        (
            "POST",
            "/%D1%81%D0%B2%D0%B5%D1%82?a=b%20c&d=%20",
            "text/plain; charset=utf-8",
            "%(hand)s {ход}",
        ),
        ("POST", "/", "text/plain; charset=utf-8", ""),
    }
    logins = [heard.headers.get("Authorization") for heard in wled.heard]
    assert list(filter(None, logins)) == ["Basic aGFuOnMvbw=="]


def test_one_receiver_hears_cues_in_order_even_at_several_addresses():
    names = ("showdown", "bust", "sabacc")
    with lamp() as wled, firing(*((name, f"{wled.url}/{name}") for name in names)) as fire:
        fire(*names * 5)
        until(lambda: len(wled.heard) == 15)
    assert paths(wled) == [f"/{name}" for name in names] * 5


@pytest.mark.parametrize(("status", "advice"), [(302, "redirect"), (401, "token"), (404, "url")])
def test_a_refusal_is_logged_once_without_its_secrets_and_never_followed(caplog, status, advice):
    with lamp() as server:
        url = server.url.replace("//", "//han:SECRET@") + f"/{status}/SECRET?key=SECRET"
        with firing(("pulse", url, "SECRET")) as fire:
            fire("pulse", "pulse", "pulse")
            until(lambda: len(server.heard) == 3)
    [line] = caplog.messages
    assert line.startswith(f"Cue 1's receiver, {server.url}, answered with status {status}.")
    assert advice in line and "SECRET" not in line and "/elsewhere" not in paths(server)


@pytest.mark.parametrize(
    ("manner", "cause"),
    [
        ({}, "did not answer"),
        ({"first": b"HTTP/1.1 200 OK\r\nX: ", "then": b"x", "pause": 0.02}, "did not answer"),
        ({"then": b"\x1b[2J" * 10_000}, "gave no HTTP answer"),
    ],
    ids=["silent", "dripping", "flooding"],
)
def test_a_receiver_that_never_finishes_is_given_up_on(monkeypatch, caplog, manner, cause):
    monkeypatch.setattr(sending, "PATIENCE", 0.2)
    with babbler(**manner) as server, firing(("pulse", server.url)) as fire:
        fire("pulse", "pulse")
        until(lambda: len(server.callers) == 2 and cause in caplog.text)
    assert "\x1b[2J" not in caplog.text


def test_cues_that_waited_too_long_are_dropped(clock):
    with lamp() as wled:
        url = f"{wled.url}/hold"
        with firing(*((name, url, name) for name in ("deal", "pulse", "showdown"))) as fire:
            fire("deal")
            until(lambda: wled.heard)
            fire("pulse")
            clock.now += sending.STALE_AFTER + 1
            fire("showdown")
            wled.released.set()
            until(lambda: len(wled.heard) == 2)
    assert [heard.body for heard in wled.heard] == ["deal", "showdown"]


def test_a_slow_lamp_hears_no_cue_until_it_has_answered_the_last(clock):
    with lamp() as wled, lamp() as other:
        cues = ("lock", f"{wled.url}/hold"), ("pulse", f"{wled.url}/pulse"), ("pulse", other.url)
        with firing(*cues) as fire:
            fire("lock", "lock", "pulse")
            until(lambda: wled.heard and other.heard)
            clock.now += 1
            assert paths(wled) == ["/hold"]
            wled.released.set()
            until(lambda: len(wled.heard) == 3)
    assert paths(wled) == ["/hold", "/hold", "/pulse"]


def test_a_lamp_that_falls_behind_skips_to_the_latest_cue(clock):
    with lamp() as wled, firing(("lock", f"{wled.url}/hold"), ("pulse", wled.url)) as fire:
        fire("lock", "lock", "lock", "pulse")
        until(lambda: wled.heard)
        clock.now += 2.9
        wled.released.set()
        until(lambda: "/" in paths(wled))
    assert paths(wled) == ["/hold", "/"]


def test_a_busy_lamp_gets_the_cue_again_before_the_next(caplog):
    with lamp() as wled, firing(("lock", f"{wled.url}/busy"), ("pulse", wled.url)) as fire:
        fire("lock", "pulse")
        until(lambda: "/" in paths(wled))
    assert paths(wled) == ["/busy", "/busy", "/"] and not caplog.messages


@pytest.mark.parametrize(("status", "calls"), [(503, 4), (429, 4), (500, 1)])
def test_only_a_call_that_was_not_acted_on_is_repeated(caplog, status, calls):
    with lamp() as wled, firing(("lock", f"{wled.url}/{status}"), ("pulse", wled.url)) as fire:
        fire("lock", "pulse")
        until(lambda: "/" in paths(wled))
    assert paths(wled) == [f"/{status}"] * calls + ["/"] and f"status {status}" in caplog.text


def test_a_look_up_of_ipv6_that_hangs_delays_no_cue(resolver):
    with lamp() as wled, firing(("pulse", named(wled))) as fire:
        fire("pulse", "pulse")
        until(lambda: len(wled.heard) == 2)
    assert wled.heard[0].headers["Host"] == f"lamp.local:{wled.port}"


def test_a_name_is_looked_up_ahead_and_its_address_serves_while_the_next_look_up_hangs(resolver):
    resolver.answers_ipv6.set()
    with lamp() as wled, firing(("pulse", named(wled))) as fire:
        until(lambda: resolver.asked == 2)
        resolver.answers_ipv4.clear()
        for count in 1, 2, 3:
            fire("pulse")
            until(lambda count=count: len(wled.heard) == count)


@pytest.mark.parametrize(("before", "cause"), [(None, "does not know"), ("127.0.0.2", "refused")])
def test_a_lamp_that_is_switched_on_late_or_moves_is_found(resolver, caplog, before, cause):
    resolver.address = before
    resolver.answers_ipv6.set()
    with lamp() as wled, firing(("pulse", named(wled))) as fire:
        fire("pulse")
        until(lambda: cause in caplog.text)
        resolver.address = "127.0.0.1"
        until(lambda: fire("pulse") or wled.heard)


def test_a_full_outbox_keeps_the_latest():
    outbox = Outbox()
    outbox.put(*range(1000))
    assert [each.item for each in outbox.take()] == [*range(1000)][-sending.MOST_WAITING :]


def test_play_other_receivers_and_the_shutdown_go_on_while_one_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE", 600)  # longer than a test may take
    monkeypatch.setattr(sending, "STALE_AFTER", 600)
    with babbler() as silent, lamp() as wled, lamp() as stuck:
        hanging = (silent.url, f"{stuck.url}/hold", f"http://127.0.0.1:{free_port()}")
        room = "".join(cue_text("pulse", url) for url in hanging)
        room += "".join(cue_text(name, wled.url, name) for name in ("deal", "lock", "pulse"))
        room += f'[mqtt]\nhost = "127.0.0.1"\nport = {silent.port}\n'
        with daemon_with(tmp_path, room) as daemon:
            for command in Next(), Lock(2, 3, True), *[Pulse()] * 50:  # more than the wall's log
                daemon.loop.submit(Order(command))
            until(lambda: paths(wled).count("/") == 52 and len(silent.callers) == 2)
        with daemon_with(
            tmp_path, cue_text("pulse", wled.url, "again") + cue_text("deal", wled.url)
        ) as daemon:
            daemon.loop.submit(Order(Pulse()))
            until(lambda: wled.heard[-1].body == "again")
    bodies = [heard.body for heard in wled.heard if heard.path == "/"]
    assert bodies == ["deal", "lock", *["pulse"] * 50, "again"]


def test_a_table_with_no_cues_loads_none_of_this(tmp_path):
    script = f"""
import pathlib, sys
from controller.cli.run import Daemon
from controller.config.table import parse_config
from controller.config.variants import load_variants
variants = load_variants()
config = parse_config("[[seat]]", "table.toml", variants)
with Daemon(config, variants, pathlib.Path({str(tmp_path)!r}), None).serving("127.0.0.1", 0):
    print([name for name in sys.modules if name.startswith(("aiohttp", "paho", "controller.cues"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
