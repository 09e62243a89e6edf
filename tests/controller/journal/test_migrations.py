"""An older journal is brought up to date without risk, and a newer program finds no damage."""

import json
import lzma
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count, pairwise
from random import Random

import pytest

from controller.engine.play import play
from controller.journal import export, replacing, tally
from controller.journal.errors import JournalError
from controller.journal.history import History
from controller.journal.migrations import FORMAT
from controller.journal.records import STATE, Record, find_records, read_state
from controller.journal.store import Journal
from controller.views.build import public_view
from tests.controller.journal.test_disk_faults import files_limited_to, in_a_child
from tests.controller.journal.test_samples import SAMPLES, within
from tests.released.record import GOLDEN
from tests.support import commands
from tests.support.journals import Sitting, contents
from web_display.wall.public_json import public_json


def released(folder):
    """Format 1, killed in mid-hand, with its latest play still in the WAL."""
    shutil.unpack_archive(GOLDEN / "data-dir.zip", folder)
    return folder


def everything(folder):
    with closing(Journal(folder)) as journal:
        assert journal.recovery is None
        exports = ["".join(write(History(folder), None)) for write in export.EXPORTS.values()]
        return journal.load(), exports


def stored_format(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_the_old_file_is_kept_as_it_was(tmp_path):
    before = {
        name: (released(tmp_path) / name).read_bytes() for name in ("journal.db", "journal.db-wal")
    }
    Journal(tmp_path).close()
    for name, data in before.items():
        kept = tmp_path / name.replace("journal", "journal-format-1")
        assert (kept.read_bytes(), kept.stat().st_mode & 0o777) == (data, 0o600)
    assert stored_format(tmp_path / "journal.db") == FORMAT


def test_a_kill_at_any_step_of_the_migration_loses_nothing(tmp_path, monkeypatch):
    expected = everything(released(tmp_path / "whole"))

    def migrate_until(steps, folder):
        def dying(step):
            return lambda *args, **more: step(*args, **more) if next(taken) < steps else os._exit(0)

        taken = count()
        for name in ("replace", "fsync", "unlink", "chmod"):
            monkeypatch.setattr(os, name, dying(getattr(os, name)))
        monkeypatch.setattr(replacing, "file_deal", dying(replacing.file_deal))
        try:
            Journal(folder)
            os._exit(1)
        finally:
            os._exit(2)

    for steps in count():
        folder = released(tmp_path / str(steps))
        if not (child := os.fork()):
            migrate_until(steps, folder)
        finished = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert finished < 2 and everything(folder) == expected
        assert (folder / "journal-format-1.db").exists()
        if finished:
            break
    assert steps > 10


def start_on_a_full_disk(folder):
    with files_limited_to(0):
        journal = Journal(folder)
        assert (journal.load()[0].game.in_hand, journal.recovery) == (True, None)
    journal.commit(journal.load()[0], ())
    journal.close()


def test_with_no_room_the_table_starts_on_the_old_file_and_migrates_later(tmp_path):
    expected = everything(released(tmp_path / "whole"))
    folder = released(tmp_path / "full")

    in_a_child(start_on_a_full_disk, folder)
    assert stored_format(folder / "journal.db") == FORMAT
    assert everything(folder) == expected


def facts(game):
    players = [[p.name, [*p.cards], p.credits, p.score, p.bet, [*p.locks]] for p in game.players]
    table = {"phase": game.phase, "turn": game.turn, "pot": game.pot, "pulses": game.pulses}
    return table | {"players": players, "api": json.loads(public_json(public_view(game)))}


@pytest.mark.parametrize("number", range(1, FORMAT))
def test_every_moment_of_every_game_migrates_and_plays_on_as_it_did(number):
    """Each file holds what its release stored and showed, move by move, for three hands a game."""
    for run in json.loads(lzma.decompress((SAMPLES / f"moments-{number}.json.xz").read_bytes())):
        for seed, (moment, following) in enumerate(pairwise(run), 1):
            body = zlib.compress(json.dumps(moment["stored"]).encode())
            game = read_state([Record(STATE, 0, 0, 0, body, format=number)]).game
            assert within(facts(game), moment["facts"]) == moment["facts"]
            if move := moment["move"]:
                game, _ = play(game, getattr(commands, move[0])(**move[1]), Random(seed))
                assert within(facts(game), following["facts"]) == following["facts"]


@pytest.mark.parametrize("header", [b"", bytes(100)], ids=["sound", "damaged"])
def test_a_released_match_under_way_goes_to_what_was_won_in_it(tmp_path, header):
    """In Traditional, Leia has won and left, Han has rebought and Boba has just sat down."""
    stored = (SAMPLES / "format-2-rebuy.db").read_bytes()
    (tmp_path / "journal.db").write_bytes(header + stored[len(header) :])
    with Sitting(tmp_path) as sitting:
        nets = {player.name: player.net for player in sitting.game.everyone()}
        assert nets == {"Han": -10, "Lando": -10, "Boba": 0, "Leia": 5}
        sitting.do(commands.EndMatch())
        assert public_view(sitting.game).champions == ["Leia"]
        assert (sitting.game.rules.lock_limit, sitting.game.chosen[1].lock_limit) == (5, 5)


def test_a_new_statistic_is_no_damage(stopped, monkeypatch):
    @dataclass(frozen=True)
    class Longer(tally.Tally):
        bluffs: int

    monkeypatch.setattr(tally, "Tally", Longer)
    monkeypatch.setattr(tally, "FIELDS", (*tally.FIELDS, "bluffs"))
    with Sitting(stopped.folder) as sitting:
        sitting.play_hands(1)
        assert sitting.journal.recovery is None
    assert {row.bluffs for row in History(stopped.folder).statistics()} == {0}


def test_a_sound_state_that_this_release_cannot_read_is_left_untouched(stopped):
    state = next(r for r in find_records(stopped.file.read_bytes()) if r.kind == STATE)
    odd = replace(state, body=zlib.compress(b'{"game": {}}'))
    with closing(sqlite3.connect(stopped.file)) as db, db:
        db.execute("UPDATE state SET seal = ?, body = ?", (odd.seal, odd.body))
    before = contents(stopped.folder)
    with pytest.raises(JournalError, match="The journal is sound"):
        Journal(stopped.folder)
    assert contents(stopped.folder) == before
