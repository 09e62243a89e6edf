"""Finds the English that is left in a Russian text or page."""

import re
from html.parser import HTMLParser

# Commands, numerals, formats and the like, which a Russian reads in Latin letters too.
LATIN = re.compile(
    r"(sudo )?sabacc (setup|doctor|flash --cards|flash|pin|history repair|variants)|(table)?\.toml"
    r"|true или false|\.local|\b(I|II|III|IV|CSV|JSON|GPIO|IP|Wi-Fi|Shift|English)\b"
    r"|\b(Chromium|JavaScript|Pi)\b"
    r"|\b(Menu|Exit)\b"  # as printed on a live card's buttons
)
READ_OUT = (
    "alt",
    "title",
    "placeholder",
    "aria-label",
    "data-ask",
    "data-done",
    "data-sending",
    "data-trying",
    "data-arrived",
    "data-unanswered",
    "data-again",
)


def english_in(text, names=()):
    for name in names:
        text = text.replace(name, "")
    return set(re.findall(r"[A-Za-z]+", LATIN.sub("", text)))


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.parts = []

    def handle_starttag(self, tag, attrs):
        self.parts += [value for name, value in attrs if name in READ_OUT and value]

    def handle_data(self, data):
        self.parts.append(data)


def words_of(html):
    """All that a page shows or reads out, hidden tabs and questions included."""
    reader = _Reader()
    reader.feed(html)
    return "\n".join(reader.parts)
