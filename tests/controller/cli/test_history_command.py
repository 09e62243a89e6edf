import json

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.engine import commands as do
from tests.controller.journal.test_evenings import win_a_match
from tests.support.journals import Sitting, contents


def history(folder, *words):
    return CliRunner().invoke(main, ["history", *words, "--data-dir", str(folder)])


@pytest.mark.parametrize("words", [(), ("match",), ("hand", "3"), ("stats",), ("season",)])
def test_with_no_history_it_says_so_and_makes_nothing(tmp_path, words):
    run = history(tmp_path / "none", *words)
    assert (run.exit_code, "Nothing has been played" in run.output) == (0, True)
    assert contents(tmp_path) == {}


def test_the_latest_hand_is_replayed_beside_a_running_table(tmp_path):
    with Sitting(tmp_path, ("Han", "Lando")) as sitting:
        sitting.do(do.Next(), do.SetLocks(2, (4, 2)), do.Pulse(), do.Raise(1, 50), do.Undo())
        story = history(tmp_path, "hand").output
        assert "No hand has been played to its end" in history(tmp_path, "stats").output
        assert "already running" in history(tmp_path, "repair").output
    assert "Han    locked: none\n        Lando  locked: II IV\n" in story
    assert "Han bets 50. [undone]" in story


def test_a_match_lists_what_was_done_before_its_first_deal(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.do(do.Correct(1, 15, "handicap"), do.Next())
    assert "handicap" in history(tmp_path, "match").output


def test_evenings_have_podiums_and_the_season_has_bars(tmp_path):
    with Sitting(tmp_path, ("Han", "Lando")) as sitting:
        win_a_match(sitting, 2)
        sitting.do(do.NewEvening(), do.Next())
    assert "1. Lando, 2. Han" in history(tmp_path, "evenings").output
    assert "\n1      Lando   1/1" in history(tmp_path, "evening", "1").output
    assert "Evening 2" in history(tmp_path, "evening").output
    rows = [line.split() for line in history(tmp_path, "season").output.splitlines()[1:3]]
    assert [(row[0], row[-2], len(row[-1])) for row in rows] == [
        ("Lando", "3", 20),
        ("Han", "2", 14),
    ]


def test_matches_hands_and_statistics_are_listed(stopped):
    assert "(unfinished)" in history(stopped.folder).output
    assert "wins" in history(stopped.folder, "match", "1").output
    before = CliRunner().invoke(main, ["history", "--data-dir", str(stopped.folder), "stats"])
    assert "<b>Лэндо</b>" in before.output


@pytest.mark.parametrize(
    "words",
    ["hand 26", "match 99", "evening 2", "--page 9", "stats --match 99", "export --match 99"],
)
def test_what_is_not_there_is_named(stopped, words):
    run = history(stopped.folder, *words.split())
    assert (run.exit_code, "There is no" in run.output) == (1, True)


def test_an_export_follows_its_files_name_and_overwrites_nothing(stopped, tmp_path):
    file = tmp_path / "evening.JSON"
    assert history(stopped.folder, "export", "-o", str(file)).exit_code == 0
    assert "File exists" in history(stopped.folder, "export", "-o", str(file)).output
    assert len(json.loads(file.read_bytes())["hands"]) == 25
    assert history(stopped.folder, "export").stdout_bytes.startswith(b'\xef\xbb\xbf"match_id",')


def test_a_damaged_journal_is_explained_and_repaired(stopped):
    assert history(stopped.folder, "repair").output == "The journal is sound.\n"
    stopped.file.write_bytes(bytes(100) + stopped.file.read_bytes()[100:])
    assert "sabacc history repair" in history(stopped.folder).output
    assert "journal-damaged-1.db" in history(stopped.folder, "repair").output
    assert history(stopped.folder).exit_code == 0
