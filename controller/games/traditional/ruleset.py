"""The game's parts gathered, and the keys of its variant files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from controller.decks.character_values import every_one_of
from controller.decks.traditional.art import LOOK
from controller.decks.traditional.cards import CHARACTERS
from controller.engine.fields import Between, Flag, one_of
from controller.engine.limits import MAX_VALUE, Hands
from controller.file_keys import Title, example, section
from controller.games.ruleset import Rounds, Ruleset
from controller.games.traditional import computer, words
from controller.games.traditional.rules import Traditional


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Our Traditional"')]
    values: Annotated[
        dict[Annotated[str, one_of(CHARACTERS)], Annotated[int, Between(-MAX_VALUE, MAX_VALUE)]],
        every_one_of(CHARACTERS),
    ]
    target: Annotated[int, Between(2, MAX_VALUE)] = 23
    positive_wins: Flag = True
    rounds: Rounds = 10
    call_from_round: Rounds = 2
    penalty_percent: Annotated[int, Between(0, 100)] = 10
    stasis_turns_up: Flag = True
    sudden_demise: Flag = True
    hands: Hands = 10

    def variant(self, id: str) -> Traditional:
        return Traditional(id, **vars(self))


RULESET = Ruleset(
    *(Path(__file__).parent, Traditional, VariantFile, LOOK, words, computer),
    order=2,
)
