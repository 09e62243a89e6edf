"""The daemon, wired together. `run` and `demo` differ only in what they hand it."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click

from controller.cli import systemd, tuning
from controller.cli.options import friendly_errors
from controller.config.errors import ConfigError
from controller.config.table import Config
from controller.config.variants import Unusable, Variants
from controller.config.web import EVERY_NETWORK
from controller.devices.drivers import Drivers
from controller.engine.cards import FairRandom
from controller.engine.refusal import Message
from controller.engine.variant import Variant
from controller.journal.history import History
from controller.journal.store import Journal, JournalError
from controller.table.computer_players import Computers
from controller.table.inputs import FaultsChanged, Input
from controller.table.loop import Loop
from controller.table.parts import Parts
from controller.table.table import Table
from controller.views.feed import Follower, log_failure
from controller.views.public import Fault
from web_display.app import create_app
from web_display.server.listener import Server
from web_display.wall.public_json import public_json

if TYPE_CHECKING:
    from controller.devices.live_cards import CardDriver

THINKING_TIME = 1.2  # seconds before a computer player moves
UNUSABLE_ON_THE_WALL = 3  # `sabacc variants` lists them all


class NeedsTheHost(click.ClickException):
    exit_code = 78  # EX_CONFIG: the service is not restarted after this, as it would fail again


class Daemon:
    def __init__(
        self,
        config: Config | None,
        variants: dict[str, Variant],
        data_dir: Path,
        pin_factory: Callable[[], Any] | None = None,
        *,
        seed: int | None = None,
        thinking_time: float = THINKING_TIME,
    ) -> None:
        self.stopping = threading.Event()
        self.listeners: list[Callable[[Input], None]] = []  # each hears what the loop is sent
        self.cards: CardDriver | None = None  # once it is serving, if there are live cards
        self._config, self._data_dir = config, data_dir
        self._open = ExitStack()
        self._drivers = Drivers(self._send)
        journal = self._open.enter_context(closing(Journal(data_dir)))
        rng = FairRandom() if seed is None else Random(seed)
        parts = Parts(
            *(config, variants, journal, rng),
            ask_scan=self._drivers.scan,
            shut_down=self._shut_down,
            waits=thinking_time > 0,
        )
        self.resumed = parts.committed.saved
        self.loop = Loop(Table(parts), self._rounds)
        self.feed = self.loop.feed
        web = config.web if config else None
        self.app = create_app(self.feed, self.loop.submit, History(data_dir), data_dir, web)
        parts.attendance.open_pages = self.app.extensions["streams"].audience.browsers
        if isinstance(variants, Variants) and variants.unusable:
            named = variants.unusable[:UNUSABLE_ON_THE_WALL]
            self.loop.send(FaultsChanged("variants", tuple(map(_variant_fault, named))))
        if config:
            self._drivers.fit(config, pin_factory)
        computers = Computers(self.feed, self.loop.submit, Random(seed), thinking_time)
        self.computers = Follower("computer", self.feed, computers.play)
        self._followers = (Follower("faces", self.feed, self._drivers.show), self.computers)

    @contextmanager
    def serving(self, host: str, port: int) -> Iterator[int]:
        """Run the table, and yield the port that it is on."""
        with self._open as stack:
            try:
                server = stack.enter_context(closing(Server(self.app, host, port)))
            except OSError as error:
                raise click.ClickException(
                    f"Cannot listen on {host}:{port}: {error.strerror}. "
                    "Choose another port with --port, or check host and port under [web]."
                ) from None
            stack.callback(self._drivers.close)
            if self._config and (self._config.live_cards or self._expects_boards(self._config)):
                self._start_cards(stack, host, self._config)
            if self._config and (self._config.cues or self._config.mqtt):
                stack.callback(self._send_cues(self._config))
            for follower in self._followers:
                self._drivers.watch(follower.name, follower)
                follower.start()
                stack.callback(follower.join)
            stack.callback(self.loop.close)
            self.loop.start()
            self._drivers.start()
            server.start()
            yield server.port

    def wait_for_stop(self) -> None:
        tuning.keep_what_is_loaded()
        try:
            systemd.notify("READY=1")
            # A signal that another thread took is handled only when this one wakes.
            while not self.stopping.wait(1):
                tuning.give_back_memory()
        finally:
            systemd.notify("STOPPING=1")

    def _expects_boards(self, config: Config) -> bool:
        """Whether a live card that table.toml does not list may have a seat, or take one."""
        enrolled = (self._data_dir / "cards").is_dir()  # asking `Enrolment` would load TLS
        return bool(self.resumed.state.boards or (config.party and enrolled))

    def _start_cards(self, stack: ExitStack, host: str, config: Config) -> None:
        try:
            self.cards = self._serve_cards(host, config.cards.port)
            stack.callback(self.cards.link.close)
        except click.ClickException as error:
            if config.live_cards:
                raise
            click.echo(f"{error.message} Until then, no board can join.", err=True)

    def _serve_cards(self, web_host: str, port: int) -> "CardDriver":
        from controller.devices.live_cards import CardDriver, EnrolmentError  # TLS costs memory

        # A card's search is a broadcast, which a socket bound to one address does not hear.
        alone = web_host in ("localhost", "::1") or web_host.startswith("127.")
        cards = CardDriver(self._data_dir, "127.0.0.1" if alone else "0.0.0.0", port, self._send)
        try:
            cards.link.start()
        except EnrolmentError as error:
            raise NeedsTheHost(str(error)) from None
        except OSError as error:
            raise click.ClickException(
                f"Cannot serve live cards on port {port}: {error}. "
                "Stop the program that has the port, or check port under [cards]."
            ) from None
        self._drivers.fit_cards(cards)
        return cards

    def _send_cues(self, config: Config) -> Callable[[], None]:
        """Start, and return the way to stop."""
        from controller.cues.room import Room  # most tables have none

        room = Room(config, lambda: public_json(self.feed.latest.public))
        self.loop.listeners.append(room.follow)
        room.start()
        return room.close

    def _send(self, given: Input) -> None:
        self.loop.send(given)
        for listener in self.listeners:
            listener(given)

    def _rounds(self) -> None:
        systemd.notify("WATCHDOG=1")
        self._drivers.look_for_stuck()

    def _shut_down(self) -> None:
        systemd.ask_to_power_off()
        self.stopping.set()


def _variant_fault(unusable: Unusable) -> Fault:
    code = "variant_misnamed" if unusable.misnamed else "variant_broken"
    return Fault(None, "config", Message(code, {"file": unusable.file}))


@contextmanager
def startup_errors() -> Iterator[None]:
    with friendly_errors():
        try:
            yield
        except (ConfigError, JournalError) as error:
            raise NeedsTheHost(str(error)) from None


def reachable(host: str) -> str:
    """The address to print for a server that listens on `host`."""
    if host in EVERY_NETWORK:
        return "localhost"
    return f"[{host}]" if ":" in host else host


@contextmanager
def in_foreground(level: int) -> Iterator[None]:
    """Log to the terminal, and end cleanly at Ctrl-C or SIGTERM."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    if sys.platform == "win32":
        # Ctrl-Break. Closing the window leaves no time to end cleanly, and the journal needs none.
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # a closed terminal, unless under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    tuning.suit_many_threads()
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    threading.excepthook = lambda died: log_failure(died.exc_value or Exception(), "a thread")
    logging.getLogger("controller").setLevel(level)
    with suppress(KeyboardInterrupt):
        yield
