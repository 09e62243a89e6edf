"""`sabacc party` with boards that were only flashed."""

import socket
from contextlib import closing

from controller.devices.faces import hand_in
from controller.engine.commands import Next, SeatPlayer
from hardware.drivers.card_link import Enrolment
from hardware.virtual.card import VirtualCard
from hardware.virtual.wifi import Router
from tests.controller.cli.test_party_command import at_a_party
from tests.support.waiting import until


def test_a_flashed_board_takes_a_seat_and_is_dealt_in_against_a_computer(tmp_path):
    (tmp_path / "table.toml").write_text("[cards]\nport = 0\n[[seat]]\nplaces = 5\n")
    enrolment = Enrolment(tmp_path)
    with closing(VirtualCard(tmp_path, 1, None, Router(fast=True), fast=True, seed=1)) as board:
        secret = enrolment.enrol(board.id)
        with at_a_party("--data-dir", tmp_path) as host:
            board.enrol(enrolment.certificate(), secret, host.daemon.cards.link.port)
            until(lambda: board.id in host.views.cards)
            host.order(SeatPlayer(2, "Droid", bot=True), Next())
            view = host.views.public
            assert view.seat(1).holding
            until(lambda: hand_in(board.pixels(), view.variant, "en") == host.views.seats[0].cards)


def test_a_party_goes_on_without_its_boards_if_their_port_is_taken(tmp_path):
    Enrolment(tmp_path).enrol("A1")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (tmp_path / "table.toml").write_text(f"[cards]\nport = {port}\n[[seat]]\n")
        with at_a_party("--data-dir", tmp_path) as host:
            assert "no board can join" in host.printed
