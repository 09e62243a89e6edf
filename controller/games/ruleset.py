"""What a game's folder provides, beside its `Rules`. Each protocol is met by a module."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple, Protocol

from controller.decks.deck import Deck
from controller.engine.commands import Move
from controller.engine.events import Event, Shown
from controller.engine.fields import Between
from controller.engine.house import HouseRules
from controller.engine.offers import Offer
from controller.engine.rules import Rules
from controller.engine.variant import Card, Variant, Worth
from controller.games.pieces import Badge, Medal, pulse_count
from controller.views.private import SeatView
from controller.views.public import PublicSeat, PublicView

Rounds = Annotated[int, Between(1, 20)]


class Kind(NamedTuple):
    """A kind of hand."""

    name: str
    meaning: str  # a few words, with no full stop
    example: tuple[Card, ...]  # none if this variant's values allow no such hand
    plain: str = ""  # follows the hand's figure on a phone, if the name tells a newcomer nothing


class Decider(NamedTuple):
    """One of the things that hands are compared by."""

    rule: str  # with no full stop
    measure: Callable[[Shown, Sequence[Card]], object]  # of a hand, with any cards drawn for a tie


class Reference(NamedTuple):
    """A variant at a glance. Every page, and the printed card, lays out the same one."""

    name: str
    aim: str
    ranks: str  # the values of the cards that are not listed, with no full stop
    special: str  # the name of a hand that is worth pointing out
    recipe: str  # and what makes it, with no full stop
    turn: str  # what a player may do with the cards
    brief: str  # the same in a few characters, for `sabacc variants`
    ranking: Sequence[Kind]  # best first
    summary: str  # the ranking as one sentence
    pulse: str  # what the dealer's Pulse does
    ties: str  # what becomes of hands that no decider parts
    stakes: str  # what a hand wins and costs
    pitch: str = ""  # one line for a host who is choosing a game, in place of the aim
    piles: tuple[str, ...] = ()  # the name of each face-up pile
    stages: Mapping[str, str] = MappingProxyType({})  # the name of each of its own, by phase
    pulse_name: str = ""  # where Pulse does more than shift cards: its heading,
    pulse_button: str = ""  # what the dealer's button says,
    pulse_awaited: str = ""  # and the wall's headline while the hand waits for it
    compact: bool = False  # its printed card lists values, and gives the ranking in one sentence
    badges_name: str = ""  # where players hold things beside their cards: what those are called,
    badges_rule: str = ""  # how they are used,
    badges: Sequence[Badge] = ()  # and every one that there is


class Turn(NamedTuple):
    """A seat's turn with the cards, as each audience is told of it."""

    title: str  # the wall's headline
    detail: str
    warning: str  # why the cards now selected may be refused
    coach: str  # for a seat with buttons
    phone: str
    console: str  # the button that makes the move for the seat


class Words(Protocol):
    REFUSALS: Mapping[str, Callable[[], str]]

    def title(self) -> str: ...
    def category_name(self, category: str, variant: Variant | None = None) -> str: ...
    def word_worth(self, worth: Worth, variant: Variant | None = None) -> str: ...
    def arithmetic(self, values: Sequence[int], worth: Worth) -> str: ...
    def explain(self, worth: Worth, variant: Any) -> str: ...
    def reference(self, variant: Any, rules: HouseRules) -> Reference: ...

    def deciders(self, variant: Any) -> Mapping[str, Decider]:
        """One for each of the variant's, and one for TIE_CARD if level hands draw a card."""

    def turn(self, view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
        """`offer` is the one that the seat's OK would now make."""

    def label(self, offer: Offer, chosen: int) -> str:
        """For a button, with so many cards chosen."""

    def hint(self, move: Any) -> str:
        """The computer's move, as advice to a learner."""

    def sentence(self, event: Any) -> str:
        """For the log: a `Moved`, a `Rolled` or one of the game's own events.

        The event's fields are filled into it afterwards, with its cards and places put into words.
        """

    def status(self, seat: PublicSeat) -> str:
        """A few words for the seat's plate."""

    def figure(self, worth: Worth) -> str:
        """The one number that sums up a hand."""


class Computer(Protocol):
    def chance(self, public: PublicView, hand: SeatView) -> float:
        """Of winning the hand, from 0 to 1, a tie counting as its share."""

    def best_locks(self, public: PublicView, hand: SeatView) -> tuple[int, ...]: ...

    def own_move(self, public: PublicView, hand: SeatView) -> Move | None:
        """Its choice among the game's own offers."""


class VariantFile(Protocol):
    """A dataclass that declares the keys of the game's variant files."""

    def variant(self, id: str) -> Variant: ...


class HouseRule(NamedTuple):
    """The words for one of a game's own house rules."""

    title: str
    choices: Mapping[str, tuple[str, str]]  # for each: a label on the console, a phrase in the log

    @property
    def labels(self) -> dict[str, str]:
        return {choice: label for choice, (label, _) in self.choices.items()}


class ScoreOption(NamedTuple):
    """An option of `sabacc score`, whose help is in English."""

    choices: Sequence[str] | Callable[[Any], Sequence[str]]  # which may depend on the variant
    help: str
    apply: Callable[[Any, HouseRules, str], tuple[Variant, HouseRules]]
    default: str | None = None  # without one, the option must be given


@dataclass(frozen=True)
class Ruleset:
    """A game's folder gathers its parts into one of these, as `RULESET` in its `ruleset.py`."""

    folder: Path
    rules: type[Rules]
    file: type[VariantFile]
    deck: Deck
    words: Words
    computer: Computer
    order: int = 100  # its place in lists. The first game is the default
    variants_first: Sequence[str] = ()  # the ids that come before the other files in `variants/`
    medals: Callable[[PublicView], Sequence[Medal]] = pulse_count
    # For a seat or, given none, for the whole table.
    badges: Callable[[PublicView, PublicSeat | None], Sequence[Badge]] = lambda view, seat: ()
    # What has just happened, if it deserves a picture in the middle of the table.
    moment: Callable[[PublicView], Badge | None] = lambda view: None
    # Its own cues by name, each with the event that gives it and the fields that are its facts.
    cues: Mapping[str, tuple[type[Event], Sequence[str]]] = field(default_factory=dict)
    house_rules: Callable[[], Mapping[str, HouseRule]] = dict
    # The fields of `PublicView.own` and `PublicSeat.own` that programs get, and their values in
    # every other game.
    api_table: Mapping[str, object] = field(default_factory=dict)
    api_seat: Mapping[str, object] = field(default_factory=dict)
    score_options: Mapping[str, ScoreOption] = field(default_factory=dict)
    # Why `sabacc score` cannot take these cards of the deck as a hand, if it cannot.
    objection: Callable[[Sequence[Card]], str] = lambda cards: ""

    @property
    def built_in(self) -> dict[str, Path]:
        """Its variant files, by id."""
        files = {path.stem: path for path in sorted(self.folder.glob("variants/*.toml"))}
        return {id: files[id] for id in (*self.variants_first, *files)}
