"""Receivers for cues, all on loopback: a web server, a real Mosquitto, and ones that misbehave."""

import json
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import NamedTuple

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from controller.cli.daemon import Daemon
from controller.config.table import parse_config
from tests.support.evening import VARIANTS, config_text
from tests.support.programs import program
from tests.support.waiting import until

HOST = "127.0.0.1"


def table_text(room, **game):
    """Three phones and no dealer's pins."""
    text = config_text(pad="none", display="none", **{"betting": "closed"} | game)
    return f'{text.replace("pulse_pin = 17", "")}\n[web]\nhost = "{HOST}"\nport = 0\n{room}'


def cue_text(on, url, body=None):
    return f"[[cue]]\non = '{on}'\nurl = '{url}'\n" + f"body = '{body}'\n" * (body is not None)


@contextmanager
def daemon_with(folder, room, **game):
    config = parse_config(table_text(room, **game), "table.toml", VARIANTS)
    daemon = Daemon(config, VARIANTS, folder, lambda: None, seed=1, thinking_time=0)
    with daemon.serving(HOST, 0):
        yield daemon


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(server):
    server.port = server.server_address[1]
    server.url = f"http://{HOST}:{server.port}"
    server.released = threading.Event()
    server.handle_error = lambda request, address: None  # the table hangs up when it pleases
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.released.set()
        server.shutdown()
        server.server_close()


class Heard(NamedTuple):
    method: str
    path: str
    headers: dict
    body: str


class Lamp(BaseHTTPRequestHandler):
    """/301 answers with that status, /hold once it is released, and /busy at the second try."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.heard.append(Heard(self.command, self.path, dict(self.headers), body))
        word = self.path.split("/")[1]
        if word == "hold":
            self.server.released.wait()
        if word == "busy" and len(self.server.heard) == 1:
            word = "503"
        self.send_response(int(word) if word.isdigit() else 200)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


def lamp():
    server = ThreadingHTTPServer((HOST, 0), Lamp)
    server.heard = []
    return serving(server)


def babbler(first=b"", then=b"", pause=0.0):
    """Whatever it is sent, it answers with `first`, and then with `then` for ever."""

    class Handler(BaseRequestHandler):
        def handle(self):
            server.callers.append(self.request.recv(4096))
            sent = 0
            with suppress(OSError):
                self.request.sendall(first)
                while not server.released.wait(pause if then else None):
                    self.request.sendall(then)
                    sent += len(then)
            server.sent.append(sent)

    server = ThreadingTCPServer((HOST, 0), Handler)
    server.callers, server.sent = [], []
    return serving(server)


class Mosquitto:
    def __init__(self, folder, password=None):
        self.port, self.password = free_port(), password
        self.section = f'[mqtt]\nhost = "{HOST}"\nport = {self.port}\n'
        self.log = folder / "mosquitto.log"
        self._program = program("mosquitto", "/usr/sbin/mosquitto")
        self._config = folder / "mosquitto.conf"
        # Started by root, it would otherwise become a user who may not read this folder.
        lines = [f"listener {self.port} {HOST}", "user root", "log_type all"]
        lines += [f"allow_anonymous {str(not password).lower()}", "set_tcp_nodelay true"]
        if password:
            logins = folder / "logins"
            subprocess.run([program("mosquitto_passwd"), "-c", "-b", logins, "han", password])
            lines.append(f"password_file {logins}")
        self._config.write_text("\n".join(lines) + "\n")

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen([self._program, "-c", self._config], stderr=log)
        until(lambda: " running" in self.log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def subscriber(self):
        client, heard = Client(CallbackAPIVersion.VERSION2), Messages()
        subscribed = threading.Event()
        if self.password:
            client.username_pw_set("han", self.password)
        client.on_message = lambda client, data, message: heard.append(message)
        client.on_subscribe = lambda *arguments: subscribed.set()
        client.connect(HOST, self.port)
        client.subscribe("#", qos=1)
        client.loop_start()
        try:
            until(subscribed.is_set)
            yield heard
        finally:
            client.disconnect()
            client.loop_stop()


class Messages(list):
    def on(self, topic):
        return [message.payload.decode() for message in self if message.topic == topic]

    def cues(self):
        cues = (each for each in self if each.topic.split("/")[-2] == "cue")
        return [json.loads(cue.payload) for cue in cues if not cue.topic.endswith("/config")]
