"""Players' names, as people really type and paste them."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator

from controller.engine.fields import wrong
from controller.engine.limits import MAX_NAME

# Persian, Indic scripts and emoji are spelled with joiners, variation selectors and tags.
SPELLING = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e01ef]")
# Unicode counts these as letters or marks, but they leave no ink.
BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]")


def likeness(name: str) -> str:
    """Two names with the same likeness look like one, and so cannot both be at the table."""
    return " ".join(SPELLING.sub("", unicodedata.normalize("NFKC", name)).casefold().split())


def unnamed(seat: int) -> str:
    """What a player is called until someone gives a name."""
    return f"Seat {seat}"


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"Seat \d", name))


def _tidy(value: Any) -> str:
    """What nobody can see, such as a keyboard's direction marks, is dropped and not refused."""
    if not isinstance(value, str):
        raise wrong("line", most=MAX_NAME, why="type")
    seen = (c for c in value if unicodedata.category(c) != "Cf" or SPELLING.match(c))
    name = unicodedata.normalize("NFC", " ".join(BLANKS.sub(" ", "".join(seen)).split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise wrong("name", most=MAX_NAME, why="unprintable")
    inked = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
    if not inked or len(name) > MAX_NAME:
        raise wrong("name", most=MAX_NAME, why="length")
    return name


Name = Annotated[str, BeforeValidator(_tidy)]
