from dataclasses import replace

import pytest

from controller.engine.variant import Worth
from controller.games.four_card.hands import Category
from controller.games.four_card.names import special_name
from controller.language import speaking
from tests.support.felt import FOUR_CARD
from tests.support.programs import ROOT
from tests.support.stage import LONG_NAMES, all_ins, scenes

WATCHER = ROOT / "tests/support/watcher.js"


def watch(page, wall):
    page.add_init_script(path=WATCHER)
    page.goto(wall.url)
    page.wait_for_function("() => updates > 0")


def show(page, wall):
    """Publish a change, and wait until the page has drawn it."""
    before = page.evaluate("updates")
    wall.publish()
    page.wait_for_function("(before) => updates > before", arg=before)


def tour(page, wall):
    wall.app.config["LISTENS_ON"] = "192.168.100.100"
    watch(page, wall)
    for scene in scenes(wall.evening):
        if scene != "lobby":
            show(page, wall)
        page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        page.evaluate("document.fonts.ready.then(() => null)")
        yield scene


@pytest.mark.parametrize(("seats", "language"), [(2, "en"), (4, "ru"), (8, "ru")])
def test_nothing_spills_with_long_names_and_six_digit_credits(stage, page, seats, language):
    rich = {"credits": 999_999, "ante": 20_000, "pulse_countdown": 3}
    wall = stage(seats=seats, names=LONG_NAMES, language=language, **rich)
    for scene in tour(page, wall):
        assert page.evaluate("complaints()") == [], scene
        if scene == "later":
            for width, height in [(1280, 720), (1024, 768), (390, 844), (1920, 1080)]:
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate("() => new Promise(requestAnimationFrame)")  # it refits in a frame
                assert page.evaluate("complaints()") == [], (width, height)


def test_a_full_table_can_be_read_across_the_room(stage, page):
    for scene in tour(page, stage(seats=8, pulse_countdown=3)):
        assert page.evaluate("smallText()") == [], scene
        assert page.evaluate("complaints()") == [], scene


def test_seven_pots_and_long_hand_names_can_be_read_in_russian(stage, page):
    wall = stage(seats=8, language="ru")
    watch(page, wall)
    for scene in all_ins(wall.evening):
        show(page, wall)
        page.wait_for_function("() => still()")
        assert page.evaluate("complaints()") == [], scene
    views = wall.evening.views
    special = Worth(Category.SPECIAL, 20, 23)
    seats = [
        replace(s, won=1950, shown=replace(s.shown, worth=special)) for s in views.public.seats
    ]
    for variant in FOUR_CARD.values():
        wall.feed.publish(
            replace(views, public=replace(views.public, seats=seats, variant=variant))
        )
        with speaking("ru"):
            name = page.wait_for_selector(
                f"#seat-1 .status .fit:text-is('{special_name(variant)}')"
            )
        assert name.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)") >= 24


def test_every_fault_has_its_turn(stage, page):
    wall = stage(seats=5)
    for seat in range(1, 6):
        wall.evening.unplug(seat)
    wall.publish()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    watch(page, wall)
    turns = []
    for _ in range(3):
        turns.append(page.locator("#faults li:visible b").all_inner_texts())
        page.clock.run_for(6000)
    assert turns == [["1/5", "2/5"], ["3/5", "4/5"], ["1/5", "5/5"]]


def test_the_code_is_large_until_the_first_deal(stage, page):
    wall = stage(seats=2)
    wall.app.config["LISTENS_ON"] = "192.168.100.100"
    watch(page, wall)
    assert page.locator("#join img").bounding_box()["width"] > 300
    wall.evening.press("next")
    show(page, wall)
    assert page.locator("#join img").bounding_box()["width"] < 150
    assert page.get_attribute("#history", "href") == "/history"


def test_a_pulse_is_heard_and_shimmers_only_the_free_cards(stage, page):
    page.emulate_media(reduced_motion="no-preference")
    wall = stage(seats=2)
    wall.evening.press("next")
    for seat, card in [(1, 1), (1, 2), (1, 4), (2, 1), (2, 2), (2, 3)]:
        wall.evening.place(seat, card)
    wall.publish()
    watch(page, wall)
    page.click("h1")
    page.wait_for_selector("#mute[data-own-sound=on]")
    wall.evening.press("pulse")
    show(page, wall)
    assert page.evaluate("shimmered") == [
        ["seat-1", 3, ["transform"]],
        ["seat-2", 4, ["transform"]],
    ]
    assert page.evaluate("tones") > 0

    page.click("#mute")
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    page.wait_for_function("() => updates > 0")
    assert page.evaluate("shimmered") == []
    assert page.get_attribute("#mute", "data-own-sound") == "muted"
    wall.evening.press("pulse")
    show(page, wall)
    assert page.evaluate("shimmered") == [["seat-1", 3, ["opacity"]], ["seat-2", 4, ["opacity"]]]
    assert page.evaluate("tones") == 0


def test_the_wall_says_when_it_is_stale_and_comes_back_by_itself(stage, page):
    wall = stage()
    watch(page, wall)
    wall.evening.press("next")
    show(page, wall)
    wall.close()
    page.wait_for_selector("#stale", state="visible")
    wall.evening.press("pulse")
    wall.open(wall.port)
    page.wait_for_selector("#stage[data-pulses='1']")
    assert page.is_hidden("#stale")
    assert page.evaluate("shimmered") == []
