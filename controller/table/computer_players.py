"""Computer players. Each is handed its own seat's view, and sends orders as a phone would."""

import time
from contextlib import suppress
from random import Random

from controller.computer_player import decide
from controller.engine.commands import Command, Move, SetLocks
from controller.engine.events import Folded, SeatEvent, SeatNote
from controller.engine.play import ACTIONS
from controller.engine.refusal import Refused
from controller.engine.state import Game
from controller.orders import Order, Submit
from controller.views.build import public_view, seat_view
from controller.views.feed import Feed
from controller.views.private import Views

AFTER_A_FOLD = 6  # times the usual thought, before a move that would make a person's fold final


def last_moves(game: Game) -> list[Move]:
    """What computers were still thinking over between hands, when the dealer pressed Next."""
    if game.in_hand:
        return []
    public = public_view(game)
    hands = [seat_view(game, player.seat) for player in game.seated() if player.bot]
    return [move for hand in hands if isinstance(move := decide(public, hand, Random(0)), Move)]


def thoughts(command: Command, views: Views) -> int:
    """How long to think, in thinking times. Undo stops at a draw or a reveal."""
    final = type(command) not in ACTIONS  # the game's own moves are the ones with cards
    people = {seat.seat for seat in views.public.seats if not seat.bot}
    moves = [
        event
        for event in views.public.log
        if isinstance(event, SeatEvent) and not isinstance(event, SeatNote) and event.seat in people
    ]
    folded = bool(moves) and isinstance(moves[-1], Folded) and views.dealer.can_undo
    return AFTER_A_FOLD if final and folded else 1


class Computers:
    def __init__(self, feed: Feed, submit: Submit, rng: Random, thinking_time: float) -> None:
        self._feed = feed
        self._submit = submit
        self._temper = rng.getrandbits(128)
        self._thinking_time = thinking_time

    def play(self, views: Views) -> None:
        """Make one decision. It changes the views, which brings on the next."""
        public = views.public
        if public.paused:
            return
        hands = [views.seats[seat.seat - 1] for seat in public.seats if seat.bot and seat.seated]
        # The same position gets the same choice, however many views of it go by.
        choices = (
            decide(public, hand, Random(f"{self._temper} {public.token} {hand.seat}"))
            for hand in hands
        )
        wanted = [command for command in choices if command]
        # Locks first and at once, as a pulse will not wait for them.
        for command in sorted(wanted, key=lambda wish: not isinstance(wish, SetLocks)):
            if not isinstance(command, SetLocks) and not self._think(command, views):
                return
            with suppress(Refused):
                self._submit(Order(command, token=public.token, computer=True))
                return

    def _think(self, command: Command, views: Views) -> bool:
        """Pause so that the room can follow the play. False if the game moved on meanwhile."""
        until = time.monotonic() + self._thinking_time * thoughts(command, views)
        while (left := until - time.monotonic()) > 0:
            latest = self._feed.wait(views, left)
            if latest.public.token != views.public.token or self._feed.closed:
                return False
            views = latest
        return True
