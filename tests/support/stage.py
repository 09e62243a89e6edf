"""The wall, served from an evening on a fake clock, and a match that visits every scene."""

from contextlib import closing, contextmanager

from controller.engine.commands import EndMatch, Rebuy
from controller.orders import Pause
from controller.views.feed import Feed
from tests.support.evening import Evening
from web_display.server.app import BaseApp
from web_display.server.listener import Server
from web_display.wall import wall_pages

LONG_NAMES = (
    "Лэндо Калриссиан мл.",
    "WWWWWWWWWWWWWWWWWWWW",
    "Жемчужина Шщщщщщщщщщ",
    "<b>Han</b> & Chewie!",
    "Grand Admiral Thrawn",
    "Wilhuff Tarkin Jr II",
    "Jabba Desilijic Tiur",
    "Mon Mothma of Chandr",
)


class Stage:
    def __init__(self, evening):
        self.evening = evening
        self.server = None
        self.open(0)

    def open(self, port):
        self.feed = Feed(self.evening.views)
        self.app = BaseApp(self.feed)
        self.app.register_blueprint(wall_pages(self.feed))
        self.server = Server(self.app, "127.0.0.1", port)
        self.server.start()
        self.port = self.server.port
        self.url = f"http://127.0.0.1:{self.port}"

    def close(self):
        if self.server:
            self.feed.close()
            self.server.close()
        self.server = None

    def publish(self):
        self.feed.publish(self.evening.views)

    def get(self, path, **options):
        self.publish()
        return self.app.test_client().get(path, **options)


@contextmanager
def staged(folder, **settings):
    with closing(Evening(folder, **settings)) as evening, closing(Stage(evening)) as stage:
        yield stage


def all_ins(evening):
    """Everyone goes all-in, with unequal credits. Names each scene as it comes."""
    seats = len(evening.wall.seats)
    for seat in range(1, seats + 1):
        evening.order(Rebuy(seat, 10 * min(seat, seats - 1)))
    evening.press("next")
    evening.press(4, "ok", seat=1)
    while evening.wall.turn < seats:
        evening.press(4, "ok", seat=evening.wall.turn)
    yield "last_to_call"
    evening.press("ok", seat=seats)
    yield "side_pots"
    evening.stand_pat()
    evening.press("next")
    yield "broke"


def scenes(evening):
    """Plays a match with open betting and a pulse countdown, naming each scene as it comes."""
    seats = len(evening.wall.seats)
    yield "lobby"
    evening.press("next")
    for seat in range(1, seats + 1):
        for card in range(1, seat % 4 + 1):
            evening.place(seat, (card + seat) % 4 + 1)
    evening.press(3, "ok", seat=1)
    evening.press(3, 2, seat=2)
    yield "betting"
    evening.press("fold", "ok", seat=2)
    if seats > 2:
        evening.press("fold", seat=3, held=True)
    while evening.wall.phase == "betting":
        evening.press("ok", seat=evening.wall.turn)
    evening.press(1, 2, "ok", seat=1)
    evening.press(1, 2, 4, seat=2)
    yield "exchange"
    evening.press("pulse")
    yield "countdown"
    evening.wait(10)
    for seat in range(1, seats + 1):
        evening.unplug(seat)
    evening.press("pulse")
    evening.wait(evening.wall.rules.pulse_countdown + 0.5)
    yield "held"
    evening.wait(3)
    yield "lapsed"
    for seat in range(1, seats + 1):
        evening.plug(seat)
    evening.wait(60)
    evening.order(Pause(True))
    yield "paused"
    evening.order(Pause(False))
    evening.press("fold", seat=2)
    evening.stand_pat()
    yield "ready"
    evening.press("next")
    yield "showdown"
    for _ in range(5):
        evening.press("next")
        evening.stand_pat()
        evening.press("next")
    yield "later"
    evening.order(EndMatch())
    yield "over"
    evening.press("next", "next")
    evening.stand_pat()
    evening.press("next")
    evening.press("pulse")
    yield "second"
