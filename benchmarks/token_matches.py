"""Whole matches of Kessel with shift tokens: a computer player against three with a rule of thumb.

The three play their cards as `thumb_kessel` does. They play a token as soon as it suits:

    Free Draw                        when about to draw, or wishing that they could
    a refund                         with 2 staked, or 1 in the last round, and no sabacc
    Embezzlement, Immunity, Embargo  with a sabacc
    a tariff or an audit             at once, on the richest
    Exhaustion                       on the richest rival who is standing
    Direct Transaction               the same, but only without a sabacc
    Major Fraud, Markdown            with a sabacc that holds no sylop
    Cook the Books, Prime Sabacc     with a sabacc of 4 or more; the die nearest that value

The computer then plays as many matches again with its tokens held back. It moves one seat a match.

    python -m benchmarks.token_matches [MATCHES [SEED]]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from time import thread_time

from benchmarks import thumb_kessel
from benchmarks.bots import Share
from benchmarks.figures import Figure, percentile
from benchmarks.game_bots import PLAYERS, RULES
from controller import computer_player
from controller.config.variants import load_variants
from controller.decks.kessel.cards import SYLOP, kind_of
from controller.engine.commands import Command, Next, Stand
from controller.engine.offers import Offer, Offers
from controller.engine.play import new_game, play
from controller.engine.state import Game
from controller.games.kessel.token_state import REFUNDS, TAXES, Token
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.views.build import public_view, seat_view
from controller.views.private import SeatView
from controller.views.public import PublicView


def rule_of_thumb(public: PublicView, hand: SeatView) -> Command:
    offers = [each for offer in hand.offers.own for each in offer.complete]
    moves = [offer.move for offer in offers]
    if dice := [move for move in moves if isinstance(move, ChooseDie)]:
        return min(dice, key=lambda die: abs(die.value - max(hand.values)))
    offers.sort(key=lambda offer: -public.seat(offer.target).credits if offer.target else 0)
    for offer in offers:
        if isinstance(offer.move, PlayToken) and _suits(offer, public, hand):
            return offer.move
    wish = thumb_kessel.decide(public, hand)
    return wish if wish and wish in moves else Stand(hand.seat)


def _suits(offer: Offer, public: PublicView, hand: SeatView) -> bool:
    token, stake = Token(offer.token), public.seat(hand.seat).own.stake
    sabacc = bool(hand.worth and hand.worth.category.endswith("sabacc"))
    standing = bool(offer.target and public.seat(offer.target).own.standing)
    sylop = SYLOP in map(kind_of, hand.held)
    return {
        Token.FREE_DRAW: not sabacc,
        **dict.fromkeys(REFUNDS, not sabacc and (stake > 1 or public.round == public.last_round)),
        **dict.fromkeys((Token.EMBEZZLEMENT, Token.IMMUNITY, Token.EMBARGO), sabacc),
        **dict.fromkeys(TAXES, True),
        Token.EXHAUSTION: standing,
        Token.DIRECT_TRANSACTION: standing and not sabacc,
        **dict.fromkeys((Token.MAJOR_FRAUD, Token.MARKDOWN), sabacc and not sylop),
        **dict.fromkeys((Token.COOK_THE_BOOKS, Token.PRIME_SABACC), sabacc and hand.values[0] > 3),
    }[token]


def measure(matches: int, seed: int, *, hold_back: bool) -> tuple[Share, list[float]]:
    """The computer's share of the matches, and the CPU time of each of its decisions."""
    fresh = new_game(load_variants()["kessel-tokens"], RULES, PLAYERS)
    shares, seconds = list[float](), list[float]()
    for number in range(matches):
        computer = number % len(PLAYERS) + 1
        game = _play_match(fresh, computer, Random(f"{seed} {number}"), hold_back, seconds)
        champions = [player.seat for player in game.players if player.champion]
        shares.append((computer in champions) / len(champions) if champions else 0)
    return Share.of(shares), seconds


def _play_match(
    game: Game, computer: int, rng: Random, hold_back: bool, times: list[float]
) -> Game:
    """It stops early once the computer is out."""
    while not game.ended:
        command: Command | None = None
        if game.turn == computer:
            public, hand = public_view(game), seat_view(game, computer)
            if hold_back:
                kept = Offers(o for o in hand.offers if not isinstance(o.move, PlayToken))
                hand = replace(hand, offers=kept)
            start = thread_time()
            command = computer_player.decide(public, hand, rng)
            times.append(thread_time() - start)
        elif game.turn:
            command = rule_of_thumb(public_view(game), seat_view(game, game.turn))
        elif game.in_hand and not game.player(computer).dealt_in:
            break
        game, _events = play(game, command or Next(), rng)
    return game


def figures(matches: int = 2000, seed: int = 2) -> Iterator[Figure]:
    share, seconds = measure(matches, seed, hold_back=False)
    held, _ = measure(matches, seed, hold_back=True)
    title, slow = "kessel-tokens", 1000 * percentile(seconds, 0.99)
    yield Figure(
        f"{title}: a computer's share of the matches", str(share), "30%", share.mean >= 0.3
    )
    yield Figure(f"{title}: with its tokens held back", str(held), "less", held.mean < share.mean)
    found = f"p99 {slow:.1f} ms, most {1000 * max(seconds):.1f} ms (n={len(seconds)})"
    yield Figure(f"{title}: CPU time of its decision", found, "p99 20 ms", slow < 20)


def token_matches(folder: Path, scale: float) -> Iterator[Figure]:
    return figures(int(2000 * scale))


if __name__ == "__main__":
    print(*figures(*map(int, sys.argv[1:])), sep="\n")
