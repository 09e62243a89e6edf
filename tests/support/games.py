"""Every game that is found, the tests' own included, and how to play one from its offers alone."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from random import Random
from unittest.mock import patch

from controller.config.variants import load_variants
from controller.engine.commands import Next, Pulse, SetPlaces
from controller.engine.house import GAMES_OWN, HouseRules
from controller.engine.match import next_step
from controller.engine.play import new_game, offers, play
from controller.games.known import RULESETS, find
from tests.support import evening, felt
from tests.support.programs import ROOT

with patch.dict(GAMES_OWN):  # a game declares its house rules as it is imported
    TESTS_OWN = find(ROOT / "tests/games", "tests.games")
EVERY_GAME = RULESETS | TESTS_OWN
with patch.dict(RULESETS, TESTS_OWN):
    EVERY_VARIANT = load_variants()


@contextmanager
def installed(game):
    """One of the tests' games is then known, as if its folder were among the others."""
    ruleset = EVERY_GAME[game]
    variants = {id: EVERY_VARIANT[id] for id in ruleset.built_in}
    with (
        patch.dict(RULESETS, {game: ruleset}),
        patch.dict(GAMES_OWN, ruleset.rules.house_rules),
        patch.dict(evening.VARIANTS, variants),
        patch.dict(felt.VARIANTS, variants),
    ):
        yield


def moves_of(offer, player):
    """Each way to take a complete offer, but only three amounts of a raise."""
    if offer.amounts:
        return [replace(offer.move, to=to) for to in dict.fromkeys(offer.amounts)]
    chosen = [places for count in offer.counts for places in combinations(player.held, count)]
    return [replace(offer.move, places=places) for places in chosen] or [offer.move]


def own_moves(offered, player):
    return [move for top in offered.own for each in top.complete for move in moves_of(each, player)]


def dealers_move(game):
    return Next() if next_step(game) else Pulse() if game.awaits == "pulse" else None


class Explorer:
    """Chooses whatever has been done least, so that a few hands show every move."""

    def __init__(self, folds=True):
        self.rng, self.made = Random(1), {} if folds else {"fold": 1}

    @property
    def untried(self):
        return {action for action, times in self.made.items() if not times}

    def choose(self, game):
        """An offer and a way to take it or, if it is the dealer's turn, None and a command."""
        players = [game.player(game.turn)] if game.turn else game.seated()
        found = [(offer, player) for player in players for offer in offers(game, player.seat)]
        found = [(offer, player) for offer, player in found if offer.action != "sit_out"]
        for offer, _ in found:
            self.made.setdefault(offer.action, 0)
        once = ("raise", "fold") if game.turn else self.made  # or few hands would reach their end
        found = [(o, p) for o, p in found if not (o.action in once and self.made[o.action])]
        if not found:
            return None, dealers_move(game)
        offer, player = min(found, key=lambda each: self.made[each[0].action])
        self.made[offer.action] += 1
        offer = self.rng.choice(offer.complete)
        moves = moves_of(offer, player)
        return offer, moves[0] if offer.amounts else self.rng.choice(moves)


def _manner(variant):
    """What sets a variant's play apart: its stages, and the moves on offer in its first turns."""
    with installed(variant.game):
        game, kinds = new_game(variant, HouseRules(), [("Han", False), ("Leia", False)]), set()
        explorer = Explorer()
        for seat in (1, 2):
            game, _ = play(game, SetPlaces(seat, 5), explorer.rng)
        for _ in range(20):
            own = offers(game, game.turn).own if game.turn else ()
            kinds |= {offer.action for offer in own}
            game, _ = play(game, explorer.choose(game)[1], explorer.rng)
    return variant.game, variant.stages, frozenset(kinds)


def _alike():
    by_manner = {}
    for id, variant in EVERY_VARIANT.items():
        by_manner.setdefault(_manner(variant), []).append(id)
    return {ids[0]: ids for ids in by_manner.values()}


# One variant of each game and any other that plays differently, each with those that are like it.
DISTINCT = _alike()
