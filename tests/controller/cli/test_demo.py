import subprocess
import sys
import sysconfig
import zipfile

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.games.four_card.ruleset import CARDS
from tests.support.processes import party, started
from tests.support.programs import ROOT
from tests.support.table import demo_table, fetch
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("pad", "display"), [("slots", "eink"), ("tap", "eink"), ("board", "eink"), ("board", "led")]
)
def test_two_cards_on_the_pad_stay_and_all_the_others_shift(pad, display):
    with demo_table(pad=pad, display=display, betting="closed") as table:
        table.press("next")
        before, refreshes = table.faces(1), table.virtual.seat(1).refreshes()
        assert before == table.views.seats[0].cards
        table.bench.place(1, 2)
        table.bench.place(1, 3)
        table.press("pulse")
        after = table.faces(1)
        assert after[1:3] == before[1:3]
        assert after == table.views.seats[0].cards != before
        redrawn = [a > b for a, b in zip(table.virtual.seat(1).refreshes(), refreshes, strict=True)]
        assert redrawn == [True, False, False, True]
        assert table.virtual.seat(1).violations() == []


def test_a_whole_match_is_played_on_buttons_alone():
    with demo_table(seats=3, pad="none", hands=2, ties="split") as table:
        table.press("fold", seat=3, hold_ms=1000)
        table.press("next")
        assert table.faces(3) == (None,) * 4
        table.press(2, 2, 2, 1, "ok", seat=1)
        table.press("ok", seat=2)
        assert (table.wall.phase, table.wall.pot) == ("exchange", 30)
        kept = table.faces(1)[2:]
        table.press(1, 2, "ok", seat=1)
        assert table.faces(1)[2:] == kept
        table.press("ok", seat=2)
        table.press(3, "ok", seat=1)
        table.press("fold", seat=2, hold_ms=1000)
        assert (table.wall.winners, table.faces(2)) == ((1,), (None,) * 4)
        table.press("ok", seat=1)
        assert table.state()["seats"][0]["cards"] == list(table.faces(1))

        table.press("fold", seat=3, hold_ms=1000)
        table.press("next", "pulse")
        table.press(4, "ok", seat=table.wall.turn)
        table.stand_pat()
        table.press("next")
        assert all(seat.shown for seat in table.wall.seats)
        while table.wall.phase != "match_over":
            table.press("next")
        assert sum(seat.credits for seat in table.wall.seats) == 600


def test_computer_players_play_on_but_never_deal_or_pulse_or_light_their_displays():
    with demo_table(seats=3, pad="none", bots=2, betting="closed") as table:
        assert table.wall.phase == "lobby"
        table.press("next")
        table.press("ok", seat=1)
        until(lambda: table.wall.phase == "ready")
        assert table.wall.pulses == 0
        assert [table.faces(seat) for seat in (2, 3)] == [(None,) * 4] * 2


def test_a_seed_repeats_with_computer_players_and_pulses():
    def hands():
        with demo_table(seats=5, pad="none", display="none", bots=4, seed=7) as table:
            table.press("next", "pulse", "pulse", "pulse")
            return [seat.cards for seat in table.views.seats]

    assert hands() == hands()


def test_a_gesture_returns_once_noticed_whichever_other_cable_is_out():
    with demo_table(pad="board", display="led") as table:
        table.bench.unplug(1, "pad")
        table.bench.unplug(1, "board")
        table.bench.plug(1, "board")
        assert {fault.device for fault in table.wall.faults} == {"pad"}


def test_displays_are_blanked_at_shutdown_and_redrawn_on_restart(tmp_path):
    with demo_table(pad="tap", data_dir=tmp_path) as table:
        table.press("next")
        table.bench.place(2, 4)
        faces = table.faces(2)
    assert [seat.faces for seat in table.bench.seats()] == [(None,) * 4] * 2
    with demo_table(pad="tap", data_dir=tmp_path, seed=2) as table:
        assert (table.faces(2), table.locked(2)) == (faces, [4])


@pytest.mark.parametrize("pad", ["slots", "board"])
def test_cards_still_lie_on_their_pads_after_a_restart(tmp_path, pad):
    with demo_table(pad=pad, display="led", data_dir=tmp_path) as table:
        table.press("next")
        table.bench.place(2, 4)
    with demo_table(pad=pad, display="led", data_dir=tmp_path) as table:
        assert (table.locked(1), table.locked(2)) == ([], [4])
        table.bench.lift(2, 4)
        assert table.locked(2) == []


@pytest.mark.parametrize(
    ("pad", "device"), [("slots", "pad"), ("board", "pad"), ("board", "board")]
)
def test_a_pulled_cable_holds_the_pulse_and_cannot_veto_it(pad, device):
    with demo_table(pad=pad, betting="closed") as table:
        table.press("next")
        table.bench.place(2, 1)
        before = table.faces(2)
        table.bench.unplug(2, device)
        assert [(f["seat"], f["device"]) for f in table.state()["faults"]] == [(2, device)]
        table.press("pulse")
        until(lambda: table.wall.pulse == "idle")
        assert (table.wall.pulses, table.wall.notice.message.code) == (0, "pulse_lapsed")
        table.press("pulse")
        until(lambda: table.wall.pulses == 1)
        table.bench.plug(2, device)
        assert table.faces(2)[0] == before[0]
        assert (table.wall.faults, table.locked(2)) == ((), [1])


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--variant", "corelian"], "corellian"),
        (["--seats", "2", "--bots", "3"], "--bots 3"),
        (["--pad", "board", "--display", "none"], "--display"),
        (["--seats", "9"], "--seats"),
        (["--pad", "none"], "--display cards"),
        (["--places", "5"], "--display cards, hand or none"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, told):
    result = CliRunner().invoke(main, ["demo", *options])
    assert isinstance(result.exception, SystemExit)
    assert told in result.output


def test_the_demo_and_a_party_run_from_a_wheel_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert "controller/systemd/sabacc.service" in wheel.namelist()
    # -S leaves out the editable install's path, so only the wheel's files can be found.
    path = f"{tmp_path / 'site'}:{sysconfig.get_path('purelib')}"
    alone = (sys.executable, "-S", "-m", "controller")
    options = ("demo", "--fast", "--port", 0, "--seats", 2, "--language", "RU")
    with started(*options, program=alone, cwd=tmp_path, PYTHONPATH=path) as demo:
        fetch(f"{demo.url}/api/bench/press", {"button": "next"})
        assert set(fetch(f"{demo.url}/api/bench")["seats"][0]["faces"]) <= set(CARDS)
        demo.terminate()
        assert demo.wait() == 0
    with party(
        "--data-dir", tmp_path / "party", program=alone, cwd=tmp_path, PYTHONPATH=path
    ) as table:
        assert fetch(f"{table.url}/api/state")["phase"] == "lobby"
