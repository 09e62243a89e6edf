"""Phones and consoles at a table: as plain HTTP clients, and as pages in a browser."""

import uuid
from contextlib import contextmanager

from tests.support.sealed import SealedClient
from tests.support.table import demo_table

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
CHEAP = {"device_scale_factor": 0.25, "reduced_motion": "reduce"}
# Chromium lays out a transparent page and takes taps on it, but saves the third of its work that
# is painting. A test that looks at pixels must first run PAINTED.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].insertRule("html { opacity: 0 }");"""
PAINTED = "() => { document.adoptedStyleSheets = []; }"


def bare_table(seats=2, **options):
    """A table with no boards and no pads."""
    return demo_table(seats, pad="none", display="none", **options)


class Visitor:
    """One device, with its own secret, cookies and address."""

    def __init__(self, table, page="/seat", address="192.168.1.50"):
        self.table = table
        self.page = page
        self.http = SealedClient(table.daemon.app)
        self.http.environ_base["REMOTE_ADDR"] = address

    def post(self, action, /, **fields):
        body = {"id": uuid.uuid4().hex, "token": self.table.wall.token, **fields}
        return self.http.post(f"{self.page}/{action}", json=body)

    def do(self, action, /, **fields):
        answer = self.post(action, **fields)
        assert answer.status_code == 200, answer.json

    def sees(self):
        return self.http.page(self.page)


def signed_in(table):
    dealer = Visitor(table, "/dealer")
    dealer.do("sign-in", pin=table.pin)
    return dealer


def approved(table, dealer, seat):
    phone = Visitor(table)
    phone.do("pair", seat=seat, by_dealer=True)
    dealer.do("approve", request=table.views.dealer.waiting_phones[-1][0])
    return phone


class Handsets:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.script = ""  # runs in each page before its own

    def open(self, url, **options):
        context = self.browser.new_context(**PHONE | CHEAP | options)
        self.contexts.append(context)
        context.add_init_script(UNPAINTED + self.script)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line))
        page.goto(url)
        return page

    def console(self, table, **options):
        page = self.open(f"{table.url}/dealer", **options)
        page.fill("#pin", table.pin)
        page.press("#pin", "Enter")
        page.wait_for_selector("#console")
        return page

    def approved(self, table, console, seat, **options):
        page = self.open(f"{table.url}/seat", **options)
        page.tap(f"#chair-{seat}")
        console.tap(f"#request-{page.inner_text('.ticket')} button")
        page.wait_for_selector("#hand")
        return page


@contextmanager
def handsets(browser):
    """Fails if any page's script did, or broke the content security policy."""
    opened = Handsets(browser)
    try:
        yield opened
    finally:
        for context in opened.contexts:
            context.close()
    assert not opened.errors
