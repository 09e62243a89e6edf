"""The game's parts gathered, the keys of its variant files, and its options for `sabacc score`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from controller.decks.spike.art import LOOK
from controller.decks.spike.cards import SUITS
from controller.engine.fields import Between
from controller.engine.limits import Hands
from controller.file_keys import Title, example, section, several
from controller.games.coruscant import computer, words
from controller.games.coruscant.rules import Coruscant, Dice, TargetRolled
from controller.games.ruleset import Ruleset, ScoreOption

Faces = Annotated[tuple[Annotated[int, Between(-20, 20)], ...], several(1, 20), example("[0, 5]")]


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Our Shift"')]
    gold_die: Faces = (0, 0, 5, -5, 10, -10)
    hands: Hands = 10

    def variant(self, id: str) -> Coruscant:
        return Coruscant(id, **vars(self))


TARGET = ScoreOption(
    lambda variant: [str(face) for face in sorted({*variant.gold_die})],
    "In Coruscant Shift, what the gold die shows.",
    lambda variant, rules, face: (replace(variant, target=int(face)), rules),
)
SUIT = ScoreOption(
    SUITS,
    "In Coruscant Shift, what the silver die shows.",
    lambda variant, rules, suit: (replace(variant, suit=suit), rules),
)
RULESET = Ruleset(
    *(Path(__file__).parent, Coruscant, VariantFile, LOOK, words, computer),
    order=5,
    medals=words.medals,
    cues={"target": (TargetRolled, Dice._fields)},
    api_table=Dice()._asdict(),
    score_options={"suit": SUIT, "target": TARGET},
)
