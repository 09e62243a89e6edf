"""A backup of the whole daemon, taken in mid-hand."""

import shutil
import subprocess
from dataclasses import replace

from controller.cli.daemon import Daemon
from controller.config.table import CardsConfig, load_config
from controller.config.variants import load_variants
from controller.devices.faces import live_card_in
from controller.engine.commands import Next
from controller.orders import Order
from hardware.virtual.table import Kit, VirtualTable
from tests.support.backups import sabacc
from tests.support.processes import SABACC
from tests.support.table import demo_table
from tests.support.waiting import until


def back_up(file, data_dir):
    subprocess.run([*SABACC, "backup", file, "--data-dir", data_dir], check=True)


def as_it_stands(table):
    seats = [(table.faces(n), table.locked(n), table.wall.seat(n).credits) for n in (1, 2)]
    return seats, table.wall.pot, table.wall.turn


def test_a_hand_plays_on_with_the_same_cards_locks_and_credits(tmp_path):
    with demo_table(data_dir=tmp_path / "old") as table:
        table.press("next")
        table.press(2, "ok", seat=table.wall.turn)
        table.bench.place(1, 2)
        until(lambda: table.locked(1) == [2])
        assert table.wall.seat(1).credits != table.wall.seat(2).credits
        before, held = as_it_stands(table), table.faces(1)[1]
        back_up(tmp_path / "table.zip", tmp_path / "old")
        table.press("pulse")
        assert as_it_stands(table) != before and not table.wall.faults

    (tmp_path / "new").mkdir()
    assert sabacc("restore", tmp_path / "table.zip", tmp_path / "new").exit_code == 0
    with demo_table(data_dir=tmp_path / "new", seed=2) as table:
        assert as_it_stands(table) == before
        table.press("pulse")
        assert table.faces(1)[1] == held and table.faces(1) != before[0][0][0]
        table.stand_pat()
        table.press("next")
        assert table.wall.phase == "showdown"


def test_enrolled_cards_connect_to_the_restored_table_and_show_their_faces(tmp_path):
    def start(data_dir, port):
        config = load_config(data_dir / "table.toml", variants)
        config = replace(config, cards=CardsConfig(port))
        return Daemon(config, variants, data_dir, virtual.pin_factory, thinking_time=0)

    def faces():
        variant = daemon.feed.latest.public.variant
        return tuple(live_card_in(c.pixels(), variant, "en") for c in virtual.seat(1).live_cards)

    old, new, variants = tmp_path / "old", tmp_path / "new", load_variants()
    old.mkdir()
    with VirtualTable(tmp_path / "devices", [Kit("none", "cards")] * 2, fast=True) as virtual:
        (old / "table.toml").write_text(
            virtual.config_text(["Han", "Lando"], 0, {"lock_window": 0})
        )
        daemon = start(old, 0)
        with daemon.serving("127.0.0.1", 0):
            port = daemon.cards.link.port
            virtual.connect_cards(daemon.cards.enrolment, port)
            until(lambda: not daemon.feed.latest.public.faults)
            daemon.loop.submit(Order(Next()))
            hand = daemon.feed.latest.seats[0].cards
            until(lambda: faces() == hand)
            back_up(tmp_path / "table.zip", old)
            virtual.press("pulse")
            until(lambda: faces() == daemon.feed.latest.seats[0].cards != hand)
        shutil.rmtree(old)

        assert sabacc("restore", tmp_path / "table.zip", new).exit_code == 0
        daemon = start(new, port)
        with daemon.serving("127.0.0.1", 0):
            for card in virtual.live_cards():  # a table that stops puts its cards to sleep
                card.flatten()
                card.charge()
            until(lambda: faces() == hand and not daemon.feed.latest.public.faults)
