"""The rules alone, played by hand: no devices, no clock."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from controller.config.variants import load_variants
from controller.decks.four_card.cards import DECK
from controller.decks.suits import SUITS
from controller.engine.commands import Call, Next
from controller.engine.house import house_rules
from controller.engine.play import new_game, offers, play
from controller.engine.refusal import Refused
from controller.engine.variant import Phase
from controller.games.four_card.rules import Exchange
from controller.views.build import public_view, seat_view
from web_display.wall.headline import headline

VARIANTS = load_variants()
FOUR_CARD = {id: variant for id, variant in VARIANTS.items() if variant.game == "four-card"}
NAMES = ("Han", "Lando", "Leia", "Luke", "Chewie", "Wedge", "Mara", "Boba")


def _hand_totalling(total, suit):
    ranks = [*range(1, 12), "commander", "mistress", "master", "ace"]
    values = [1, 2, 3, 4]
    for index in (3, 2, 1, 0):
        values[index] += min(total - sum(values), 11)
    assert sum(values) == total
    return [f"{suit}-{ranks[value - 1]}" for value in values]


class Moves(NamedTuple):
    """A seat's offers, laid flat so that a test can state them in one line."""

    call: int | None = None
    raise_to: tuple[int, int] | None = None
    pot_raise: int | None = None
    fold: bool = False
    exchange: tuple[int, ...] = ()
    show: bool = False
    tie: str | None = None
    rejoin_cost: int = 0
    sit_in: bool = False


def moves(offered):
    call, raising, cards, tie = (
        *map(offered.get, ("call", "raise")),
        offered.with_cards,
        offered.get("rejoin") or offered.get("closed"),
    )
    return Moves(
        call=call and call.cost,
        raise_to=raising and raising.amounts[::2],
        pot_raise=raising and raising.amounts[1],
        exchange=cards.counts if cards else (),
        tie=tie and tie.action,
        rejoin_cost=tie.cost if tie else 0,
        **{action: bool(offered.get(action)) for action in ("fold", "show", "sit_in")},
    )


class Felt:
    def __init__(self, seats=3, *, variant="old-republic", stacks=(), seed=1, **rules):
        self.rng, self.log = Random(seed), []
        players = [(name, False) for name in NAMES[:seats]]
        self.game = new_game(VARIANTS[variant], house_rules(rules), players)
        for seat, credits in enumerate(stacks, 1):
            self.set(seat, credits=credits)

    def set(self, seat, **changes):
        players = (replace(p, **changes) if p.seat == seat else p for p in self.game.players)
        self.game = replace(self.game, players=tuple(players))

    def do(self, *commands):
        happened = []
        for command in commands:
            self.game, events = play(self.game, command, self.rng)
            happened += events
        self.log = happened
        return happened

    def refusal(self, command):
        with pytest.raises(Refused) as refused:
            play(self.game, command, self.rng)
        return refused.value

    def refuses(self, command):
        return self.refusal(command).message.code

    def give(self, *hands):
        """Replace the hands of seats 1, 2 and so on; None leaves one. A number is a total."""
        for seat, hand in enumerate(hands, 1):
            if hand is not None:
                cards = (
                    hand.split()
                    if isinstance(hand, str)
                    else _hand_totalling(hand, SUITS[seat - 1])
                )
                self.set(seat, cards=tuple(cards))
        held = [card for player in self.game.players for card in player.cards]
        stock = list(DECK)
        for card in set(held):
            for _ in range(min(held.count(card), DECK.count(card))):
                stock.remove(card)
        self.game = replace(
            self.game, hand=replace(self.game.hand, stock=tuple(stock), discards=())
        )

    def check_down(self):
        """Everyone calls and stands pat until the hand is ready for its showdown."""
        while seat := self.game.turn:
            self.do(Call(seat) if self.game.phase == Phase.BETTING else Exchange(seat, ()))

    def show_down(self, *hands):
        self.check_down()
        self.give(*hands)
        return self.do(Next())

    def hand(self, *hands):
        self.do(Next())
        return self.show_down(*hands)

    def moves(self, seat):
        return moves(offers(self.game, seat))

    def champions(self):
        return tuple(player.seat for player in self.game.players if player.champion)

    def why(self):
        """What the wall says under the winner's name."""
        view = public_view(self.game)
        return headline(replace(view, log=tuple(self.log))).detail

    def each(self, field):
        return [getattr(player, field) for player in self.game.players]

    def views(self, seat):
        return public_view(self.game), seat_view(self.game, seat)
