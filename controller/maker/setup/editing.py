"""Changing the keys of a TOML table without losing a comment, or moving one from its subject."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Table

STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#(.*)""")


def update(table: Any, keys: Mapping[str, Any]) -> None:
    """A key whose value is None is removed."""
    if not isinstance(table, Table):  # inline or dotted, and so with no comments of its own
        for key, value in keys.items():
            _set(table, key, value)
        return
    # The blank lines and comments at a table's end introduce the next, so new keys go above them.
    body = table.value.body
    tail = []
    while body and body[-1][0] is None:
        tail.append(body.pop())
    for key, value in keys.items():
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
    text = f"{item.as_string()} {item.trivia.comment}"
    return [comment.strip() for comment in STRING_OR_COMMENT.findall(text) if comment]
