from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.support.evening import Evening
from tests.support.party import PartyEvening


@pytest.fixture
def evening(tmp_path):
    opened = []

    def sit_down(**settings):
        opened.append(Evening(tmp_path / str(len(opened)), **{"betting": "closed"} | settings))
        return opened[-1]

    yield sit_down
    for table in opened:
        table.close()


@pytest.fixture
def party(tmp_path):
    with ExitStack() as stack:
        folders = (tmp_path / f"party-{number}" for number in count())
        yield lambda **settings: stack.enter_context(
            closing(PartyEvening(next(folders), **settings))
        )
