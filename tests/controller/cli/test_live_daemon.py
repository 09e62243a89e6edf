"""The daemon and virtual live cards, with the real link between them."""

import socket
import subprocess
import sys
from dataclasses import replace

import click
import pytest

from controller.cli.daemon import Daemon
from controller.config.table import CardsConfig, parse_config
from controller.devices import drivers
from controller.devices.faces import live_card_in
from controller.orders import SwapCard
from tests.support.evening import VARIANTS, config_text
from tests.support.table import demo_table
from tests.support.waiting import until


def test_a_card_bets_and_a_spare_takes_over_from_it():
    with demo_table(pad="none", display="cards") as table:
        first, spare = table.virtual.seat(1).live_cards[0], table.virtual.spare_card

        def face(card):
            return live_card_in(card.pixels(), table.wall.variant, "en")

        table.press("next")
        hand = table.views.seats[0].cards
        assert table.faces(1) == hand
        table.work(1, 1, "up", "up", "push", "menu")
        assert table.wall.seat(1).bet == 5

        table.daemon.cards.enrolment.revoke(first.id)
        until(lambda: table.wall.faults and table.views.dealer.spare_cards)
        table.order(SwapCard(1, 1, spare.id))
        until(lambda: (face(first), face(spare)) == (None, hand[0]))


def test_a_taken_port_is_named(tmp_path):
    config = parse_config(config_text(pad="none", display="cards"), "table.toml", VARIANTS)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        config = replace(config, cards=CardsConfig(taken.getsockname()[1]))
        daemon = Daemon(config, VARIANTS, tmp_path, None)
        named = pytest.raises(click.ClickException, match=r"check port under \[cards\]")
        with named, daemon.serving("127.0.0.1", 0):
            pass


def test_each_board_is_told_what_it_carries(monkeypatch):
    text = config_text(pad="board", display=["eink", "cards", "eink"]) + "\nfast_ink = true"
    told = []
    monkeypatch.setattr(
        "hardware.drivers.seat_link.SeatLink",
        lambda _, shows, *__, **keys: told.append((shows, keys["fast_ink"])),
    )
    drivers.Drivers(print).fit(parse_config(text, "table.toml", VARIANTS), None)
    assert told == [("eink", False), ("none", False), ("eink", True)]


def test_the_link_is_not_loaded_until_a_seat_needs_it():
    check = "import sys, controller.cli.run; print([m for m in sys.modules if 'card_link' in m])"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"
