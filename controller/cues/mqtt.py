"""The state and the cues, published to an MQTT broker. The table subscribes to nothing."""

import json
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import closing

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from controller.config.cues import MqttConfig
from controller.cues import sending
from controller.cues.cue import Cue
from controller.cues.home_assistant import discovery
from controller.cues.sending import Failure, FailureLog, Outbox, failure_of, too_slow
from controller.cues.topics import Topics

KEEPALIVE = 20  # seconds. The broker says "offline" after half as long again
IDLE_SECONDS = 1.0
RETRY_SECONDS = (1.0, 15.0)  # the least and the most
CLOSING_SECONDS = 0.2
MOST_READS = 60  # while waiting for one answer, so that endless data times out too
RECEIVE_BUFFER = 2048  # bytes. It bounds each read, since paho would gather a packet of 256 MB
BAD_LOGIN = ("Bad user name or password", "Not authorized")


def broker_name(config: MqttConfig) -> str:
    host = f"[{config.host}]" if ":" in config.host else config.host
    return f"The MQTT broker at {host}:{config.port}"


class Connection:
    """One connection. It is never reopened, since paho would then resend stale messages."""

    def __init__(self, config: MqttConfig, client_id: str) -> None:
        self._config = config
        self.client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        self.client.connect_timeout = sending.PATIENCE
        if config.username:
            self.client.username_pw_set(config.username, config.password or None)

    def open(self) -> None:
        answers: list[ReasonCode] = []
        self.client.on_connect = lambda client, data, flags, answer, more: answers.append(answer)
        try:
            self.client.connect(self._config.host, self._config.port, KEEPALIVE)
        except OSError as error:
            raise failure_of(error) from None
        if isinstance(sock := self.client.socket(), socket.socket):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER)
        try:
            self._wait_until(lambda: bool(answers))
        except Failure:
            if not answers:
                raise
        if str(answers[0]) in BAD_LOGIN:
            raise Failure("refused the login", "Check username and password under [mqtt].")
        if answers[0].is_failure:
            raise Failure(f"refused the table ({answers[0]})", "Its own log says why.")

    def retain(self, topic: str, payload: str) -> None:
        """Return once the broker has it, so that nothing piles up behind a broker that stalls."""
        sent = self.client.publish(topic, payload, qos=1, retain=True)
        if sent.rc:
            raise _hung_up()
        self._wait_until(sent.is_published)

    def tend(self, timeout: float = 0) -> None:
        """Read and write what is ready, and keep the connection alive."""
        try:
            lost = bool(self.client.loop(timeout))
        except Exception:  # paho lets its parser's errors through, when the bytes are not MQTT
            lost = True
        if lost:
            raise _hung_up()

    def close(self) -> None:
        """Sends no DISCONNECT, so the broker publishes "offline" however the table stops."""
        if sock := self.client.socket():
            sock.close()

    def _wait_until(self, answered: Callable[[], bool]) -> None:
        for _ in range(MOST_READS):
            self.tend(sending.PATIENCE / MOST_READS)
            if answered():
                return
        raise too_slow()


def _hung_up() -> Failure:
    return Failure(
        "hung up",
        "Check that the port is for MQTT without TLS, and that no other table has this topic.",
    )


class MqttCues:
    def __init__(self, config: MqttConfig, state: Callable[[], str]) -> None:
        self._config, self._state = config, state
        self._topics = Topics(config.topic)
        self._outbox = Outbox[Cue]()
        self._log = FailureLog(broker_name(config))
        self._retry = RETRY_SECONDS[0]
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, cues: Sequence[Cue]) -> None:
        """The state has changed, with these cues or none."""
        self._outbox.put(*cues)

    def close(self) -> None:
        self._outbox.close()
        self._thread.join(CLOSING_SECONDS)

    def _run(self) -> None:
        while not self._outbox.closed.is_set():
            # Reusing the id ends the old connection now. Otherwise its "offline" would come late.
            with closing(Connection(self._config, self._topics.table_id)) as connection:
                try:
                    self._publish(connection)
                except Failure as failure:
                    if not self._outbox.closed.is_set():  # or it is advice to a stopped table
                        self._log.failed(failure)
            self._outbox.closed.wait(self._retry)
            self._retry = min(2 * self._retry, RETRY_SECONDS[1])

    def _publish(self, connection: Connection) -> None:
        topics = self._topics
        connection.client.will_set(topics.status, "offline", qos=1, retain=True)
        connection.open()
        connection.retain(topics.state, retained := self._state())
        connection.retain(topics.status, "online")
        for topic, entity in discovery(topics, self._config.discovery_prefix):
            connection.retain(topic, json.dumps(entity))
        self._log.worked()
        self._retry = RETRY_SECONDS[0]
        while not self._outbox.closed.is_set():
            cues = self._outbox.take(IDLE_SECONDS)
            # The state goes first: a cue then finds it up to date, and the broker awake.
            if cues is not None and ((state := self._state()) != retained or cues):
                connection.retain(topics.state, retained := state)
            for cue in (waiting.item for waiting in cues or () if not waiting.stale):
                payload = json.dumps({"event_type": cue.name, **cue.facts}, ensure_ascii=False)
                # At QoS 0, or the broker would save it up for a lamp that is switched off.
                connection.client.publish(topics.cue(cue.name), payload)
            connection.tend()
