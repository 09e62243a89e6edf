"""Corellian Spike on the felt, with the cards and the dice chosen by the test."""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from controller.decks.spike.cards import DECK, VALUES
from controller.engine.commands import Call, Next, Pulse, Stand
from controller.engine.house import house_rules
from controller.engine.match import next_step
from controller.engine.play import new_game
from controller.engine.variant import Phase
from tests.support.felt import NAMES, VARIANTS, Felt

SPIKE = VARIANTS["corellian-spike"]


def take(stock, values):
    """Cards of these values, out of `stock`."""
    taken = []
    for value in values:
        taken.append(next(card for card in stock if VALUES[card] == value))
        stock.remove(taken[-1])
    return tuple(taken)


class SpikeFelt(Felt):
    """A hand that has just been dealt."""

    def __init__(self, seats=2, *, variant=SPIKE, places=4, stacks=(), **rules):
        super().__init__(seats)
        self.game = new_game(variant, house_rules(rules), [(n, False) for n in NAMES[:seats]])
        for seat in range(1, seats + 1):
            self.set(seat, draws=(0,) * places)
        for seat, credits in enumerate(stacks, 1):
            self.set(seat, credits=credits)
        self.do(Next())

    def give(self, *hands, top=9, stock=()):
        """Values for every seat, the top discard, and the first cards of the stock."""
        rest = list(DECK)
        for player, values in zip(self.game.players, hands, strict=True):
            empty = (None,) * (len(player.places) - len(values))
            self.set(player.seat, cards=take(rest, values) + empty if values else ())
        pile, first = take(rest, [top]), take(rest, stock)
        self.lay(pile=pile, stock=(*first, *rest), discards=())

    def lay(self, **cards):
        self.game = replace(self.game, hand=replace(self.game.hand, **cards))

    def values(self, seat):
        return [VALUES[card] for card in self.game.player(seat).held.values()]

    def roll(self, *dice):
        with patch.object(self.rng, "randint", side_effect=dice):
            return self.do(Pulse())

    def play_until(self, phase, round=1):
        """Everyone stands and calls, and the dice show no double."""
        while self.game.phase != phase or self.game.round < round:
            if seat := self.game.turn:
                self.do(Call(seat) if self.game.phase == Phase.BETTING else Stand(seat))
            elif next_step(self.game):
                self.do(Next())
            else:
                self.roll(1, 2)

    def show_down(self, *hands, **cards):
        self.play_until(Phase.READY)
        self.give(*hands, **cards)
        return self.do(Next())

    def has_every_card(self):
        hand = self.game.hand
        held = [card for player in self.game.players for card in player.held.values()]
        drawn = [card for _, card in hand.tie_cards]
        return Counter([*hand.stock, *hand.discards, *hand.pile, *held, *drawn]) == Counter(DECK)
