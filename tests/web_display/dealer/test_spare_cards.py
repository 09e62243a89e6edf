"""What the wall and the console say of live cards."""

from contextlib import closing

from controller.views.feed import Feed
from tests.support.evening import Evening, card_id
from tests.support.sealed import SealedClient
from web_display.dealer import dealer_pages
from web_display.dealer.pin import ensure_pin
from web_display.server.app import BaseApp
from web_display.wall import wall_pages


def test_a_lost_card_is_named_and_the_console_swaps_in_a_spare(tmp_path):
    with closing(Evening(tmp_path, seats=2, pad="none", display="cards", places=5)) as table:
        table.press("next")
        table.lose(card_id(2, 3))
        table.find("24587CD1ABCD")
        feed = Feed(table.views)
        app = BaseApp(feed)
        app.config["LISTENS_ON"] = "127.0.0.1"
        app.register_blueprint(wall_pages(feed))
        app.register_blueprint(dealer_pages(feed, lambda o: table.table.obey(o, 0), tmp_path))
        http = SealedClient(app)
        http.post("/dealer/sign-in", json={"pin": ensure_pin(tmp_path)})
        wall, console = http.get("/").text, http.page("/dealer")
        for page in wall, console:
            assert "card III: flat or out of contact. Do not trust" in page
        assert "Find a move" in wall
        assert "Spare ABCD" in console
        assert 'id="swap-2"' in console
        assert 'id="swap-1"' not in console
        order = {"id": "1", "seat": 2, "place": 3, "card": "24587cd1abcd"}
        assert http.post("/dealer/swap-card", json=order).status_code == 200
        assert table.views.cards["24587CD1ABCD"].place == 3
