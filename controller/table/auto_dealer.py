"""The automatic dealer: when to press Next and Pulse.

It keeps nothing but its timers, so after a restart it gives everyone their full time again.
Starting a match is the host's, and so is ending a round of real chips, which it cannot see.
"""

import math
from random import Random

from controller.engine.commands import Next, Pulse
from controller.engine.match import ending, next_step
from controller.engine.state import Game
from controller.engine.variant import Phase

WARNING = 4.0  # seconds before each of its own pulses, unless the house gives more
PULSES = (1, 2)  # a hand
# A pulse follows a move chosen by lot, so it is as likely late in a slow hand as in a quick one.
MOVES_A_PLAYER = 3
PULSE_AFTER = (2.0, 8.0)
# When the players are done, it waits as long for a pulse as for the showdown, so neither is told.
LAST_WAIT = (3.0, 6.0)
ROLL_AFTER = 2.0
READING = 6.0  # for a result,
READING_A_HAND = 1.0  # and for each hand shown
ANSWERING = 6.0  # and for the players' answers before a replay


class AutoDealer:
    def __init__(self, rng: Random, *, waits: bool) -> None:
        self._rng, self._pace = rng, float(waits)
        self._deal = self._step = self._pulses = -1  # what the timers were set for
        self._wanted = 0  # pulses in this hand
        self._step_at = 0.0
        self._pulse_step, self._pulse_at = 0, math.inf
        self.deadline: float | None = None

    @property
    def warning(self) -> float:
        return WARNING * self._pace

    def rest(self) -> None:
        self._step, self._pulses, self.deadline = -1, -1, None

    def due(self, game: Game, now: float, *, free: bool) -> Next | Pulse | None:
        """`free` is whether the table would take a press now."""
        self._set_timers(game, now)
        command, at = self._plan(game)
        self.deadline = at if command and now < at < math.inf else None
        if command is None or now < at or not free:
            return None
        self.rest()  # so that a press which is refused, or cancelled, is not made again at once
        return command

    def _set_timers(self, game: Game, now: float) -> None:
        if game.deals != self._deal:
            self._deal, self._pulses, self._wanted = game.deals, -1, self._rng.randint(*PULSES)
        if game.pulses != self._pulses:
            moves = self._rng.randint(0, MOVES_A_PLAYER * len(game.order) // self._wanted)
            self._pulses, self._pulse_step, self._pulse_at = (
                game.pulses,
                game.step + moves,
                math.inf,
            )
        if game.step >= self._pulse_step and self._pulse_at == math.inf:
            self._pulse_at = now + self._rng.uniform(*PULSE_AFTER) * self._pace
        if game.step != self._step:
            self._step, self._step_at = game.step, now + self._pause(game) * self._pace

    def _pause(self, game: Game) -> float:
        if game.in_hand:
            return ROLL_AFTER if game.awaits == "pulse" else self._rng.uniform(*LAST_WAIT)
        shown = sum(player.shown is not None for player in game.players)
        return READING + READING_A_HAND * shown + ANSWERING * (next_step(game) == "replay")

    def _plan(self, game: Game) -> tuple[Next | Pulse | None, float]:
        if game.phase == Phase.SHOWDOWN:
            # Those who are sitting out may come back, so that is no reason to end the match.
            return None if ending(game) == "too_few" else Next(), self._step_at
        if not game.in_hand:
            return None, 0.0
        if game.awaits == "pulse":
            return Pulse(), self._step_at
        if game.phase == Phase.READY:
            return Pulse() if self._owes_a_pulse(game) else Next(), self._step_at
        return Pulse() if self._owes_a_pulse(game) else None, self._pulse_at

    def _owes_a_pulse(self, game: Game) -> bool:
        rules = game.rules
        its_own = game.variant.pulses_at_will(rules) and not rules.auto_pulse
        return its_own and game.pulses < min(self._wanted, rules.pulses_per_hand or self._wanted)
