"""gettext, in whichever language the current thread is speaking, and the smallest phrases."""

import gettext as catalogues
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from controller.engine.names import is_unnamed
from controller.numerals import NUMERALS

LANGUAGES = {"en": "English", "ru": "Русский"}
LOCALES = Path(__file__).parent / "locales"

_language = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def spoken() -> str:
    return _language.get()


@cache
def _catalogue(language: str) -> catalogues.NullTranslations:
    return catalogues.translation("sabacc", LOCALES, [language], fallback=True)


def gettext(message: str) -> str:
    return _catalogue(spoken()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(spoken()).ngettext(one, many, abs(count))


def pgettext(context: str, message: str) -> str:
    return _catalogue(spoken()).pgettext(context, message)


_ = gettext


class SeatName(str):
    """What a player with no name is called. It is stored in English, and printed translated."""

    def __str__(self) -> str:
        return _("Seat %(seat)s") % {"seat": self[-1]}


def player_name(name: str) -> str:
    return SeatName(name) if is_unnamed(name) else name


def signed(number: int | str) -> str:
    return str(number).replace("-", "−")


def with_sign(number: int) -> str:
    return f"+{number}" if number > 0 else signed(number)


def addition(values: Sequence[int]) -> str:
    first, *rest = values
    return signed(first) + "".join(f" {'−' if value < 0 else '+'} {abs(value)}" for value in rest)


def numerals(places: Iterable[int]) -> str:
    return ", ".join(NUMERALS[place - 1] for place in sorted(places))


def points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": signed(count)}


def all_of(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    if not most:
        return last
    return _("%(most)s and %(last)s") % {"most": ", ".join(most), "last": last}


def one_of(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    if not most:
        return last
    return _("%(most)s or %(last)s") % {"most": ", ".join(most), "last": last}
