"""From [firmware] in table.toml to parts of other makes, through a seat board's own firmware."""

import pytest
from PIL import Image

from controller.config.errors import ConfigError
from controller.config.firmware import FirmwareConfig
from controller.config.table import parse_config
from firmware.seat.lights import COLOURS
from firmware.seat.settings import DEFAULTS, SETTINGS, understood
from hardware.drivers.reports import DeviceFault, FaultKind, Light
from tests.support.evening import VARIANTS
from tests.support.rig import UID, OnCPython, Rig, picture

LED_HAND = tuple(picture(n, 32) for n in range(4))


def settings(*lines):
    text = "\n".join(["[[seat]]", "[firmware]", *lines])
    return parse_config(text, "table.toml", VARIANTS).firmware.for_boards


def test_a_file_that_says_nothing_means_the_firmware_s_own_defaults():
    assert settings() == FirmwareConfig().for_boards == DEFAULTS


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("reader_reset_ms = 0", "from 1 to 500"),
        ("led_turn = 45", "Write 0, 90, 180 or 270"),
        ("card_first_column = false", "Write 0 or 8"),
        ('light_order = "red"', "Use one of: grb, rgb"),
        ("reader_reset = 50", 'Did you mean "reader_reset_ms"'),
    ],
)
def test_a_value_that_no_board_would_take_is_refused(line, advice):
    with pytest.raises(ConfigError, match=rf"\[firmware\] .*{advice}"):
        settings(line)


def test_a_board_takes_every_setting_at_its_furthest(build):
    furthest = {name: allowed[-1] for name, (_, allowed) in SETTINGS.items()}
    rig = build(display="led", pad=True).connect(settings=furthest)
    rig.wanted.lights = (Light.FAULT,) * 4
    rig.pico.lights.order = furthest["light_order"]
    rig.pico.rejected.clear()  # the lights were first put out as those of the usual make
    number = rig.scan()
    assert rig.until(lambda: rig.reports.answer(number)) < 2
    assert rig.reports.faults() == ()


@pytest.mark.parametrize(
    ("need", "seconds", "line"),
    [
        ("reset_seconds", 0.1, "reader_reset_ms = 100"),
        ("start_seconds", 0.2, "reader_start_ms = 200"),
        ("select_seconds", 0.002, "reader_select_ms = 2"),
    ],
)
def test_a_slow_reader_is_dead_until_it_is_given_time(build, need, seconds, line):
    rig = build(pad=True)
    setattr(rig.pico.readers[2], need, seconds)
    rig.begin()
    rig.until(lambda: rig.reports.faults() == (DeviceFault("pad", FaultKind.SILENT, number=3),))
    rig.chips[2].rejected.clear()  # it was hurried
    rig.antennas.put(UID, 2)
    rig.begin(settings=settings(line))
    rig.until(lambda: rig.reports.known() and not rig.reports.faults())
    assert rig.reports.slots()[2].tags == (UID,)


def test_lights_of_another_make_show_the_right_colours(build):
    rig = build()
    rig.pico.lights.order = "rgb"
    rig.wanted.lights = (Light.LOCKED,) * 4
    red, green, blue = COLOURS["locked"]
    rig.connect(settings=settings('light_order = "RGB"', "light_percent = 50")).run(0.1)
    assert rig.pico.lights.colours == ((red // 2, green // 2, blue // 2),) * 4
    rig.connect().run(0.1)  # the lines are taken out of the file again
    assert rig.pico.lights.colours == ((green, red, blue),) * 4


@pytest.mark.parametrize(
    ("turn", "mirror", "reverse"), [(90, 0, 0), (180, 0, 1), (270, 1, 0), (0, 1, 1)]
)
def test_each_block_of_an_led_module_is_turned_as_it_is_set(build, turn, mirror, reverse):
    lines = f"led_turn = {turn}", f"led_mirror = {bool(mirror)}", f"led_reverse = {bool(reverse)}"
    rig = build(display="led").connect(
        settings=settings(*map(str.lower, lines), "led_brightness=9")
    )
    rig.show(None, LED_HAND[1], None, None)
    face, wired = Image.frombytes("1", (32, 8), LED_HAND[1]), Image.new("1", (32, 8))
    for left in range(0, 32, 8):
        block = face.crop((left, 0, left + 8, 8))
        block = block.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirror else block
        wired.paste(block.rotate(-turn), (24 - left if reverse else left, 0))
    assert rig.pico.pixels() == (bytes(32), wired.tobytes(), bytes(32), bytes(32))
    assert rig.pico.matrices.intensities() == {9}


def test_the_led_chain_s_clock_can_be_slowed(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.virtual.max7219.FASTEST", 250_000)
    rig = Rig(OnCPython, tmp_path, display="led").connect()
    rig.show(*LED_HAND)
    assert rig.pico.pixels() != LED_HAND
    rig.connect(settings=settings("led_clock_khz = 250"))
    assert rig.pico.pixels() == LED_HAND


def test_glass_that_starts_at_the_chip_s_first_column_is_drawn_on(build):
    rig = build().connect(settings=settings("eink_first_column = 0"))
    for panel in rig.pico.panels:
        panel.first_source = 0
    rig.show(*[picture(1)] * 4)
    assert rig.pico.pixels() == (picture(1),) * 4


def test_nonsense_among_the_settings_is_not_taken():
    words = "fast led_brightness=999 light_order=7 light_percent=x = reader_reset_ms=9"
    assert understood(words.split()) == {"reader_reset_ms": 9}
