import os

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.maker.doctor import live
from controller.maker.doctor.computer import check_power, may_use
from controller.maker.doctor.patterns import pattern
from controller.maker.doctor.visit import Visit
from controller.maker.remedies import cause, remedy
from controller.maker.site import Port, Site
from controller.maker.terminal import Terminal
from controller.maker.virtual_site import VirtualSite
from hardware.drivers import reader_pad
from hardware.drivers.reports import Ailment, Trouble
from hardware.virtual.table import Kit, VirtualTable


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
    for line, (name, trouble, advice) in zip(failures(result.output), expected, strict=True):
        assert name in line and trouble in line and advice in lines[lines.index(line) + 1]
    assert result.exit_code == 1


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
        terminal = Terminal()
        visit = Visit(VirtualSite(table, terminal), terminal, tmp_path)
        assert not visit.run(write_config(table), live=True, seconds=60)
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


@pytest.mark.parametrize("ailment", Ailment)
def test_every_ailment_has_a_cause_and_a_remedy(ailment):
    assert cause(Trouble("board", ailment)) and remedy(Trouble("board", ailment)).endswith(".")
