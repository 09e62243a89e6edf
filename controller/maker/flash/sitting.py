"""A sitting at which any number of live cards are flashed, with each question asked once."""

import os.path
import re
import socket
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from controller.config.errors import ConfigError
from controller.maker.flash import esptool, repl
from controller.maker.flash.card import (
    NoMicroPython,
    WiFi,
    copy_firmware,
    start,
    stopped_card,
    wifi_problem,
)
from controller.maker.flash.repl import FlashError
from controller.maker.service import enrolling
from controller.maker.site import Site
from controller.maker.terminal import Terminal

IN_FLASH = (
    "Live cards need a router's 2.4 GHz Wi-Fi. Its password will lie unencrypted in each card's "
    "flash, where anyone with the card and a USB cable can read it."
)


@dataclass
class Sitting:
    terminal: Terminal
    data_dir: Path
    host: str  # the table's address today
    port: int
    image: Path | None  # MicroPython
    reinstall: bool  # even on a card that has it
    ask: bool
    _wifi: WiFi | None = None
    _wifi_tried: bool = False

    def flash(self, path: str) -> bool:
        try:
            repl.check_port(path)
            self._wifi = self._wifi or ask_wifi(self.terminal)
            card_id = self._flash(path, self._wifi)
        except FlashError as error:
            self.terminal.mark("FAIL", path, str(error))
            return False
        self.terminal.mark("ok", f"Card {card_id} is flashed, verified and enrolled.")
        return True

    def _flash(self, path: str, wifi: WiFi) -> str:
        if not self.reinstall:
            try:
                with stopped_card(path) as card:
                    return self._enrol(card, wifi)
            except NoMicroPython:
                pass
        self.image = self.image or self._ask_image()
        with self.terminal.working("Installing MicroPython, which takes about a minute"):
            esptool.install(path, self.image)
        with stopped_card(path, new=True) as card:
            return self._enrol(card, wifi)

    def _enrol(self, card: Any, wifi: WiFi) -> str:
        if not self._wifi_tried:
            self._wifi = wifi = self._tried(card, wifi)
            self._wifi_tried = True
        with self.terminal.working("Writing the firmware"):
            card_id = repl.unique_id(card)
            copy_firmware(card)
            secret, certificate = self._credentials(card_id)
            table = {"host": self.host, "port": self.port, "name": table_name()}
            start(card, {**wifi._asdict(), "secret": secret, **table}, certificate)
        return card_id

    def _credentials(self, card_id: str) -> tuple[str, bytes]:
        try:
            with enrolling(self.data_dir) as enrolment:
                certificate = enrolment.certificate()
                return enrolment.enrol(card_id), certificate
        except OSError as error:  # the table's disk, which must not pass for the card's fault
            raise ConfigError(f"Cannot enrol it in {self.data_dir}: {error.strerror}.") from None

    def _tried(self, card: Any, wifi: WiFi) -> WiFi:
        while True:
            with self.terminal.working("Trying the Wi-Fi"):
                problem = wifi_problem(card, wifi)
            if not problem:
                self.terminal.mark("ok", f"It joined {wifi.ssid}.")
                return wifi
            self.terminal.mark("note", f"It did not join {wifi.ssid}.", problem)
            if not (self.ask and self.terminal.confirm("Type the name and password again?")):
                return wifi
            wifi = _typed_wifi()

    def _ask_image(self) -> Path:
        if not self.ask:
            raise FlashError(f"It needs MicroPython. {esptool.WHERE} Give it with --micropython.")
        self.terminal.mark("note", "It needs MicroPython.", esptool.WHERE)

        def checked(answer: str) -> Path:
            # A file that is dragged to the terminal comes in quotes.
            image = Path(os.path.expanduser(answer.strip().strip("\"'")))
            try:
                esptool.check_image(image)
            except OSError as error:
                raise click.UsageError(f"{image}: {error.strerror}.") from None
            except (ConfigError, ValueError) as error:
                raise click.UsageError(str(error)) from None
            return image

        return Path(click.prompt("Where is that file?", value_proc=checked, prompt_suffix=" "))


def table_name() -> str:
    return socket.gethostname().partition(".")[0]


def ask_wifi(terminal: Terminal) -> WiFi:
    terminal.say(IN_FLASH, "yellow")
    return _typed_wifi()


def _typed_wifi() -> WiFi:
    while not _fits(ssid := _typed("Wi-Fi name"), 1, 32):
        click.echo("Error: A Wi-Fi name has 1 to 32 bytes of UTF-8.")
    while True:
        password = _typed("Wi-Fi password (not shown)", hide=True)
        if not password or _fits(password, 8, 63) or re.fullmatch("[0-9a-fA-F]{64}", password):
            return WiFi(ssid, password)
        click.echo("Error: A Wi-Fi password has 8 to 63 characters, or none on an open network.")


def _typed(question: str, *, hide: bool = False) -> str:
    while True:
        try:
            return str(click.prompt(question, "", hide_input=hide, show_default=False))
        except UnicodeError:  # as when a terminal's backspace takes half of a Cyrillic letter
            click.echo("Error: That is not UTF-8. Type it again, without backspace.")


def _fits(text: str, least: int, most: int) -> bool:
    return not re.search("[\0-\x1f\ud800-\udfff]", text) and least <= len(text.encode()) <= most


def plugged_cards(site: Site, terminal: Terminal, in_use: Mapping[str, str]) -> Iterator[str]:
    """Each port that the maker says is a live card. A reader's adapter looks just the same."""
    asked: dict[str, int | None] = {}
    # Only Linux shows that a port has been plugged in anew. Elsewhere each is offered every time.
    dated = sys.platform == "linux"
    first = True
    while True:
        new = [
            port.path
            for port in site.ports()
            if port.ch340
            and os.path.realpath(port.path) not in in_use
            and not (dated and asked.get(port.path, 0) == repl.plugged_at(port.path))
        ]
        if not new and not first:
            terminal.mark("note", "Nothing new is plugged in.", "Some cables carry only power.")
        for path in new:
            likely = not first and (dated or path not in asked)
            asked[path] = repl.plugged_at(path) if dated else None
            question = f"Is {path} a live card? What is on it may be erased."
            if terminal.confirm(question, default=likely):
                yield path
        first = False
        terminal.instruct("Plug in the next live card, or several.")
        if not terminal.confirm("Is there another?"):
            return
