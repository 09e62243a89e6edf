import json
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

from controller.engine.events import Folded, HandEnded, MatchEnded, SeatNote, Shown
from controller.games.four_card.rules import Exchanged
from controller.journal.export import hands_csv, history_json, players_csv
from controller.journal.history import History
from tests.support import commands as do
from tests.support.journals import NAMES, Sitting, contents, rows_of


def test_statistics_agree_with_the_game_itself(tmp_path):
    history, points, wins = History(tmp_path), Counter(), Counter()
    with Sitting(tmp_path, target_score=80) as sitting:
        for number in range(1, 9):
            sitting.until(lambda game: game.phase == "match_over")
            players = sitting.game.players
            counted = {t.name: (t.points, t.credits) for t in history.statistics(number)}
            assert counted == {p.name: (p.score, p.credits - 200) for p in players}
            champions = [p.name for p in players if p.champion]
            assert [p.name for p in history.match(number).players if p.won] == champions
            assert history.match(number).hands == sitting.game.hand_number
            points.update({p.name: p.score for p in players})
            wins.update(champions)
            sitting.step()
    totals = {t.name: (t.matches, t.matches_won, t.points) for t in history.statistics()}
    assert totals == {name: (8, wins[name], points[name]) for name in NAMES}


def test_an_undone_ending_is_marked_and_leaves_the_statistics(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path, NAMES[:2]) as sitting:
        sitting.do(do.Next(), do.Raise(1, 20), do.Fold(2))
        assert [tally.won for tally in history.statistics()] == [1, 0]
        sitting.do(do.Undo())
    hand = history.replay(1).hand
    undone = [type(step.event) for step in hand.steps if step.undone]
    assert (undone[0], undone[-1], hand.result) == (Folded, HandEnded, None)
    assert history.statistics() == []
    assert [pot for _, pot in hand.with_pots() if pot is not None] == [5, 10, 30]


def test_an_undo_passes_over_the_tables_own_notes_and_earlier_undos(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.do(do.SitOut(1, True), do.Next(), do.SitOut(2, True), do.SitOut(3, True))
        sitting.journal.commit(sitting.saved, [SeatNote(4, "Leia", "phone_paired")])
        sitting.do(do.Undo(), do.Undo())
    steps = History(tmp_path).replay(1).hand.steps
    notes = [(s.event.seat, s.undone) for s in steps if isinstance(s.event, SeatNote)]
    assert notes == [(2, True), (3, True), (4, False)]


def test_a_void_hand_stays_in_its_match_but_not_in_the_statistics(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path) as sitting:
        sitting.do(do.Next(), do.Raise(1, 20), do.VoidHand())
        assert history.statistics() == []
        sitting.play_hands(1)
    assert [hand.void for hand in history.hands(history.match(1)).rows] == [True, False]
    assert {tally.hands for tally in history.statistics()} == {1}


def test_an_undone_end_of_a_match_reopens_it(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path) as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.Fold(3), do.Fold(4), do.EndMatch())
        assert history.match(1).finished
        sitting.do(do.Undo(), do.Show(1), do.Correct(2, 70, "owed"))
        scores = {player.name: player.score for player in history.match(1).players}
        assert scores == {player.name: player.score for player in sitting.game.players}
        sitting.do(do.Next())
    assert (history.size(), history.match(1).finished) == ((1, 2), False)
    assert {tally.matches for tally in history.statistics()} == {0}


def test_a_hand_keeps_the_rules_that_it_was_dealt_under(tmp_path):
    with Sitting(tmp_path) as sitting:
        sitting.play_hands(1)
        old = sitting.game.variant
        edited = replace(old, values={**old.values, "rancor": -1})
        sitting.do(do.ChangeRules(edited, sitting.game.rules))
        sitting.play_hands(1)
    assert [hand.deal.variant for _, hand in History(tmp_path).every_hand()] == [old, edited]


def test_pages_cover_every_match_and_hand_once(tmp_path, monkeypatch):
    monkeypatch.setattr("controller.journal.history.PAGE_SIZE", 2)
    history = History(tmp_path)
    with Sitting(tmp_path, betting="closed", ties="split", hands=3) as sitting:
        sitting.until(lambda game: game.match == 6)
    assert history.matches().pages == 3
    assert [m.id for page in (1, 2, 3, 4) for m in history.matches(page).rows] == [5, 4, 3, 2, 1]
    first = history.match(1)
    assert [hand.id for page in (1, 2) for hand in history.hands(first, page).rows][:3] == [1, 2, 3]


def test_history_needs_neither_the_state_nor_the_snapshots(stopped):
    history = History(stopped.folder)
    before = "".join(history_json(history, None)), history.matches()
    with closing(sqlite3.connect(stopped.file)) as db:
        db.executescript("DROP TABLE state; DROP TABLE snapshots")
    assert ("".join(history_json(history, None)), history.matches()) == before


def test_a_stalled_export_neither_writes_nor_holds_back_the_wal(stopped):
    with Sitting(stopped.folder) as sitting:
        sitting.step()
        before = contents(stopped.folder)
        export = history_json(History(stopped.folder), None)
        next(export), next(export)
        after = contents(stopped.folder)
        assert all(before[name] == after[name] for name in ("journal.db", "journal.db-wal"))
        sitting.step()
        assert sitting.journal._db.execute("PRAGMA wal_checkpoint(RESTART)").fetchone()[0] == 0
        assert len(list(export)) == 25


def test_the_json_export_holds_every_step(stopped):
    export = json.loads("".join(history_json(History(stopped.folder), None)))
    steps = [step for hand in export["hands"] for step in hand["steps"]]
    assert [step["event"] for step in steps] == [type(e).__name__ for e in stopped.events]
    assert {player["name"] for player in export["players"]} == set(NAMES)
    assert export["hands"][-1]["ending"] == "unfinished"


def test_the_csv_export_has_only_the_cards_that_were_shown(stopped):
    rows = rows_of(hands_csv(History(stopped.folder), None))
    shown = [" ".join(event.cards) for event in stopped.events if isinstance(event, Shown)]
    assert sorted(row["cards"] for row in rows if row["cards"]) == sorted(shown)
    assert {row["cards"] for row in rows if row["outcome"] in ("folded", "")} == {""}
    exchanged = sum(len(event.places) for event in stopped.events if isinstance(event, Exchanged))
    assert sum(int(row["exchanged"]) for row in rows) == exchanged


def test_one_match_can_be_exported_alone(stopped):
    rows = rows_of(hands_csv(History(stopped.folder), 2))
    ended = [event for event in stopped.events if isinstance(event, MatchEnded)][1]
    assert {row["match_id"] for row in rows} == {"2"}
    assert sum(int(row["points"]) for row in rows) == sum(p.score for p in ended.players)


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ("=1+1", "+7", "-A1", "@SUM(A1)", 'a,"b";c', "Лэндо")
    with Sitting(tmp_path, names) as sitting:
        sitting.play_hands(1)
    expected = {"'=1+1", "'+7", "'-A1", "'@SUM(A1)", 'a,"b";c', "Лэндо"}
    for export in (hands_csv, players_csv):
        rows = rows_of(export(History(tmp_path), None))
        assert {row["name"] for row in rows} == expected
        assert min(int(row["credits"]) for row in rows) < 0


def scores_of(match):
    return {player.name: player.score for player in match.players}


def credits_in(rows):
    return [(row["ending"], row["name"], int(row["credits"])) for row in rows if row["credits"]]


def test_an_unfinished_match_lists_whoever_has_a_part_in_it(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path, ("Han", "Lando", "Leia", "Luke")) as sitting:
        sitting.do(do.Correct(4, 7, "handicap"), do.SitOut(4, True))
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.Fold(3), do.SitOut(1, True))
        sitting.do(do.Next(), do.VoidHand(), do.Remove(2), do.SeatPlayer(2, "Mara"))
        sitting.do(do.Correct(2, 30, "late"))
        assert scores_of(history.match(1)) == {
            **{"Han": 10, "Mara": 30, "Leia": 0, "Luke": 7, "Lando": 0}
        }
        sitting.do(do.EndMatch(), do.Next(), do.Next())
        assert scores_of(history.match(2)) == {"Han": 0, "Mara": 0, "Leia": 0, "Luke": 0}


def test_what_was_done_before_a_first_deal_is_in_each_export_once(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path) as sitting:
        sitting.do(do.Correct(1, 9, "slip"), do.Undo(), do.Correct(1, 5, "first"))
        sitting.do(do.Next(), do.EndMatch(), do.Next(), do.Correct(2, 6, "second"), do.Next())

    def reasons(match_id):
        hands = json.loads("".join(history_json(history, match_id)))["hands"]
        steps = [step for hand in hands for step in hand["before"] + hand["steps"]]
        return [step["reason"] for step in steps if "reason" in step and not step["undone"]]

    assert (reasons(None), reasons(2)) == (["first", "second"], ["second"])
    assert [step.event.reason for step in history.lobby(2)] == ["second"]


def test_a_void_hand_costs_a_removed_player_their_stake(tmp_path):
    history = History(tmp_path)
    with Sitting(tmp_path) as sitting:
        sitting.do(do.Next(), do.Raise(1, 20), do.Call(2), do.Remove(1), do.VoidHand())
    assert credits_in(rows_of(hands_csv(history, None))) == [("void", "Han", -25)]
    assert [(t.name, t.hands, t.credits) for t in history.statistics()] == [("Han", 0, -25)]


def test_a_carried_pot_is_paid_after_a_void_even_to_one_who_sat_out(tmp_path):
    with Sitting(tmp_path, ("Han", "Lando", "Leia"), betting="closed") as sitting:
        sitting.do(do.Next(), *(do.Exchange(seat, ()) for seat in (1, 2, 3)))
        sitting.even_the_hands()
        sitting.do(do.Next(), do.SitOut(3, True), do.Next(), do.EndMatch())
    paid = credits_in(rows_of(hands_csv(History(tmp_path), None)))[3:]
    assert sorted(paid) == [("void", "Han", 5), ("void", "Lando", 5), ("void", "Leia", 5)]


def hands_by_name(folder):
    return {tally.name: tally.hands for tally in History(folder).statistics()}


def test_a_mended_name_keeps_its_statistics_until_that_is_undone(tmp_path):
    with Sitting(tmp_path, ("Hna", "Lando")) as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.EndMatch(), do.Next())
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.Next(), do.Rename(1, "Han"))
        assert hands_by_name(tmp_path) == {"Han": 2, "Lando": 2}
        sitting.do(do.Undo())
        assert hands_by_name(tmp_path) == {"Hna": 2, "Lando": 2}
        sitting.do(do.Rename(1, "Han"), do.Raise(2, 5), do.Fold(1))
        assert hands_by_name(tmp_path) == {"Han": 3, "Lando": 3}


def test_two_names_are_one_player_only_when_the_dealer_says_so(tmp_path, monkeypatch):
    with Sitting(tmp_path, ("Mark", "Lando")) as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.EndMatch(), do.Next())
        sitting.do(do.Rename(1, "Mary", "new"), do.Next(), do.Raise(1, 5), do.Fold(2))
        assert hands_by_name(tmp_path) == {"Mark": 1, "Mary": 1, "Lando": 2}
        sitting.do(do.JoinNames("Mark", "Mary"))
    monkeypatch.delattr(History, "_hands")  # so that no hand can be counted again
    assert hands_by_name(tmp_path) == {"Mary": 2, "Lando": 2}


def test_a_match_under_way_has_the_credits_that_the_table_has(tmp_path):
    with Sitting(tmp_path, ("Han", "Lando"), variant="traditional") as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.Rebuy(2, 50), do.SeatPlayer(3, "Bo"))
    found = [(p.name, p.credits, p.net) for p in History(tmp_path).match(1).players]
    assert found == [("Han", 200, 0), ("Bo", 200, 0), ("Lando", 240, -10)]


def test_the_share_out_of_the_sabacc_pot_is_not_part_of_the_last_hand(tmp_path):
    with Sitting(tmp_path, ("Han", "Lando"), variant="traditional") as sitting:
        sitting.do(do.Next(), do.Raise(1, 5), do.Fold(2), do.EndMatch())
    for export in hands_csv, players_csv:
        rows = rows_of(export(History(tmp_path), None))
        assert [(row["credits"], row["shared"]) for row in rows] == [("0", "5"), ("-10", "5")]
