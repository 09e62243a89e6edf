"""The [mqtt] and [[cue]] sections of table.toml. No error here repeats what may be a secret."""

import json
import re
from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator

from controller.config.web import is_host
from controller.engine.fields import Between, choose, line, wrong
from controller.file_keys import example, mistake, section
from controller.games.known import RULESETS

CUES = (
    *("deal", "lock", "countdown", "pulse", "showdown", "bust", "sabacc", "match_won"),
    *(name for game in RULESETS.values() for name in game.cues),
)
MAX_TEXT = 4096


def _unsaid(advice: str) -> Exception:
    """An error that does not quote the value, which may be a secret."""
    return wrong("secret", advice=advice)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise _unsaid("it is not text. Put it in single quotes.")
    if len(value) > MAX_TEXT:
        raise _unsaid(f"it is longer than {MAX_TEXT} characters. Shorten it.")
    return value


def _host(host: str) -> str:
    if not is_host(host := host.strip()):
        raise _unsaid(
            'write the broker\'s name or address alone, as in "192.168.1.20". '
            "The port, username and password have keys of their own."
        )
    return host


def _topic(topic: str) -> str:
    if not re.fullmatch(r"[^$+#][^+#]*", topic := topic.strip("/")):
        advice = 'cannot begin a topic. Write a word such as "sabacc", with no +, # or $.'
        raise wrong("topic", advice=advice)
    return topic


def _cue(name: Any) -> str:
    return choose(name, [cue.replace("_", "-") for cue in CUES]).replace("-", "_")


def _url(url: str) -> str:
    if not (url := url.strip()).lower().startswith(("http://", "https://")):
        raise _unsaid("it is not a web address. Begin it with http:// or https://.")
    if not url.isprintable():
        raise _unsaid("it holds a line break or an invisible character. Retype it.")
    if "#" in url:
        raise _unsaid("what follows a # would never be sent. Write it as %23.")
    try:
        parts = urlsplit(url)
        usable = is_host(parts.hostname or "") and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise _unsaid(
            "its host or port cannot be read. Write it as in http://192.168.1.30:8080/path. "
            "In a password, write / as %2F and ? as %3F."
        )
    return url


def is_json(body: str) -> bool:
    try:
        json.loads(body)
    except (ValueError, RecursionError):
        return False
    return True


def _body(body: str) -> str:
    if body.lstrip().startswith("{") and not is_json(body):
        raise _unsaid(
            "it begins like JSON, but is not. Close every bracket, and put names in straight "
            """double quotes, as in '{"ps": 3}'."""
        )
    return body


Secret = Annotated[str, BeforeValidator(_text)]


@section
@dataclass(frozen=True)
class MqttConfig:
    host: Annotated[Secret, AfterValidator(_host), example('"192.168.1.20"')]
    port: Annotated[int, Between(1, 65535)] = 1883
    username: Secret = ""
    password: Secret = field(default="", repr=False)
    topic: Annotated[str, line(200), AfterValidator(_topic)] = "sabacc"
    discovery_prefix: Annotated[str, line(200), AfterValidator(_topic)] = "homeassistant"

    def __post_init__(self) -> None:
        if self.password and not self.username:
            raise mistake('a password needs a username. Add a line such as: username = "sabacc"')


@section
@dataclass(frozen=True)
class CueConfig:
    on: Annotated[str, BeforeValidator(_cue), example('"pulse"')]
    url: Annotated[Secret, AfterValidator(_url), example('"http://192.168.1.30/win&PL=3"')] = field(
        repr=False
    )
    body: Annotated[Secret, AfterValidator(_body)] | None = field(default=None, repr=False)
