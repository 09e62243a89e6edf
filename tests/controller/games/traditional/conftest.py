from dataclasses import replace

import pytest

from controller.engine.commands import Call, Next, Stand
from controller.engine.play import offers
from controller.engine.variant import Phase
from controller.games.traditional.rules import CallHand
from tests.support.felt import Felt


class TraditionalFelt(Felt):
    """With the first hand dealt. `keys` are those of a variant file."""

    def __init__(self, *hands, keys=None, places=4, **rules):
        super().__init__(len(hands), variant="traditional", **rules)
        self.game = replace(self.game, variant=replace(self.game.variant, **keys or {}))
        for seat in range(1, len(hands) + 1):
            self.set(seat, draws=(0,) * places)
        self.dealt = self.do(Next())
        for seat, hand in enumerate(hands, 1):
            cards = hand.split()
            self.set(seat, cards=(*cards, *[None] * (places - len(cards))))
        stock = list(self.game.variant.deck)
        for card in " ".join(hands).split():
            stock.remove(card)
        self.game.hand = replace(self.game.hand, stock=tuple(stock))

    def on_top(self, *cards):
        stock = list(self.game.hand.stock)
        for card in cards:
            stock.remove(card)
        self.game.hand = replace(self.game.hand, stock=(*cards, *stock))

    def actions(self, seat):
        return [offer.action for offer in offers(self.game, seat).own]

    def stand_until(self, round):
        while self.game.round < round:
            self.do((Call if self.game.phase == Phase.BETTING else Stand)(self.game.turn))

    def finish(self):
        """Everyone calls bets and stands, the hand is called, and the dealer shows it down."""
        while seat := self.game.turn:
            drawing = CallHand if "call-hand" in self.actions(seat) else Stand
            self.do((Call if self.game.phase == Phase.BETTING else drawing)(seat))
        return self.do(Next())


@pytest.fixture
def deal():
    return TraditionalFelt
