"""The seats of the file: who sits there, and which hardware is whose."""

import os.path
import re
from collections.abc import Iterable
from itertools import count

import click
from pydantic import ValidationError

from controller.config.document import advice
from controller.engine.fields import SWITCHES, adapter
from controller.engine.names import Name, likeness
from controller.maker.setup.config_file import ConfigFile
from controller.maker.setup.hardware import Keys
from controller.maker.setup.probing import Devices

PAD_WORDS = {"slots": "a slots pad", "tap": "a tap pad", "board": "a board pad"}
DISPLAY_WORDS = {
    "eink": "e-ink displays",
    "led": "LED displays",
    "cards": "live cards",
    "hand": "the whole hand on one live card",
}


def describe_seat(seat: Keys) -> str:
    pad = PAD_WORDS.get(_word(seat, "pad"), "")
    display = DISPLAY_WORDS.get(_word(seat, "display"), "a phone")
    if seat.get("fast_ink") is True:
        display = f"fast {display}"
    kit = " and ".join(filter(None, [display, pad]))
    return f"{seat['name']}, {'a computer player' if is_computer(seat) else f'with {kit}'}"


def is_computer(seat: Keys) -> bool:
    return SWITCHES.get(_word(seat, "bot"), False)


def is_wired(seat: Keys) -> bool:
    return (_word(seat, "pad"), _word(seat, "display")) != ("none", "none")


def likeliest_kit(file: ConfigFile, number: int) -> Keys:
    """That of the seat itself if it is wired, or else of the nearest that is. Empty for none."""
    wired = {n: seat for n, seat in enumerate(file.seats(), 1) if is_wired(seat)}
    if not wired:
        return {}
    seat = wired[min(wired, key=lambda n: abs(n - number))]
    return {
        "pad": _word(seat, "pad"),
        "display": "hand" if len(_listed(seat, "live_cards")) == 1 else _word(seat, "display"),
        "places": seat.get("places"),
    }


def has_tap_pad(file: ConfigFile, number: int) -> bool:
    """Whether another seat has a pad that this one may share."""
    return any(_word(seat, "pad") == "tap" for seat in _others(file, number).values())


def usual_name(file: ConfigFile, number: int, *, computer: bool) -> str:
    """A person does not take over a computer's name, nor a computer a person's."""
    for seat in file.seats()[number - 1 : number]:
        if is_computer(seat) == computer:
            return str(seat["name"])
    names = (f"{'Droid' if computer else 'Player'} {n}" for n in count(number))
    return next(name for name in names if likeness(name) not in _names(file, number))


def renumbering(file: ConfigFile, number: int) -> str:
    """What the removal of this seat does to the others, and to a match."""
    name, *later = (seat["name"] for seat in file.seats()[number - 1 :])
    leaves = f"In a match under way, {name} leaves once the hand is over."
    if not later:
        return f"{leaves} No other seat changes."
    moves = ", ".join(f"{each} becomes seat {n}" for n, each in enumerate(later, number))
    return (
        f"{leaves} {moves}. They keep their credits, scores and phones. In mid-hand they do "
        "without their displays, buttons and pads until the next deal. To keep the numbers, "
        "answer no, and remove the player on the dealer console instead."
    )


def ask_name(file: ConfigFile, number: int, default: str) -> str:
    others = _names(file, number)

    def free_name(answer: str) -> str:
        try:
            name: str = adapter(Name).validate_python(answer.encode().decode())
        except ValidationError as invalid:
            raise click.UsageError(advice(invalid.errors()[0])) from None
        if likeness(name) in others:
            raise click.UsageError(f"Seat {others[likeness(name)]} has that name. Choose another.")
        return name

    while True:
        try:
            return str(click.prompt("Name", default, value_proc=free_name))
        except UnicodeError:  # as when a terminal's backspace takes half of a Cyrillic letter
            click.echo("Error: That is not UTF-8. Type the name again, without backspace.")


def is_listed(file: ConfigFile, path: str) -> bool:
    return any(_device(path) in _claims(seat) for seat in file.seats())


def unclaimed(devices: Devices, file: ConfigFile, number: int) -> Devices:
    taken = {claim for seat in _others(file, number).values() for claim in _claims(seat)}
    return Devices(
        [path for path in devices.readers if _device(path) not in taken],
        {path: hello for path, hello in devices.boards.items() if _device(path) not in taken},
    )


def free_cards(enrolled: Iterable[str], file: ConfigFile, number: int = 0) -> list[str]:
    """The live cards that no seat has, after those of this one in their present order."""
    taken = {claim for seat in _others(file, number).values() for claim in _claims(seat)}
    own = [
        card for seat in file.seats()[number - 1 : number] for card in _listed(seat, "live_cards")
    ]
    free = [card for card in enrolled if card not in taken]
    return sorted(free, key=lambda card: own.index(card) if card in own else len(own))


def tags(file: ConfigFile) -> set[str]:
    return {claim for seat in file.seats() for claim in _claims({"cards": seat.get("cards", [])})}


def rivals(file: ConfigFile, number: int, keys: Keys) -> list[int]:
    """The other seats that have one of these cards or devices, and may not share it."""
    found = []
    for other, seat in _others(file, number).items():
        taps = keys["pad"] == "tap" and len(_listed(seat, "readers")) == 1
        if _claims(seat) & _claims(keys | {"readers": []} if taps else keys):
            found.append(other)
    return found


def _others(file: ConfigFile, number: int) -> dict[int, Keys]:
    return {n: seat for n, seat in enumerate(file.seats(), 1) if n != number}


def _names(file: ConfigFile, number: int) -> dict[str, int]:
    return {likeness(str(seat["name"])): n for n, seat in _others(file, number).items()}


def _word(seat: Keys, key: str) -> str:
    return str(seat.get(key)).strip().lower()


def _claims(seat: Keys) -> set[str]:
    ids = _listed(seat, "cards") + _listed(seat, "board_id") + _listed(seat, "live_cards")
    paths = _listed(seat, "readers") + _listed(seat, "board")
    return {re.sub(r"[\s:-]", "", each).upper() for each in ids} | set(map(_device, paths))


def _listed(seat: Keys, key: str) -> list[str]:
    value = seat.get(key, [])
    return [str(each) for each in value] if isinstance(value, list) else [str(value)]


def _device(path: str) -> str:
    """The same for a device's every name."""
    return os.path.realpath(path.replace("\0", ""))
