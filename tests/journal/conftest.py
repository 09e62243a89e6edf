import shutil
from types import SimpleNamespace

import pytest

from tests.support.journals import Sitting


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
