"""A whole match of each game at a party, on two boards whose firmware runs in real MicroPython.

The boards take their own seats. The computer player decides, and every lock and move is then made
on the board's controls. Each game plays its first variant and its last.
Before each move, the hand on the glass is compared with the one dealt.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.figures import Figure
from benchmarks.waiting import until
from controller.cli.daemon import Daemon
from controller.computer_player import decide
from controller.config.table import Party, parse_config
from controller.config.variants import load_variants
from controller.devices.faces import hand_in, live_pictures
from controller.engine.commands import Move, Next, Pulse, Raise, SetLocks
from controller.engine.refusal import Refused
from controller.orders import Order
from controller.table.inputs import CardPressed, Input
from controller.views.card_controls import Choice, may_lock
from controller.views.private import CardView, Views
from hardware.drivers.card_link import Enrolment

TABLE = """
[game]
variant = "{}"
hands = 3
auto_dealer = false
betting = "open"
lock_window = 0
[cards]
port = 0
[[seat]]
places = 5
[[seat]]
places = 5
"""
LONGEST_MATCH = 600.0


def hand_matches(folder: Path, scale: float) -> Iterator[Figure]:
    games: dict[str, list[str]] = {}
    for id, each in load_variants().items():
        games.setdefault(each.game, []).append(id)
    for variant in dict.fromkeys(id for ids in games.values() for id in (ids[0], ids[-1])):
        with ExitStack() as stack:
            match = Match(folder / variant, variant, stack)
            match.play()
        found = ", ".join(f"{count} {what}" for what, count in match.tally.items())
        met = not match.tally["hands wrong"]
        yield Figure(f"A match of {variant} under MicroPython", found, "none wrong", met)


class Match:
    def __init__(self, folder: Path, variant: str, stack: ExitStack) -> None:
        self.tally = Counter({"hands wrong": 0})
        self._rng = Random(1)
        variants, enrolment = load_variants(), Enrolment(folder)
        enrolment.certificate()
        config = replace(parse_config(TABLE.format(variant), "table.toml", variants), party=Party())
        self._daemon = daemon = Daemon(config, variants, folder, seed=1, thinking_time=0)
        daemon.listeners.append(self._hear)
        stack.enter_context(daemon.serving("127.0.0.1", 0))
        assert daemon.cards
        real_card = import_module("tests.support.real_card").RealCard  # it needs pytest
        table = enrolment, "127.0.0.1", daemon.cards.link.port
        self._boards: dict[str, Any] = {
            card: stack.enter_context(closing(real_card(folder / card, card, *table)))
            for card in ("A1", "B2")
        }
        until(lambda: len(self._views().cards) == len(self._boards))

    def play(self) -> None:
        give_up = time.monotonic() + LONGEST_MATCH
        while self._views().public.phase != "match_over":
            if time.monotonic() > give_up:
                raise TimeoutError("the match never ended")
            acted = [self._act(card) for card in self._boards]
            view = self._views().public
            if not (any(acted) or view.settling):
                pulse = view.can_pulse and (view.awaits == "pulse" or not view.pulses)
                with suppress(Refused):
                    self._daemon.loop.submit(Order(Pulse() if pulse else Next()))
                    self.tally["pulses"] += pulse

    def _act(self, card: str) -> bool:
        self._await_glass(card)
        views = self._views()
        view, hand = views.public, views.seats[views.cards[card].seat - 1]
        if not view.in_hand:
            return False
        shown = hand_in(self._boards[card].chip.panel.pixels(), view.variant, view.language)
        self.tally["hands read"] += 1
        self.tally["hands wrong"] += shown != (hand.cards or (None,) * len(shown))
        wish, seat = decide(view, hand, self._rng), view.seat(hand.seat)
        if isinstance(wish, SetLocks):
            wrong = [at for at in seat.places if seat.locked[at - 1] != (at in wish.places)]
            wrong = [at for at in wrong if may_lock(view, seat, at)]
            for place in sorted(wrong, key=lambda at: at in wish.places):  # frees come first
                self._work_place(card, place, "exit")
                self.tally["locks"] += 1
            return bool(wrong)
        if isinstance(wish, Move):
            self._make(card, wish)
        return wish is not None

    def _make(self, card: str, move: Move) -> None:
        for place in getattr(move, "places", ()):
            self._work_place(card, place, "menu")
        self._press(card, "push")
        while not self._choice(card).asked:
            self._rock_until(card, lambda at: bool(at.choice and _leads_to(at.choice, move)))
            self._press(card, "push")
        token = self._views().public.token
        while self._views().public.token == token:  # a yes that beats the ink is pressed again
            self._await_glass(card)
            self._press(card, "menu")
        self.tally["moves"] += 1

    def _choice(self, card: str) -> Choice:
        choice = self._views().cards[card].choice
        assert choice
        return choice

    def _work_place(self, card: str, place: int, control: str) -> None:
        self._rock_until(card, lambda at: at.cursor == place)
        self._press(card, control)

    def _rock_until(self, card: str, there: Callable[[CardView], bool]) -> None:
        for _ in range(30):
            if there(self._views().cards[card]):
                return
            self._press(card, "up")
        raise TimeoutError("the rocker never got there")

    def _press(self, card: str, control: str) -> None:
        before = self.tally["presses"]
        self._boards[card].press(control)
        until(lambda: self.tally["presses"] > before)

    def _hear(self, given: Input) -> None:
        if isinstance(given, CardPressed):
            self.tally["presses"] += 1

    def _await_glass(self, card: str) -> None:
        panel = self._boards[card].chip.panel
        until(lambda: panel.pixels() == live_pictures(self._views())[card].pixels)

    def _views(self) -> Views:
        self._daemon.loop.catch_up()
        return self._daemon.feed.latest


def _leads_to(choice: Choice, move: Move) -> bool:
    """Any raise will do for a raise."""
    moves = [choice.move, *(each.move for each in choice.offer.choices)]
    return move in moves or (isinstance(move, Raise) and isinstance(choice.move, Raise))
