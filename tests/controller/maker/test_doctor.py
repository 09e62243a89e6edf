import os
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.table import load_config
from controller.journal.store import Journal
from controller.maker.doctor import live
from controller.maker.doctor.checkup import Checkup
from controller.maker.doctor.computer import check_paths, check_power, may_use
from controller.maker.patterns import pattern
from controller.maker.remedies import cause, remedy
from controller.maker.site import Port, Site
from controller.maker.terminal import Terminal
from controller.maker.virtual_site import VirtualSite
from controller.table.config_changes import first_evening, settings_of
from hardware.drivers import reader_pad
from hardware.drivers.reports import DeviceFault, FaultKind
from hardware.virtual.table import Kit, VirtualTable
from tests.support.evening import VARIANTS, config_text


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(reader_pad, "TURN_SECONDS", 0.001)
    monkeypatch.setattr(live, "FRAME_SECONDS", 0.01)
    monkeypatch.setenv("COLUMNS", "400")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")


def doctor(*options):
    return CliRunner().invoke(main, ["doctor", *map(str, options)], catch_exceptions=False)


def write_config(table):
    path = table.folder / "table.toml"
    text = table.config_text("ABCD", 0, {}).replace("[web]", "[web]\nport = 0")
    path.write_text(text)
    return path


def visit(table, live=False):
    terminal = Terminal()
    doctor = Checkup(VirtualSite(table, terminal), terminal, table.folder)
    return doctor.run(write_config(table), live=live, seconds=60)


def failures(output):
    return [line for line in output.splitlines() if line.startswith("FAIL")]


def test_the_virtual_table_is_healthy():
    result = doctor("--virtual", "--pad", "tap", "--display", "led")
    assert result.exit_code == 0 and "The shared pad: its reader answers" in result.output


def test_with_no_table_it_says_to_run_setup_and_still_checks_gpio(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-backend")
    monkeypatch.setattr(Site, "ports", lambda site: [Port("locked-port", "")])
    monkeypatch.setattr(Port, "denied", lambda port: True)
    result = doctor("--data-dir", tmp_path)
    assert result.exit_code == 1
    for advice in ("Run `sabacc setup`", "python3-lgpio", "usermod -aG dialout"):
        assert advice in result.output


def test_a_board_with_another_version_is_told_to_be_flashed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("firmware.seat.host.VERSION", 1)
    with VirtualTable(tmp_path, [Kit("none", "led")], fast=True) as table:
        assert not visit(table)
    output = capsys.readouterr().out
    (failure,) = failures(output)
    assert "Seat 1's board" in failure and "another version" in failure
    assert "Run `sabacc flash`" in output


def test_each_failing_device_is_named_once_with_its_remedy(tmp_path):
    kits = [Kit("slots", "none"), Kit("board", "led"), Kit("board", "led"), Kit("none", "led")]
    with VirtualTable(tmp_path, kits, fast=True) as table:
        path = write_config(table)
        path.write_text(path.read_text().replace(table.seat(4).board_id, "ABCD"))
        table.seat(1).unplug("pad", slot=2)
        table.seat(1).fail_pad("babble", slot=4)
        table.seat(2).unplug("pad", slot=3)
        table.seat(3).unplug("board")
        result = doctor("--data-dir", tmp_path)
    expected = [
        ("Seat 1's pad, reader 2", "is not there", "same one"),
        ("Seat 1's pad, reader 4", "nonsense", "powered hub"),
        ("Seat 2's pad, reader 3", "does not answer", "switches to SPI"),
        ("Seat 3's board", "is not there", "replaced the board"),
        ("Seat 4's board", "not the board", "Swap the cables"),
    ]
    lines = result.output.splitlines()
    for line, (name, fault, advice) in zip(failures(result.output), expected, strict=True):
        assert name in line and fault in line and advice in lines[lines.index(line) + 1]
    assert result.exit_code == 1


def test_a_button_that_rests_closed_fails(tmp_path, capsys):
    with VirtualTable(tmp_path, [Kit("none", "none")] * 2, fast=True) as table:
        table.dealer.throw("next", closed=True, after=1)
        assert not visit(table)
    output = capsys.readouterr().out
    assert [line.strip() for line in failures(output)] == ["FAIL GPIO27 is closed at rest."]
    assert "NC terminal" in output


def test_a_broken_variant_is_explained_and_the_devices_are_still_checked(tmp_path, capsys):
    (tmp_path / "variants").mkdir()
    (tmp_path / "variants/mine.toml").write_text("nane = 1")
    with VirtualTable(tmp_path, [Kit("none", "none")] * 2, fast=True) as table:
        assert not visit(table)
    output = capsys.readouterr().out
    (failure,) = failures(output)
    assert 'Did you mean "name"?' in failure and "GPIO works" in output


def test_a_spare_live_card_that_stands_in_is_checked_in_the_lost_one_s_place(tmp_path, capsys):
    with VirtualTable(tmp_path, [Kit("none", "cards"), Kit("none", "none")], fast=True) as table:
        lost, spare = table.seat(1).live_cards[1], table.spare_card
        saved = first_evening(settings_of(load_config(write_config(table), VARIANTS)))
        state = replace(saved.state, stand_ins={lost.id: spare.id})
        with closing(Journal(tmp_path)) as journal:
            journal.commit(replace(saved, state=state), ())
        lost.flatten()
        assert visit(table)
    assert f"Seat 1's card II ({spare.id}) drew a test pattern" in capsys.readouterr().out


def test_a_card_replaced_on_the_console_is_known(tmp_path, capsys, monkeypatch):
    spare, screen, seen = "04AABBCCDDEEFF", live._screen, []

    def watch_until_it_is_seen(rig):
        if seen:
            raise KeyboardInterrupt
        seen.extend(rig.pads[0].watch.tags() & {spare})
        return screen(rig)

    monkeypatch.setattr(live, "_screen", watch_until_it_is_seen)
    monkeypatch.setattr(live, "_gestures", lambda rig: iter(()))
    with VirtualTable(tmp_path, [Kit("slots", "none"), Kit("none", "none")], fast=True) as table:
        saved = first_evening(settings_of(load_config(write_config(table), VARIANTS)))
        state = replace(saved.state, spares={table.seat(1).cards[1]: spare})
        with closing(Journal(tmp_path)) as journal:
            journal.commit(replace(saved, state=state), ())
        table.seat(1).place_tag(spare, 2)
        assert visit(table, live=True)
    output = capsys.readouterr().out
    assert f"Seat 1's card II is {spare}, replaced on the console" in output
    assert "card II 0%" in output and "unknown" not in output


def test_a_usb_reader_that_the_service_may_not_open_fails(tmp_path):
    (node := tmp_path / "002").touch(0o600)
    (tmp_path / "table.toml").write_text(config_text(seats=2))
    config = load_config(tmp_path / "table.toml", VARIANTS)
    config = replace(config, seats=(replace(config.seats[0], readers=("usb:072f:2200",)),))
    (finding,) = check_paths(config, 54321, [Port("usb:072f:2200", "", node=str(node))])
    assert "may not open usb:072f:2200" in finding.text
    assert "udev rule" in remedy(DeviceFault("pad", FaultKind.DENIED, "usb:072f:2200"))


def test_live_shows_presses_tags_miss_rates_and_patterns(tmp_path, monkeypatch, capsys):
    kits = [Kit("slots", "eink"), Kit("slots", "none")]
    inverted = tuple(pattern("eink", 1, place, inverted=True) for place in (1, 2, 3, 4))
    screen, lit = live._screen, set()

    def watch_until_all_is_seen(rig):
        lit.update(n for n, colour in enumerate(first.lights()) if any(colour))
        judged = min(heard for _, heard in rig.pads[1].driver.miss_counts()) > live.READS_TO_JUDGE
        if seen:
            raise KeyboardInterrupt
        seen.extend([True] * (judged and len(lit) == 4 and first.pixels() == inverted))
        return screen(rig)

    seen = []
    monkeypatch.setattr(live, "_screen", watch_until_all_is_seen)
    with VirtualTable(tmp_path, kits, fast=True, seed=1) as table:
        first = table.seat(1)
        table.seat(2).miss(0.45)
        assert not visit(table, live=True)
    output = capsys.readouterr().out
    assert seen
    assert "Pulse ×1   Next ×1   Back ×1" in output and "OK ×1   Fold ×1" in output
    assert "card IV 0%" in output
    assert [line[5:28] for line in failures(output)] == [
        f"Seat 2's pad, reader {number}," for number in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(("display", "size"), [("eink", 4736), ("led", 32)])
def test_the_patterns_tell_displays_apart_and_try_every_pixel(display, size):
    plain = [pattern(display, 1, place, inverted=False) for place in (1, 2, 3, 4)]
    assert len(set(plain)) == 4
    inverse = pattern(display, 1, 1, inverted=True)
    assert bytes(a ^ b for a, b in zip(plain[0], inverse, strict=True)) == b"\xff" * size


@pytest.mark.parametrize(
    ("bits", "marks"),
    [(0, ["ok"]), (0x50005, ["FAIL"]), (0x10000, ["FAIL"]), (8, ["ok", "note"]), (None, ["note"])],
)
def test_under_voltage_now_or_since_boot_is_a_failure(bits, marks):
    assert [finding.mark for finding in check_power(bits)] == marks


def test_a_journal_that_only_its_maker_may_write_is_closed_to_the_service(tmp_path):
    journal, stranger = tmp_path / "journal.db", 54321
    journal.touch()
    journal.chmod(0o644)
    assert may_use(os.getuid(), journal) and not may_use(stranger, journal)
    assert may_use(stranger, journal.rename(tmp_path / "table.toml"))


@pytest.mark.parametrize("kind", FaultKind)
def test_every_kind_has_a_cause_and_a_remedy(kind):
    assert cause(DeviceFault("board", kind)) and remedy(DeviceFault("board", kind)).endswith(".")
