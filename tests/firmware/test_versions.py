"""A board or a card that speaks another version of its protocol gets no cards."""

import pytest

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from controller.words.faults import word_fault
from firmware import card_wire
from hardware.virtual.table import Kit, VirtualTable
from tests.support.evening import VARIANTS
from tests.support.waiting import until

FIRST_RELEASE = {"seat": 1, "card": 2}


@pytest.fixture(autouse=True)
def released_firmware(monkeypatch):
    hello = card_wire.hello

    def released_hello(*login):
        return bytes([card_wire.HELLO, FIRST_RELEASE["card"]]) + hello(*login)[2:]

    monkeypatch.setattr("firmware.seat.host.VERSION", FIRST_RELEASE["seat"])
    monkeypatch.setattr(card_wire, "hello", released_hello)


@pytest.mark.parametrize(
    ("display", "remedy"), [("led", "Run sabacc flash."), ("cards", "Run sabacc flash --cards.")]
)
def test_the_wall_says_to_flash_it(tmp_path, display, remedy):
    with VirtualTable(tmp_path, [Kit("none", display)], fast=True) as table:
        config = parse_config(table.config_text(["Han"], 0, {}), "", VARIANTS)
        daemon = Daemon(config, VARIANTS, tmp_path, table.pin_factory)
        with daemon.serving("127.0.0.1", 0):
            if daemon.cards:
                table.connect_cards(daemon.cards.enrolment, daemon.cards.link.port)
            until(lambda: any(told(each, remedy) for each in daemon.feed.latest.public.faults))


def told(fault, remedy):
    text = word_fault(fault.message)
    return "wrong firmware version" in text and text.endswith(remedy)
