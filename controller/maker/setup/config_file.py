"""table.toml while setup works on it, with the host's comments and other settings kept."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import BeforeValidator
from tomlkit.items import Array, Table

from controller.config.document import parse, read_as, read_text
from controller.config.errors import ConfigError, printable
from controller.config.firmware import FirmwareConfig
from controller.config.seats import SeatConfig, with_defaults
from controller.config.table import CardsConfig, WebConfig, parse_config
from controller.config.variants import DEFAULT_VARIANT
from controller.engine.variant import Variant
from controller.maker.setup.sections import Section, comments, join, split
from hardware.disk import PUBLIC, write_whole


def _spelt(table: Any, key: str) -> str:
    """The key as the host wrote it."""
    return next((each for each in table if re.sub("[- ]", "_", each.lower()) == key), key)


def update(table: Any, keys: Mapping[str, Any]) -> None:
    """A key whose value is None is removed."""
    if not isinstance(table, Table):  # inline or dotted, and so with no comments of its own
        for key, value in keys.items():
            _set(table, _spelt(table, key), value)
        return
    # The blank lines and comments at a table's end introduce the next, so new keys go above them.
    body = table.value.body
    tail = []
    while body and body[-1][0] is None:
        tail.append(body.pop())
    for name, value in keys.items():
        key = _spelt(table, name)
        before = _comments(table, key)
        _set(table, key, value)
        for comment in before:
            if comment not in _comments(table, key):
                table.add(tomlkit.comment(comment))
    body.extend(reversed(tail))


def _set(table: Any, key: str, value: Any) -> None:
    old = table.get(key)
    if value is None:
        table.pop(key, None)
    elif isinstance(old, Array) and isinstance(value, list) and len(old) == len(value):
        for place, each in enumerate(value):
            old[place] = each
    elif old != value:
        item = tomlkit.item(value)
        table[key] = item.multiline(True) if key == "readers" and len(value) > 1 else item


def _comments(table: Table, key: str) -> list[str]:
    if key not in table:
        return []
    item: Any = table.item(key)
    return [each[1:].strip() for each in comments(f"{item.as_string()} {item.trivia.comment}")]


HARDWARE_KEYS = (
    "cards",
    "pad",
    "readers",
    "display",
    "board",
    "board_id",
    "live_cards",
    "fast_ink",
)
FRESH = """\
# Written by `sabacc setup`, which keeps your comments and settings when you run it again.

[game]
variant = "{variant}"  # `sabacc variants` lists the others

[dealer]

[web]
host = "{host}"
port = {port}
"""


@dataclass
class _Shape:
    """All that must be right before setup can work on a file."""

    dealer: dict[str, Any] | None = None
    seat: Annotated[tuple[Any, ...], BeforeValidator(with_defaults)] = ()


@dataclass
class _Cards:
    cards: CardsConfig


@dataclass
class _Firmware:
    firmware: FirmwareConfig


class ConfigFile:
    """Saved after every step: over table.toml if the daemon would accept it, else beside it."""

    def __init__(self, path: Path, variants: Mapping[str, Variant], host: str) -> None:
        self.path = path
        self.unfinished = path.with_name(f"{path.name}.unfinished")
        self.backup = path.with_name(f"{path.name}.bak")
        self.backed_up = False
        self._variants = variants
        self._replaced = False
        self._text = FRESH.format(variant=DEFAULT_VARIANT, host=host, port=WebConfig.port)

    def load(self, path: Path) -> None:
        """Wrong values are let through, as setup may be about to mend them."""
        text = read_text(path)
        read_as(_Shape, parse(text, str(path)), str(path))
        self._text = text if text.endswith("\n") else text + "\n"

    def problem(self) -> str | None:
        try:
            parse_config(self._text, str(self.path), self._variants)
        except ConfigError as error:
            return str(error)
        return None

    def pins(self) -> dict[str, Any]:
        dealer = self._read().get("dealer", {})
        return {key.removesuffix("_pin"): pin for key, pin in dealer.items()}

    def seats(self) -> list[dict[str, Any]]:
        """Each with its name, pad and display, whether or not the file gives them."""
        return list(with_defaults(self._read().get("seat", [])))

    def valid_seats(self) -> tuple[SeatConfig, ...]:
        """None while the file is no table."""
        if self.problem():
            return ()
        return parse_config(self._text, str(self.path), self._variants).seats

    def card_port(self) -> int:
        return read_as(_Cards, {"cards": self._read().get("cards", {})}, str(self.path)).cards.port

    def firmware(self) -> FirmwareConfig:
        section = {"firmware": self._read().get("firmware", {})}
        return read_as(_Firmware, section, str(self.path)).firmware

    def set_pins(self, pins: Mapping[str, int | None]) -> None:
        if "dealer" not in self._read():
            if all(pin is None for pin in pins.values()):
                return
            self._add_section("[dealer]", after="game")
        with self._editing("dealer") as dealer:
            update(dealer, {f"{name}_pin": pin for name, pin in pins.items()})

    def set_seat(self, number: int, keys: Mapping[str, Any]) -> None:
        """Hardware that `keys` does not name is taken from the seat."""
        if number > len(self.seats()) and not self._seats_are_inline():
            self._add_section(f"[[{_spelt(tomllib.loads(self._text), 'seat')}]]", after="seat")
        self._update_seat(number, {**keys, **{key: keys.get(key) for key in HARDWARE_KEYS}})

    def _update_seat(self, number: int, keys: Mapping[str, Any]) -> None:
        with self._editing("seat", number) as seats:
            if number > len(seats) and isinstance(seats, Array):
                seats.append(tomlkit.inline_table())
            update(seats[number - 1 if isinstance(seats, Array) else 0], keys)

    def remove_seat(self, number: int) -> None:
        """Its comments stay where it stood, under a line that says whose they were."""
        # A name that follows from a seat's number would hide from the table that its player moved.
        for later, seat in enumerate(self.seats()[number:], number + 1):
            if "name" not in self._read()["seat"][later - 1]:
                self._update_seat(later, {"name": seat["name"]})
        sections = split(self._text)
        section = self._section(sections, "seat", number)
        lost = comments(section.text)
        name = printable(str(self.seats()[number - 1]["name"]))
        if self._seats_are_inline():
            with self._editing("seat") as seats:
                del seats[number - 1]
            sections = split(self._text)
            section = sections[0]
            lost = [each for each in lost if each not in comments(section.text)]
        else:
            section.text = ""
        if lost:
            section.text += "\n".join([f"# From the seat that {name} had:", *lost, "\n"])
        self._text = join(sections).rstrip("\n") + "\n"

    def _read(self) -> dict[str, Any]:
        return parse(self._text, str(self.path))

    def _seats_are_inline(self) -> bool:
        return "seat" in parse(split(self._text)[0].text, str(self.path))

    def _section(self, sections: list[Section], name: str, number: int) -> Section:
        """What has no header of its own is written above the first."""
        named = [section for section in sections if section.name == name]
        return named[number - 1] if named else sections[0]

    def _add_section(self, header: str, *, after: str) -> None:
        """After the last section of that name, or else at the end."""
        sections = split(self._text)
        place = max((n for n, each in enumerate(sections, 1) if each.name == after), default=None)
        above, below = join(sections[:place]).rstrip("\n"), join(sections[place:] if place else [])
        self._text = "\n\n".join(filter(None, [above, header, below.rstrip("\n")])) + "\n"

    @contextmanager
    def _editing(self, name: str, number: int = 1) -> Iterator[Any]:
        sections = split(self._text)
        section = self._section(sections, name, number)
        document = tomlkit.parse(section.text)
        yield document[_spelt(document, name)]
        section.text = document.as_string()
        self._text = join(sections)

    def save(self) -> None:
        text = self._text.encode()
        if self.problem():
            _write(self.unfinished, text, like=self.path)
            return
        old = self.path.read_bytes() if self.path.exists() else None
        if old != text:
            if old is not None and not self._replaced:
                _write(self.backup, old, like=self.path)
                self.backed_up = True
            _write(self.path.resolve(), text, like=self.path)
            self._replaced = True
        self.unfinished.unlink(missing_ok=True)


def _write(path: Path, content: bytes, *, like: Path) -> None:
    """As private as the file that it is like, which may hold a broker's password."""
    write_whole(path, content, like.stat().st_mode if like.exists() else PUBLIC)
