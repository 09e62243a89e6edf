"""The fields of a JSON request. One of the wrong kind is a 400 that names it."""

from collections.abc import Collection
from typing import Any, NoReturn, TypeVar

from werkzeug.exceptions import BadRequest

from controller.game.cards import PLACES
from controller.game.rules import MAX_SEATS
from controller.words.language import _

Choice = TypeVar("Choice", bound=str)


class Fields:
    def __init__(self, body: dict[str, Any]) -> None:
        self._body = body

    def given(self, name: str) -> bool:
        return self._body.get(name) is not None

    def whole(self, name: str, least: int, most: int) -> int:
        value = self._body.get(name)
        if type(value) is not int or not least <= value <= most:  # isinstance lets True by
            wrong = _("“%(field)s” must be a whole number from %(least)s to %(most)s.")
            _refuse(wrong, name, least=least, most=most)
        return value

    def seconds(self, name: str, least: int, most: int) -> float:
        value = self._body.get(name)
        if not isinstance(value, int | float) or type(value) is bool or not least <= value <= most:
            wrong = _("“%(field)s” must be a number from %(least)s to %(most)s.")
            _refuse(wrong, name, least=least, most=most)
        return float(value)

    def flag(self, name: str) -> bool:
        value = self._body.get(name, False)
        if not isinstance(value, bool):
            _refuse(_("“%(field)s” must be true or false."), name)
        return value

    def text(self, name: str, longest: int) -> str:
        value = self._body.get(name)
        if not isinstance(value, str) or not 0 < len(value.strip()) <= longest:
            wrong = _("“%(field)s” must be text, with a length from 1 to %(most)s.")
            _refuse(wrong, name, most=longest)
        if any("\ud800" <= character <= "\udfff" for character in value):
            _refuse(_("“%(field)s” has a broken character in it. Type it again."), name)
        return value.strip()

    def choice(self, name: str, choices: Collection[Choice]) -> Choice:
        value = self._body.get(name)
        known = {choice.casefold(): choice for choice in choices}
        if not isinstance(value, str) or value.casefold() not in known:
            _refuse(_("“%(field)s” must be one of: %(choices)s."), name, choices=", ".join(choices))
        return known[value.casefold()]

    def seat(self) -> int:
        return self.whole("seat", 1, MAX_SEATS)

    def place(self) -> int:
        return self.whole("place", PLACES[0], PLACES[-1])

    def places(self) -> tuple[int, ...]:
        value = self._body.get("places")
        if (
            not isinstance(value, list)
            or any(type(place) is not int or place not in PLACES for place in value)
            or len(set(value)) < len(value)
        ):
            _refuse(_("“%(field)s” must list different cards, numbered 1 to 4."), "places")
        return tuple(value)


def _refuse(sentence: str, field: str, **words: object) -> NoReturn:
    raise BadRequest(sentence % {"field": field, **words})
