"""Computer players. Each is handed its own seat's view, and sends orders as a phone would."""

import time
from contextlib import suppress
from random import Random

from controller.bots.player import decide
from controller.game.commands import SetLocks
from controller.game.refusal import Refused
from controller.views.feed import Feed
from controller.views.orders import Order, Submit
from controller.views.private import Views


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
        wishes = [command for command in choices if command]
        # Locks first and at once, as a pulse will not wait for them.
        for command in sorted(wishes, key=lambda wish: not isinstance(wish, SetLocks)):
            if not isinstance(command, SetLocks) and not self._think(views):
                return
            with suppress(Refused):
                self._submit(Order(command, token=public.token, computer=True))
                return

    def _think(self, views: Views) -> bool:
        """Pause so that the room can follow the play. False if the game moved on meanwhile."""
        until = time.monotonic() + self._thinking_time
        while (left := until - time.monotonic()) > 0:
            latest = self._feed.wait(views, left)
            if latest.public.token != views.public.token or self._feed.closed:
                return False
            views = latest
        return True
