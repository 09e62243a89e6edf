"""The models refuse what the real chips would."""

import random
from types import SimpleNamespace

import pytest
from luma.led_matrix.device import max7219
from PIL import Image

from firmware.eink import masked_waveform
from firmware.seat import pins
from hardware.virtual.antennas import Antennas
from hardware.virtual.machine import Machine
from hardware.virtual.machine_pico import GPIO, Pico
from hardware.virtual.pn532 import PN532
from hardware.virtual.pn532_spi import SpiFront
from hardware.virtual.ssd1680 import EVERY_PIXEL, SPOILT, WHITE, pixels_in
from hardware.virtual.usb import RING, Usb, WouldBlock
from tests.support.rig import BOARD_ID, picture

VENDOR_SETUP = "01:270100 11:03 44:000F 45:00002701 4E:00 4F:0000 3C:05 21:0080 18:80"
REFRESH = f"24:{picture(1).hex()} 26:{picture(1).hex()} 22:F7 20"


class Bench:
    def __init__(self, display):
        self.seconds = 1.0
        antennas = Antennas(4, random.Random(1))
        readers = [SpiFront(PN532(antennas, n, fast=True)) for n in range(4)]
        self.pico = Pico(BOARD_ID, display, readers, fast=False, clock=self.clock, spend=float)
        self.machine = Machine(self.pico)
        pin = self.machine.Pin
        self.spi = self.machine.SPI(1, baudrate=4_000_000, sck=pin(10), mosi=pin(11), miso=None)

    def clock(self):
        return self.seconds

    def drive(self, number, level):
        self.machine.Pin(number, self.machine.Pin.OUT, value=level)

    def send(self, trace):
        self.drive(pins.EINK_CS[0], 0)
        for step in trace.split():
            for is_data, octets in enumerate(step.split(":")):
                self.drive(pins.EINK_DC, is_data)
                self.spi.write(bytes.fromhex(octets))

    def pulse_reset(self, seconds):
        self.drive(pins.EINK_RESET, 0)
        self.seconds += seconds
        self.drive(pins.EINK_RESET, 1)

    def latch(self, words):
        self.drive(pins.LED_CS, 0)
        self.spi.write(bytes.fromhex(words))
        self.drive(pins.LED_CS, 1)


def test_the_pin_map_uses_each_of_the_pico_s_pins_once():
    displays = (pins.DISPLAY_SCK, pins.DISPLAY_MOSI, pins.EINK_DC, pins.EINK_RESET)
    pad = (pins.PAD_SCK, pins.PAD_MOSI, pins.PAD_MISO, pins.PAD_RESET, *pins.PAD_CS)
    rest = (*pins.EINK_CS, *pins.EINK_BUSY, *pins.BUTTON_ROWS, *pins.BUTTON_COLUMNS, pins.LIGHTS)
    assert sorted(displays + pad + rest) == list(GPIO)


def test_the_pico_refuses_spi_on_other_pins_and_a_long_watchdog():
    machine = Bench("eink").machine
    with pytest.raises(ValueError, match="bad SCK pin"):
        machine.SPI(0, baudrate=1, sck=machine.Pin(10), mosi=machine.Pin(19), miso=None)
    with pytest.raises(ValueError, match="timeout exceeds"):
        machine.WDT(timeout=9000)


def test_the_vendor_s_sequence_shows_the_picture_after_three_busy_seconds():
    bench = Bench("eink")
    panel = bench.pico.panels[0]
    bench.send(f"{VENDOR_SETUP} {REFRESH}")
    bench.seconds += 2.9
    assert (panel.pixels(), panel.busy_line()) == (WHITE, 1)
    bench.seconds += 0.2
    assert (panel.pixels(), panel.busy_line(), panel.settled_at()) == (picture(1), 0, 4.0)
    assert not bench.pico.rejected


@pytest.mark.parametrize("temperature", ["64", "6400"], ids=["GxEPD2", "Elecrow"])
@pytest.mark.parametrize("holds", [True, False])
def test_a_fast_refresh_is_clean_only_on_a_module_that_holds_the_waveform(temperature, holds):
    bench = Bench("eink")
    panel = bench.pico.panels[0]
    panel.holds_fast_waveform = holds
    bench.send(f"{VENDOR_SETUP} {REFRESH}")
    bench.seconds = 10
    bench.send(f"24:{picture(2).hex()} 1A:{temperature} 22:D7 20")
    bench.seconds = 12
    assert (panel.pixels() == picture(2), panel.settled_at()) == (holds, 11.75)
    assert not bench.pico.rejected


@pytest.mark.parametrize(("believed", "clean"), [(1, True), (3, False)])
def test_a_partial_refresh_must_be_told_what_the_glass_shows(believed, clean):
    bench = Bench("eink")
    panel = bench.pico.panels[0]
    bench.send(f"{VENDOR_SETUP} {REFRESH}")
    bench.seconds += 4
    bench.send(f"24:{picture(2).hex()} 26:{picture(believed).hex()} 22:FF 20")
    bench.seconds += 0.7
    assert (panel.pixels() == picture(2), panel.refreshes, panel.flashes) == (clean, 2, 1)


def test_partial_refreshes_build_a_ghost_that_a_full_one_clears():
    bench = Bench("eink")
    panel = bench.pico.panels[0]
    bench.send(f"{VENDOR_SETUP} {REFRESH}")
    for old, new in [(1, 2), (2, 1), (1, 2)]:
        bench.seconds += 4
        bench.send(f"24:{picture(new).hex()} 26:{picture(old).hex()} 22:FF 20")
    assert panel.ghosts.highest(EVERY_PIXEL) == 3
    bench.seconds += 4
    bench.send(REFRESH)
    assert panel.ghosts.highest(EVERY_PIXEL) == 0


def test_a_ram_window_does_not_limit_a_refresh():
    bench = Bench("eink")
    bench.send(f"{VENDOR_SETUP} 44:0000 45:00000000 24:00 22:F7 20")
    assert bench.pico.panels[0].flashed.highest(pixels_in((200, 10, 4, 4))) == 1


def run_written(waveform, mask, between=""):
    bench = Bench("eink")
    bench.send(f"{VENDOR_SETUP} 24:{picture(1).hex()} 26:{mask.to_bytes(4736).hex()} 22:B1 20")
    bench.seconds = 2
    bench.send(f"32:{waveform.hex()} {between}")
    bench.seconds = 3
    bench.send("22:C7 20")
    bench.seconds = 9
    return bench


def test_a_written_waveform_drives_only_the_rows_that_have_a_voltage():
    mask = pixels_in((10, 46, 1, 9))
    bench = run_written(masked_waveform(20), mask)
    panel, outside = bench.pico.panels[0], EVERY_PIXEL ^ mask
    assert int.from_bytes(panel.pixels()) == int.from_bytes(picture(1)) | outside
    assert (panel.flashed.highest(mask), panel.ghosts.highest(mask)) == (1, 0)
    assert (panel.driven.highest(outside), panel.settled_at()) == (0, pytest.approx(4.45))
    assert not bench.pico.rejected


def altered(at, byte):
    return masked_waveform(20)[:at] + bytes([byte]) + masked_waveform(20)[at + 1 :]


@pytest.mark.parametrize(
    ("waveform", "between", "why"),
    [
        (masked_waveform(12), "", "grey"),
        (altered(60, 30), "", "charge"),
        (altered(48, 0x40), "", "VCOM"),
        (altered(144, 0x77), "", "frame rate"),
        (masked_waveform(20), "12", "not set up"),
    ],
    ids=range(5),
)
def test_a_panel_rejects_a_waveform(waveform, between, why):
    assert why in run_written(waveform, EVERY_PIXEL, between).pico.rejected[0]


@pytest.mark.parametrize(("mode", "kept"), [("01", True), ("03", False)])
def test_only_the_lighter_sleep_keeps_the_ram(mode, kept):
    bench = Bench("eink")
    bench.send(f"{VENDOR_SETUP} 24:{picture(1).hex()} 10:{mode}")
    bench.pulse_reset(0.003)
    bench.seconds += 1
    bench.send(f"{VENDOR_SETUP} 22:F7 20")
    bench.seconds += 4
    assert (bench.pico.pixels()[0] == picture(1)) == kept


@pytest.mark.parametrize(
    ("trace", "why"),
    [
        ("12 11", "while busy"),
        (f"{VENDOR_SETUP} {REFRESH} 10", "while busy"),
        ("10:01 12", "while asleep"),
        ("01:2701 11", "wrong length"),
        ("11:0303", "wrong length"),
        (f"{VENDOR_SETUP} 24:{'00' * 4000} 20", "wrong length"),
        (f"{REFRESH}", "wrong length"),
        ("22:F7 20", "not set up"),
        (f"{VENDOR_SETUP} 22:D7 20", "not set up"),
        (f"{VENDOR_SETUP} 21:0000 22:F7 20", "not set up"),
        ("99", "unknown command"),
    ],
    ids=range(11),
)
def test_a_panel_rejects(trace, why):
    bench = Bench("eink")
    bench.send(trace)
    assert why in bench.pico.rejected[0]


def test_a_reset_spoils_a_refresh_and_a_short_one_wakes_nothing():
    bench = Bench("eink")
    bench.send(f"{VENDOR_SETUP} {REFRESH}")
    bench.pulse_reset(0.003)
    bench.seconds += 5
    assert bench.pico.pixels()[0] == SPOILT
    bench.send("10:01")
    bench.pulse_reset(0.001)
    assert bench.pico.panels[0].asleep


@pytest.mark.parametrize(("bus", "selects"), [(1, pins.EINK_CS), (0, pins.PAD_CS)])
def test_two_chips_selected_at_once_are_rejected(bus, selects):
    bench = Bench("eink")
    bench.pico.set_up_spi(0, 1_000_000, pins.PAD_SCK, pins.PAD_MOSI, pins.PAD_MISO)
    for number in selects[:2]:
        bench.drive(number, 0)
    bench.pico.write_spi(bus, b"\x12")
    assert "selected at once" in bench.pico.rejected[0]


def test_a_matrix_is_dark_until_woken_and_the_first_word_goes_farthest():
    bench = Bench("led")
    bench.latch("0181" + "0100" * 15)
    assert bench.pico.pixels() == (bytes(32),) * 4
    bench.latch("0C01" * 16)
    assert bench.pico.pixels() == (b"\x81" + bytes(31), *(bytes(32),) * 3)
    bench.latch("0C00" * 15)
    assert list(bench.pico.rejected) == ["MAX7219: wrong length"]


def test_a_short_write_to_the_chain_passes_the_last_words_on_to_the_wrong_chips():
    bench = Bench("led")
    bench.latch("0C01" * 16)
    bench.latch("0100" * 15 + "01FF")
    bench.latch("0000")
    assert bench.pico.pixels()[3][:4] == b"\x00\x00\xff\xff"
    assert list(bench.pico.rejected) == ["MAX7219: wrong length"]


def test_the_chain_shifts_while_it_is_not_selected_and_latches_only_on_a_rising_edge():
    bench = Bench("led")
    bench.spi.write(bytes.fromhex("0F01" * 16))
    bench.drive(pins.LED_CS, 0)
    assert bench.pico.pixels() == (bytes(32),) * 4
    bench.drive(pins.LED_CS, 1)
    assert bench.pico.pixels() == (b"\xff" * 32,) * 4  # the lamp test overrides shutdown


@pytest.mark.filterwarnings("ignore:Image.Image.getdata:DeprecationWarning")  # luma's own call
def test_luma_s_driver_draws_on_the_chain_as_on_four_in_one_modules():
    bench = Bench("led")
    bench.pico.matrices.brown_out(random.Random(1))
    wire = SimpleNamespace(data=lambda words: bench.latch(bytes(words).hex()), cleanup=list)
    # Its settings for these modules, held with the input on the right.
    chain = max7219(wire, cascaded=16, block_orientation=-90, rotate=2, contrast=0x30)
    assert bench.pico.pixels() == (bytes(32),) * 4
    faces = tuple(picture(n, 32) for n in range(4))
    image = Image.new("1", chain.size)
    for n, face in enumerate(faces):
        image.paste(Image.frombytes("1", (32, 8), face), (32 * n, 0))
    chain.display(image)
    assert (bench.pico.pixels(), bench.pico.matrices.intensities()) == (faces, {3})
    chain.hide()
    assert bench.pico.pixels() == (bytes(32),) * 4
    chain.show()
    assert bench.pico.pixels() == faces
    assert not bench.pico.rejected


def test_the_lights_take_green_first_and_reject_bad_timing_or_length():
    pico = Bench("led").pico
    pico.bitstream(pins.LIGHTS, (400, 850, 800, 450), bytes(range(12)))
    pico.bitstream(pins.LIGHTS, (800, 1700, 1600, 900), bytes(12))
    pico.bitstream(pins.LIGHTS, (400, 850, 800, 450), bytes(11))
    assert pico.lights.colours[0] == (1, 0, 2)
    assert list(pico.rejected) == ["WS2812: bad bit timing", "WS2812: wrong length"]


def test_usb_is_slow_holds_512_bytes_blocks_on_a_long_read_and_minds_ctrl_c():
    spent = []
    usb = Usb(spent.append)
    usb.deliver(b"x" * 1100)
    with pytest.raises(WouldBlock):
        usb.read(RING + 1)
    assert usb.read(RING) + usb.read(RING) == b"x" * 1024
    assert sum(spent) > 0.1
    usb.deliver(b"\x03")
    with pytest.raises(KeyboardInterrupt):
        usb.readable()
    assert not usb.readable()
