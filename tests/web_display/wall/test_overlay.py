"""The overlay for a stream, and the page of one's own that docs/api.md shows."""

import io
import re
from contextlib import ExitStack, closing

import pytest
from flask import Flask
from PIL import Image

from controller.config.table import parse_config
from controller.engine.commands import EndMatch
from tests.support.evening import VARIANTS
from tests.support.games import Explorer
from tests.support.phones import PAINTED
from tests.support.programs import ROOT
from tests.support.stage import LONG_NAMES
from tests.support.tours import step
from tests.web_display.wall.test_wall_in_a_browser import WATCHER, show
from web_display.server import audience
from web_display.server.listener import Server


def watch(page, wall):
    page.add_init_script(path=WATCHER)
    page.goto(f"{wall.url}/overlay")
    page.wait_for_function("() => updates > 0 && still()")


def highest_paint(page):
    """How far down the screen the first paint lies, to the right of the title; or None."""
    page.evaluate(PAINTED)
    picture = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    width, height = picture.size
    box = picture.getchannel("A").crop((width // 2, 0, width * 3 // 4, height)).getbbox()
    return box and box[1] / height


@pytest.mark.parametrize(
    ("variant", "seats", "language"), [("corellian-spike", 2, "ru"), ("kessel", 8, "en")]
)
def test_it_follows_a_match_and_leaves_the_picture_clear(stage, page, variant, seats, language):
    wall = stage(variant=variant, seats=seats, language=language, names=LONG_NAMES)
    evening, explorer = wall.evening, Explorer(folds=False)

    def looks_right():
        page.wait_for_function("() => still()")
        return page.evaluate("complaints()") == []

    evening.press("next")
    wall.publish()
    watch(page, wall)
    assert looks_right()
    assert page.locator(".plate .face").count() == 0
    while evening.wall.phase != "showdown":
        step(evening, explorer)
    show(page, wall)
    assert looks_right()
    assert page.locator(".plate .face").count() >= 2 * seats
    assert highest_paint(page) > 0.55
    evening.order(EndMatch())
    show(page, wall)
    assert looks_right()
    assert page.locator(".finish li").count() == seats


def test_it_takes_a_streamers_styles_and_vanishes_with_the_table(stage, page):
    wall = stage()
    watch(page, wall)
    page.add_style_tag(content="#top { display: none !important }")
    assert page.is_hidden("#top")
    wall.close()
    page.wait_for_function("() => getComputedStyle(document.querySelector('main')).opacity == 0")
    assert highest_paint(page) is None


def test_it_keeps_faults_and_refusals_from_the_audience(stage):
    wall = stage()
    wall.evening.unplug(1)
    wall.evening.press("pulse")
    for mark in ("faulty", "refusal"):
        assert mark in wall.get("/").text
        assert mark not in wall.get("/overlay").text


@pytest.mark.parametrize(
    ("address", "pool"), [("127.0.0.1", audience.KIOSK), ("192.168.1.9", audience.WALLS)]
)
def test_it_leaves_the_walls_place_free(stage, address, pool):
    wall = stage()
    with ExitStack() as streams:
        for path in ("/overlay/events", "/wall/events"):
            streams.enter_context(closing(wall.get(path, environ_base={"REMOTE_ADDR": address})))
        listeners = wall.app.extensions["streams"].audience._listeners
        assert [listener.pool for listener in listeners] == [audience.GUESTS, pool]


def test_the_manuals_own_page_follows_the_pot(stage, page):
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    example, setting = re.findall(r"```(?:html|toml)\n(.*?)```", manual, re.DOTALL)
    wall, site = stage(), Flask("site")
    site.get("/")(lambda: example.replace("http://sabacc.local:8023", wall.url))
    site.get("/favicon.ico", endpoint="icon")(lambda: "")
    with closing(Server(site, "127.0.0.1", 0)) as server:
        server.start()
        setting = setting.replace("4455", str(server.port)) + "[[seat]]"
        wall.app.config["WEB"] = parse_config(setting, "table.toml", VARIANTS).web
        page.goto(f"http://localhost:{server.port}/")
        page.wait_for_selector("#pot:text-is('0')")
        wall.evening.press("next")
        wall.publish()
        page.wait_for_selector("#pot:text-is('15')")
