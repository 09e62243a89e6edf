"""What to exchange and what to lock, and the chance of winning, from one seat's view alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, log2, prod
from random import Random
from typing import cast

from controller.decks.four_card.cards import DECK
from controller.engine.commands import Move
from controller.engine.house import HouseRules
from controller.engine.variant import Card
from controller.games.four_card.hands import HAND_SIZE, PLACES
from controller.games.four_card.odds import Field, Pattern, Values, patterns_of
from controller.games.four_card.rules import Exchange, FourCard, Show
from controller.views.private import SeatView
from controller.views.public import PublicView

Places = tuple[int, ...]

# Draws of one or two cards are all counted; larger ones are sampled.
SAMPLES = 150
# Nobody knows whether the dealer will pulse. The first is likely, and each one after half as much.
FIRST_PULSE = 0.8
# A rival is taken to end with the best of several random hands. Each of these adds to the number.
TRIES_PER_DRAW = 1.2  # the exchange and every pulse; a flawless rival would gain about 1.5
TRIES_FOR_LOCKING_ALL = 3.0
TRIES_PER_DOUBLED_BET = 1.5


def own_move(public: PublicView, hand: SeatView) -> Move | None:
    if hand.offers.get("exchange"):
        return Exchange(hand.seat, weigh(public, hand)[0])
    if hand.offers.get("show") and hand.worth and hand.worth.score > 0:
        return Show(hand.seat)
    me = public.seat(hand.seat)
    # The price of rejoining is always fair, as the pot holds what the folders left, so the
    # question is whether it can bear to lose it. A short stack fears being bet off the pot.
    if (rejoin := hand.offers.get("rejoin")) and not me.own.tie_yes:
        return rejoin.move if rejoin.cost * 2 <= me.credits else None
    if (closed := hand.offers.get("closed")) and not me.own.tie_yes:
        return closed.move if me.credits < public.pot else None
    return None


def pulse_chance(public: PublicView) -> float:
    return FIRST_PULSE * 0.5**public.pulses * public.pulse_may_come


def best_locks(public: PublicView, hand: SeatView) -> Places:
    """This ignores the rivals' locks, or two computers could answer each other for ever."""
    if not pulse_chance(public):
        return ()
    return _odds(public, hand, tells=0.0).best_locks(hand.held)[0]


def chance(public: PublicView, hand: SeatView) -> float:
    return weigh(public, hand)[1]


def weigh(public: PublicView, hand: SeatView) -> tuple[Places, float]:
    """The best exchange, and the chance of winning, given how the rivals have locked and bet."""
    tells = [
        TRIES_FOR_LOCKING_ALL * all(rival.locked[:HAND_SIZE])
        + TRIES_PER_DOUBLED_BET * log2(1 + rival.bet / public.rules.ante)
        for rival in public.rivals(hand.seat)
    ]
    odds = _odds(public, hand, sum(tells) / max(len(tells), 1))
    if public.seats[hand.seat - 1].own.exchanged is None and not public.result:
        return odds.best_exchange(hand.held, odds.variant.exchange_counts(hand.held))
    return (), odds.standing(hand.held)


def _odds(public: PublicView, hand: SeatView, tells: float) -> "Odds":
    pulse = pulse_chance(public)
    tries = 1 + TRIES_PER_DRAW * (1 + public.pulses + pulse) + tells
    rivals = len(public.rivals(hand.seat))
    # Whole numbers, so that the same few tables serve hand after hand.
    return Odds(cast(FourCard, public.variant), public.rules, rivals, round(tries), pulse)


class Odds:
    def __init__(
        self, variant: FourCard, rules: HouseRules, rivals: int, tries: float, pulse: float
    ) -> None:
        """`pulse` is the chance that one is still to come."""
        self.variant, self._rules, self._pulse = variant, rules, pulse
        self._patterns = patterns_of(variant, rules)
        self._field = _field(self._values(DECK), self._patterns, rivals, tries)

    def best_locks(self, cards: Sequence[Card]) -> tuple[Places, float]:
        """What to lock, and the chance of winning if a pulse then comes."""
        choices = _choices(range(self._rules.lock_limit, -1, -1))
        chances = {places: self.after_pulse(cards, places) for places in choices}
        return _best(chances)

    def after_pulse(self, cards: Sequence[Card], locks: Places) -> float:
        kept = [cards[place - 1] for place in locks]
        return self._after_drawing(kept, gone=kept)

    def standing(self, cards: Sequence[Card]) -> float:
        """The chance of winning with no exchange to come, and the best locks."""
        return self._mixed(self._after_drawing(cards, cards), self.best_locks(cards)[1])

    def best_exchange(self, cards: Sequence[Card], counts: Iterable[int]) -> tuple[Places, float]:
        """What to exchange, and the chance of winning with the best locks afterwards."""
        unseen = Counter(self._values(DECK)) - Counter(self._values(cards))
        draws = {count: list(_draws(unseen, count)) for count in sorted(counts)}
        chances = {}
        for places in _choices(draws):
            kept = [card for place, card in enumerate(cards, 1) if place not in places]
            if places:
                pulsed = self._pulsed_after_exchange(kept, cards, draws[len(places)])
                chances[places] = self._mixed(self._after_drawing(kept, cards), pulsed)
            else:
                chances[places] = self.standing(cards)
        return _best(chances)

    def _mixed(self, unpulsed: float, pulsed: float) -> float:
        return unpulsed + self._pulse * (pulsed - unpulsed)

    def _after_drawing(self, kept: Sequence[Card], gone: Sequence[Card]) -> float:
        draws = HAND_SIZE - len(kept)
        if not draws:
            return self._field.win(self.variant.appraise(kept, self._rules))
        chance = self._field.prospect(sum(self._values(kept)), draws, self._values(gone))
        return self._with_patterns(chance, kept, gone)

    def _pulsed_after_exchange(
        self, kept: Sequence[Card], gone: Sequence[Card], draws: list[tuple[Values, float]]
    ) -> float:
        """Over every draw, the best that locking some of the new hand can do against a pulse."""
        prospects, limit = self._field.prospects, self._rules.lock_limit
        held = _subsets(self._values(kept))
        chance = 0.0
        for drawn, weight in draws:
            chance += weight * max(
                [
                    prospects[HAND_SIZE - size - more][total + added]
                    for more, added in _subsets(drawn)
                    for size, total in held
                    if size + more <= limit
                ]
            )
        return self._with_patterns(chance, kept, gone, lockable=limit)

    def _with_patterns(
        self, chance: float, kept: Sequence[Card], gone: Sequence[Card], lockable: int = HAND_SIZE
    ) -> float:
        """Patterns are rare enough to be taken as independent of the total."""
        for pattern in self._patterns:
            if len(pattern.needs) <= lockable and (
                made := pattern.chance(kept, HAND_SIZE - len(kept), gone)
            ):
                chance += made * (self._field.win(pattern.worth) - chance)
        return chance

    def _values(self, cards: Iterable[Card]) -> Values:
        return tuple(map(self.variant.value, cards))


@lru_cache(maxsize=12)
def _field(deck: Values, patterns: tuple[Pattern, ...], rivals: int, tries: float) -> Field:
    dealt = tuple((pattern.worth, pattern.chance((), HAND_SIZE, ())) for pattern in patterns)
    return Field(deck, dealt, rivals, tries)


def _choices(sizes: Iterable[int]) -> list[Places]:
    return [places for size in sizes for places in combinations(PLACES, size)]


def _best(chances: dict[Places, float]) -> tuple[Places, float]:
    """The first of equals, so that rounding does not break up a hand for nothing."""
    places = max(chances, key=lambda choice: round(chances[choice], 9))
    return places, chances[places]


@lru_cache(maxsize=256)
def _subsets(values: Values) -> list[tuple[int, int]]:
    """The size and the total of every choice among these cards."""
    subsets = [(0, 0)]
    for value in values:
        subsets += [(size + 1, total + value) for size, total in subsets]
    return subsets


def _draws(unseen: Counter[int], count: int) -> Iterator[tuple[Values, float]]:
    """The values that an exchange may bring, and how likely each lot is."""
    if count > 2:
        pool, dice = sorted(unseen.elements()), Random(0)  # seeded: one hand, one answer
        for _ in range(SAMPLES):
            yield tuple(dice.sample(pool, count)), 1 / SAMPLES
        return
    every = comb(unseen.total(), count)
    for drawn in combinations_with_replacement(sorted(unseen), count):
        ways = prod([comb(unseen[value], drawn.count(value)) for value in set(drawn)])
        yield drawn, ways / every
