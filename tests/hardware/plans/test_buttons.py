"""What is engraved, against the workbench and against what the buttons do."""

import math
import re

import pytest

from controller.engine.commands import Raise
from controller.engine.offers import Offer
from controller.numerals import BUILT_NUMERALS
from controller.views.buttons import _dial
from controller.words.plans import wording
from hardware.plans.build import Build
from hardware.plans.cases import cases
from hardware.plans.shapes import centre
from tests.support.table import demo_table
from web_display.bench import bench_pages
from web_display.server.app import BaseApp
from web_display.wall import wall_pages

NAMES = dict(zip("1234", BUILT_NUMERALS, strict=True))


@pytest.fixture(scope="module")
def workbench():
    with demo_table(pad="tap", display="led") as table:
        app = BaseApp(table.daemon.feed)
        app.register_blueprint(wall_pages(table.daemon.feed))
        app.register_blueprint(bench_pages(table.daemon.feed, table.bench))
        return app.test_client().get("/bench/table").text


def built(id, display="eink"):
    every = cases(Build(2, "board", display, "full"), wording([]).engraved)
    return next(case for _, case in every if case.id == id)


def left_to_right(case, buttons):
    return sorted(buttons, key=lambda name: centre(case.openings[name])[0])


@pytest.mark.parametrize("display", ["eink", "led"])
def test_ok_and_fold_lie_as_on_the_workbench(workbench, display):
    order = re.findall(r'id="key-1-(ok|fold)"', workbench)
    assert len(order) == 2
    assert left_to_right(built("seat-panel", display), ["fold", "ok"]) == order


def test_the_dealers_buttons_lie_as_on_the_workbench(workbench):
    order = re.findall(r'<button id="(pulse|next|back)"', workbench)
    assert left_to_right(built("dealer-box"), ["pulse", "next", "back"]) == order


@pytest.mark.parametrize("display", ["eink", "led"])
def test_each_betting_meaning_is_engraved_beside_the_button_that_has_it(display):
    case = built("seat-panel", display)
    raising = Offer("raise", Raise(1, 10), amounts=(10, 20, 100))
    for button, meaning in _dial(raising, None, 5).items():
        (label,) = [
            each
            for each in case.plates[-1].labels
            if each.words.lower() == meaning.does.replace("_", " ")
        ]
        nearest = min(
            (*BUILT_NUMERALS, "ok", "fold"),
            key=lambda name: math.dist(label[:2], centre(case.openings[name])),
        )
        assert nearest == NAMES[button]
