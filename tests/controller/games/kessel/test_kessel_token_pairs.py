"""Whichever tokens meet, the game stays whole."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.decks.kessel.cards import DECK, FAMILIES, family_of
from controller.engine.commands import Next, Remove, Undo, VoidHand
from controller.engine.events import Charged, Unwon
from controller.engine.fields import adapter
from controller.engine.play import offers, play
from controller.engine.state import Game
from controller.games.kessel.token_state import Token, holding
from controller.games.kessel.tokens import ChooseDie
from controller.views.build import public_view
from controller.words.events import word_event
from tests.support.felt import Felt


def money(game):
    return game.pot + sum(player.credits for player in game.everyone())


def moves(game):
    return [each.move for offer in offers(game, game.turn).own for each in offer.complete]


def step(felt, command):
    """Play it, and check all that must hold after any move."""
    before, events = felt.game, felt.do(command)
    game, hand = felt.game, felt.game.hand
    lost = sum(event.amount for event in events if isinstance(event, Charged | Unwon))
    assert money(game) == money(before) - lost
    assert min(min(player.credits, player.staked) for player in game.players) >= 0
    held = [card for player in game.players for card in player.held.values()]
    assert Counter([*held, *hand.stock, *hand.pile, *hand.discards]) == Counter(DECK)
    assert all(map(word_event, events))
    if game.in_hand:
        assert game.pot == sum([*felt.each("staked"), *game.forfeits])
        assert all((*map(family_of, p.cards[:2]),) == FAMILIES for p in game.holders())
        assert moves(game) if game.turn else game.phase == "ready"


def restarts(game):
    stored = adapter(Game).validate_json(adapter(Game).dump_json(replace(game, undo=())))
    assert stored == game
    assert public_view(stored) == public_view(game)


def voids(game, opening):
    after = play(game, VoidHand(), Random(0))[0]
    for now, then in zip(after.players, opening.players, strict=True):
        assert (now.credits, holding(now).tokens) == (then.credits, holding(then).tokens)


@pytest.mark.parametrize("first", Token)
def test_every_pair_of_tokens(with_tokens, first):
    """The second is played by the next seat, and then by the same seat a round later."""
    start, met = with_tokens("sylop 2", "3 impostor", "4 4", "1 5"), set()
    opening = start.game
    start.draw(2)
    start.stand(2)
    step(start, next(move for move in moves(start.game) if getattr(move, "which", "") == first))
    restarts(after_first := start.game)
    for second, seat in product(Token, (2, 1)):
        felt, felt.game = start, after_first
        while (felt.game.turn, felt.game.round) != (seat, 2 if seat == 2 else 3):
            step(felt, moves(felt.game)[0])
        if not (
            plays := [move for move in moves(felt.game) if getattr(move, "which", "") == second]
        ):
            continue
        met.add(second)
        step(felt, plays[0])
        if seat == 2 or isinstance(moves(felt.game)[0], ChooseDie):
            restarts(felt.game)
        voids(felt.game, opening)
        while felt.game.turn:
            felt.do(moves(felt.game)[0])
        step(felt, Next())
        assert felt.each("won") == [credits - 6 for credits in felt.each("credits")]
    # Only these leave another token nothing to do, for both seats.
    assert {*Token} - met <= {first, Token.REFUND, Token.EXTRA_REFUND, Token.EMBEZZLEMENT}


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(2, 8), st.integers(1, 16), st.integers(1, 2), st.integers())
def test_any_match_with_tokens(seats, tokens, stake, seed):
    felt, rng = Felt(seats, variant="kessel-tokens", seed=seed), Random(seed)
    felt.game.variant = replace(felt.game.variant, tokens=tokens, stake=stake)
    while not felt.game.ended:
        game, luck = felt.game, rng.random()
        if not game.turn:
            step(felt, Next())
            opening = felt.game
        elif luck < 0.03 and game.undo:
            felt.do(Undo())
        elif luck < 0.04:
            step(felt, Remove(rng.choice(game.holders()).seat))
        elif luck < 0.15 and not game.forfeits:
            restarts(game)
            voids(game, opening)
        else:
            step(felt, rng.choice(moves(game)))
