"""The game's parts gathered, and the keys of its variant files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from controller.decks.kessel.art import LOOK
from controller.engine.fields import Between
from controller.engine.limits import MAX_VALUE, Credits
from controller.file_keys import Title, example, section
from controller.games.kessel import computer, words
from controller.games.kessel.rules import Kessel
from controller.games.ruleset import Rounds, Ruleset


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Our Kessel"')]
    credits: Credits = 6
    rounds: Rounds = 3
    stake: Credits = 1
    sabacc_tax: Annotated[int, Between(0, MAX_VALUE)] = 1

    def variant(self, id: str) -> Kessel:
        return Kessel(id, **vars(self))


RULESET = Ruleset(
    *(Path(__file__).parent, Kessel, VariantFile, LOOK, words, computer),
    order=4,
    objection=words.objection,
)
