"""Every receiver that table.toml names, told of each change at the table."""

import logging
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import Protocol

from controller.config.table import Config
from controller.cues.cue import Cue, cues_of
from controller.engine.events import Event
from controller.views.public import PublicView

NO_PAHO = "[mqtt] is set, but nothing is published: paho-mqtt 2.1 or later is not installed."
INSTALL_PAHO = f"Run `{shlex.quote(sys.executable)} -m pip install --upgrade paho-mqtt`."

log = logging.getLogger(__name__)


class Sender(Protocol):
    def start(self) -> None: ...
    def send(self, cues: Sequence[Cue]) -> None: ...
    def close(self) -> None: ...


class Room:
    def __init__(self, config: Config, state: Callable[[], str]) -> None:
        """`state` gives the latest public view as JSON."""
        self._senders: list[Sender] = []
        if config.cues:  # each library is loaded only by a table that uses it
            from controller.cues.web import WebCues

            self._senders.append(WebCues(config.cues))
        if config.mqtt:
            try:
                from controller.cues.mqtt import MqttCues
            except ImportError:
                log.warning("%s %s", NO_PAHO, INSTALL_PAHO)
            else:
                self._senders.append(MqttCues(config.mqtt, state))

    def start(self) -> None:
        for sender in self._senders:
            sender.start()

    def follow(self, before: PublicView, view: PublicView, events: Sequence[Event]) -> None:
        """It runs on the table's loop, and only fills queues."""
        cues = list(cues_of(before, view, events))
        for sender in self._senders:
            sender.send(cues)

    def close(self) -> None:
        for sender in self._senders:
            sender.close()
