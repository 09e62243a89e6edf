"""Every later release must open these journals whole. Change the code, never a sample."""

import json
import shutil
import sqlite3
from contextlib import closing
from operator import itemgetter
from pathlib import Path

import pytest

from controller.journal.history import History
from controller.journal.migrations import FORMAT
from controller.journal.records import event_fields
from tests.support.journals import Sitting, as_stored

SAMPLES = Path(__file__).parent / "samples"


def within(actual, expected):
    """`actual`, less any fields that later releases have added."""
    if isinstance(expected, dict):
        return {key: within(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [within(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def essentials(saved):
    """What every format has stored under the same names. `test_migrations.py` plays on from it."""
    game, state = saved["game"], saved.get("state") or saved["desk"]
    player = "name", "seated", "bot", "score", "credits", "cards", "draws", "locks", "bet", "staked"
    table = "variant", "phase", "match", "deals", "order", "turn", "pot", "chart", "standings"
    return {
        "players": [itemgetter(*player)(each) for each in game["players"]],
        "table": itemgetter(*table)(game),
        "stock": game.get("stock") or game["hand"]["stock"],
        "rules": {key: value for key, value in game["rules"].items() if key != "lock_limit"},
        "state": itemgetter("language", "paused", "pairings", "spares")(state),
    }


@pytest.mark.parametrize("header", [b"", bytes(100)], ids=["sound", "damaged"])
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_the_sample_of_each_format_opens_whole_and_plays_on(number, header, tmp_path):
    expected = json.loads((SAMPLES / f"format-{number}.json").read_text(encoding="utf-8"))
    file = shutil.copyfile(SAMPLES / f"format-{number}.db", tmp_path / "journal.db")
    with closing(sqlite3.connect(file)) as db:
        rows = db.execute("SELECT kind, body FROM events ORDER BY id").fetchall()
    expected["events"] = [[kind, json.loads(body)] for kind, body in rows]
    expected["saved"] = json.loads(json.dumps(essentials(expected["saved"])))
    if number == 1:  # its release gave a renamed player two rows
        rows = {row["name"]: row for row in expected["statistics"]}
        first = rows.pop("Leia")
        rows["Leia Organa"] |= {key: first[key] + rows["Leia Organa"][key] for key in [*first][1:]}
        order = itemgetter("matches_won", "won", "points")
        expected["statistics"] = sorted(rows.values(), key=order, reverse=True)
    file.write_bytes(header + file.read_bytes()[len(header) :])

    with Sitting(tmp_path) as sitting:
        assert bool(sitting.journal.recovery) == bool(header)
        assert sitting.game.in_hand
        history = History(tmp_path)
        events = [step.event for _, hand in history.every_hand() for step in hand.steps]
        actual = {
            "saved": essentials(as_stored(sitting.journal.load()[0])),
            "size": history.size(),
            "statistics": [
                # Until format 3, the credits included the share-out.
                tally.row() | {"credits": tally.credits + tally.shared * (number < 3)}
                for tally in history.statistics()
            ],
            "events": [[type(event).__name__, event_fields(event)] for event in events],
        }
        assert within(json.loads(json.dumps(actual)), expected) == expected
        sitting.play_hands(1)
        assert history.size()[1] == expected["size"][1] + 1
