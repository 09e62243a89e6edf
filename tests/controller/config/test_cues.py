import re
from dataclasses import fields

import pytest

from controller.config.cues import CUES, CueConfig, MqttConfig
from controller.config.errors import ConfigError
from controller.config.table import parse_config
from controller.cues import sending, web
from tests.support.evening import VARIANTS
from tests.support.programs import ROOT

PAGE = (ROOT / "docs" / "room.md").read_text(encoding="utf-8")
CUE = "[[cue]]\non = 'pulse'\n"
URL = "url = 'http://localhost/SECRET'\n"
MQTT = "[mqtt]\nhost = 'localhost'\n"


def parse(text):
    return parse_config(f"{text}\n[[seat]]\n", "table.toml", VARIANTS)


@pytest.mark.parametrize("name", ["match won", "match_won", "match-won", " Match Won"])
def test_a_cue_is_known_in_any_spelling(name):
    assert parse(f"[[Cue]]\nOn = '{name}'\n{URL}").cues[0].on == "match_won"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"[[cue]]\non = 'puls'\n{URL}", 'cue 1: on: "puls" is not known. Did you mean "pulse"?'),
        (f"{CUE}{URL}{CUE}", "cue 2: url is missing. Add a line such as: url = "),
        (f"[cue]\non = 'pulse'\n{URL}", "Start each with [[cue]]"),
        (f"[cue]\n{URL}[cue]\n{URL}", "Start every cue with [[cue]]"),
        ("cue = ['http://localhost/SECRET']", "Start each with [[cue]]"),
        (f"[web]\n{URL}", "Move it under [[cue]]."),
        (f"{CUE}url = 'localhost/SECRET'", "Begin it with http://"),
        (f"{CUE}url = 'file:///SECRET'", "Begin it with http://"),
        (f"{CUE}url = 'http://han:SECRET/x@localhost'", "%2F"),
        (f"{CUE}url = 'http://[SECRET'", "host or port"),
        (f"{CUE}url = 'http://a..b/SECRET'", "host or port"),
        (f"{CUE}url = 'http://localhost/?colour=#SECRET'", "%23"),
        (f'{CUE}url = "http://localhost/\\r\\nSECRET: 1"', "line break"),
        (f"{CUE}url = ['http://localhost/SECRET']", "not text"),
        (f"{CUE}url = http://localhost/SECRET", "url = … (not shown"),
        (f"{CUE}url = “http://localhost/SECRET”", "straight quotes"),
        (f"{CUE}{URL}body = '{{SECRET: 3}}'", "begins like JSON"),
        (f"{CUE}{URL}body = {{key = 'SECRET'}}", "Put it in single quotes"),
        (f'{CUE}{URL}body = "{{"SECRET": 3}}"', "single quotes"),
        (f"{CUE}{URL}body = '{'SECRET ' * 600}'", "longer than 4096"),
        ("[mqtt]", "[mqtt] host is missing"),
        ("[[mqtt]]", "Start it with [mqtt]"),
        ("[mqtt]\nhost = 'mqtt://han:SECRET@localhost'", "keys of their own"),
        (f"{MQTT}port = 0", "from 1 to 65535"),
        (f"{MQTT}topic = 'sabacc/#'", "no +, # or $"),
        (f"{MQTT}discovery_prefix = ''", "[mqtt] discovery_prefix"),
        (f"{MQTT}password = 'SECRET'", "needs a username"),
        (f"{MQTT}password = ['SECRET']", "[mqtt] password: it is not text"),
        (f"{MQTT}pasword = 'SECRET'", 'Did you mean "password"?'),
        (f"{MQTT}pasword = SECRET", "line 3 is not valid TOML"),
        (f"{MQTT}password = 'a'\nSECRET", "line 4 is not valid TOML"),
        ("mqtt = {password = SECRET}", "line 1 is not valid TOML"),
    ],
)
def test_a_mistake_is_explained_without_repeating_a_secret(text, told):
    with pytest.raises(ConfigError) as caught:
        parse(text)
    assert told in str(caught.value) and "SECRET" not in str(caught.value)


def test_a_printed_config_holds_no_secret():
    text = f"{CUE}{URL}body = 'SECRET'\n{MQTT}username = 'han'\npassword = 'SECRET'"
    assert "SECRET" not in repr(parse(text))


def test_the_manuals_examples_load():
    wled, broker = map(parse, re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
    assert [(cue.on, cue.body) for cue in wled.cues] == [
        ("pulse", None),
        ("match_won", '{"on": true, "bri": 255}'),
    ]
    assert wled.cues[0].url.endswith("/win&PL=3")
    assert f'`port` is {broker.mqtt.port} and `topic` is `"{broker.mqtt.topic}"`' in PAGE


def test_the_manual_has_every_cue_key_and_limit():
    rows = re.findall(r"^\| `(\w+)` \|", PAGE, re.MULTILINE)
    assert rows == [*CUES, *(key.name for key in fields(CueConfig))]
    assert all(re.search(rf"`{key.name}`|\n{key.name} = ", PAGE) for key in fields(MqttConfig))
    assert f"has {sending.PATIENCE:g} seconds" in PAGE
    assert f"up to {len(web.RETRY_SECONDS) + 1} times" in PAGE
    assert f"waited {sending.STALE_AFTER:g} seconds" in PAGE
