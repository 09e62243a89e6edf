"""A party on a fake clock. Each guest's phone goes by the guest's name."""

from controller.config.table import Party
from controller.engine.commands import Next
from controller.engine.names import unnamed
from controller.orders import Join
from controller.table.turn_timers import least_move
from tests.support.evening import NAMES, Evening


class PartyEvening(Evening):
    def __init__(self, folder, guests=3, **settings):
        self.looking = set()  # the phones whose pages are open
        bare = {"pad": "none", "display": "none", "places": 5, "seats": 4}
        nobody = [unnamed(seat) for seat in range(1, 9)]
        super().__init__(folder, waits=True, party=Party(), names=nobody, **bare | settings)
        for name in NAMES[:guests]:
            self.join(name)

    def restart(self, **settings):
        super().restart(**settings)
        self.table.parts.attendance.open_pages = lambda: self.looking

    @property
    def game(self):
        return self.table.parts.game

    def join(self, name):
        self.order(Join(name), phone=name)
        self.looking.add(name)

    def move(self):
        """The player in turn checks or stands."""
        seat = self.game.turn
        self.order(least_move(self.game, seat), phone=self.game.player(seat).name)

    def play_until(self, done, step=1.0):
        """The players alone play."""
        for _ in range(5000):
            if done():
                return
            self.wait(step)
            if self.game.turn and self.table.parts.pulse.state == "idle":
                self.move()
        raise AssertionError(f"stuck in {self.game.phase}")

    def play_match(self):
        self.order(Next())
        self.play_until(lambda: self.game.phase == "match_over")
