"""All that a release offered still answers as it did. Fields and choices may have been added."""

import csv
import json
import lzma
import shutil

import pytest

from tests.released import record
from tests.support.processes import started
from tests.support.table import fetch


def golden(name):
    return json.loads(lzma.decompress((record.GOLDEN / f"{name}.json.xz").read_bytes()))


def within(actual, expected, key=""):
    """`actual`, less what has been added since."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: within(actual.get(key), value, key) for key, value in expected.items()}
    if key == "choices":
        return [choice for choice in actual if choice in expected]
    if key in ("min", "max") and None not in (actual, expected):  # a range may have grown
        return max(actual, expected) if key == "min" else min(actual, expected)
    if isinstance(expected, list) and len(actual) == len(expected):
        return [within(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def unworded(value, key=""):
    """Sentences are for people, and any release may put them better."""
    if isinstance(value, dict):
        return {key: unworded(each, key) for key, each in value.items()}
    if key in ("log", "message"):
        return type(value), bool(value)
    return list(map(unworded, value)) if isinstance(value, list) else value


def as_it_was(actual, expected):
    assert within(unworded(actual), unworded(expected)) == unworded(expected)


def as_rows(exports):
    return {
        name: list(csv.DictReader(each.splitlines())) if name.endswith(".csv") else each
        for name, each in exports.items()
    }


@pytest.fixture
def data_dir(tmp_path):
    """Format 1, from a table that was killed in mid-hand."""
    shutil.unpack_archive(record.GOLDEN / "data-dir.zip", tmp_path)
    return tmp_path


def test_the_public_view_through_four_hands(tmp_path):
    as_it_was(record.states(tmp_path, f"{record.FIRST_HANDS} {record.MID_HAND}"), golden("states"))


def test_a_released_data_directory_opens_and_plays_on(data_dir):
    as_it_was(record.states(data_dir, record.PLAY_ON), golden("played-on"))


def test_a_released_table_toml_runs(data_dir):
    with started("run", "--port", 0, "--data-dir", data_dir) as table:
        state, expected = fetch(f"{table.url}/api/state"), golden("states")[-1]
    fields = "phase", "hand", "turn", "pot", "seats", "log", "standings"
    as_it_was(state, {field: expected[field] for field in fields})


def test_the_exports(data_dir):
    as_it_was(as_rows(record.exports(data_dir)), as_rows(golden("exports")))


def test_the_exports_of_ties_side_pots_and_corrections(tmp_path):
    shutil.copy(record.SAMPLE, tmp_path / "journal.db")
    found, expected = as_rows(record.exports(tmp_path)), as_rows(golden("sample-exports"))
    for each in found, expected:  # a renamed player's two rows have since been made one
        for rows in each["players.csv"], each["history.json"]["players"]:
            rows[:] = [row for row in rows if "Leia" not in str(row)]
    as_it_was(found, expected)


def test_scores_in_every_variant_and_the_hosts_own(data_dir):
    expected = golden("scores")
    as_it_was(record.scores(data_dir, expected), expected)


def test_every_commands_options():
    expected = golden("options")
    # It now follows --display, and is still "slots" with every display that was released.
    expected["commands"]["demo"]["options"]["--pad"]["default"] = None
    as_it_was(record.options(), expected)
