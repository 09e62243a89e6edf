"""docs/history.md lists each kind of step in history.json, as the events have it."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from controller.engine.events import Entry, SeatEvent
from controller.journal.records import EVENTS

PAGE = (Path(__file__).parents[3] / "docs" / "history.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `([A-Z]\w+)` \|(.*?)\|(.*)\|$", PAGE, re.MULTILINE)
STEPS = {
    name: kind
    for name, kind in EVENTS.items()
    if kind not in (SeatEvent, Entry) and kind.__module__.startswith("controller.")
}


def test_every_step_is_listed_with_its_fields():
    listed = {name: set(re.findall(r"`(\w+)`", named)) for name, named, _ in ROWS}
    assert listed == {name: {each.name for each in fields(kind)} for name, kind in STEPS.items()}


def test_every_value_that_a_field_chooses_from_is_named():
    meanings = {name: meaning for name, _, meaning in ROWS}
    missing = [
        (name, value)
        for name, kind in STEPS.items()
        for field, hint in get_type_hints(kind).items()
        if field != "game"
        for option in (hint, *get_args(hint))
        if get_origin(option) is Literal
        for value in get_args(option)
        if f"`{value}`" not in meanings.get(name, "")
    ]
    assert missing == []
