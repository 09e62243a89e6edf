"""Checks of the cues' receivers and the MQTT broker. None fires a cue or publishes anything."""

import secrets
import stat
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from controller.config.cues import MqttConfig
from controller.config.table import Config
from controller.cues.lookup import Lookup
from controller.cues.room import INSTALL_PAHO, NO_PAHO
from controller.cues.sending import Failure
from controller.cues.web import RETRY_SECONDS, NotTaken, receiver_of, request
from controller.maker.doctor import Finding

NOBODYS_PATH = "/sabacc-doctor"  # any answer to it, even "not found", shows that a server is alive
SLOW_SECONDS = 1.0


def check_room(config: Config, path: Path) -> Iterator[Finding]:
    receivers: dict[str, list[str]] = {}
    for cue in config.cues:
        receivers.setdefault(receiver_of(cue.url), []).append(cue.on)
    with ThreadPoolExecutor(len(receivers) + 1) as pool:  # the dead ones take seconds each
        checks = [pool.submit(check_receiver, *receiver) for receiver in receivers.items()]
        if config.mqtt:
            checks.append(pool.submit(check_broker, config.mqtt))
        yield from (check.result() for check in checks)
    logins = [urlsplit(cue.url).password for cue in config.cues]
    if any([config.mqtt and config.mqtt.password, *logins]) and path.stat().st_mode & stat.S_IROTH:
        yield Finding(
            "note",
            f"Every user of this computer can read the password in {path.name}.",
            f"Run `sudo chmod o-r {path}*`, which covers setup's copies too.",
        )


def check_receiver(receiver: str, cues: list[str]) -> Finding:
    name = f"{receiver} ({', '.join(dict.fromkeys(cues))})"
    began = time.monotonic()
    lookup = Lookup(urlsplit(receiver).hostname or "")
    try:
        lookup.wait()
        try:
            request(lookup, receiver + NOBODYS_PATH)
        except NotTaken:  # it may listen only at its IPv6 address, which is found later
            time.sleep(RETRY_SECONDS[0])
            request(lookup, receiver + NOBODYS_PATH)
    except Failure as failure:
        return _failed(name, failure)
    if (took := time.monotonic() - began) > SLOW_SECONDS:
        return Finding(
            "note",
            f"{name} is slow: it took {took:.1f} seconds, so its cues may be late or dropped.",
            "Write its IP address in url, and check its Wi-Fi.",
        )
    return Finding("ok", f"{name} answers. No cue was fired, so its path and body are untried.")


def check_broker(config: MqttConfig) -> Finding:
    try:
        from controller.cues.mqtt import Connection, broker_name
    except ImportError:
        return Finding("FAIL", NO_PAHO, INSTALL_PAHO)
    # Under the table's own id, the broker would throw a running table off.
    with closing(Connection(config, f"sabacc-doctor-{secrets.token_hex(4)}")) as connection:
        try:
            connection.open()
        except Failure as failure:
            return _failed(broker_name(config), failure)
        connection.client.disconnect()
    return Finding("ok", f"{broker_name(config)} lets the table in.")


def _failed(name: str, failure: Failure) -> Finding:
    return Finding("FAIL", f"{name} {failure.cause}.", failure.remedy)
