import io
import os
import signal
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import segno
from click.testing import CliRunner

from controller.cli import main
from controller.cli.daemon import Daemon
from controller.cli.party import party_config
from controller.config import paths
from controller.config.table import CardsConfig, DealerConfig, Party, WebConfig
from controller.engine.commands import EndMatch, Next, Remove, Rename, SeatPlayer
from controller.engine.refusal import Refused
from controller.orders import ApprovePhone, AskToPair, Join, Order, SetAutoDealer, SwapCard
from tests.controller.config.test_reference import FULL
from tests.support.backups import tree
from tests.support.evening import VARIANTS, Evening, card_id, config_text
from tests.support.processes import LEAVE_THE_DESKTOP, SABACC, party
from tests.support.table import fetch
from tests.web_display.wall.test_join import plug_in


def sabacc(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


class Host:
    """Stands in for the network and for the wait: the party is served on loopback until closed."""

    def __init__(self, stack):
        self._stack, self._serving = stack, Daemon.serving

    @contextmanager
    def serve(self, daemon, port):
        self.daemon, self.port = daemon, port
        self.bound = self._stack.enter_context(self._serving(daemon, "127.0.0.1", 0))
        daemon.stopping.set()
        yield port

    def order(self, *commands):
        for command in commands:
            self.daemon.loop.submit(Order(command))

    def start(self):
        """Two guests join, and the first hand is dealt. Nothing more happens by itself."""
        for name in "Ana", "Bo":
            self.daemon.loop.submit(Order(Join(name), phone=name))
        self.order(SetAutoDealer(False), Next())

    @property
    def views(self):
        return self.daemon.feed.latest

    @property
    def playing(self):
        return self.views.public.variant.id, sum(seat.seated for seat in self.views.public.seats)


@contextmanager
def at_a_party(*options):
    """`sabacc party` in this process, and without the pauses that people need."""
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, LEAVE_THE_DESKTOP))
        host = Host(stack)
        with (
            patch.object(Daemon, "serving", lambda daemon, _, port: host.serve(daemon, port)),
            patch("controller.cli.party.Daemon", partial(Daemon, thinking_time=0)),
            patch("signal.signal"),
            patch("logging.basicConfig"),
            patch("threading.excepthook"),
        ):
            host.printed = sabacc("party", *options)
        yield host


def test_it_prints_the_way_in_and_comes_back_as_it_was_started(tmp_path):
    with party("--seats", 6, "--variant", "Kessel", "--data-dir", tmp_path) as first:
        for page in "seat", f"dealer#pin={first.pin}":
            code = io.StringIO()
            segno.make_qr(f"{first.url}/{page}", error="l").terminal(code, border=2, compact=True)
            assert code.getvalue() in first.printed
        assert f"Wall:    {first.url}/\n" in first.printed
    with party("--data-dir", tmp_path) as second:
        state = fetch(f"{second.url}/api/state")
        assert (state["game"], len(state["seats"]), second.pin) == ("kessel", 6, first.pin)
        second.terminate()
        assert second.wait() == 0


def test_with_no_options_the_evening_outlives_the_terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(paths, "SERVICE_UNIT", tmp_path / "absent")
    plain = ("env", "--default-signal=HUP", *SABACC)  # even if the tests run under nohup
    with at_a_party() as host:
        host.start()
        hands = host.views.seats
    with party(program=plain, XDG_DATA_HOME=str(tmp_path)) as table:
        assert "resumes the last evening" in table.printed and "--data-dir" not in table.printed
        assert fetch(f"{table.url}/api/state")["seats"][0]["name"] == "Ana"
        table.send_signal(signal.SIGHUP)
        assert table.wait() == 0
    assert "Ana" in sabacc("history")
    assert "table.toml and the journal" in sabacc("backup", tmp_path / "party.zip")
    pin = sabacc("pin").split()[-1]
    with at_a_party() as host:
        assert host.views.seats == hands and f"PIN is {pin}" in host.printed


def test_other_options_apply_from_the_next_match(tmp_path):
    with at_a_party("--data-dir", tmp_path, "--seats", 3) as host:
        host.start()
        hands, file = host.views.seats[:3], (tmp_path / "table.toml").read_bytes()
    with at_a_party("--data-dir", tmp_path, "--seats", 5, "--variant", "kessel") as host:
        assert (host.playing, host.views.seats[:3]) == (("old-republic", 2), hands)
        host.order(EndMatch(), Next())
        assert (host.playing, len(host.views.public.seats)) == (("kessel", 2), 5)
    with at_a_party("--data-dir", tmp_path) as host:
        assert host.playing == ("kessel", 2)
    assert (tmp_path / "table.toml").read_bytes() == file


def test_a_new_evening_keeps_the_history(tmp_path):
    with at_a_party("--data-dir", tmp_path) as host:
        host.start()
    with at_a_party("--data-dir", tmp_path, "--new-evening", "--variant", "kessel") as host:
        assert (host.views.public.phase, host.playing) == ("lobby", ("kessel", 0))
        assert "resumes" not in host.printed
        host.start()
    _, second, first, *_ = sabacc("history", "--data-dir", tmp_path).splitlines()
    assert "Kessel" in second and "Old Republic" in first and "Ana" in first


def test_another_day_is_another_evening_once_the_match_is_finished(tmp_path, monkeypatch):
    next_month = SimpleNamespace(time=lambda: time.time() + 30 * 24 * 60 * 60)
    with at_a_party("--data-dir", tmp_path) as host:
        host.start()
    monkeypatch.setattr("controller.cli.party.time", next_month)
    with at_a_party("--data-dir", tmp_path) as host:
        assert host.views.public.in_hand and "resumes" in host.printed
        host.order(Remove(2), EndMatch())
        assert host.views.public.standings
    with at_a_party("--data-dir", tmp_path) as host:
        assert (host.views.public.standings, host.playing[1]) == ((), 0)
        assert "resumes" not in host.printed


def test_it_keeps_clear_of_an_installed_table(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(paths, "SERVICE_DATA_DIR", tmp_path / "service")
    monkeypatch.setattr(paths, "SERVICE_UNIT", tmp_path / "sabacc.service")
    paths.SERVICE_UNIT.touch()
    with closing(Evening(paths.SERVICE_DATA_DIR)) as installed:
        installed.press("next")
        before = tree(installed.folder)
        with at_a_party() as host:
            host.start()
        assert tree(installed.folder) == before
    assert host.port not in (WebConfig.port, CardsConfig.port)
    assert f"--data-dir {tmp_path}/home/sabacc" in host.printed


def test_a_party_on_a_real_tables_folder_keeps_its_spares(tmp_path):
    with closing(Evening(tmp_path, seats=2, display="cards")) as evening:
        evening.lose(card_id(2, 1))
        evening.find("5A5A", tag="04FFFFFFFFFFFF")
        evening.order(SwapCard(2, 1, "5A5A"))
        placed, state = evening.views.cards, evening.table.parts.committed.saved.state
        evening.close()
        (tmp_path / "table.toml").write_text(text := config_text(**evening.settings))
        with at_a_party("--data-dir", tmp_path) as host:
            host.order(SetAutoDealer(False), Next(), EndMatch(), Next())
        evening.restart()
        assert evening.views.cards == placed and "5A5A" in placed
        assert evening.table.parts.committed.saved.state.spares == state.spares != {}
    assert (tmp_path / "table.toml").read_text() == text


def test_a_real_tables_file_gives_its_players_and_rules_but_no_devices(tmp_path):
    (path := tmp_path / "table.toml").write_text(FULL)
    config = party_config(tmp_path, VARIANTS, Party(seats=2))
    assert [seat.name for seat in config.seats[3:]] == ["Chewie", "Threepio"]
    assert (config.rules.hands, config.dealer, config.live_cards) == (10, DealerConfig(), [])
    assert {(seat.pad, seat.board, seat.readers) for seat in config.seats} == {("none", None, ())}
    assert path.read_text() == FULL


def test_the_host_is_offered_the_other_addresses_and_can_pick_one(tmp_path, monkeypatch):
    plug_in(monkeypatch, "wlan0=192.0.2.1/24 eth0=198.51.100.1/24")
    with at_a_party("--data-dir", tmp_path) as host:
        assert "Players: http://192.0.2.1:8023/seat" in host.printed
        assert "try --address 198.51.100.1." in host.printed
    with at_a_party("--data-dir", tmp_path, "--address", "198.51.100.1") as host:
        assert "Players: http://198.51.100.1:8023/seat" in host.printed
        wall = host.daemon.app.test_client().get("/", base_url="http://localhost:8023")
        assert 'href="http://198.51.100.1:8023/seat"' in wall.text


def test_an_unknown_variant_is_refused_before_anything_is_written(tmp_path):
    result = CliRunner().invoke(main, ["party", "--variant", "kesel", "--data-dir", str(tmp_path)])
    assert 'Did you mean "kessel"?' in result.output
    assert not list(tmp_path.iterdir())


def test_a_phone_names_only_its_own_seat_and_only_once(tmp_path):
    with closing(Evening(tmp_path, seats=2, display="none", pad="none")) as evening:
        for seat in (3, 4):
            evening.order(SeatPlayer(seat, f"Seat {seat}"))
        evening.order(AskToPair(3, True), phone="ana")
        evening.order(ApprovePhone(1))
        evening.order(Rename(3, "Ana"), phone="ana")
        for seat in (3, 4):
            with pytest.raises(Refused):
                evening.order(Rename(seat, "Bo"), phone="ana")
        assert [seat.name for seat in evening.wall.seats[2:]] == ["Ana", "Seat 4"]
