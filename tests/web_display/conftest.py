"""Fixtures for the pages."""

from contextlib import ExitStack

import pytest

from tests.support.phones import CHEAP, UNPAINTED, approved, bare_table, handsets, signed_in
from tests.support.stage import staged


@pytest.fixture
def table(tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        yield table


@pytest.fixture
def dealer(table):
    return signed_in(table)


@pytest.fixture
def han(table, dealer):
    return approved(table, dealer, 1)


@pytest.fixture
def phones(browser):
    with handsets(browser) as phones:
        yield phones


@pytest.fixture
def stage(tmp_path):
    """Makes one wall, for an evening with the settings given."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(staged(tmp_path, **settings))


@pytest.fixture
def page(browser):
    """A television. Anything that its scripts throw or log as an error fails the test."""
    context = browser.new_context(viewport={"width": 1920, "height": 1080}, **CHEAP)
    context.set_default_timeout(30_000)
    context.add_init_script(UNPAINTED)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield page
    context.close()
    # Tests stop servers under open pages, and Chromium logs each lost connection.
    assert [error for error in errors if "net::ERR_" not in error] == []
