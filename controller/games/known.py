"""The games that the table plays: one for each folder here that has a `ruleset.py`."""

from importlib import import_module
from pathlib import Path

from controller.engine.house import HouseRules
from controller.engine.variant import Card, Variant
from controller.faces import Face
from controller.games.ruleset import Reference, Ruleset, Words
from controller.language import spoken


def find(folder: Path, package: str) -> dict[str, Ruleset]:
    files = sorted(folder.glob("*/ruleset.py"))
    found = [import_module(f"{package}.{file.parent.name}.ruleset").RULESET for file in files]
    return {each.rules.game: each for each in sorted(found, key=lambda each: each.order)}


RULESETS = find(Path(__file__).parent, __package__)
DEFAULT_GAME = next(iter(RULESETS))
_latest: dict[str, tuple[Variant, Reference]] = {}  # by language


def words_of(variant: Variant) -> Words:
    return RULESETS[variant.game].words


def reference(variant: Variant, rules: HouseRules | None = None) -> Reference:
    if rules:
        return words_of(variant).reference(variant, rules)
    # Every phone's page asks several times for each frame, and a variant cannot be hashed.
    latest = _latest.get(spoken())
    if not latest or latest[0] is not variant:
        latest = _latest[spoken()] = variant, reference(variant, HouseRules())
    return latest[1]


def card_name(card: Card, game: str) -> str:
    return RULESETS[game].deck.card_name(card)


def face_of(card: Card, variant: Variant) -> Face:
    return RULESETS[variant.game].deck.face(card, variant.value(card))


def listed_faces(variant: Variant) -> list[Face]:
    return [face_of(card, variant) for card in RULESETS[variant.game].deck.listed]
