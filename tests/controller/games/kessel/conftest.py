from dataclasses import replace
from random import Random

import pytest

from controller.decks.kessel.cards import DECK, FAMILIES
from controller.engine.commands import Next, Stand
from controller.games.kessel.rules import DrawSand, KeepOld
from controller.games.kessel.token_state import Holding, Token
from controller.games.kessel.tokens import PlayToken
from tests.support.felt import Felt


class LoadedDice(Random):
    dice = ()

    def randint(self, least, most):
        die, *self.dice = self.dice or [super().randint(least, most)]
        return die


def pair(kinds):
    return tuple(f"{family}-{kind}" for family, kind in zip(FAMILIES, kinds.split(), strict=True))


class KesselFelt(Felt):
    """A hand just dealt. Hands, piles and the stocks' tops are sand and then blood: "3 sylop"."""

    def __init__(self, *hands, piles="6 6", stocks="5 5", keys=None, **options):
        super().__init__(len(hands), **{"variant": "kessel"} | options)
        self.rng = LoadedDice(1)
        self.game = replace(self.game, variant=replace(self.game.variant, **keys or {}))
        self.do(Next())
        rest = list(DECK)
        for card in (card for kinds in (*hands, piles, stocks) for card in pair(kinds)):
            rest.remove(card)
        for seat, kinds in enumerate(hands, 1):
            self.set(seat, cards=(*pair(kinds), None, None))
        self.game.hand = replace(self.game.hand, stock=(*pair(stocks), *rest), pile=pair(piles))

    def finish(self, *dice):
        """Everyone stands until the showdown, which rolls these dice."""
        while self.game.turn:
            self.do(Stand(self.game.turn))
        self.rng.dice = dice
        return self.do(Next())

    def offered(self, seat):
        return [offer.action for offer in self.views(seat)[1].offers.own]


class TokenFelt(KesselFelt):
    """Every seat holds all sixteen tokens, unless `tokens` gives each seat's."""

    def __init__(self, *hands, tokens=(), **options):
        options["keys"] = {"tokens": len(Token)} | options.get("keys", {})
        super().__init__(*hands, variant="kessel-tokens", **options)
        for seat, names in enumerate(tokens, 1):
            held = tuple(map(Token, names.split()))
            self.set(seat, own=Holding(tokens=held, at_the_deal=held))

    def use(self, token, target=None, dice=()):
        """The seat in turn plays it."""
        self.rng.dice = dice
        return self.do(PlayToken(self.game.turn, Token(token), target))

    def stand(self, times=1):
        for _ in range(times):
            self.do(Stand(self.game.turn))

    def draw(self, times=1):
        for _ in range(times):
            self.do(DrawSand(self.game.turn), KeepOld(self.game.turn))

    def targets(self, token):
        """Whom the seat in turn may aim it at: [0] if at nobody, and [] if it is not offered."""
        own = self.views(self.game.turn)[1].offers.own
        return [each.target for offer in own for each in offer.complete if each.token == token]


@pytest.fixture
def with_tokens():
    return TokenFelt


@pytest.fixture
def dealt():
    return KesselFelt
