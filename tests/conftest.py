"""Fixtures that tests of several packages use."""

import gc
import shutil
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from controller.journal.database import open_writer
from tests.support.games import DISTINCT, EVERY_VARIANT, installed
from tests.support.journals import Sitting
from tests.support.programs import program
from tests.support.rig import OnCPython, OnMicroPython, Rig

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def pytest_collection_finish():
    """The modules and the tests live to the end, so the collector need not keep walking them."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _routes_compiled_when_used():
    """Werkzeug compiles two functions for `url_for` with each route, and a test calls few."""
    compile_builder = Rule._compile_builder

    def later(rule, append_unknown):
        builder = cache(lambda: compile_builder(rule, append_unknown))
        return lambda *args, **values: builder()(*args, **values)

    with patch.object(Rule, "_compile_builder", later):
        yield


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Hundreds of tests make an app of their own, and compiling was most of what that cost."""
    compiled = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    create = Flask.create_jinja_environment

    def cached(app):
        environment = create(app)
        environment.bytecode_cache = compiled
        return environment

    with patch.object(Flask, "create_jinja_environment", cached):
        yield


@pytest.fixture(autouse=True)
def _unsynced_journal(monkeypatch):
    """Waiting for the disk guards only against a power cut. The journal's own tests do wait."""

    def unsynced(path):
        db = open_writer(path)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr("controller.journal.store.open_writer", unsynced)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    # The headless shell is the same engine, and a third cheaper for having no windows.
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(params=DISTINCT)
def each_game(request):
    """A variant of each game that is found, and then any other that plays differently."""
    variant = EVERY_VARIANT[request.param]
    with installed(variant.game):
        yield variant


@pytest.fixture(params=[OnCPython, OnMicroPython], ids=["cpython", "micropython"])
def build(request, tmp_path, monkeypatch):
    """Builds a board on each Python in turn. No test may make a chip reject anything."""
    # So that no slow step can stand in for a wait that the firmware owes a chip.
    monkeypatch.setattr("hardware.virtual.timed_board.STEP_SECONDS", 0)
    rigs = []

    def build(**options):
        rigs.append(Rig(request.param, tmp_path, **options))
        return rigs[-1]

    yield build
    for rig in rigs:
        rig.firmware.close()
        assert rig.violations() == []


@pytest.fixture
def rig(build):
    return build().connect()


@pytest.fixture(scope="session")
def _evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    with Sitting(folder / "stopped", target_score=60) as sitting:
        sitting.play_hands(24)
    with Sitting(folder / "stopped", seed=2, target_score=60) as later:
        later.stop_mid_hand()
        later.pull_the_plug(folder / "cut")
    return folder, later.saved, sitting.events + later.events


def _copy(evening, name, tmp_path):
    folder, saved, events = evening
    copy = shutil.copytree(folder / name, tmp_path / "data")
    return SimpleNamespace(folder=copy, file=copy / "journal.db", saved=saved, events=events)


@pytest.fixture
def stopped(_evening, tmp_path):
    """A table shut down properly in its 25th hand."""
    return _copy(_evening, "stopped", tmp_path)


@pytest.fixture
def cut(_evening, tmp_path):
    """The same table after a power cut: the 25th hand is only in the WAL."""
    return _copy(_evening, "cut", tmp_path)
