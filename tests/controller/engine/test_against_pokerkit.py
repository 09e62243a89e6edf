"""Random hands, played here and in pokerkit at once. docs/rules.md lists where they may differ."""

from collections import Counter
from random import Random

import pytest

from benchmarks.rules_speed import poker_table
from controller.engine.commands import Call, Fold, Next, Raise
from controller.engine.events import Paid
from controller.games.four_card.hands import strength
from controller.games.four_card.rules import Exchange
from tests.support.felt import Felt

CHUNKS, HANDS = 2, 1000
# Every amount is a multiple of this, so that a pot divides among up to eight with no odd credit.
UNIT = 840


class Twin:
    def __init__(self, seed):
        self.dice = dice = Random(seed)
        ante = dice.randint(1, 6) * UNIT
        deep = dice.choice([12, 40, 200])
        stacks = [dice.randint(1, deep) * UNIT for _ in range(dice.randint(2, 8))]
        self.felt = Felt(len(stacks), stacks=stacks, ante=ante, ties="split", seed=seed)
        self.felt.do(Next())
        self.poker = poker_table(stacks, ante, self.rank)
        self.seen = Counter()

    def rank(self, hole):
        """pokerkit's cards stand for those that the same seat holds here."""
        game = self.felt.game
        seat = [set(cards) for cards in self.poker.hole_cards].index(set(hole)) + 1
        return strength(game.variant.appraise(game.player(seat).cards, game.rules))

    def play(self):
        felt, poker = self.felt, self.poker
        while seat := felt.game.turn:
            if felt.game.phase == "exchange":
                assert poker.stand_patter_or_discarder_index == seat - 1
                felt.do(Exchange(seat, ()))
                poker.stand_pat_or_discard()
            else:
                assert poker.actor_index == seat - 1
                assert (felt.each("credits"), felt.game.pot) == (
                    poker.stacks,
                    poker.total_pot_amount,
                )
                self.bet(seat)
        if felt.game.in_hand:
            self.seen.update(event.why for event in felt.do(Next()) if isinstance(event, Paid))
        assert not poker.status
        assert felt.each("credits") == poker.stacks
        return self.seen

    def bet(self, seat):
        felt, poker, moves = self.felt, self.poker, self.felt.moves(seat)
        assert (moves.call, moves.fold) == (poker.checking_or_calling_amount, poker.can_fold())
        bounds = self.agreed_raise(seat, moves)
        roll = self.dice.random()
        if bounds and roll < 0.3:
            least, most = bounds
            to = self.dice.choice([least, least, most, self.dice.randrange(least, most + 1, UNIT)])
            felt.do(Raise(seat, to))
            poker.complete_bet_or_raise_to(to)
        elif moves.fold and roll > 0.75:
            felt.do(Fold(seat))
            poker.fold()
        else:
            felt.do(Call(seat))
            poker.check_or_call()

    def agreed_raise(self, seat, moves):
        poker, game = self.poker, self.felt.game
        least = poker.min_completion_betting_or_raising_to_amount
        theirs = least and (least, poker.max_completion_betting_or_raising_to_amount)
        if moves.raise_to == theirs:
            return theirs
        # Here an all-in of less than the ante does not reopen the betting to one who checked.
        player = game.player(seat)
        assert (player.acted, moves.raise_to) == (True, None)
        assert 0 < moves.call < game.rules.ante
        assert any(other.all_in and other.bet > player.bet for other in game.players)
        return None


@pytest.mark.parametrize("chunk", range(CHUNKS))
def test_legal_moves_and_payouts_agree_with_pokerkit(chunk):
    seen = Counter()
    for seed in range(chunk * HANDS, (chunk + 1) * HANDS):
        seen += Twin(seed).play()
    assert seen["side_pot"] > 100
    assert seen["split"] > 20
