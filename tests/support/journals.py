"""The rules and a journal, with no table between them."""

import csv
import io
import shutil
from dataclasses import replace
from random import Random

from controller.config.variants import load_variants
from controller.engine.fields import adapter
from controller.engine.house import house_rules
from controller.engine.match import next_step
from controller.engine.play import new_game, offers, play
from controller.journal.saved import FileSettings, Saved, TableState
from controller.journal.store import Journal
from tests.support import commands
from tests.support.felt import moves as flat

NAMES = ("Han", "<b>Лэндо</b>", "=1+1", "Leia")
VARIANTS = load_variants()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rows_of(chunks):
    data = "".join(chunks).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


class Sitting:
    def __init__(self, folder, names=NAMES, seed=1, variant="old-republic", **rules):
        self.folder, self.rng, self.events = folder, Random(seed), []
        self.journal = Journal(folder)
        variant, rules = VARIANTS[variant], house_rules(rules)
        players = tuple((name, False) for name in names)
        self.state = TableState(FileSettings(variant, rules, "en", players))
        loaded = self.journal.load()
        self.game = loaded[0].game if loaded else new_game(variant, rules, players)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.journal.close()

    @property
    def saved(self):
        """As the journal keeps it."""
        return Saved(type(self.game)(**{**vars(self.game), "undo": ()}), self.state)

    def do(self, *orders):
        for command in orders:
            game, events = play(self.game, command, self.rng)
            self.journal.commit(Saved(game, self.state), events)
            self.game = game
            self.events += events

    def step(self):
        """One legal thing, at random."""
        game, rng = self.game, self.rng
        if game.in_hand and game.pulses < 2 and rng.random() < 0.12:
            for player in game.holders():
                places = tuple(rng.sample((1, 2, 3, 4), rng.randrange(5)))
                self.do(commands.SetLocks(player.seat, places))
            return self.do(commands.Pulse())
        return self.do(self.any_move())

    def any_move(self):
        game, rng = self.game, self.rng
        if next_step(game):
            return commands.Next()
        seat, moves = game.turn, flat(offers(game, game.turn))
        if game.phase == "exchange":
            places = rng.sample((1, 2, 3, 4), rng.choice(moves.exchange))
            return commands.Exchange(seat, tuple(places))
        if moves.fold and rng.random() < 0.25:
            return commands.Fold(seat)
        if moves.raise_to and rng.random() < 0.2:
            to = moves.raise_to[1] if rng.random() < 0.1 else moves.pot_raise
            return commands.Raise(seat, to)
        return commands.Call(seat)

    def even_the_hands(self):
        """So that the showdown is a tie."""
        same = (*self.game.holders()[0].cards[:4], None)
        players = (replace(p, cards=same[: len(p.cards)]) for p in self.game.players)
        self.game = replace(self.game, players=tuple(players))

    def until(self, condition):
        while not condition(self.game):
            self.step()

    def play_hands(self, count):
        last = self.game.deals + count
        self.until(lambda game: game.deals >= last and not game.in_hand)

    def stop_mid_hand(self):
        deal = self.game.deals
        self.until(lambda game: game.deals > deal and game.in_hand and game.pulses)

    def pull_the_plug(self, folder):
        """A copy of the files as they lie, the WAL unfinished with."""
        return shutil.copytree(self.folder, folder)


def as_stored(saved):
    return adapter(Saved).dump_python(saved, mode="json", exclude={"game": {"undo"}})
