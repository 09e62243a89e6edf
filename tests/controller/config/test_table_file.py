import pytest

from controller.config.errors import ConfigError
from controller.config.table import load_config, parse_config
from controller.config.variants import load_variants
from controller.engine.house import HouseRules
from controller.language import LANGUAGES
from web_display.dealer import RULE_RANGES

VARIANTS = load_variants()
TABLE = """\
[game]
variant = "old-republic"        # and the house rules

[dealer]
pulse_pin = 17

[web]
host = "0.0.0.0"
port = 8023

[[seat]]
name = "Хан"
cards = ["04A1B2C3D4E580", "04:a1:b2:c3:d4:e5:81", "04 A1 B2 C3 D4 E5 82", "04-A1-B2-C3-D4-E5-83"]
pad = "slots"
readers = ["/dev/a", "/dev/b", "/dev/c", "USB:072F:2200"]
display = "eink"
board = "/dev/pico"
"""
LIVE = 'live_cards = ["a0", "A1", "0xA2", "A3"]'
DEALER = "[dealer]\npulse_pin = 17\n"


def parse(text):
    return parse_config(text, "table.toml", VARIANTS)


def refusal(text):
    with pytest.raises(ConfigError) as caught:
        parse(text)
    message = str(caught.value)
    assert message.startswith("table.toml: ")
    assert len(message) < 400
    return message


def with_rule(line):
    return TABLE.replace("[game]", f"[game]\n{line}")


def seat(number, *lines):
    cards = ", ".join(f'"0{number}00000{card}"' for card in range(4))
    return "\n".join(["[[seat]]", f"cards = [{cards}]", *lines, ""])


def test_a_full_seat_loads_with_its_uids_in_one_spelling():
    config = parse(TABLE)
    assert (config.variant.id, config.rules, config.language) == (
        "old-republic",
        HouseRules(),
        "en",
    )
    assert (config.dealer.pulse_pin, config.dealer.lamp_pin) == (17, None)
    assert config.seats[0].cards == tuple(f"04A1B2C3D4E58{card}" for card in range(4))
    assert config.seats[0].readers == ("/dev/a", "/dev/b", "/dev/c", "usb:072f:2200")


@pytest.mark.parametrize(
    ("lines", "pad", "display"),
    [
        ([], "none", "none"),
        (['readers = "/dev/a"'], "tap", "none"),
        (['readers = ["/a", "/b", "/c", "/d"]'], "slots", "none"),
        (['board = "/dev/pico"'], "board", "eink"),
        (['board = "/dev/pico"', 'pad = "None"', 'Display = "LED"'], "none", "led"),
        ([LIVE], "none", "cards"),
        ([LIVE, 'board = "/dev/pico"'], "board", "cards"),
    ],
)
def test_pad_and_display_default_to_what_the_seat_has(lines, pad, display):
    (only,) = parse(DEALER + seat(1, *lines)).seats
    assert (only.name, only.bot, only.pad, only.display) == ("Seat 1", False, pad, display)


def test_every_house_rule_can_be_set_in_any_letter_case():
    config = parse(
        '[Game]\nVariant = "Mos Eisley"\nlanguage = "RU"\nbetting = "CLOSED"\nstakes = "Chips"\n'
        'ante = 2\ncredits = 50\nties = "Split"\npulses-per-hand = 2\nlock_window = 1\n'
        'pulse_countdown = 2.5\nauto_pulse = "On"\nlock_limit = 3\nidiots_array = "by_value"\n'
        f"hands = 7\nhints = true\n{DEALER}[[seat]]\nbot = true"
    )
    assert (config.variant.id, config.language, config.seats[0].bot) == ("mos-eisley", "ru", True)
    shared = HouseRules("closed", "chips", 2, 50, 2, 1.0, 2.5, True, 3, 200, 7, True)
    assert config.rules.flat() == shared.flat() | {"ties": "split", "idiots_array": "by-value"}


@pytest.mark.parametrize("key", RULE_RANGES)
def test_a_number_is_held_to_its_range(key):
    least, most = RULE_RANGES[key]
    for allowed in least, most:
        assert getattr(parse(with_rule(f"{key} = {allowed}")).rules, key) == allowed
    for refused in least - 1, most + 1, "nan", "inf", "true", '"5"', "[]":
        message = refusal(with_rule(f"{key} = {refused}"))
        assert f"[game] {key}:" in message
        assert f"from {least} to {most}" in message


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", " \t\n\n").rstrip().encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    path = tmp_path / "table.toml"
    path.write_bytes(save(TABLE))
    assert load_config(path, VARIANTS) == parse(TABLE)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[game]", "[game]\nanti = 5", '[game] "anti" is not a known key. Did you mean "ante"?'),
        ("[game]", "[gmae]", 'Did you mean "game"?'),
        ("[game]", "", "Move it under [game]."),
        ("[game]", "[game]\nhands = 3\ntarget_score = 50", "Remove one of the two."),
        ("[game]", "[game]\nante = 1\nAnte = 2", "is set twice"),
        ("[game]", "[game]\nante = 1\nante = 2", "line 3 is not valid TOML"),
        ("[game]", "[game]\nante = 2.5", "a whole number"),
        ("[game]", "[game]\nhints = 2", "Write true or false."),
        ("old-republic", "corelian", 'variant: "corelian" is not known. Did you mean "corellian"?'),
        ('"old-republic"', "“old-republic”", "Use straight quotes"),
        ('"old-republic"', "old-republic", "text in quotes"),
        ("pulse_pin ", "pulse_pin\u00a0", "no-break space"),
        ("pulse_pin = 17", "pulse_pin = 40", "It is the GPIO number"),
        ("= 17", "= 17\nlamp_pin = 17", "lamp_pin: pin 17 is already used by pulse_pin"),
        ("0.0.0.0", "0.0.0.0:80", "the port has a key of its own"),
        ("8023", "70000", "[web] port: 70000 is not allowed"),
        ("[[seat]]", "[seat]", "Start each with [[seat]]"),
        ("Хан", "", "seat 1: name:"),
        ("Хан", "x" * 21, "1 to 20 characters"),
        ("Хан", r"\u001b[2J", r'"\u001b[2J" holds a control'),
        ("Хан", r"a\u001bb", r'"a\u001bb" holds a control'),
        ("04A1B2C3D4E580", "04A1B2C3D4E58", "is not a UID"),
        ("04A1B2C3D4E580", "O4A1B2C3D4E580", "is not a UID"),
        ("04A1B2C3D4E580", "04a1b2c3d4e581", 'the UID "04A1B2C3D4E581" is listed twice'),
        ('"04A1B2C3D4E580", ', "", "cards: 3 given. List exactly 4"),
        ('"slots"', '"slot"', 'Did you mean "slots"?'),
        ('"slots"', '"tap"', 'readers: 4 given, but pad = "tap" takes 1'),
        ('"slots"', '"board"', "Remove readers"),
        ('"/dev/b"', '"/dev//a"', 'the device "/dev/a" is listed twice'),
        ('"/dev/b"', '"tty:USB0:pn532"', "/dev/serial/by-path"),
        ("/dev/pico", "/dev/a", "board: the device"),
        ('"eink"', '"none"', 'display = "none" has no board'),
        ('"eink"', '"oled screen"', "Use one of: eink, led, cards, hand, none."),
        ('board = "/dev/pico"', "", 'board is missing, and display = "eink" needs one'),
        ('"eink"', '"eink"\nboard_id = "pico"', "is not a board's hex id"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(old, new, said):
    assert said in refusal(TABLE.replace(old, new))


@pytest.mark.parametrize(
    ("seats", "said"),
    [
        ("", "[[seat]] is missing"),
        (seat(1, 'display = "cards"'), "live_cards is missing"),
        (seat(1, LIVE.replace('"a0", ', "")), "live_cards: 3 given, but places = 4"),
        (seat(1, LIVE.replace("a0", "han")), "is not a board's hex id"),
        (seat(1, LIVE) + seat(2, LIVE), 'the live card "A0" is already used by seat 1'),
        (seat(1, LIVE, 'display = "none"'), 'only display = "cards" or "hand" has them'),
        (seat(1, LIVE, 'board = "/dev/pico"', 'pad = "none"'), "it is only a pad"),
        (seat(1, "fast_ink = true"), "has no e-ink"),
        ("[[seat]]\n" * 9, "at most 8"),
        (seat(1) + seat(1), 'seat 2: cards: the UID "01000000" is already used by seat 1'),
        (seat(1, 'name = "Han"') + seat(2, 'name = "HAN"'), "seat 2: name:"),
        (seat(1, 'board = "/p"') + seat(2, 'board = "/p"'), "seat 2: board:"),
        (
            seat(1, 'board = "/p"', 'board_id = "ab"') + seat(2, 'board = "/q"', 'board_id = "AB"'),
            "seat 2: board_id:",
        ),
        (
            seat(1, 'readers = ["/a", "/b", "/c", "/d"]') + seat(2, 'readers = ["/a"]'),
            'only seats with pad = "tap" may share',
        ),
        (seat(1, 'pad = "board"'), 'pad = "board" needs one'),
        (seat(1, 'board_id = "AB"'), "the seat has no board"),
        ('[[seat]]\nreaders = ["/a"]', "cards is missing"),
    ],
)
def test_seats_that_cannot_work_are_refused(seats, said):
    assert said in refusal(DEALER + seats)


def test_eight_tap_seats_may_share_one_reader():
    config = parse(DEALER + "".join(seat(number, 'readers = ["usb"]') for number in range(8)))
    assert [one.readers for one in config.seats] == [("usb",)] * 8


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("#" * 70_000, "larger than 64 KB"),
        ("a = " + "[" * 5000, "nests more than 8 deep"),
        ("a = " + "{a = " * 5000, "nests more than 8 deep"),
        ("a" + ".a" * 20_000 + " = 1", "nests more than 8 deep"),
        ("a" + '."a"' * 10_000 + " = 1", "nests more than 8 deep"),
        ("a = " + "9" * 10_000, "over 200 characters"),
        ("[game]\nante = 0x" + "f" * 10_000, "line 2"),
    ],
    ids=range(7),
)
def test_a_file_past_the_limits_is_refused(text, said):
    assert said in refusal(text)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    path = tmp_path / "table.toml"
    with pytest.raises(ConfigError, match=r"no such file\. Run `sabacc setup`"):
        load_config(path, VARIANTS)
    with pytest.raises(ConfigError, match="Is a directory"):
        load_config(tmp_path, VARIANTS)
    path.write_bytes(TABLE.encode("cp1251"))
    with pytest.raises(ConfigError, match="line 12 is not UTF-8"):
        load_config(path, VARIANTS)


def test_every_language_of_the_pages_can_be_configured():
    assert [parse(with_rule(f'language = "{each}"')).language for each in LANGUAGES] == [*LANGUAGES]


def test_a_seat_may_have_five_places_unless_it_has_a_seat_board():
    five = seat(1, "places = 5", 'readers = "usb"').replace('"]', '", "01000009"]', 1)
    assert len(parse(DEALER + five).seats[0].cards) == 5
    assert "List exactly 5" in refusal(DEALER + seat(1, "places = 5"))
    assert "a seat board has 4 displays" in refusal(f'{DEALER}{five}board = "/dev/pico"')
