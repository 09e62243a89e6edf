"""The game's parts gathered, and the keys of its variant files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from controller.decks.spike.art import LOOK
from controller.engine.fields import Flag
from controller.engine.limits import Hands
from controller.file_keys import Title, example, section
from controller.games.ruleset import Rounds, Ruleset
from controller.games.spike import computer, words
from controller.games.spike.rules import Spike


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Our Spike"')]
    rounds: Rounds = 3
    stasis: Flag = False
    hands: Hands = 10

    def variant(self, id: str) -> Spike:
        return Spike(id, **vars(self))


RULESET = Ruleset(
    *(Path(__file__).parent, Spike, VariantFile, LOOK, words, computer),
    order=3,
    medals=words.medals,
)
