"""What the board file joins to what. That its copper does the same is KiCad's check."""

import csv
import re
from typing import NamedTuple

import pytest

from controller.numerals import BUILT_NUMERALS
from firmware.seat import pins
from hardware.plans.headers import PICO
from tests.support.programs import ROOT

PCB = ROOT / "hardware" / "pcb"
CARDS = range(4)
GATES = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))  # a '125's enable, input and output
CHIP_GND, CHIP_VCC = 7, 14


def parse(text):
    stack = [[]]
    for word in re.findall(r'"(?:\\.|[^"\\])*"|[()]|[^\s()]+', text):
        if word == "(":
            stack.append([])
        elif word == ")":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(word.strip('"'))
    return stack[0][0]


def every(node, kind):
    return [child[1:] for child in node if isinstance(child, list) and child[0] == kind]


def one(node, kind):
    (found,) = every(node, kind)
    return found


class Part(NamedTuple):
    name: str
    value: str
    footprint: str
    nets: dict  # by pin; None where nothing is joined
    node: list

    @classmethod
    def read(cls, node):
        texts = {kind: text for kind, text, *_ in every(node, "fp_text")}
        pads = [pad for pad in every(node, "pad") if pad[0].isdigit()]
        nets = {int(pad[0]): one(pad, "net")[1] if every(pad, "net") else None for pad in pads}
        return cls(texts["reference"], texts["value"], node[0], nets, node)

    @property
    def in_order(self):
        return [self.nets[pin] for pin in sorted(self.nets)]

    @property
    def gates(self):
        return [tuple(self.nets[pin] for pin in gate) for gate in GATES if self.nets[gate[2]]]


BOARD = parse((PCB / "seat.kicad_pcb").read_text(encoding="utf-8"))
PARTS = {part.name: part for part in map(Part.read, every(BOARD, "footprint"))}
ORDERS = list(csv.DictReader((PCB / "parts.csv").read_text(encoding="utf-8").splitlines()))


def pico(pin):
    return PARTS["A1"].nets[PICO.pins.index(pin) + 1]


def gp(number):
    return pico(f"GP{number}")


GND, USB_5V, LOGIC_3V3 = pico("GND"), pico("VBUS"), pico("3V3")


def connector(label):
    (found,) = (part for part in PARTS.values() if part.value == label)
    return found


def of_card(kind, card):
    return connector(f"{kind} {BUILT_NUMERALS[card]}")


def on(net):
    return {part.name for part in PARTS.values() if net in part.nets.values()}


def beyond(net, letter):
    """The value and far net of each resistor, capacitor or fuse on this net."""
    near = [PARTS[name] for name in on(net) if name.startswith(letter)]
    return [(part.value, far) for part in near for far in part.in_order if far != net]


def lifted(net, chip):
    """The Pico's net that drives this one, through a resistor and an enabled gate."""
    ((_, output),) = beyond(net, "R")
    ((enable, source),) = (gate[:2] for gate in PARTS[chip].gates if gate[2] == output)
    assert (PARTS[chip].value, enable) == ("74AHCT125", GND)
    return source


def fitted(*uses):
    rows = [row for row in ORDERS if set(uses) & set(row["Fit for"].split(", "))]
    return {name for row in rows for name in row["Designators"].split()}


def test_each_of_the_picos_pins_has_a_net_of_its_own_but_for_the_grounds():
    others = []
    for pin, net in zip(PICO.pins, PARTS["A1"].in_order, strict=True):
        if pin.endswith("GND"):
            assert net == GND
        elif pin in ("RUN", "VREF", "3V3_EN", "VSYS"):
            assert net is None
        else:
            others.append(net)
    assert len(set(others) - {None, GND}) == 26 + 2


def test_the_socket_is_numbered_as_the_pico_is_from_above():
    for number, *pad in every(PARTS["A1"].node, "pad"):
        pin = int(number)
        place = (0, 2.54 * (pin - 1)) if pin <= 20 else (17.78, 2.54 * (40 - pin))
        assert tuple(map(float, one(pad, "at"))) == pytest.approx(place)


def module_pins(card):
    """Each module's pins in its own order. None is a pin that another test follows."""
    eink = {
        "VCC": LOGIC_3V3,
        "GND": GND,
        "DIN": gp(pins.DISPLAY_MOSI),
        "CLK": gp(pins.DISPLAY_SCK),
        "CS": gp(pins.EINK_CS[card]),
        "DC": gp(pins.EINK_DC),
        "RST": gp(pins.EINK_RESET),
        "BUSY": gp(pins.EINK_BUSY[card]),
    }
    reader = {
        "SCK": gp(pins.PAD_SCK),
        "MISO": None,
        "MOSI": gp(pins.PAD_MOSI),
        "SS": gp(pins.PAD_CS[card]),
        "VCC": USB_5V,
        "GND": GND,
        "RSTPD": gp(pins.PAD_RESET),
    }
    led = {"VCC": None, "GND": GND} | dict.fromkeys(("DIN", "CS", "CLK") if card == 3 else ())
    return [
        (of_card("E-ink", card), eink),
        (of_card("Reader", card), reader),
        (of_card("LED", card), led),
    ]


MODULES = [module for card in CARDS for module in module_pins(card)]
MODULES.append((connector("Lights"), {"5V": USB_5V, "DIN": None, "GND": GND}))


def printed_under(part):
    """For each pin, the words on the silkscreen just below it."""
    left, top = map(float, one(part.node, "at"))
    texts = [(text[0], *map(float, one(text, "at")[:2])) for text in every(BOARD, "gr_text")]
    xs = sorted(left + float(one(pad, "at")[0]) for pad in every(part.node, "pad"))
    return [word for at in xs for word, x, y in texts if abs(x - at) < 0.1 and 0 < y - top < 5]


@pytest.mark.parametrize(("part", "wanted"), MODULES, ids=[part.value for part, _ in MODULES])
def test_a_connector_is_wired_labelled_and_documented_in_its_modules_order(part, wanted):
    for net, (pin, wanted_net) in zip(part.in_order, wanted.items(), strict=True):
        assert wanted_net in (net, None), pin
    assert printed_under(part) == list(wanted)
    assert f"| {', '.join(wanted)} |" in (PCB / "README.md").read_text(encoding="utf-8")


def test_each_button_joins_the_row_and_column_that_the_firmware_scans():
    labels = dict(zip("1234", BUILT_NUMERALS, strict=True)) | {"ok": "OK", "fold": "Fold"}
    for row, buttons in zip(pins.BUTTON_ROWS, pins.BUTTONS, strict=True):
        for column, button in zip(pins.BUTTON_COLUMNS, buttons, strict=True):
            assert connector(f"Button {labels[button]}").in_order == [gp(row), gp(column)]


def test_different_things_have_different_keyed_plugs():
    kinds = {}
    for part in PARTS.values():
        if part.name.startswith("J") and part.value != "LED supply":
            assert re.search("JST_[PX]H", part.footprint)
            kind = part.value.split()[0]
            assert kinds.setdefault(part.footprint, kind) == kind


@pytest.mark.parametrize("card", CARDS)
def test_only_the_selected_reader_reaches_the_picos_miso(card):
    select, miso = gp(pins.PAD_CS[card]), gp(pins.PAD_MISO)
    reader = of_card("Reader", card)
    enabled = [gate[1:] for gate in PARTS["U1"].gates if gate[0] == select]
    assert enabled == [(reader.nets[2], miso)]
    assert {name for name in on(reader.nets[2]) if name[0] != "R"} == {reader.name, "U1"}
    assert {name for name in on(miso) if name[0] != "R"} == {"A1", "U1"}


def test_the_buffer_takes_5_v_and_gives_3_3():
    assert (PARTS["U1"].value, PARTS["U1"].nets[CHIP_VCC]) == ("74AHC125", LOGIC_3V3)


def test_no_select_or_miso_floats():
    for net in {net for gate in PARTS["U1"].gates for net in gate}:
        assert beyond(net, "R") == [("10k", LOGIC_3V3)]


def test_the_lights_and_the_led_chain_get_5_v_logic():
    assert lifted(connector("Lights").nets[2], "U2") == gp(pins.LIGHTS)
    assert PARTS["U2"].nets[CHIP_VCC] == USB_5V
    vcc, _, *signals = connector("LED IV").in_order
    sources = [gp(pin) for pin in (pins.DISPLAY_MOSI, pins.LED_CS, pins.DISPLAY_SCK)]
    assert [lifted(net, "U3") for net in signals] == sources
    assert PARTS["U3"].nets[CHIP_VCC] == vcc  # so it never drives modules that have no power
    for source in sources:  # nor passes on noise while the Pico has none
        assert beyond(source, "R") == [("10k", GND)]


@pytest.mark.parametrize("name", ["U1", "U2", "U3"])
def test_a_chip_is_decoupled_and_no_input_is_left_open(name):
    nets = PARTS[name].nets
    assert nets[CHIP_GND] == GND
    assert ("100n", GND) in beyond(nets[CHIP_VCC], "C")
    assert all(nets[enable] and nets[source] for enable, source, _ in GATES)


def test_the_led_supply_is_fused_for_each_module_and_cannot_reach_usb():
    supply, ground = connector("LED supply").in_order
    modules = [of_card("LED", card).nets[1] for card in CARDS]
    assert ground == GND
    assert sorted(beyond(supply, "F")) == sorted(("2A", net) for net in set(modules))
    rails = {supply, *modules}
    driven = {output for *_, output in PARTS["U3"].gates}
    assert len(rails) == 5
    for name in set().union(*map(on, rails | driven)) - {"U3"}:
        assert not set(PARTS[name].in_order) & (set(PARTS["A1"].in_order) - {GND}), name


def test_electrolytic_capacitors_have_their_minus_on_ground():
    polarised = [part for part in PARTS.values() if ":CP_" in part.footprint]
    assert [part.nets[2] for part in polarised] == [GND] * 3


@pytest.mark.parametrize(
    ("use", "labels"),
    [("pad", "Reader"), ("e-ink", "E-ink|Button|Lights"), ("LEDs", "LED|Button|Lights")],
)
def test_the_parts_for_one_use_are_all_that_its_connectors_need(use, labels):
    needed = {"A1"} | {part.name for part in PARTS.values() if re.match(labels, part.value)}
    private = {net for part in PARTS.values() for net in part.in_order} - {*PARTS["A1"].in_order}
    for _ in PARTS:
        needed = needed.union(
            *(on(n) for name in needed for n in private & {*PARTS[name].in_order})
        )
    assert needed <= fitted(use)
    assert {name for name in fitted(use) - needed if name[0] not in "RC"} == set()


def test_the_page_says_to_fit_what_the_parts_list_does():
    page = (PCB / "README.md").read_text(encoding="utf-8")

    def listed(*rows):
        cells = " ".join(re.search(rf"^\| {row} \|(.+)", page, re.M)[1] for row in rows)
        spans = re.findall(r"([A-Z])(\d+)(?:–[A-Z](\d+))?", cells)
        return {f"{kind}{n}" for kind, a, b in spans for n in range(int(a), int(b or a) + 1)}

    assert listed("Every board", "Pad") == fitted("pad")
    for use, row in (("e-ink", "E-ink"), ("LEDs", "LEDs")):
        assert listed("Every board", "E-ink or LEDs", row) == fitted(use)


def test_it_is_a_small_two_layer_board_with_through_hole_parts_on_one_side():
    assert [layer[1] for layer in one(BOARD, "layers") if layer[1].endswith(".Cu")] == [
        "F.Cu",
        "B.Cu",
    ]
    edges = [line for line in every(BOARD, "gr_line") if one(line, "layer") == ["Edge.Cuts"]]
    corners = [map(float, one(line, end)) for line in edges for end in ("start", "end")]
    assert [max(axis) - min(axis) for axis in zip(*corners, strict=True)] == [98, 98]
    for part in PARTS.values():
        assert one(part.node, "layer") == ["F.Cu"]
        assert all(pad[1].endswith("thru_hole") for pad in every(part.node, "pad"))


def test_power_runs_on_wide_tracks():
    names = dict(every(BOARD, "net"))
    rails = {USB_5V, LOGIC_3V3, *(of_card("LED", card).nets[1] for card in CARDS)}
    tracks = [track for track in every(BOARD, "segment") if names[one(track, "net")[0]] in rails]
    assert min(float(one(track, "width")[0]) for track in tracks) >= 0.8
