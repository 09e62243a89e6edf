import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from controller.cli.options import friendly_errors, variants_dir_option
from controller.config.errors import ConfigError, quoted, suggestion
from controller.config.variants import DEFAULT_VARIANT, find_variant, usable_variants
from controller.engine.fields import as_id
from controller.engine.house import HouseRules
from controller.engine.variant import Card, Variant, Worth
from controller.games.known import RULESETS, card_name, reference, words_of
from controller.language import one_of, signed

SPELLING = str.maketrans(",;\"'_−–", "    ---")
MAX_LINE = 1000
OPTIONS = {name: each for game in RULESETS.values() for name, each in game.score_options.items()}


def games_options(command: Any) -> Any:
    for name, option in OPTIONS.items():
        choices = option.choices
        command = click.option(
            f"--{as_id(name)}",
            type=str if callable(choices) else click.Choice(choices, case_sensitive=False),
            default=option.default,
            show_default=True,
            help=option.help,
        )(command)
    return command


@click.command()
@click.option(
    "--variant",
    "variant_id",
    metavar="ID",
    default=DEFAULT_VARIANT,
    show_default=True,
    help="One of those that `sabacc variants` lists.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a hand.")
@games_options
@variants_dir_option
@click.argument("cards", nargs=-1, metavar="CARD... | -")
@friendly_errors()
def command(
    variant_id: str, as_json: bool, data_dir: Path, cards: tuple[str, ...], **given: str | None
) -> None:
    """Explain what a hand is worth.

    A card is an id from the variant's deck, such as coins-7. With "-", read one hand a line from
    standard input.
    """
    variant = find_variant(usable_variants(data_dir / "variants"), variant_id)
    variant, rules = _with_options(variant, given)
    hands = _piped_hands(variant) if cards == ("-",) else [_parse(" ".join(cards), variant)]
    gap = ""
    for hand in hands:
        worth = variant.appraise(hand, rules)
        rank = variant.strength(variant.rank(variant.values_of(hand), worth, hand))
        sys.stdout.write(_json(worth, rank) if as_json else gap + _explain(hand, worth, variant))
        gap = "\n"


def _with_options(variant: Variant, given: dict[str, str | None]) -> tuple[Variant, HouseRules]:
    rules, own = HouseRules(), RULESETS[variant.game].score_options
    for name, option in OPTIONS.items():
        flag, value = f"--{as_id(name)}", given[name]
        if name in own:
            choices = option.choices(variant) if callable(option.choices) else option.choices
            if (choice := str(value).replace("−", "-").removeprefix("+")) not in choices:
                raise ConfigError(f"{variant.name} needs {flag}: {one_of(choices)}.")
            variant, rules = option.apply(variant, rules, choice)
        elif value is not None and option.default is None:
            raise ConfigError(f"{variant.name} has no {flag}. Leave it out, or change --variant.")
    return variant, rules


def _piped_hands(variant: Variant) -> Iterator[list[Card]]:
    lines = TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE + 1), ""), 1):
        try:
            if len(line) > MAX_LINE:
                raise ConfigError(f"Longer than {MAX_LINE} characters. Give one hand a line.")
            if "\0" in line:
                raise ConfigError("Not UTF-8 text. Save the file as UTF-8.")
            if line.strip(" ,;\t\n"):
                yield _parse(line, variant)
        except ConfigError as error:
            raise ConfigError(f"standard input, line {number}: {error}") from None


@cache
def _json(worth: Worth, rank: int) -> str:
    facts = {key: value for key, value in vars(worth).items() if value is not None}
    return json.dumps({**facts, "rank": rank}) + "\n"


def _explain(hand: list[Card], worth: Worth, variant: Variant) -> str:
    words, values = words_of(variant), variant.values_of(hand)
    names = (card_name(card, variant.game) for card in hand)
    lines = [
        f"{reference(variant).name} rules",
        *(f"  {name:<22}{signed(value):>4}" for name, value in zip(names, values, strict=True)),
        f"  {words.arithmetic(values, worth)}",
        words.explain(worth, variant),
    ]
    return "\n".join(lines) + "\n"


def _parse(text: str, variant: Variant) -> list[Card]:
    cards, copies = text.lower().translate(SPELLING).split(), _copies(type(variant))
    for card in cards:
        if card not in copies:
            raise ConfigError(f"{quoted(card)} is not a card. {_advice(card, variant)}")
        if cards.count(card) > copies[card]:
            counts = f"{cards.count(card)} times, but the deck has {copies[card]}"
            raise ConfigError(f'"{card}" is there {counts}. Replace one.')
    if len(cards) not in variant.hand_sizes:
        sizes, sample = one_of(variant.hand_sizes), variant.deck[6::20][: variant.hand_sizes[0]]
        raise ConfigError(
            f"A hand is {sizes} cards, not {len(cards)}. For example: {' '.join(sample)}"
        )
    if objection := RULESETS[variant.game].objection(cards):
        raise ConfigError(objection)
    return cards


@cache
def _copies(game: type[Variant]) -> Counter[Card]:
    return Counter(game.deck)


def _advice(word: str, variant: Variant) -> str:
    turned = "-".join(reversed(word.replace("-of-", "-").split("-")))  # "ace-of-coins"
    if turned in variant.deck:
        return suggestion(turned, variant.deck)
    advice, (suit, _, number) = RULESETS[variant.game].deck.advice, word.partition("-")
    # A number that is out of range is no slip of the finger.
    misnumbered = not number.isalpha() and f"{suit}-1" in variant.deck
    return advice if misnumbered else suggestion(word, variant.deck, advice)
