"""Coruscant Shift on the felt, with the cards and the dice chosen by the test."""

from collections import Counter
from dataclasses import replace

from controller.decks.spike.cards import DECK
from controller.engine.commands import Call, Next, Pulse, SetLocks
from controller.engine.variant import Phase
from controller.games.coruscant.rules import EndChoice
from tests.support.felt import Felt


class CoruscantFelt(Felt):
    """A hand that has just been dealt."""

    def __init__(self, seats=2, *, places=5, **rules):
        super().__init__(seats, variant="coruscant-shift", **rules)
        for seat in range(1, seats + 1):
            self.set(seat, draws=(0,) * places)
        self.do(Next())

    def give(self, *hands, target=0, suit="circles"):
        """Each hand begins with these cards, and is filled up from the stock."""
        stock = list((Counter(DECK) - Counter(" ".join(hands).split())).elements())
        for player, hand in zip(self.game.players, hands, strict=True):
            rest = [stock.pop(0) for _ in player.places[len(hand.split()) :]]
            self.set(player.seat, cards=(*hand.split(), *rest))
        hand = replace(self.game.hand, stock=tuple(stock), discards=(), target=target, suit=suit)
        self.game = replace(self.game, hand=hand)

    def choose(self, seat, *places):
        return self.do(SetLocks(seat, places), EndChoice(seat))

    def play_until(self, phase):
        """Everyone calls, and chooses whatever is locked."""
        while self.game.phase != phase:
            if seat := self.game.turn:
                self.do(Call(seat) if self.game.phase == Phase.BETTING else EndChoice(seat))
            else:
                self.do(Pulse() if self.game.awaits == "pulse" else Next())

    def show_down(self, *hands, **dice):
        self.give(*hands, **dice)
        for seat, hand in enumerate(hands, 1):
            self.choose(seat, *range(1, len(hand.split()) + 1))
        self.play_until(Phase.SHOWDOWN)
        return self.game.result

    def has_every_card(self):
        held = [card for player in self.game.players for card in player.held.values()]
        return Counter([*self.game.hand.stock, *self.game.hand.discards, *held]) == Counter(DECK)
