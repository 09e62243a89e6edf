import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from io import TextIOWrapper
from pathlib import Path
from typing import Literal, get_args

import click

from controller.cli.options import friendly_errors, variants_dir_option
from controller.config.errors import ConfigError, quoted, suggestion
from controller.config.variants import DEFAULT_VARIANT, find_variant, usable_variants
from controller.game.rules import Card, HouseRules, Variant, Worth
from controller.language import one_of, signed
from controller.rulesets.known import words_of

SPELLING = str.maketrans(",;\"'_−–", "    ---")
MAX_LINE = 1000
ArrayRule = Literal["suit-cards", "by-value"]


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
@click.option(
    "--idiots-array",
    type=click.Choice(get_args(ArrayRule), case_sensitive=False),
    default=HouseRules.idiots_array,
    show_default=True,
    help="The house rule on which cards count as the array's 2 and 3.",
)
@variants_dir_option
@click.argument("cards", nargs=-1, metavar="CARD... | -")
@friendly_errors
def command(
    variant_id: str, as_json: bool, idiots_array: ArrayRule, data_dir: Path, cards: tuple[str, ...]
) -> None:
    """Explain what a hand is worth.

    A card is an id such as coins-7, sabers-ace, jedi-knight, circles+5 or sand-3. With "-",
    read one hand a line from standard input.
    """
    variant = find_variant(usable_variants(data_dir / "variants"), variant_id)
    rules = HouseRules(idiots_array=idiots_array)
    hands = _piped_hands(variant) if cards == ("-",) else [_parse(" ".join(cards), variant)]
    gap = ""
    for hand in hands:
        worth = variant.appraise(hand, rules)
        rank = variant.strength(variant.rank(variant.values_of(hand), worth))
        sys.stdout.write(_json(worth, rank) if as_json else gap + _explain(hand, worth, variant))
        gap = "\n"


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
    return json.dumps({**vars(worth), "rank": rank}) + "\n"


def _explain(hand: list[Card], worth: Worth, variant: Variant) -> str:
    words, values = words_of(variant), variant.values_of(hand)
    names = map(words.card_name, hand)
    lines = [
        f"{words.reference(variant).name} rules",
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
    if objection := words_of(variant).objection(cards):
        raise ConfigError(objection)
    return cards


@cache
def _copies(game: type[Variant]) -> Counter[Card]:
    return Counter(game.deck)


def _advice(word: str, variant: Variant) -> str:
    turned = "-".join(reversed(word.replace("-of-", "-").split("-")))  # "ace-of-coins"
    if turned in variant.deck:
        return suggestion(turned, variant.deck)
    advice, (suit, _, number) = words_of(variant).CARD_ADVICE, word.partition("-")
    # A number out of range, as in "coins-12", is no slip of the finger.
    misnumbered = not number.isalpha() and f"{suit}-1" in variant.deck
    return advice if misnumbered else suggestion(word, variant.deck, advice)
