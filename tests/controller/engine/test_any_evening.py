"""Whatever anybody does, in whatever order."""

import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_type_hints

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from pydantic import TypeAdapter

from controller.engine import commands as shared
from controller.engine.events import Charged, Entry, Unwon
from controller.engine.house import HouseRules
from controller.engine.match import next_step
from controller.engine.play import check, offers
from controller.engine.refusal import Refused
from controller.engine.state import Game
from controller.games.known import RULESETS
from controller.words.messages import word
from tests.support import commands as c
from tests.support.fair_play import check_command, check_views_hide_cards
from tests.support.felt import NAMES, VARIANTS, Felt
from tests.support.games import DISTINCT, own_moves

CODEC = TypeAdapter(Game)
seats = st.integers(1, 5)
places = st.lists(st.integers(1, 5), unique=True).map(tuple)
names = st.sampled_from(NAMES)
games = st.sampled_from(list(RULESETS))
variants = games.flatmap(lambda game: st.sampled_from(sorted(RULESETS[game].built_in)))
house_rules = st.builds(
    HouseRules,
    betting=st.sampled_from(["open", "open", "closed"]),
    stakes=st.sampled_from(["credits", "credits", "credits", "chips"]),
    ante=st.integers(1, 9),
    credits=st.integers(5, 90),
    own=st.sampled_from([(), (), (("ties", "split"),)]),
    pulses_per_hand=st.none() | st.integers(0, 2),
    lock_limit=st.integers(0, 4),
    target_score=st.integers(40, 200),
    hands=st.none() | st.integers(1, 4),
    win_by=st.sampled_from(["score", "score", "credits"]),
)
BY_NAME = {
    **dict.fromkeys(["seat", "target", "rival"], seats),
    **dict.fromkeys(["name", "was"], names),
    "places": places,
    "count": st.integers(4, 5),
    "points": st.integers(-50, 50),
    "credits": st.integers(-9, 9),
    "reason": st.just("miscount"),
    "variant": variants.map(VARIANTS.get),
    "rules": house_rules,
}


@cache
def any_of(kind):
    """A command of this kind, made from its fields, and as likely to be wrong as right."""
    hints = get_type_hints(kind)
    return st.builds(
        kind,
        **{
            name: BY_NAME.get(name, st.integers(-3, 60) if hint is int else ...)
            for name, hint in hints.items()
            if name != "unheard"
        },
    )


SHARED = [
    kind
    for kind in vars(shared).values()
    if isinstance(kind, type) and issubclass(kind, c.Command) and kind not in (c.Command, c.Move)
]
MOVES = [kind for ruleset in RULESETS.values() for kind in ruleset.rules.actions]
COMMANDS = {kind: any_of(kind) for kind in (*SHARED, *MOVES)} | {
    c.MoveSeat: st.builds(c.MoveSeat, seats, seats)
}


def money(game):
    return game.pot + game.sabacc_pot + sum(player.credits for player in game.everyone())


def offered(felt):
    """Every command that the players' moves and the dealer's Next allow."""
    found = [c.Next()] if next_step(felt.game) else []
    if found and not felt.game.in_hand:
        variant = felt.game.variant if felt.game.changing_game else felt.game.chosen[0]
        small = [p for p in felt.game.seated() if len(p.places) < variant.places_needed]
        if small and next_step(felt.game) in ("deal", "replay"):
            found = [c.SetPlaces(player.seat, variant.places_needed) for player in small]
    found += [c.Pulse()] * (felt.game.awaits == "pulse")
    for player in felt.game.players:
        seat, moves = player.seat, felt.moves(player.seat)
        found += [c.Call(seat)] * 2 * (moves.call is not None)
        found += [c.Raise(seat, to) for to in (*(moves.raise_to or ()), moves.pot_raise) if to]
        found += [c.Fold(seat)] * moves.fold
        for offer in offers(felt.game, seat).own:
            choices = [replace(offer.move, places=tuple(player.held)[:n]) for n in offer.counts]
            found += choices or [each.move for each in offer.complete]
    return found


class Evening(RuleBasedStateMachine):
    variant = None

    @initialize(players=st.integers(2, 5), rules=house_rules, seed=st.integers(), data=st.data())
    def sit_down(self, players, rules, seed, data):
        own = self.variant.house_rules.items()
        chosen = rules.flat() | {key: data.draw(st.sampled_from(each)) for key, each in own}
        variant = data.draw(st.sampled_from(DISTINCT[self.variant.id]))
        self.felt = Felt(players, variant=variant, seed=seed, **chosen)
        self.felt.do(*(c.SetPlaces(seat, 4 + seed % 2) for seat in range(1, players + 1)))

    @rule(locks=st.lists(st.sets(st.integers(1, 4)), min_size=2, max_size=2))
    def lock_and_pulse(self, locks):
        for seat, chosen in enumerate(locks, 1):
            self.anything(c.SetLocks(seat, tuple(chosen)))
        self.anything(c.Pulse())

    @rule(data=st.data())
    def any_move_of_this_game(self, data):
        kind = data.draw(st.sampled_from(list(self.felt.game.variant.actions)))
        self.anything(data.draw(any_of(kind)))

    @rule(command=st.one_of(*COMMANDS.values()))
    def anything(self, command):
        game = self.felt.game
        frozen, dice = pickle.dumps(game), self.felt.rng.getstate()
        try:
            self.carry_out(command)
        except Refused as refusal:
            assert word(refusal.message)
            assert self.felt.rng.getstate() == dice
            assert command not in offered(self.felt)
            assert not (command == c.Undo() and game.undo)
            assert not (command == c.VoidHand() and game.in_hand)
            refused = refusal.message
        else:
            refused = None
        assert game == pickle.loads(frozen)
        try:
            check(game, command)
        except Refused as refusal:
            assert refusal.message == refused
        else:
            assert refused is None

    @rule(choices=st.lists(st.integers(0, 99), min_size=1, max_size=12))
    def play_on(self, choices):
        for choice in choices:
            if commands := offered(self.felt):
                game, frozen = self.felt.game, pickle.dumps(self.felt.game)
                self.carry_out(commands[choice % len(commands)])
                assert game == pickle.loads(frozen)
        check_views_hide_cards(self.felt.game, Random(choice))

    @rule()
    def tie(self):
        """Left to chance, ties are too rare to be explored: give everyone the same hand."""
        while self.felt.game.turn or self.felt.game.awaits == "pulse":
            self.carry_out(offered(self.felt)[0])
        if next_step(self.felt.game) == "showdown":
            cards, holders = self.felt.each("cards"), self.felt.game.holders()
            for player in holders:
                self.felt.set(player.seat, cards=(*holders[0].cards, None)[: len(player.cards)])
            discarded = len(self.felt.game.hand.discards)
            self.carry_out(c.Next())
            hand = self.felt.game.hand
            hand.discards = hand.discards[:discarded]  # less any copies that were not shown
            for seat, held in enumerate(cards, 1):
                self.felt.set(seat, cards=held)

    def carry_out(self, command):
        before = self.felt.game
        events = self.felt.do(command)
        after = self.felt.game
        assert after.step == before.step + (not isinstance(command, c.SetLocks))
        self.credits_are_conserved(before, command, events)
        check_command(before, command, events, after)
        for was, now in zip(before.players, after.players, strict=False):
            assert now.tenure >= was.tenure
            assert all(map(int.__ge__, now.draws, was.draws))
            if not isinstance(command, c.SetLocks | c.Next | c.SetPlaces):
                assert now.locks == was.locks or {*now.locks} ^ {*was.locks} <= {*now.fixed}

    def credits_are_conserved(self, before, command, events):
        after = self.felt.game
        assert min(after.pot, after.sabacc_pot) >= 0
        assert min(self.felt.each("credits")) >= 0
        taxes = [e.amount for e in events if isinstance(e, Charged) and e.why in ("tax", "absent")]
        lost = [e.amount for e in events if isinstance(e, Unwon) and e.to == "bank"]
        if after.voided:  # a game's own entries give back what it has taxed during the hand
            taxes += [-e.change for e in events if isinstance(e, Entry) and hasattr(e, "game")]
        change = money(after) - money(before) + sum(taxes + lost)
        match command:
            case c.Undo():
                assert money(after) == money(before.undo[-1].game)
            case c.Rebuy():
                assert change == command.amount
            case c.Correct():
                assert change == command.credits
            case c.SeatPlayer() | c.Rename() | c.Remove() | c.JoinNames():
                # People bring credits and take them away, but what was won and lost stays.
                nets = [
                    g.pot + g.sabacc_pot + sum(p.net for p in g.everyone()) for g in (before, after)
                ]
                assert nets[1] - nets[0] == -sum(taxes + lost)
            case _ if after.phase == "lobby":
                assert change == 0 or isinstance(command, c.ChangeRules | c.Next)
            case c.VoidHand() | c.EndMatch() if before.in_hand and before.forfeits:
                assert change <= 0  # the refunds of those who have left
            case _:
                assert change == 0 or not after.seated()

    @invariant()
    def the_deck_stays_whole(self):
        game, hand = self.felt.game, self.felt.game.hand
        held = [card for player in game.players for card in player.held.values()]
        drawn = [card for _, card in hand.tie_cards]
        cards = [*held, *drawn, *hand.stock, *hand.discards, *hand.pile]
        assert Counter(cards) == Counter(game.variant.deck)

    @invariant()
    def somebody_can_act(self):
        game = self.felt.game
        # Only a lobby that is short of players waits, for the dealer to seat one.
        ready = [player for player in game.seated() if not player.sitting_out]
        assert offered(self.felt) or (game.phase == "lobby" and len(ready) < 2)
        assert not game.in_hand or len(game.holders()) > 1
        assert game.in_hand or game.pot == 0 or game.own is not None

    @invariant()
    def the_game_can_be_stored(self):
        game = replace(self.felt.game, undo=())
        assert CODEC.validate_json(CODEC.dump_json(game)) == game


def test_any_evening(each_game):
    run_state_machine_as_test(
        type("Evening", (Evening,), {"variant": each_game}),
        settings=settings(
            max_examples=6,
            stateful_step_count=40,
            deadline=None,
            derandomize=True,
            suppress_health_check=list(HealthCheck),
        ),
    )


def check_only_offers_are_taken(felt, met, rng):
    """`met` gathers moves that have been on offer to anyone. One that is not now is refused."""
    player = felt.game.player(felt.game.turn)
    allowed = own_moves(offers(felt.game, player.seat), player)
    met |= dict.fromkeys(replace(move, seat=1) for move in allowed)
    for move in rng.sample([*met], min(len(met), 3)):
        if (move := replace(move, seat=player.seat)) not in allowed:
            assert word(felt.refusal(move).message)


def test_every_hand_of_a_long_run_keeps_its_secrets_and_its_undo(each_game):
    """The machine above spends most of its steps on the dealer. This only plays."""
    felt, rng, met = Felt(4, variant=each_game.id), Random(2), {}
    for step in range(250):
        if felt.game.in_hand and step % 7 == 0:
            felt.do(c.SetLocks(rng.randint(1, 4), tuple(rng.sample(range(1, 5), 2))))
        before, command = felt.game, rng.choice(offered(felt))
        if isinstance(command, c.Raise):
            command = offers(before, command.seat).get("raise").move
        if before.in_hand and each_game.pulses_at_will(before.rules) and step % 9 == 0:
            command = c.Pulse()
        if before.turn:
            check_only_offers_are_taken(felt, met, rng)
        check_command(before, command, felt.do(command), felt.game)
        if step % 5 == 0:
            check_views_hide_cards(felt.game, rng)
    assert felt.game.deals > 3
