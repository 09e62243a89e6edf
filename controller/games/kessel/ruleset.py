"""The game's parts gathered, and the keys of its variant files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from controller.decks.kessel.art import LOOK
from controller.engine.fields import Between
from controller.engine.house import HouseRules
from controller.engine.limits import MAX_VALUE, Credits
from controller.file_keys import Title, example, section
from controller.games.kessel import computer, token_words, words
from controller.games.kessel.rules import Kessel
from controller.games.kessel.showdown import FACES
from controller.games.kessel.token_state import Token, TokenPlayed, with_term
from controller.games.ruleset import Rounds, Ruleset, ScoreOption


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Our Kessel"')]
    credits: Credits = 6
    rounds: Rounds = 3
    stake: Credits = 1
    sabacc_tax: Annotated[int, Between(0, MAX_VALUE)] = 1
    tokens: Annotated[int, Between(0, len(Token))] = 0

    def variant(self, id: str) -> Kessel:
        return Kessel(id, **vars(self))


def _under(
    token: Token, variant: Kessel, rules: HouseRules, given: str
) -> tuple[Kessel, HouseRules]:
    value = int(given) if given.isdigit() else given == "yes"
    return replace(variant, terms=with_term(variant.terms, token, value)), rules


def _option(token: Token, choices: Iterable[object], help: str) -> ScoreOption:
    return ScoreOption(("no", *map(str, choices)), f"Kessel: {help}", partial(_under, token), "no")


RULESET = Ruleset(
    *(Path(__file__).parent, Kessel, VariantFile, LOOK, words, computer),
    order=4,
    variants_first=("kessel",),
    badges=token_words.badges,
    moment=token_words.moment,
    cues={"token": (TokenPlayed, ("token", "target"))},
    api_seat={"tokens": ()},
    score_options={
        "markdown": _option(Token.MARKDOWN, ["yes"], "a sylop is 0."),
        "cook_the_books": _option(Token.COOK_THE_BOOKS, ["yes"], "the higher sabacc wins."),
        "prime_sabacc": _option(Token.PRIME_SABACC, FACES, "the value of the best sabacc."),
    },
    objection=words.objection,
)
