"""The [[seat]] sections of table.toml."""

import os.path
import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from controller.config.errors import quoted
from controller.engine.fields import AnyCase, Between, Flag, line, wrong
from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.engine.names import Name, likeness, unnamed
from controller.file_keys import mistake, section, several
from firmware.seat.pins import EINK_CS

PadKind = Literal["slots", "tap", "board", "none"]
Display = Literal["eink", "led", "cards", "hand", "none"]

UID_BYTES = (4, 7, 10)  # the three sizes in ISO 14443-3


def _hex(value: str) -> str:
    return re.sub(r"[\s:-]", "", value).upper().removeprefix("0X")


def _uid(value: str) -> str:
    digits = _hex(value)
    if not re.fullmatch("[0-9A-F]*", digits) or len(digits) / 2 not in UID_BYTES:
        advice = 'as in "04A1B2C3D4E580", or run `sabacc setup` to read the cards.'
        raise wrong("uid", advice=f"is not a UID. Write 8, 14 or 20 hex digits, {advice}")
    return digits


def _board_id(value: str) -> str:
    if not re.fullmatch("[0-9A-F]{1,32}", _hex(value)):
        raise wrong("board_id", advice="is not a board's hex id. Run `sabacc setup` to read it.")
    return _hex(value)


def _path(path: str) -> str:
    if "…" in path or re.match("(tty|com|udp):", path, re.IGNORECASE):
        advice = "Use one from /dev/serial/by-path, or run `sabacc setup` to find it."
        raise wrong("path", advice=f"is not a device's path. {advice}")
    return path.lower() if re.match("usb(:|$)", path, re.IGNORECASE) else os.path.normpath(path)


Text = Annotated[str, line(1024)]
Device = Annotated[Text, AfterValidator(_path)]
BoardId = Annotated[Text, AfterValidator(_board_id)]


@section
@dataclass(frozen=True)
class SeatConfig:
    name: Name
    bot: Flag = False
    places: Annotated[int, Between(MIN_PLACES, MAX_PLACES)] = MIN_PLACES
    # The UIDs of its chip cards, from I, in upper-case hex.
    cards: Annotated[tuple[Annotated[Text, AfterValidator(_uid)], ...], several(0, MAX_PLACES)] = ()
    pad: Annotated[PadKind, AnyCase()] = "none"
    readers: Annotated[tuple[Device, ...], several(0, MAX_PLACES)] = ()
    display: Annotated[Display, AnyCase()] = "none"
    board: Device | None = None
    board_id: BoardId | None = None
    fast_ink: Flag = False
    live_cards: Annotated[tuple[BoardId, ...], several(0, MAX_PLACES)] = ()  # their ids, from I

    @property
    def has_panel(self) -> bool:
        """Whether it has a seat board's displays and buttons. A live seat's board only reads."""
        return self.display in ("eink", "led")

    @property
    def has_hand_board(self) -> bool:
        """Whether its one live card shows the whole hand."""
        return len(self.live_cards) == 1


def with_defaults(seats: Any) -> Any:
    """What a seat does not say follows from the devices that it names."""
    if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
        raise wrong("tuple_type")
    return [_defaults(seat, number) | seat for number, seat in enumerate(seats, 1)]


def _defaults(seat: dict[str, Any], number: int) -> dict[str, Any]:
    if readers := seat.get("readers"):
        pad = "slots" if isinstance(readers, list) and readers[1:] else "tap"
    else:
        pad = "board" if "board" in seat and seat.get("cards") else "none"
    display = "cards" if seat.get("live_cards") else "eink" if "board" in seat else "none"
    defaults: dict[str, Any] = {"name": unnamed(number), "pad": pad, "display": display}
    if _count(seat.get("live_cards")) == 1:
        defaults["display"] = "hand"
        defaults["places"] = MIN_PLACES if _count(seat.get("cards")) == MIN_PLACES else MAX_PLACES
    return defaults


def _count(listed: object) -> int:
    return len(listed) if isinstance(listed, list) else 0


def check_seats(seats: tuple[SeatConfig, ...]) -> None:
    if not seats:
        raise mistake("[[seat]] is missing. Add one for each seat, or run `sabacc setup`.")
    if len(seats) > MAX_SEATS:
        raise mistake(f"[[seat]] is there {len(seats)} times. Keep at most {MAX_SEATS} seats.")
    owners: dict[tuple[str, str], tuple[int, bool]] = {}
    for number, seat in enumerate(seats, 1):
        if problem := _unworkable(seat):
            raise mistake(f"seat {number}: {problem}")
        claims = [
            ("name", "name", seat.name),
            *(("cards", "UID", uid) for uid in seat.cards),
            *(("live_cards", "live card", card) for card in seat.live_cards),
            *(("readers", "device", path) for path in seat.readers),
            *([("board", "device", seat.board)] if seat.board else []),
            *([("board_id", "board id", seat.board_id)] if seat.board_id else []),
        ]
        for key, kind, value in claims:
            shareable = key == "readers" and seat.pad == "tap"
            claim = (kind, likeness(value) if kind == "name" else value)
            if claim in owners and not (shareable and owners[claim][1]):
                owner = owners[claim][0]
                where = "listed twice" if owner == number else f"already used by seat {owner}"
                problem = f"the {kind} {quoted(value)} is {where}. {_SHARING_ADVICE[key]}"
                raise mistake(f"seat {number}: {key}: {problem}")
            owners[claim] = number, shareable


_SHARING_ADVICE = {
    "name": "Give each seat a name of its own.",
    "cards": "Every chip card has a UID of its own: `sabacc setup` reads them.",
    "live_cards": "Give each place a card of its own: `sabacc setup` finds them.",
    "readers": 'Name another reader: only seats with pad = "tap" may share one.',
    "board": "Give each seat a board of its own.",
    "board_id": "Remove the line, or run `sabacc setup` to read each board's id.",
}


def _unworkable(seat: SeatConfig) -> str | None:
    pad, wanted = f'pad = "{seat.pad}"', {"slots": seat.places, "tap": 1}.get(seat.pad, 0)
    if seat.cards and len(seat.cards) != seat.places:
        return f"cards: {len(seat.cards)} given. List exactly {seat.places}, one for each place."
    if len(seat.readers) != wanted:
        given = f"{len(seat.readers)} given, but {pad} takes {wanted or 'none'}"
        remedy = f"List exactly {wanted}" if wanted else "Remove readers"
        return f"readers: {given}. {remedy}, or choose another pad."
    if seat.pad != "none" and not seat.cards:
        remedy = "List the UIDs, or run `sabacc setup` to read them."
        return f"cards is missing, and {pad} needs them. {remedy}"
    if not seat.board and (seat.pad == "board" or seat.has_panel):
        user = pad if seat.pad == "board" else f'display = "{seat.display}"'
        return f'board is missing, and {user} needs one. Add: board = "/dev/serial/by-id/…"'
    if seat.board and seat.display == "none":
        remedy = 'Remove board, or set display to "eink" or "led".'
        return f'board: a seat with display = "none" has no board. {remedy}'
    if seat.has_panel and seat.places > len(EINK_CS):
        return f"places: a seat board has {len(EINK_CS)} displays. Remove places."
    if seat.board_id and not seat.board:
        return "board_id: the seat has no board. Remove board_id, or add board."
    if seat.fast_ink and seat.display not in ("eink", "cards", "hand"):
        return f'fast_ink: display = "{seat.display}" has no e-ink. Remove fast_ink.'
    return _unworkable_cards(seat)


def _unworkable_cards(seat: SeatConfig) -> str | None:
    given = len(seat.live_cards)
    display = f'display = "{seat.display}"'
    if seat.display not in ("cards", "hand"):
        only = 'only display = "cards" or "hand" has them'
        return f"live_cards: {only}. Change one of the two." if given else None
    if not given:
        return f"live_cards is missing, and {display} needs them. Run `sabacc setup`."
    if given > 1 and seat.display == "hand":
        return f"live_cards: {given} given, but {display} takes one. Change one of the two."
    if given not in (1, seat.places):
        remedy = "List one for each place, or one for the whole hand."
        return f"live_cards: {given} given, but places = {seat.places}. {remedy}"
    if seat.board and seat.pad != "board":
        return 'board: beside live cards it is only a pad. Remove board, or set pad = "board".'
    return None
