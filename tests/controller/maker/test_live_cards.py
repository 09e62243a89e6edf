"""Setup and doctor with live cards, which run the real firmware over TLS."""

import socket

import click
import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.cli.options import friendly_errors
from controller.config.table import load_config
from controller.maker.doctor import devices
from controller.maker.doctor.checkup import Checkup
from controller.maker.patterns import card_pattern, pattern
from controller.maker.setup.asking import Maker
from controller.maker.setup.config_file import ConfigFile
from controller.maker.setup.guide import Guide
from controller.maker.terminal import Terminal
from controller.maker.virtual_site import VirtualSite
from hardware.drivers import reader_pad
from hardware.drivers.card_link import Enrolment
from hardware.virtual.table import Kit, VirtualTable
from tests.support.evening import VARIANTS
from tests.support.waiting import until

ENTER = "\n" * 30


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(reader_pad, "TURN_SECONDS", 0.004)
    monkeypatch.setenv("COLUMNS", "600")


def set_up(table, answers, site=VirtualSite, seat=None, **options):
    """Setup from the first seat on. Returns what it said, and the seats that it wrote."""
    path = table.folder / "table.toml"
    if not path.exists():
        path.write_text('[dealer]\npulse_pin = 17\n[[seat]]\nname = "Han"\n')

    @click.command()
    @friendly_errors()
    def command():
        terminal = Terminal()
        maker = Maker(terminal, site(table, terminal, **options))
        Guide(maker, ConfigFile(path, VARIANTS, "127.0.0.1")).run(seat)

    result = CliRunner().invoke(command, [], answers, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output, load_config(path, VARIANTS).seats


def ids(cards):
    return tuple(card.id for card in cards)


@pytest.mark.parametrize(("pad", "places", "seats"), [("slots", 5, 1), ("board", 5, 2)])
def test_each_card_s_place_and_tag_are_learnt_and_so_is_the_spare_s(tmp_path, pad, places, seats):
    with VirtualTable(tmp_path, [Kit(pad, "cards", places)] * seats, fast=True) as table:
        answers = f"y\nn\nwired\n\nall\ncards\n{places}\n{pad}\n{ENTER}"
        _, written = set_up(table, answers, set_up=False)
        for seat, real in zip(written, table.seats, strict=False):
            assert (seat.display, seat.places, seat.pad) == ("cards", places, pad)
            assert (seat.live_cards, seat.cards) == (ids(real.live_cards), real.cards)
            assert (seat.readers, seat.board_id) == (real.readers, real.board_id)
        assert Enrolment(tmp_path).cards() == {card.id: card.tag for card in table.live_cards()}


@pytest.mark.parametrize("pad", ["none", "tap"])
def test_by_default_a_whole_hand_s_seat_has_five_places_and_doctor_finds_it(tmp_path, capsys, pad):
    with VirtualTable(tmp_path, [Kit(pad, "hand", 5)], fast=True) as table:
        _, (seat,) = set_up(table, "\n\nall\n" * (pad == "tap") + ENTER, seat=1, set_up=False)
        real = table.seat(1)
        assert (seat.display, seat.places, seat.pad) == ("hand", 5, pad)
        assert (seat.live_cards, seat.cards) == (ids(real.live_cards), real.cards)
        assert not any(Enrolment(tmp_path).cards().values())
        assert examine(table)
    assert f"Seat 1's card ({seat.live_cards[0]}) drew a test" in capsys.readouterr().out


def test_with_no_pad_and_no_port_a_press_gives_a_card_its_place(tmp_path):
    class Backwards(VirtualSite):
        def do(self, gesture):
            until(wanted[-1].in_contact)
            wanted.pop().press("menu")
            return True

    with VirtualTable(tmp_path, [Kit("none", "cards")], fast=True) as table:
        wanted = list(table.seat(1).live_cards)
        said, (seat,) = set_up(table, f"wired\n\ncards\n4\nnone\n{ENTER}", Backwards, seat=1)
        assert seat.live_cards == ids(table.seat(1).live_cards)[::-1]
        assert (seat.pad, seat.cards) == ("none", ()) and "Look again" not in said


def test_a_press_moves_the_numeral_and_the_wrong_card_on_the_pad_is_doubted(tmp_path):
    class Fumbling(VirtualSite):
        def do(self, gesture):
            return slips.pop(0)() is not False if slips else super().do(gesture)

    with VirtualTable(tmp_path, [Kit("tap", "cards")], fast=True) as table:
        spare, real = table.spare_card, table.seat(1)
        slips = [lambda: real.tap(3), lambda: spare.press("up")]
        said, (seat,) = set_up(table, "wired\n\nall\ncards\n4\ntap\nn\ny\n", Fumbling, seat=1)
        assert "That tag was on another card" in said
        cards = [spare, *real.live_cards[:3]]
        assert (seat.live_cards, seat.cards) == (ids(cards), tuple(card.tag for card in cards))


def test_a_seat_for_which_there_are_too_few_cards_is_left_as_it_was(tmp_path):
    with VirtualTable(tmp_path, [Kit("none", "cards")], fast=True) as table:
        (tmp_path / "table.toml").write_text(table.config_text(["Han"], 0, {}))
        said, seats = set_up(table, "wired\n\ncards\n4\n", seat=2)
    assert len(seats) == 1 and "sabacc flash --cards" in said


@pytest.mark.parametrize(("answer", "fast"), [("y", True), ("", False)])
def test_fast_ink_is_used_only_if_its_pattern_is_called_clean(tmp_path, monkeypatch, answer, fast):
    def confirm(terminal, question, default=True):
        assert table.seat(1).pixels()[1] == pattern("eink", 1, 2, inverted=False)
        return click.confirm(question, default)

    monkeypatch.setattr(Terminal, "confirm", confirm)
    with VirtualTable(tmp_path, [Kit("none", "eink")], fast=True) as table:
        _, (seat,) = set_up(table, f"wired\n\nall\neink\nnone\n{answer}\n", seat=1)
    assert seat.fast_ink is fast


def examine(table, site=VirtualSite, more=""):
    path = table.folder / "table.toml"
    path.write_text(table.config_text(["Han"], 0, {}).replace("[web]", "[web]\nport = 0") + more)
    terminal = Terminal()
    return Checkup(site(table, terminal), terminal, table.folder).run(
        path, live=False, seconds=None
    )


def test_doctor_on_the_virtual_table_gives_each_card_s_signal():
    options = ["doctor", "--virtual", "--display", "cards", "--pad", "board", "--seats", "1"]
    result = CliRunner().invoke(main, options, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.output.count("drew a test pattern. Signal: -") == 6


def test_doctor_tells_a_card_that_is_away_from_one_that_is_not_enrolled(
    tmp_path, capsys, monkeypatch
):
    class Neglected(VirtualSite):
        def switch_cards_on(self, enrolment, port):
            away.unplug()
            woken = super().switch_cards_on(enrolment, port)
            enrolment.revoke(revoked.id)
            return woken - {revoked.id}

    def settle(rig):
        """As if its patience had run out, but not before the others have drawn."""
        others = [check for check in rig.cards.checks if check.id not in ids([away, revoked])]
        until(lambda: rig.dealer.watch.reported and all(check.watch.edition for check in others))
        assert not rig.cards.settled()
        assert good.pixels() == card_pattern("Seat 1", "I", good.id)

    monkeypatch.setattr(devices.RunningDevices, "settle", settle)
    with VirtualTable(tmp_path, [Kit("none", "cards")], fast=True) as table:
        good, away, revoked, _ = table.seat(1).live_cards
        assert not examine(table, Neglected)
    said = capsys.readouterr().out
    assert f"FAIL Seat 1's card II ({away.id}) is not in contact" in said
    assert f"FAIL Seat 1's card III ({revoked.id}) is not enrolled" in said
    assert "2 problems found" in said
    for cause in ("5 GHz", "client isolation", "hotspot", "UDP port"):
        assert cause in said


def test_doctor_names_a_port_that_is_taken(tmp_path, capsys):
    class Fixed(VirtualSite):
        def card_port(self, configured):
            return configured

    with (
        VirtualTable(tmp_path, [Kit("none", "cards")], fast=True) as table,
        socket.create_server(("127.0.0.1", 0)) as taken,
    ):
        port = taken.getsockname()[1]
        assert not examine(table, Fixed, f"[cards]\nport = {port}\n")
    assert f"FAIL Live cards cannot be served on port {port}" in capsys.readouterr().out
