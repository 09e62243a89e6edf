"""The [[seat]] sections of table.toml."""

import os.path
import re
from dataclasses import dataclass, fields
from typing import Any, Literal, cast, get_args

from controller.config.checks import choice, flag, several, text
from controller.config.errors import quoted
from controller.config.section import Invalid, Section
from controller.game.cards import HAND_SIZE
from controller.game.rules import MAX_NAME

Pad = Literal["slots", "tap", "board", "none"]
Display = Literal["eink", "led", "none"]

READERS_A_PAD = {"slots": HAND_SIZE, "tap": 1, "board": 0, "none": 0}
UID_BYTES = (4, 7, 10)  # the three sizes in ISO 14443-3
MAX_PATH = 1024


@dataclass(frozen=True)
class SeatConfig:
    name: str
    bot: bool = False
    cards: tuple[str, ...] = ()  # the UIDs of chip cards I to IV, in upper-case hex
    pad: Pad = "none"
    readers: tuple[str, ...] = ()
    display: Display = "none"
    board: str | None = None
    board_id: str | None = None


SEAT_KEYS = tuple(field.name for field in fields(SeatConfig))


def read_seat(section: Section, number: int) -> SeatConfig:
    readers = section.get("readers", several(_reader, 0, HAND_SIZE), ())
    board = section.get("board", _path, None)
    cards = section.get("cards", _cards, ())
    if readers:
        likely_pad = "tap" if len(readers) == 1 else "slots"
    else:
        likely_pad = "board" if board and cards else "none"
    display = section.get("display", choice(get_args(Display)), "eink" if board else "none")
    seat = SeatConfig(
        name=section.get("name", text(MAX_NAME), f"Seat {number}"),
        bot=section.get("bot", flag, False),
        cards=cards,
        pad=cast(Pad, section.get("pad", choice(get_args(Pad)), likely_pad)),
        readers=readers,
        display=cast(Display, display),
        board=board,
        board_id=section.get("board_id", _board_id, None),
    )
    _check_pad(section, seat)
    _check_board(section, seat)
    return seat


def check_nothing_is_shared(sections: list[Section], seats: list[SeatConfig]) -> None:
    owners: dict[tuple[str, str], tuple[int, bool]] = {}
    for number, (section, seat) in enumerate(zip(sections, seats, strict=True), 1):
        claims = [
            ("name", "name", seat.name),
            *(("cards", "UID", uid) for uid in seat.cards),
            *(("readers", "device", path) for path in seat.readers),
            *([("board", "device", seat.board)] if seat.board else []),
            *([("board_id", "board id", seat.board_id)] if seat.board_id else []),
        ]
        for key, kind, value in claims:
            shareable = key == "readers" and seat.pad == "tap"
            claim = (kind, value.casefold() if kind == "name" else value)
            if claim in owners and not (shareable and owners[claim][1]):
                owner = owners[claim][0]
                where = "listed twice" if owner == number else f"already used by seat {owner}"
                remedy = _SHARING_ADVICE[key]
                raise section.error(f"{key}:", f"the {kind} {quoted(value)} is {where}. {remedy}")
            owners[claim] = number, shareable


_SHARING_ADVICE = {
    "name": "Give each seat a name of its own.",
    "cards": "Every chip card has a UID of its own: `sabacc setup` reads them.",
    "readers": 'Name another reader: only seats with pad = "tap" may share one.',
    "board": "Give each seat a board of its own.",
    "board_id": "Remove the line, or run `sabacc setup` to read each board's id.",
}


def _check_pad(section: Section, seat: SeatConfig) -> None:
    wanted = READERS_A_PAD[seat.pad]
    if len(seat.readers) != wanted:
        remedy = f"List exactly {wanted}" if wanted else "Remove readers"
        raise section.error(
            "readers:",
            f'{len(seat.readers)} given, but pad = "{seat.pad}" takes {wanted or "none"}. '
            f"{remedy}, or choose another pad.",
        )
    if seat.pad != "none" and not seat.cards:
        raise section.error(
            "cards",
            f'is missing, and pad = "{seat.pad}" needs them. '
            "List the four UIDs, or run `sabacc setup` to read them.",
        )


def _check_board(section: Section, seat: SeatConfig) -> None:
    if not seat.board and (seat.pad == "board" or seat.display != "none"):
        user = 'pad = "board"' if seat.pad == "board" else f'display = "{seat.display}"'
        raise section.error(
            "board", f'is missing, and {user} needs one. Add: board = "/dev/serial/by-id/…"'
        )
    if seat.board and seat.display == "none":
        raise section.error(
            "board:",
            'a seat with display = "none" has no board. '
            'Remove board, or set display to "eink" or "led".',
        )
    if seat.board_id and not seat.board:
        raise section.error("board_id:", "the seat has no board. Remove board_id, or add board.")


def _hex(value: Any) -> str:
    return re.sub(r"[\s:-]", "", text(MAX_PATH)(value)).upper().removeprefix("0X")


def _uid(value: Any) -> str:
    digits = _hex(value)
    if not re.fullmatch("[0-9A-F]*", digits) or len(digits) / 2 not in UID_BYTES:
        raise Invalid(
            f"{quoted(value)} is not a UID. Write 8, 14 or 20 hex digits, "
            'as in "04A1B2C3D4E580", or run `sabacc setup` to read the cards.'
        )
    return digits


def _cards(value: Any) -> tuple[str, ...]:
    return () if value == [] else several(_uid, HAND_SIZE, HAND_SIZE)(value)


def _board_id(value: Any) -> str:
    digits = _hex(value)
    if not re.fullmatch("[0-9A-F]{1,32}", digits):
        raise Invalid(f"{quoted(value)} is not a board's hex id. Run `sabacc setup` to read it.")
    return digits


def _path(value: Any) -> str:
    path = text(MAX_PATH)(value)
    if "…" in path or re.match("(tty|com|udp):", path, re.IGNORECASE):
        raise Invalid(
            f"{quoted(value)} is not a device's path. "
            "Use one from /dev/serial/by-path, or run `sabacc setup` to find it."
        )
    return os.path.normpath(path)


def _reader(value: Any) -> str:
    path = _path(value)
    return path.lower() if re.match("usb(:|$)", path, re.IGNORECASE) else path
