"""The game's parts gathered, and the keys of its variant files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from controller.decks.spike.art import LOOK
from controller.engine.fields import Between
from controller.file_keys import Title, section
from controller.games.ruleset import Ruleset
from tests.games.quarry import computer, words
from tests.games.quarry.rules import Quarry


@section
@dataclass
class VariantFile:
    name: Title
    cards: Annotated[int, Between(3, 5)]

    def variant(self, id):
        return Quarry(id, **vars(self))


RULESET = Ruleset(
    *(Path(__file__).parent, Quarry, VariantFile, LOOK, words, computer),
    medals=words.medals,
    badges=words.badges,
    house_rules=words.house_rules,
)
