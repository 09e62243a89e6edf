"""Every game's wall, with the code to join and the evening's standings showing."""

from dataclasses import replace

import pytest

from controller.engine.commands import EndMatch
from controller.games.known import RULESETS
from controller.language import LANGUAGES
from tests.support.evening import VARIANTS
from tests.web_display.wall.test_wall_in_a_browser import watch

# The wall scales with the screen, so the shapes matter: a television, a projector and a tablet.
SCREENS = [(1920, 1080), (1024, 768), (768, 1024)]

# Draws each scene as the stream would, and lists what is wrong with it.
INSPECT = """(scenes) => scenes.map((html) => {
  live.morph(document.querySelector("main"), html);
  document.dispatchEvent(new CustomEvent("live:update"));
  still();
  const rail = document.getElementById("rail").getBoundingClientRect();
  const whole = (e) => {
    const { width, right, bottom } = e.getBoundingClientRect();
    const part = e.closest("#rail > *, #join").getBoundingClientRect();
    return width > 0 && right < Math.min(part.right, rail.right) + 2 && bottom < part.bottom + 2;
  };
  const needed = "#hands dt, .standings tr, #log li:first-child, #limits p, #join img";
  const cut = [...document.querySelectorAll(needed)].filter((e) => !whole(e));
  return [...complaints(), ...cut.map((e) => `"${e.textContent.trim()}" cannot be seen whole`)];
})"""


def second_match(evening):
    """Plays into the evening's second match, which has standings, naming each scene."""

    def finish_hand():
        while evening.wall.phase != "showdown":
            evening.stand_pat()
            evening.press("pulse" if evening.wall.awaits == "pulse" else "next")

    evening.press("next")
    finish_hand()
    evening.order(EndMatch())
    yield "over"
    evening.press("next")
    yield "lobby"
    evening.press("next")
    finish_hand()
    yield "showdown"
    evening.press("next")
    yield "in_hand"


@pytest.mark.parametrize("game", RULESETS)
def test_the_hands_the_standings_and_the_log_all_fit_beside_the_code(stage, page, game):
    variant = next(id for id, variant in VARIANTS.items() if variant.game == game)
    # Four places and a limit on stasis each add a sentence to the rail.
    wall = stage(seats=4, variant=variant, lock_limit=1)
    wall.app.config["LISTENS_ON"] = "192.168.100.100"
    scenes = {}
    for scene in second_match(wall.evening):
        scenes[scene] = wall.evening.views
    assert all(views.public.standings and views.public.log for views in scenes.values())

    for language in LANGUAGES:
        page.goto("about:blank")
        stages = []
        for views in scenes.values():
            wall.feed.publish(replace(views, public=replace(views.public, language=language)))
            html = wall.app.test_client().get("/").text
            stages.append(html.partition("<main")[2].partition(">")[2].partition("</main>")[0])
        watch(page, wall)
        page.wait_for_selector("#join img")
        page.evaluate("document.fonts.ready.then(() => null)")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            found = dict(zip(scenes, page.evaluate(INSPECT, stages), strict=True))
            assert found == {scene: [] for scene in scenes}, (language, width, height)
