"""What a hand counts for under any terms, and which tokens decided a showdown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, product
from math import prod

from controller.decks.kessel.cards import IMPOSTOR, SYLOP
from controller.games.kessel.hands import HIGHEST, Category, Merits, Terms
from controller.games.kessel.token_state import Token, tokens_in, with_term

Pair = tuple[str, str]  # a hand's kinds, sand's and then blood's, such as ("3", "sylop")
FACES = range(1, HIGHEST + 1)


def values(pair: Sequence[str], terms: Terms) -> tuple[int, ...]:
    """An impostor that has yet to be rolled is 0."""
    impostor = HIGHEST if terms.major_fraud else 0
    own = [impostor if kind == IMPOSTOR else 0 if kind == SYLOP else int(kind) for kind in pair]
    sylop = 0 if terms.markdown else max(own)
    return tuple(sylop if kind == SYLOP else value for kind, value in zip(pair, own, strict=True))


def category(pair: Sequence[str], terms: Terms) -> Category:
    if IMPOSTOR in pair and not terms.major_fraud:
        return Category.UNROLLED
    if {*pair} == {SYLOP}:
        return Category.PURE_SABACC
    return Category.DIFFERENCE if len({*values(pair, terms)}) > 1 else Category.SABACC


@cache
def merits(pair: Pair, terms: Terms) -> Merits:
    return terms.merits(category(pair, terms), *values(pair, terms))


def with_dice(pair: Pair, dice: Sequence[int], terms: Terms) -> Pair:
    """Each impostor has two of the dice, and becomes whichever is best for its holder."""
    rolls = (map(str, dice[at : at + 2]) for at in range(0, len(dice), 2))
    sands, bloods = (next(rolls) if dice and kind == IMPOSTOR else [kind] for kind in pair)
    return max(product(sands, bloods), key=lambda each: merits(each, terms))


@cache
def outcomes(pair: Pair, terms: Terms) -> Mapping[Merits, float]:
    """How the hand may come out before any dice are rolled, and how likely each is."""
    if IMPOSTOR not in pair or terms.major_fraud:
        return {merits(pair, terms): 1.0}
    rolls = Counter(frozenset(map(str, roll)) for roll in product(FACES, repeat=2))
    sands, bloods = (rolls if kind == IMPOSTOR else {frozenset([kind]): 1} for kind in pair)
    found = Counter[Merits]()
    for (sand, one), (blood, other) in product(sands.items(), bloods.items()):
        found[max(merits(each, terms) for each in product(sand, blood))] += one * other
    return {result: count / found.total() for result, count in found.items()}


def deciding_tokens(
    hands: Mapping[int, tuple[Pair, Sequence[int]]], winners: Sequence[int], terms: Terms
) -> tuple[Token, ...]:
    """The fewest tokens without which the winners would have been others.

    `hands` gives each seat's cards and dice. Major Fraud leaves no dice to go by, so there the
    winners need only have been more likely than not to change.
    """

    def matter(tokens: Sequence[Token]) -> bool:
        without = terms
        for token in tokens:
            without = with_term(without, token, False)
        ends = {s: outcomes(with_dice(*hand, without), without) for s, hand in hands.items()}
        return _chance_to_win(ends, winners) < 0.5

    tokens = tokens_in(terms)
    for count in range(1, len(tokens) + 1):
        if found := {
            token for some in filter(matter, combinations(tokens, count)) for token in some
        }:
            return tuple(token for token in tokens if token in found)
    return ()


def _chance_to_win(ends: Mapping[int, Mapping[Merits, float]], winners: Sequence[int]) -> float:
    """That just these seats have the best hand."""
    return sum(
        prod(
            end.get(best, 0) if seat in winners else sum(p for at, p in end.items() if at < best)
            for seat, end in ends.items()
        )
        for best in ends[winners[0]]
    )
