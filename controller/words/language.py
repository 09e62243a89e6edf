"""gettext, in whichever language the current thread is speaking."""

import gettext as catalogues
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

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
