"""The game's parts gathered, and the keys of its variant files."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from controller.decks.character_values import every_one_of
from controller.decks.four_card.art import LOOK
from controller.decks.four_card.cards import CHARACTERS, DECK
from controller.decks.suits import RANKS, SUITS
from controller.engine.fields import Between, one_of
from controller.engine.house import HouseRules, house_rules
from controller.engine.limits import MAX_VALUE
from controller.engine.variant import Variant
from controller.file_keys import Title, example, mistake, section, several
from controller.games.four_card import computer, words
from controller.games.four_card.hands import HAND_SIZE
from controller.games.four_card.rules import FourCard, OpenSeat
from controller.games.ruleset import Ruleset, ScoreOption

BUILT_IN = (
    *("old-republic", "mos-eisley", "alliance", "corellian", "cloud-city", "new-republic"),
    *("imperial", "corporate-sector", "imperial-classic", "alliance-classic", "crseih-station"),
)
CARDS = tuple(dict.fromkeys(DECK))
PATTERNS = (*CARDS, *SUITS, *RANKS, *(f"numbered-{suit}" for suit in SUITS))
PATTERN_ADVICE = f"Name a card, a suit, a rank, or numbered-coins and the like. {LOOK.advice}"

Count = Annotated[int, Between(0, HAND_SIZE)]
Counts = Annotated[tuple[Count, ...], several(1, HAND_SIZE + 1), example("[0, 1, 2]")]


@section
@dataclass
class Special:
    name: Annotated[Title, example('"Jedi"')]
    cards: Annotated[
        tuple[Annotated[str, one_of(PATTERNS, PATTERN_ADVICE)], ...],
        several(1, HAND_SIZE),
        example('["smuggler", "smuggler", "ace"]'),
    ]

    def __post_init__(self) -> None:
        for entry, count in Counter(self.cards).items():
            if entry in CARDS and count > (copies := DECK.count(entry)):
                listed = f'"{entry}" is listed {count} times, but the deck has {copies}'
                raise mistake(f"cards: {listed}. Replace one.")


@section
@dataclass
class Privilege:
    cards: Annotated[
        tuple[Annotated[str, one_of(CARDS, LOOK.advice)], ...],
        several(1, len(CHARACTERS)),
        example('["jedi-master"]'),
    ]
    exchange: Counts


@section
@dataclass
class VariantFile:
    name: Annotated[Title, example('"Kessel Run"')]
    exchange: Counts
    values: Annotated[
        dict[Annotated[str, one_of(CHARACTERS)], Annotated[int, Between(-MAX_VALUE, MAX_VALUE)]],
        every_one_of(CHARACTERS),
    ]
    special: Special
    privilege: Privilege | None = None

    def variant(self, id: str) -> FourCard:
        extra = self.privilege
        return FourCard(
            id,
            self.name,
            values=self.values,
            exchange=tuple(sorted({*self.exchange})),
            special_name=self.special.name,
            special=self.special.cards,
            privilege_cards=tuple(dict.fromkeys(extra.cards)) if extra else (),
            privilege_exchange=tuple(sorted({*self.exchange, *extra.exchange})) if extra else (),
        )


def _with_array_rule(
    variant: FourCard, rules: HouseRules, choice: str
) -> tuple[Variant, HouseRules]:
    return variant, house_rules(rules.flat() | {"idiots_array": choice})


ARRAY_RULES = FourCard.house_rules["idiots_array"]
ARRAY_HELP = "The house rule on which cards count as the array's 2 and 3."
RULESET = Ruleset(
    *(Path(__file__).parent, FourCard, VariantFile, LOOK, words, computer),
    order=1,
    variants_first=BUILT_IN,
    badges=words.badges,
    house_rules=words.house_rules,
    api_seat=OpenSeat()._asdict(),
    score_options={
        "idiots_array": ScoreOption(ARRAY_RULES, ARRAY_HELP, _with_array_rule, ARRAY_RULES[0])
    },
)
