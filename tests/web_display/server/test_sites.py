"""Further names, other sites' pages, and proxies."""

import html
from contextlib import closing

import pytest

from controller.config.web import WebConfig
from controller.journal.history import History
from controller.views.feed import Feed
from tests.support.evening import Evening
from tests.support.sealed import SealedClient
from tests.web_display.server.test_access import urls
from web_display.app import create_app
from web_display.dealer.pin import reset_pin
from web_display.server.limits import PIN_GUESSES

NAME, READER, NEIGHBOUR = "sabacc.example", "http://localhost:4455", "http://sabacc.example:4455"
WEB = WebConfig(names=(NAME,), origins=(READER, NEIGHBOUR))
UPSTREAM = "127.0.0.1:8023"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    with closing(Evening(folder)) as evening, closing(Feed(evening.views)) as feed:
        app = create_app(feed, None, History(folder), folder, WEB)
        app.config |= {"LISTENS_ON": "127.0.0.1", "FOLDER": folder}
        yield app


@pytest.fixture
def pin(app):
    return reset_pin(app.config["FOLDER"])


def ask(app, path, method="GET", peer="127.0.0.1", body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    return SealedClient(app).open(
        path, method=method, json=body, headers=headers, environ_base={"REMOTE_ADDR": peer}
    )


def sign_in(app, pin, **options):
    return ask(app, "/dealer/sign-in", "POST", body={"pin": pin}, **options)


@pytest.mark.parametrize("host", [NAME, "Sabacc.Example.:8023"])
def test_the_table_answers_to_a_listed_name(app, host):
    assert ask(app, "/seat", Host=host).status_code == 200


@pytest.mark.parametrize("header", ["Host", "X_Forwarded_Host"])
@pytest.mark.parametrize("name", ["other.example", f"x.{NAME}", f"{NAME}.other.example"])
def test_another_name_is_told_the_setting(app, header, name):
    answer = ask(app, "/", **{header: f"{name}:8023"})
    assert answer.status_code == 403
    assert f'"{name}" to [web] names' in html.unescape(answer.text)


@pytest.mark.parametrize(
    ("host", "origin", "fetch_site", "status"),
    [
        (f"{NAME}:8023", f"http://{NAME}:8023", None, 200),
        (NAME, f"https://{NAME}", None, 200),
        (NAME, f"https://{NAME}:8443", "same-origin", 200),
        (UPSTREAM, f"https://{NAME}:8443", "same-origin", 200),
        (UPSTREAM, "https://sabacc.local", "same-origin", 200),
        (UPSTREAM, f"https://{NAME}", None, 200),
        (UPSTREAM, f"http://{NAME}", None, 200),
        (UPSTREAM, "https://other.example", "same-origin", 403),
        (UPSTREAM, "https://other.example", None, 403),
        (UPSTREAM, f"https://{NAME}:9000", "same-site", 403),
        (UPSTREAM, f"http://{NAME}:9000", None, 403),
        (f"{NAME}:8023", f"http://{NAME}", None, 403),
        (f"{NAME}:8023", f"https://{NAME}", None, 403),
    ],
)
def test_only_the_tables_own_pages_may_post(app, pin, host, origin, fetch_site, status):
    answer = sign_in(app, pin, Host=host, Origin=origin, Sec_Fetch_Site=fetch_site)
    assert answer.status_code == status
    assert status == 200 or "to [web] names" in answer.json["error"]


@pytest.mark.parametrize("origin", [READER, NEIGHBOUR])
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_a_listed_origin_reads_two_routes_and_nothing_else(app, origin, method):
    opened = set()
    for url in {*urls(app, method), "/api/state"}:
        with closing(ask(app, url, method, Host=f"{NAME}:8023", Origin=origin)) as answer:
            assert "Access-Control-Allow-Credentials" not in answer.headers
            if answer.status_code == 403:
                assert answer.access_control_allow_origin is None
            else:
                assert (answer.status_code, answer.access_control_allow_origin) == (200, origin)
                opened.add(url)
    assert opened == (set() if method == "POST" else {"/api/state", "/api/events"})


@pytest.mark.parametrize("origin", ["http://localhost:4456", "https://localhost:4455", "null"])
def test_another_origin_is_told_the_setting(app, origin):
    answer = ask(app, "/api/state", Origin=origin)
    assert (answer.status_code, answer.access_control_allow_origin) == (403, None)
    assert "[web] origins" in answer.json["error"]


@pytest.mark.parametrize("origin", [None, READER, "http://other.example"])
def test_a_cache_is_told_that_the_answer_depends_on_the_origin(app, origin):
    assert "Origin" in ask(app, "/api/state", Origin=origin).vary


@pytest.mark.parametrize(("peer", "status"), [("127.0.0.1", 200), ("192.168.1.66", 429)])
def test_only_a_proxy_on_this_computer_may_name_the_sender(app, pin, peer, status):
    for n in range(PIN_GUESSES.burst + 1):
        guess = sign_in(app, "0", peer=peer, X_Forwarded_For=f"10.0.0.{n}, 192.168.1.7")
    assert guess.status_code == 429
    assert sign_in(app, pin, peer=peer, X_Forwarded_For="192.168.1.8").status_code == status


def test_a_sender_that_is_no_address_is_ignored(app):
    with closing(ask(app, "/wall/events", X_Forwarded_For="unknown")) as answer:
        assert answer.status_code == 200


@pytest.mark.parametrize(
    ("query", "headers", "address"),
    [
        ("", {"Host": f"{NAME}:8443", "X_Forwarded_Proto": "https"}, f"https://{NAME}:8443"),
        ("", {"Host": UPSTREAM, "X_Forwarded_Host": NAME}, f"http://{NAME}"),
        (f"?at=https://{NAME}:8443", {"Host": UPSTREAM}, f"https://{NAME}:8443"),
        ("?at=https://other.example", {"Host": NAME}, f"http://{NAME}"),
        ("", {"Host": UPSTREAM}, f"https://{NAME}"),
    ],
)
def test_the_code_leads_through_the_proxy(app, query, headers, address):
    assert f'href="{address}/seat"' in ask(app, f"/wall/frame{query}", **headers).text
