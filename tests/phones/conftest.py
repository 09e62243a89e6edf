import pytest

from tests.support.phones import approved, bare_table, handsets, signed_in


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
