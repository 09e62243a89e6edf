import json
import re
import signal
import sys

import jinja2
import pytest
from paho.mqtt.client import topic_matches_sub

from controller.config.cues import CUES
from controller.cues import mqtt, sending
from controller.engine.commands import Next, Pulse, Rename
from controller.orders import Lock, Order
from tests.support.programs import ROOT
from tests.support.room import Mosquitto, babbler, cue_text, daemon_with, lamp
from tests.support.waiting import until

WELCOME = b"\x20\x02\x00\x00"  # CONNACK


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(mqtt, "RETRY_SECONDS", (0.02, 0.02))
    monkeypatch.setattr(mqtt, "IDLE_SECONDS", 0.02)


def order(daemon, *commands):
    for command in commands:
        daemon.loop.submit(Order(command))


def test_the_state_is_retained_and_cues_are_not(tmp_path):
    with Mosquitto(tmp_path, password=" pä ss#") as broker, broker.subscriber() as heard:
        login = 'username = "han"\npassword = " pä ss#"'
        with daemon_with(tmp_path, broker.section + login) as daemon:
            until(lambda: heard.on("sabacc/status") == ["online"])
            order(daemon, Next(), Lock(2, 3, True), Rename(1, '"Хан"/#{{ x }}'), Pulse())
            until(lambda: len(heard.cues()) == 3)
            state = daemon.app.test_client().get("/api/state").text
            until(lambda: heard.on("sabacc/state")[-1] == state)
            hidden = [card for seat in daemon.feed.latest.seats for card in seat.cards]
        until(lambda: heard.on("sabacc/status") == ["online", "offline"])
        with broker.subscriber() as late:
            until(lambda: late.on("sabacc/state") == [state] and late.on("sabacc/status"))
    cues = [message for message in heard if message.topic.startswith("sabacc/cue/")]
    assert [(cue.topic[11:], cue.qos) for cue in cues] == [("deal", 0), ("lock", 0), ("pulse", 0)]
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/room.md").read_text("utf-8"), re.S)
    assert heard.cues()[1] == json.loads(example[1])
    assert (late.cues(), late.on("sabacc/status")) == ([], ["offline"])
    assert not [card for card in hidden for each in heard if f'"{card}"' in each.payload.decode()]
    assert "SUBSCRIBE from sabacc" not in broker.log.read_text()


@pytest.mark.parametrize(
    ("line", "prefix"), [("", "homeassistant"), ('discovery_prefix = "home/ha/"', "home/ha")]
)
def test_home_assistant_is_told_of_topics_and_keys_that_exist(tmp_path, line, prefix):
    with (
        Mosquitto(tmp_path) as broker,
        broker.subscriber() as heard,
        daemon_with(tmp_path, broker.section + f'topic = "den/стол/"\n{line}') as daemon,
    ):
        order(daemon, Next())
        [cue] = until(heard.cues)
    found = {}
    for message in (each for each in heard if each.topic.endswith("/config")):
        kind = re.fullmatch(rf"{prefix}/(\w+)/[\w-]+/[\w-]+/config", message.topic, re.ASCII)
        found.setdefault(kind[1], []).append(json.loads(message.payload))
        assert b"command" not in message.payload
    shown = {}
    for sensor in found["sensor"]:
        state = json.loads(heard.on(sensor["state_topic"])[-1])
        template = jinja2.Template(sensor["value_template"], undefined=jinja2.StrictUndefined)
        shown[sensor["name"]] = template.render(value_json=state)
        assert heard.on(sensor["availability_topic"])[0] == "online"
    assert (shown["Phase"], shown["Hand"]) == ("exchange", "1")
    [event] = found["event"]
    assert topic_matches_sub(event["state_topic"], "den/стол/cue/deal")
    assert cue["event_type"] in event["event_types"]
    triggers = [trigger["topic"] for trigger in found["device_automation"]]
    assert triggers == [f"den/стол/cue/{name}" for name in CUES]


def test_a_broker_that_starts_late_or_again_gets_the_state_and_no_old_cue(tmp_path, caplog):
    broker = Mosquitto(tmp_path)
    with daemon_with(tmp_path, broker.section) as daemon:
        until(lambda: "refused the connection" in caplog.text)
        for pulses in 0, 1:
            with broker, broker.subscriber() as heard:
                until(lambda: heard.on("sabacc/status") == ["online"])
                assert json.loads(heard.on("sabacc/state")[-1])["pulses"] == 0
                order(daemon, Pulse() if pulses else Next())
                until(heard.cues)
            assert [cue["event_type"] for cue in heard.cues()] == ["pulse" if pulses else "deal"]


def test_a_broker_that_stalls_is_left_and_flashes_nothing_when_it_wakes(
    tmp_path, monkeypatch, caplog
):
    clock = type("Clock", (), {"now": 0, "monotonic": lambda self: self.now})()
    monkeypatch.setattr(sending, "time", clock)
    with (
        Mosquitto(tmp_path) as broker,
        broker.subscriber() as heard,
        daemon_with(tmp_path, broker.section) as daemon,
    ):
        order(daemon, Next())
        until(heard.cues)
        with monkeypatch.context() as patch:
            patch.setattr(sending, "PATIENCE", 0.1)
            broker.process.send_signal(signal.SIGSTOP)
            order(daemon, *[Pulse()] * 5)
            until(lambda: "did not answer" in caplog.text)
        clock.now += 60
        broker.process.send_signal(signal.SIGCONT)
        until(lambda: heard.on("sabacc/status").count("online") > 1)
        order(daemon, Lock(1, 1, True))
        until(lambda: len(heard.cues()) > 1)
        assert heard.on("sabacc/status")[-1] == "online"
    assert [cue["event_type"] for cue in heard.cues()] == ["deal", "lock"]


@pytest.mark.parametrize(
    "manner",
    [
        {"then": b"HTTP/1.1 400 Bad Request\r\n\r\n"},
        {"first": WELCOME, "then": b"\x30\x07\x00\x01xdeal" * 1000},
        {"first": WELCOME + b"\x30\xff\x01", "then": b"x", "pause": 0.005},
        {"first": b"\x20\x02\x00\x63"},
    ],
    ids=["another server", "flooding", "dripping", "nonsense"],
)
def test_a_broker_that_talks_nonsense_is_left_and_tried_again(tmp_path, caplog, manner):
    with babbler(**manner) as broker:
        section = f'[mqtt]\nhost = "127.0.0.1"\nport = {broker.port}\n'
        with daemon_with(tmp_path, section) as daemon:
            until(lambda: len(broker.callers) > 1)
            assert daemon.feed.latest.public.phase == "lobby"
    assert caplog.messages[0].startswith(f"The MQTT broker at 127.0.0.1:{broker.port} ")


def test_a_huge_packet_is_left_long_before_it_fills_the_memory(tmp_path, caplog):
    with babbler(WELCOME + b"\x30\xff\xff\xff\x7f", then=b"x" * 100_000) as broker:
        section = f'[mqtt]\nhost = "127.0.0.1"\nport = {broker.port}\n'
        with daemon_with(tmp_path, section):
            until(lambda: broker.sent and "did not answer" in caplog.text)
    assert broker.sent[0] < 30_000_000  # of 268 million, and the sender's own buffer counts too


def test_without_paho_the_table_plays_and_says_how_to_install_it(tmp_path, monkeypatch, caplog):
    monkeypatch.delitem(sys.modules, "controller.cues.mqtt")
    monkeypatch.setitem(sys.modules, "paho.mqtt.client", None)
    with lamp() as wled:
        room = cue_text("deal", wled.url) + f'[mqtt]\nhost = "127.0.0.1"\nport = {wled.port}'
        with daemon_with(tmp_path, room) as daemon:
            order(daemon, Next())
            until(lambda: wled.heard)
    assert "-m pip install --upgrade paho-mqtt" in caplog.text
