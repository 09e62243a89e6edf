"""`sabacc setup`: the questions, the answers, and what it learns from the devices."""

from dataclasses import replace

import click
import pytest
from click.testing import CliRunner
from gpiozero import BadPinFactory

from controller.cli import main
from controller.cli.daemon import Daemon
from controller.cli.options import friendly_errors
from controller.devices.bench import Bench
from controller.engine.commands import Call
from controller.games.four_card.rules import Exchange
from controller.maker.setup.asking import Maker
from controller.maker.setup.config_file import ConfigFile
from controller.maker.setup.guide import Guide
from controller.maker.setup.seats import ask_name
from controller.maker.site import HEADER, Gesture, Port
from controller.maker.terminal import Terminal
from controller.maker.virtual_site import VirtualSite
from controller.orders import Order
from hardware.drivers import reader_pad
from hardware.virtual.table import Kit, VirtualTable
from tests.support.config_files import HOSTS, config
from tests.support.evening import VARIANTS
from tests.support.waiting import until

ENTER = "\n" * 40  # every default
PINS = "\n" * 6  # yes to Pulse, Next, Back and the lamp, its usual pin, and it blinks


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(reader_pad, "TURN_SECONDS", 0.004)


def setup(folder, *options, answers):
    arguments = ["setup", "--virtual", "--data-dir", str(folder), *options]
    return CliRunner().invoke(main, arguments, answers, catch_exceptions=False)


def guide(table, answers, seat=None, site=VirtualSite):
    """Setup on a virtual table that the test holds."""

    @click.command()
    @friendly_errors()
    def command():
        terminal = Terminal()
        draft = ConfigFile(table.folder / "table.toml", VARIANTS, "127.0.0.1")
        Guide(Maker(terminal, site(table, terminal)), draft).run(seat)

    return CliRunner().invoke(command, [], answers, catch_exceptions=False)


def said(result):
    return " ".join(result.output.split())


@pytest.fixture
def hosts(tmp_path):
    (tmp_path / "virtual").mkdir()
    path = tmp_path / "virtual" / "table.toml"
    path.write_text(HOSTS, "utf-8")
    return path


@pytest.mark.parametrize(
    ("pad", "display"),
    [("slots", "eink"), ("slots", "none"), ("tap", "led"), ("board", "eink"), ("board", "led")],
)
def test_an_empty_directory_goes_through_setup_to_a_played_hand(tmp_path, pad, display):
    answers = f"{PINS}\n\nall\n{ENTER}"
    assert setup(tmp_path, "--pad", pad, "--display", display, answers=answers).exit_code == 0
    folder = tmp_path / "virtual"
    written = config(folder)
    assert [(seat.pad, seat.display) for seat in written.seats] == [(pad, display)] * 2
    places = 5 if display == "none" else 4
    assert [seat.places for seat in written.seats] == [places] * 2
    written = replace(written, rules=replace(written.rules, lock_window=0))
    with VirtualTable(folder / "devices", [Kit(pad, display, places)] * 2, fast=True) as table:
        daemon = Daemon(written, VARIANTS, folder, table.pin_factory, seed=1, thinking_time=0)
        bench = Bench(table, written, daemon.loop, daemon.computers, fast=True)
        daemon.listeners.append(bench.heard.note)

        def wall():
            return daemon.feed.latest.public

        def faces():
            until(bench.settled)
            return bench.seats()[1].faces

        with daemon.serving("127.0.0.1", 0):
            bench.wait_until_ready()
            bench.press("next")
            dealt = faces()
            bench.place(2, 3)
            assert wall().seats[1].locked[:4] == (False, False, True, False)
            bench.press("pulse")
            assert (wall().pulses, wall().faults) == (1, ())
            shifted = faces()
            while turn := wall().turn:
                if display != "none":
                    bench.press("ok", turn)
                else:
                    move = Call(turn) if wall().phase == "betting" else Exchange(turn, ())
                    daemon.loop.submit(Order(move))
            bench.press("next")
            assert wall().phase == "showdown"
            if display != "none":
                assert shifted[2] == dealt[2] and shifted != dealt
                assert tuple(wall().seats[1].shown.cards) == shifted


def test_one_wired_seat_is_offered_a_computer_to_play_against(tmp_path):
    (tmp_path / "table.toml").write_text("# the real one")
    options = ("--pad", "tap", "--display", "none", "--seats", "1")
    setup(tmp_path, *options, answers=f"y\nn\nn\nn\n\n[b]Han\nALL\n{ENTER}")
    written = config(tmp_path / "virtual")
    assert [(seat.name, seat.bot) for seat in written.seats] == [
        ("[b]Han", False),
        ("Droid 2", True),
    ]
    assert tuple(vars(written.dealer).values()) == (17, None, None, None)
    assert (tmp_path / "table.toml").read_text() == "# the real one"


@pytest.mark.parametrize(
    "saved_as", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_one_seat_is_set_up_again_and_every_comment_stays(tmp_path, hosts, saved_as):
    hosts.write_bytes(saved_as(HOSTS))
    hosts.chmod(0o640)
    options = ("--pad", "tap", "--display", "none", "--seat", "1")
    assert setup(tmp_path, *options, answers=f"\n\nall\n{ENTER}").exit_code == 0
    lines = iter(hosts.read_text("utf-8").splitlines())
    assert all(line in lines for line in HOSTS.splitlines() if line)  # and in their order
    assert [seat.pad for seat in config(hosts.parent).seats] == ["tap", "none"]
    assert "# Mind the leg\n[[seat]]" in hosts.read_text("utf-8")
    assert hosts.with_suffix(".toml.bak").read_bytes() == saved_as(HOSTS)
    assert {file.stat().st_mode & 0o777 for file in hosts.parent.glob("table.toml*")} == {0o640}


@pytest.mark.parametrize("second", ["", '[[seat]]\nname = "Droid 2"\nbot = true\n'])
def test_on_the_starter_table_the_defaults_add_a_person_on_the_shared_pad(tmp_path, second):
    class OnAPi(VirtualSite):
        def ports(self):
            return [*super().ports(), Port(str(tmp_path / "serial0"), HEADER)]

    with VirtualTable(tmp_path, [Kit("tap", "none")] * 2, fast=True) as table:
        (tmp_path / "table.toml").write_text(table.config_text(["Han"], 0, {}) + second)
        result = guide(table, ENTER, seat=2, site=OnAPi)
    first, added = config(tmp_path).seats
    assert (added.name, added.bot, added.pad) == ("Player 2", False, "tap")
    assert (added.readers, added.cards) == (first.readers, table.seat(2).cards)
    assert "serial0 is not there" not in said(result)  # it was left alone


def test_a_starter_table_is_filled_then_loses_a_seat_and_gains_it_again(tmp_path):
    options = ("--pad", "tap", "--display", "none", "--seats", "3")
    setup(tmp_path, *options, answers=f"{PINS}\n\nall\n{ENTER}")
    one, two, three = config(tmp_path / "virtual").seats
    result = setup(tmp_path, "--seat", "2", answers="remove\ny\n")
    assert "Player 3 becomes seat 2" in said(result) and "keep their credits" in said(result)
    assert config(tmp_path / "virtual").seats == (one, three)
    setup(tmp_path, "--seat", "3", answers=ENTER)
    assert config(tmp_path / "virtual").seats == (one, three, replace(two, name="Player 4"))


def test_a_table_of_phones_gains_a_phone_with_as_many_places(tmp_path):
    (tmp_path / "table.toml").write_text("[[seat]]\nplaces = 5\n")
    with VirtualTable(tmp_path, [], fast=True) as table:
        guide(table, ENTER, seat=2)
    added = config(tmp_path).seats[1]
    assert (added.name, added.bot, added.places) == ("Player 2", False, 5)
    assert "dealer" not in (tmp_path / "table.toml").read_text()


def test_a_table_may_have_no_button_and_gain_one_later(tmp_path):
    with VirtualTable(tmp_path, [], fast=True) as table:
        assert guide(table, "n\n\n\n\nphone\n" + ENTER).exit_code == 0
        assert not any(vars(config(tmp_path).dealer).values())
        path = tmp_path / "table.toml"
        path.write_text(path.read_text().replace("[dealer]\n", ""))
        assert "Now: no buttons" in said(guide(table, "n\ny\nn\nn\nn\n" + ENTER))
    assert tuple(vars(config(tmp_path).dealer).values()) == (17, None, None, None)


def test_seats_are_removed_in_a_whole_run_but_only_on_a_yes_and_never_the_last(tmp_path):
    (tmp_path / "table.toml").write_text("".join(f'[[seat]]\nname = "{n}"\n' for n in "ABC"))
    with VirtualTable(tmp_path, [], fast=True) as table:
        result = guide(table, "\n" + "n\nr\n\n" + "n\nr\ny\n" * 2 + "done\n")
        assert [seat.name for seat in config(tmp_path).seats] == ["A"]
        assert "Seat 1 is unchanged" in said(result) and "No other seat changes" in said(result)
        assert "Type one of: wired, phone, computer." in said(guide(table, "remove\n", seat=1))


def test_a_board_is_given_the_file_s_settings_while_its_pad_is_learnt(tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr("firmware.seat.board.understood", lambda words: told.extend(words) or {})
    (tmp_path / "table.toml").write_text(HOSTS + "[firmware]\nreader_reset_ms = 11\n", "utf-8")
    with VirtualTable(tmp_path, [Kit("board", "led")], fast=True) as table:
        guide(table, f"\n\nall\n{ENTER}", seat=1)
    assert told == ["reader_reset_ms=11"]
    assert config(tmp_path).seats[0].pad == "board"


def test_a_board_with_another_version_is_told_to_be_flashed(tmp_path, monkeypatch):
    monkeypatch.setattr("firmware.seat.host.VERSION", 1)
    (tmp_path / "table.toml").write_text(HOSTS, "utf-8")
    with VirtualTable(tmp_path, [Kit("board", "led")], fast=True) as table:
        result = guide(table, "\n\nall\n", seat=1)
    assert "runs another version of the firmware. Run `sabacc flash`." in said(result)


def test_an_interrupted_run_keeps_its_finished_steps(tmp_path):
    options = ("--pad", "tap", "--display", "none")
    assert setup(tmp_path, *options, answers=PINS).exit_code == 130
    assert not (tmp_path / "virtual" / "table.toml").exists()
    assert setup(tmp_path, *options, answers="y\ny\nphone\nHan\n").exit_code == 130
    written = config(tmp_path / "virtual")
    assert (written.dealer.lamp_pin, written.seats[0].name) == (23, "Han")
    assert sorted(path.name for path in (tmp_path / "virtual").iterdir()) == [
        "devices",
        "table.toml",
    ]


def test_a_file_that_setup_cannot_mend_is_left_alone_and_the_answers_are_kept(tmp_path, hosts):
    hosts.write_text(wrong := HOSTS.replace("old-republic", "snap"), "utf-8")
    result = setup(tmp_path, "--display", "none", "--seat", "3", answers="phone\nMaz\n")
    assert result.exit_code == 1 and '"snap" is not known' in said(result)
    assert hosts.read_text("utf-8") == wrong
    assert "Maz" in hosts.with_suffix(".toml.unfinished").read_text("utf-8")


@pytest.mark.parametrize("text", ["[game", "seat = 3", "dealer = 1"])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, hosts, text):
    hosts.write_text(text)
    result = setup(tmp_path, "--display", "none", answers=ENTER)
    assert result.exit_code == 1 and "table.toml" in result.output
    assert hosts.read_text() == text


def test_bad_answers_are_asked_again(tmp_path, hosts):
    answers = f"what\nPH\nhan\n{'x' * 99}\nMaz\n"
    result = setup(tmp_path, "--display", "none", "--seat", "3", answers=answers)
    for advice in ("Type one of: wired", "Seat 1 has that name", "does not fit"):
        assert advice in said(result)
    assert config(hosts.parent).seats[2].name == "Maz"


def test_half_a_letter_in_a_name_is_asked_again(tmp_path, hosts, monkeypatch):
    typed = iter(["Ма\udcd0", "Маз"])
    monkeypatch.setattr(click, "prompt", lambda *_, value_proc: value_proc(next(typed)))
    assert ask_name(ConfigFile(hosts, VARIANTS, "127.0.0.1"), 1, "Han") == "Маз"


def test_a_gap_in_the_seats_and_stray_options_are_refused(tmp_path, hosts):
    assert "`--seat 3`" in setup(tmp_path, "--display", "none", "--seat", "5", answers="").output
    assert setup(tmp_path, "--pad", "board", "--display", "none", answers="").exit_code == 2
    assert "go with --virtual" in CliRunner().invoke(main, ["setup", "--pad", "tap"]).output


def test_only_ports_that_the_maker_allows_are_touched(tmp_path):
    (tmp_path / "table.toml").write_text(HOSTS, "utf-8")
    with VirtualTable(tmp_path, [Kit("slots", "none")], fast=True) as table:
        chips = table.seat(1)._pad.chips
        assert "Seat 1 is unchanged" in said(guide(table, "\n\nnone\n\n", seat=1))
        assert all(chip.asleep for chip in chips)
        guide(table, "\n\nsome\nn\ny\n\nno\n", seat=1)
        assert [chip.asleep for chip in chips] == [True, False, True, True]


def test_slots_are_learnt_through_crosstalk_stray_tags_and_a_slip_of_the_hand(tmp_path):
    class Clumsy(VirtualSite):
        slipped = False

        def do(self, gesture):
            if gesture == Gesture("place", "2", 1) and not self.slipped:
                self.slipped = True
                seat.crosstalk(0)
                seat.place(2, slot=4)
            elif gesture.kind == "place":
                seat.crosstalk(0.4 if gesture.what != "2" else 0)
                seat.place(int(gesture.what), slot=5 - int(gesture.what))
            return True

    (tmp_path / "table.toml").write_text(HOSTS, "utf-8")
    with VirtualTable(tmp_path, [Kit("slots", "none")] * 2, fast=True, seed=1) as table:
        seat = table.seat(1)
        table.seat(2).place(1)
        result = guide(table, f"\n\nall\n{ENTER}", seat=1, site=Clumsy)
        assert "That slot has been learnt already" in said(result)
        assert config(tmp_path).seats[0].readers == seat.readers[::-1]
        assert config(tmp_path).seats[0].cards == seat.cards
        assert seat.overlaps() == 0


@pytest.mark.parametrize(("answer", "pads"), [("n", ["tap", "none"]), ("y", ["none", "tap"])])
def test_another_seat_s_cards_are_taken_only_with_consent(tmp_path, answer, pads):
    class FirstSeatOnly(VirtualSite):
        def do(self, gesture):
            return super().do(gesture._replace(seat=1))

    with VirtualTable(tmp_path, [Kit("tap", "none")], fast=True) as table:
        (tmp_path / "table.toml").write_text(table.config_text(["Han"], 0, {}) + "[[seat]]\n")
        guide(table, f"\n\ntap\n4\n{answer}\n", seat=2, site=FirstSeatOnly)
    assert [seat.pad for seat in config(tmp_path).seats] == pads


def test_without_gpio_the_pins_are_typed(tmp_path):
    class NoPi(VirtualSite):
        def pin_factory(self):
            raise BadPinFactory

    with VirtualTable(tmp_path, [], fast=True) as table:
        result = guide(table, "y\n40\ngpio5\ny\n5\n6\nn\nn\nphone\n\n", seat=1, site=NoPi)
    for advice in ("python3-lgpio", "from 0 to 27", "GPIO5 is Pulse"):
        assert advice in said(result)
    assert tuple(vars(config(tmp_path).dealer).values()) == (5, 6, None, None)


@pytest.mark.parametrize("pad", ["slots", "tap"])
def test_a_second_card_with_the_same_uid_is_named(tmp_path, pad):
    class Copied(VirtualSite):
        copied = False

        def do(self, gesture):
            if gesture != Gesture("place", "2", 1) or self.copied:
                self.patience = VirtualSite.patience
                return super().do(gesture)
            self.copied = True
            if pad == "tap":
                return seat.tap(1)
            before = seat.reads()[1]
            seat.place(1, slot=2)
            until(lambda: seat.reads()[1] > before + 3)
            self.patience = 0
            return True

    (tmp_path / "table.toml").write_text(HOSTS, "utf-8")
    with VirtualTable(tmp_path, [Kit(pad, "none")], fast=True) as table:
        seat = table.seat(1)
        result = guide(table, f"\n\nall\n\nn\n{ENTER}", seat=1, site=Copied)
    assert f"That card has the same UID as card I, {seat.cards[0]}." in said(result)
    assert "Nothing happened" not in said(result)


def test_a_button_that_rests_closed_is_named_as_it_is_learnt(tmp_path):
    class Backwards(VirtualSite):
        def do(self, gesture):
            if gesture == Gesture("press", "next"):
                self.table.dealer.throw("next", closed=False, after=1)
                self.table.dealer.throw("next", closed=True, after=0.1)
                return True
            return super().do(gesture)

    with VirtualTable(tmp_path, [], fast=True) as table:
        table.dealer.throw("next", closed=True, after=1)
        result = guide(table, PINS, site=Backwards)
    assert said(result).count("GPIO27 is closed at rest") == 1
    assert "In use elsewhere" not in said(result)
