"""Talking to a maker at a terminal. Names and paths are printed as text, never as markup."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from controller.numerals import NUMERALS

MARKS = {"ok": "green", "note": "yellow", "FAIL": "bold red"}


def button_name(button: str) -> str:
    if button in ("1", "2", "3", "4"):
        return NUMERALS[int(button) - 1]
    return "OK" if button == "ok" else button.capitalize()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def plain(text: str, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text), style, overflow="fold")


class Terminal:
    def __init__(self) -> None:
        self.console = Console(highlight=False)

    def heading(self, title: str) -> None:
        self.console.print()
        self.console.print(plain(title, "bold underline"))

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(plain(text, style))

    def aside(self, text: str) -> None:
        self.mark("", text, style="dim italic")

    def instruct(self, text: str) -> None:
        self.mark(">", text, style="bold cyan")

    def mark(self, mark: str, text: str, remedy: str = "", style: str = "") -> None:
        """A line with a word in the margin, which says the same as its colour."""
        grid = Table.grid(padding=(0, 1))
        grid.add_column(width=4, justify="right")
        grid.add_column(overflow="fold")
        grid.add_row(plain(mark, MARKS.get(mark, style)), plain(text, style))
        if remedy:
            grid.add_row("", plain(remedy, "italic"))
        self.console.print(grid)

    def working(self, text: str) -> AbstractContextManager[object]:
        return self.console.status(plain(text, "dim"))

    def confirm(self, question: str, default: bool = True) -> bool:
        return click.confirm(question, default)

    def choose(self, question: str, choices: Mapping[str, str], default: str | None) -> str:
        """Offer words with their meanings, and take one, or just its beginning."""
        self.say(question, "bold")
        grid = Table.grid(padding=(0, 2))
        for word, meaning in choices.items():
            grid.add_row(plain(f"  {word}", "bold"), plain(meaning))
        self.console.print(grid)

        def match(answer: str) -> str:
            matches = [word for word in choices if word.startswith(answer.strip().lower())]
            if len(matches) != 1:
                raise click.UsageError(f"Type one of: {', '.join(choices)}.")
            return matches[0]

        prompt = "Your choice" if default else f"Type {' or '.join(choices)}"
        return str(click.prompt(prompt, default, value_proc=match))
