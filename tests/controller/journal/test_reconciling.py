"""Whatever anybody does, the history and its exports agree with the table."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from controller.engine import commands as c
from controller.engine.events import Dealt
from controller.engine.refusal import Refused
from controller.journal.export import hands_csv, history_json, players_csv
from controller.journal.history import History
from controller.journal.records import event_fields
from tests.controller.engine.test_any_evening import COMMANDS, house_rules, offered, variants
from tests.support.felt import NAMES, Felt
from tests.support.journals import Sitting, rows_of

# The commands that make the accounts hard to keep.
RARE = (
    c.MoveSeat,
    c.JoinNames,
    c.Rebuy,
    c.Remove,
    c.SeatPlayer,
    c.Rename,
    c.Correct,
    c.SitOut,
    c.VoidHand,
    c.EndMatch,
    c.Undo,
)


class Evening(RuleBasedStateMachine):
    sitting = None

    @initialize(players=st.integers(2, 5), variant=variants, rules=house_rules, seed=st.integers())
    def sit_down(self, players, variant, rules, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.sitting = Sitting(
            Path(self.folder.name), NAMES[:players], seed, variant, **rules.flat()
        )
        self.history, self.felt = History(self.sitting.folder), Felt()
        self.matches = {}  # the latest state of each, by its number

    @rule(command=st.one_of(*COMMANDS.values()))
    def anything(self, command):
        try:
            self.carry_out(command)
        except Refused:
            return
        self.check_the_match()

    @rule(commands=st.lists(st.one_of(*map(COMMANDS.get, RARE)), min_size=1, max_size=3))
    def interfere(self, commands):
        for command in commands:
            self.anything(command)

    @rule(choices=st.lists(st.integers(0, 99), min_size=1, max_size=8))
    def play_on(self, choices):
        for choice in choices:
            if commands := self.offered():
                self.carry_out(commands[choice % len(commands)])
        self.check_the_match()

    @rule(deal_again=st.booleans())
    def tie(self, deal_again):
        while self.sitting.game.turn or self.sitting.game.phase == "dice":
            self.carry_out(self.offered()[0])
        if self.sitting.game.phase == "ready":
            self.sitting.even_the_hands()
            self.carry_out(c.Next())
            if deal_again:
                self.carry_out(c.Next())
        self.check_the_match()

    def offered(self):
        self.felt.game = self.sitting.game
        return offered(self.felt)

    def carry_out(self, command):
        over = self.sitting.game.phase == "match_over"
        self.sitting.do(command)
        game = self.sitting.game
        if game.phase != "lobby" and not (over and game.phase == "match_over"):
            self.matches[game.match] = game

    def check_the_match(self):
        game = self.sitting.game
        if game.phase == "lobby":
            return
        match = self.history.match(len(self.matches))
        assert match.finished == (game.phase == "match_over")
        if not match.finished:
            scores = {(p.seat, p.name, p.score, p.credits, p.net) for p in match.players}
            players = [p for p in game.everyone() if p.seated or p.played]
            assert scores == {(p.seat, p.name, p.score, p.credits, p.net) for p in players}
        hand = self.history.replay(game.deals).hand
        pots = [pot for _, pot in hand.with_pots() if pot is not None]
        assert [hand.deal.carried, *pots][-1] == game.pot

    def check_the_exports(self):
        if self.sitting.game.in_hand:
            self.carry_out(c.VoidHand())
        totals = Counter()
        for match_id, game in enumerate(self.matches.values(), 1):
            players = rows_of(players_csv(self.history, match_id))
            hands = rows_of(hands_csv(self.history, match_id))
            for column in ("credits", "points"):
                counted = Counter({row["name"]: int(row[column]) for row in players})
                if column == "credits":
                    assert counted == Counter({p.name: p.net for p in game.everyone()})
                assert sum(int(row[column] or 0) for row in hands) == counted.total()
                totals[column] += counted.total()
            assert sum(bool(row["outcome"]) for row in hands) == sum(
                int(row["hands"]) for row in players
            )
        export = json.loads("".join(history_json(self.history, None)))
        assert export["players"] == [tally.row() for tally in self.history.statistics()]
        assert all(sum(p[name] for p in export["players"]) == totals[name] for name in totals)
        if any(isinstance(event, Dealt) for event in self.sitting.events):
            steps = [step for hand in export["hands"] for step in hand["before"] + hand["steps"]]
            for step, event in zip(steps, self.sitting.events, strict=True):
                assert step.items() >= event_fields(event).items()

    def teardown(self):
        if self.sitting:
            with self.folder, self.sitting:
                self.check_the_exports()


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=25,
    stateful_step_count=30,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
