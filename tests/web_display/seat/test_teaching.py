"""What a player's phone tells a newcomer, and that its buttons hide none of it."""

import html
import re
from contextlib import closing, contextmanager
from itertools import islice
from random import Random

import pytest
from playwright.sync_api import expect

from controller.computer_player import decide
from controller.engine.commands import Next, Pulse, SitOut, Stand
from controller.engine.limits import MAX_PLACES
from controller.games.known import RULESETS, reference
from controller.language import speaking
from controller.views.feed import Feed
from tests.support.evening import VARIANTS, Evening
from tests.support.games import DISTINCT
from tests.support.phones import bare_table
from tests.support.stage import LONG_NAMES
from tests.web_display.test_in_a_browser import PATIENCE, paired
from web_display.app import create_app
from web_display.seat import _render

PLAYED = [id for ruleset in RULESETS.values() for id in ruleset.built_in if id in DISTINCT]


@contextmanager
def party(folder, variant, **settings):
    """Gives the evening, and a function that renders a seat's phone."""
    kit = {"pad": "none", "display": "none", "places": MAX_PLACES}
    with closing(Evening(folder, variant=variant, **kit | settings)) as evening:
        app = create_app(Feed(evening.views), None, None, folder)
        for seat in evening.wall.seats:
            evening.approve(f"phone {seat.seat}", seat.seat)

        def page(seat, language="en", views=None):
            with app.app_context(), speaking(language):
                return _render(f"phone {seat}", False, views or evening.views)

        evening.order(Next())
        yield evening, page


def turns(evening):
    """Computers' choices play a hand. Gives each seat that has a new set of moves before it."""
    rng, seen = Random(1), set()
    while (wall := evening.wall).in_hand:
        if seat := wall.turn or next((s.seat for s in wall.seats if s.offers.own), None):
            hand = evening.views.seats[seat - 1]
            if (moves := tuple(offer.action for offer in hand.offers)) not in seen:
                seen.add(moves)
                yield seat
            evening.order(decide(wall, hand, rng), phone=f"phone {seat}")
        else:
            evening.order(Pulse() if wall.awaits == "pulse" else Next())


def text_of(page, id):
    inside = re.search(rf'<(\w+)[^>]* id="{id}"[^>]*>(.*?)</\1>', page, re.DOTALL)[2]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", inside)).split())


@pytest.mark.parametrize("variant", PLAYED)
def test_the_aim_the_credits_and_each_cost_are_always_there(tmp_path, variant):
    with party(tmp_path, variant) as (evening, page):
        for seat in turns(evening):
            shown, me = page(seat), evening.wall.seat(seat)
            assert text_of(shown, "aim") == reference(VARIANTS[variant]).aim
            assert text_of(shown, "credits").startswith(f"{me.credits} credit")
            for offer in me.offers.own:
                assert not offer.cost or f"costs {offer.cost} credit" in text_of(shown, offer.key)
        assert text_of(page(1), "aim") == reference(VARIANTS[variant]).aim


def test_a_free_move_says_so_beside_one_with_a_stake(tmp_path):
    with party(tmp_path, "kessel") as (_, page):
        assert text_of(page(1), "stand") == "Stand free"
        assert text_of(page(1), "draw-sand") == "Draw Sand costs 1 credit"


def test_a_worth_comes_with_its_meaning(tmp_path):
    with party(tmp_path, "kessel") as (_, page):
        assert "1 Difference the smaller the better 3 − 2 = 1" in text_of(page(1), "worth")


def test_phones_share_what_is_public_only_within_a_language_and_a_moment(tmp_path):
    with party(tmp_path, "corellian-spike", betting="closed") as (evening, page):
        views = evening.views
        first, second, russian = page(1, "en", views), page(2, "en", views), page(2, "ru", views)
        assert text_of(first, "players") == text_of(second, "players")
        assert text_of(second, "players") != text_of(russian, "players")
        assert text_of(second, "values") != text_of(russian, "values")
        evening.order(Stand(1))
        assert "Stood" in text_of(page(2), "players")


COVERED = """([html, [root, every]]) => {
  document.documentElement.style.fontSize = `${root * 100}%`;
  live.morph(document.querySelector("main"), html);
  const all = [...document.querySelectorAll("main *")];
  const sizes = all.map((each) => parseFloat(getComputedStyle(each).fontSize));
  all.forEach((each, at) => (each.style.fontSize = `${sizes[at] * every}px`));
  document.dispatchEvent(new Event("live:update"));
  const box = (each) => each.getBoundingClientRect();
  const dock = box(document.getElementById("moves"));
  const wanted = [...document.querySelectorAll("#credits, #aim, .card, .lock, #worth, .medals")];
  const faults = wanted.filter((each) => {
    const { left, right, top, bottom } = box(each);
    const under = right > dock.left && left < dock.right && bottom > dock.top && top < dock.bottom;
    return under || (every === 1 && bottom > innerHeight);
  }).map((each) => each.id || each.className);
  if (document.documentElement.scrollWidth > screen.width) faults.push("too wide");
  if (every === 1 && dock.top + 40 > innerHeight) faults.push("no button in sight");
  return faults;
}"""


def test_the_buttons_never_cover_the_cards_the_total_or_the_credits(phones, table, tmp_path):
    pages = {}
    for variant in PLAYED:
        with party(tmp_path / variant, variant, names=LONG_NAMES) as (evening, page):
            first = enumerate(islice(turns(evening), 3))
            pages |= {(variant, n): page(seat, "ru") for n, seat in first}
    phones.script = "window.EventSource = class extends EventTarget { close() {} }"
    for width, height in (320, 568), (568, 320):
        size = {"width": width, "height": height}
        phone = phones.open(f"{table.url}/seat", viewport=size, screen=size)
        phone.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
        # Browsers enlarge text in one of two ways: by the root's size, or by every font's.
        for text in (1, 1), (2, 1), (1, 1.3):
            faults = {key: phone.evaluate(COVERED, [page, text]) for key, page in pages.items()}
            assert {key: found for key, found in faults.items() if found} == {}, (size, text)


COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""


def test_a_phone_marks_a_new_card_offers_hints_chimes_and_stays_awake(phones):
    phones.script = COUNT_NOTES
    with bare_table(variant="corellian-spike", betting="closed", hints=True) as table:
        phone = paired(phones, table)
        phone.wait_for_function("() => document.getElementById('awake').currentTime > 0")
        phone.tap("#hint-offer [data-switch]")
        phone.tap("#settings summary")
        phone.tap("#chime")
        assert phone.evaluate("notes") == 2
        table.order(Next())
        phone.wait_for_function("() => notes === 4")
        expect(phone.locator(".new:visible")).to_have_count(0)

        phone.tap("#gain")
        for _ in range(2):
            expect(phone.locator("#place-3 .new")).to_be_visible(**PATIENCE)
            expect(phone.locator(".new:visible, #hint-offer:visible")).to_have_count(1)
            phone.reload()
        phone.wait_for_function("() => !document.getElementById('awake').paused")
        table.order(SitOut(1, True))
        phone.wait_for_function("() => document.getElementById('awake').paused")
