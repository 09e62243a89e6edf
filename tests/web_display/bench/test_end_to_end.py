"""From the workbench's controls, through mock pins and pty readers, to pixels and the wall."""

import logging
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace

from PIL import Image

from controller.decks.four_card.art import card_name
from controller.devices import faces
from controller.games.four_card.ruleset import CARDS
from tests.support.programs import ROOT
from tests.support.stage import scenes
from tests.support.table import demo_table
from tests.support.waiting import until
from web_display.bench import bench_pages

RECORD_STREAMS = """
  window.heard = [];
  for (const url of ["/api/events", "/wall/events"])
    new EventSource(url).onmessage = (event) => heard.push(event.data);
"""


def drawn_pixels(bench, seat):
    sources = bench.eval_on_selector_all(f"#seat-{seat} .screen img", "all => all.map(i => i.src)")
    return [Image.open(BytesIO(b64decode(src.partition(",")[2]))).tobytes() for src in sources]


def pixels_of(table, seat):
    cards = table.views.seats[seat - 1].cards
    return [faces.pixels(card, "eink", table.wall.variant, "en") for card in cards]


def follow_the_coach(bench, saying):
    bench.wait_for_selector(f"#coach:has-text('{saying}')")
    bench.click("button.beacon")


def test_a_newcomer_plays_a_hand_by_following_the_coach(page, caplog):
    caplog.set_level(logging.DEBUG, "controller")
    with demo_table(betting="closed") as table:
        wall, bench = page.context.new_page(), page
        wall.goto(table.url)
        wall.evaluate(f"() => {{ {RECORD_STREAMS} }}")
        bench.set_viewport_size({"width": 1366, "height": 768})
        bench.goto(f"{table.url}/bench")

        follow_the_coach(bench, "Press Next")
        bench.wait_for_selector("#chips-1.beacon")
        until(lambda: drawn_pixels(bench, 1) == pixels_of(table, 1))
        before = table.faces(1)
        bench.click("#chip-1-1")
        bench.press("#chip-1-3", "Enter")
        wall.wait_for_selector("#seat-1 .place:nth-child(3).locked")
        assert table.locked(1) == [1, 3]

        follow_the_coach(bench, "Now press Pulse")
        wall.wait_for_selector("#stage[data-pulses='1']")
        after = table.faces(1)
        assert (after[0], after[2]) == (before[0], before[2])
        assert (after[1], after[3]) != (before[1], before[3])
        until(lambda: drawn_pixels(bench, 1) == pixels_of(table, 1))

        bench.click("#key-1-2")
        wall.wait_for_selector("#seat-1 .place:nth-child(2).selected")
        follow_the_coach(bench, "Han: press OK")
        follow_the_coach(bench, "Lando: select")
        wall.wait_for_selector("#stage[data-phase=ready]")
        public = wall.content() + "".join(wall.evaluate("heard")) + caplog.text
        assert '"phase": "exchange"' in public
        assert not re.search("|".join(CARDS), public)

        hands = [table.faces(seat) for seat in (1, 2)]
        follow_the_coach(bench, "call the showdown")
        wall.wait_for_selector("#stage[data-phase=showdown]")
        for seat, hand in enumerate(hands, 1):
            pictures = wall.locator(f"#seat-{seat} .face img")
            assert pictures.evaluate_all("all => all.map(i => i.alt)") == [*map(card_name, hand)]
        wall.wait_for_function("() => [...document.images].every((i) => i.naturalWidth)")
        assert table.wall.seats[table.wall.winners[0] - 1].name in wall.inner_text("#headline")
        assert bench.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_fold_must_be_held_and_cables_come_out(page):
    with demo_table(pad="board", display="led") as table:
        table.press("next")
        table.press(2, "ok", seat=1)
        page.goto(f"{table.url}/bench")
        page.click("#cable-1-pad")
        page.wait_for_selector("#headline .fault")
        follow_the_coach(page, "A cable is out")
        until(lambda: not table.wall.faults)

        page.focus("#key-2-fold")
        page.keyboard.down("Space")
        until(lambda: table.wall.seats[1].folded)
        page.keyboard.up("Space")
        page.wait_for_selector("#coach:has-text('The others folded')")


def test_the_labels_of_a_full_workbench_keep_apart_in_russian(stage, page):
    wall = stage(seats=8, language="ru", pulse_countdown=3)
    with demo_table(pad="board") as table:
        kit = table.bench.seats()[0]
    kits = [replace(kit, seat=seat) for seat in range(1, 9)]
    bench = SimpleNamespace(seats=lambda: kits, settled=lambda captions: True, lamp=lambda: True)
    bench.rebooting, bench.spare = (lambda: False), (lambda: None)
    wall.app.register_blueprint(bench_pages(wall.feed, bench))
    page.set_viewport_size({"width": 1366, "height": 768})
    page.add_init_script(path=ROOT / "tests/support/watcher.js")
    for scene in scenes(wall.evening):
        if scene in ("lobby", "exchange", "showdown"):
            wall.publish()
            page.goto(f"{wall.url}/bench")
            page.wait_for_function("() => still()")
            assert page.evaluate("crowdedLabels()") == [], scene
