"""What a game's folder provides, beside its `Variant`. Each protocol is met by a module."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Protocol

from pydantic import AfterValidator

from controller.game.commands import Move
from controller.game.events import Shown
from controller.game.fields import Between, mistake
from controller.game.rules import Card, Variant, Worth
from controller.game.state import Offer
from controller.views.private import SeatView
from controller.views.public import PublicSeat, PublicView
from hardware.drivers.art import Face

Rounds = Annotated[int, Between(1, 20)]


def every_one_of(characters: Sequence[Card]) -> AfterValidator:
    """For the `[values]` of a variant file. The Idiot is worth 0 unless it says otherwise."""

    def check(values: dict[Card, int]) -> dict[Card, int]:
        values = {"idiot": 0} | values
        for card in (card for card in characters if card not in values):
            raise mistake(f"{card} is missing. Add a line such as: {card} = 7")
        return {card: values[card] for card in characters}

    return AfterValidator(check)


class Kind(NamedTuple):
    """A kind of hand."""

    name: str
    meaning: str  # a few words, with no full stop
    example: tuple[Card, ...]  # none if this variant's values allow no such hand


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
    ties: str  # what becomes of hands that no decider parts; nothing if the house rules say
    stakes: str  # what a hand wins and costs
    piles: tuple[str, ...] = ()  # the name of each face-up pile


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
    CARD_ADVICE: str

    def title(self) -> str: ...
    def card_name(self, card: Card) -> str: ...
    def category_name(self, category: str, variant: Variant | None = None) -> str: ...
    def word_worth(self, worth: Worth, variant: Variant | None = None) -> str: ...
    def arithmetic(self, values: Sequence[int], worth: Worth) -> str: ...
    def explain(self, worth: Worth, variant: Any) -> str: ...
    def reference(self, variant: Any) -> Reference: ...

    def deciders(self, variant: Any) -> Mapping[str, Decider]:
        """One for each of the variant's, and one for TIE_CARD if level hands draw a card."""

    def turn(self, view: PublicView, seat: PublicSeat, offer: Offer) -> Turn:
        """`offer` is the one that the seat's OK would now make."""

    def label(self, offer: Offer, chosen: int) -> str:
        """For a button, with so many cards chosen."""

    def hint(self, move: Any) -> str:
        """The computer's move, as advice to a learner."""

    def status(self, seat: PublicSeat) -> str:
        """A few words for the seat's plate."""

    def figure(self, worth: Worth) -> str:
        """The one number that sums up a hand."""

    def objection(self, cards: Sequence[Card]) -> str:
        """Why `sabacc score` cannot take these cards of the deck as a hand, if it cannot."""


class Art(Protocol):
    LISTED: tuple[Card, ...]  # the cards whose values players must look up
    SUITS: tuple[Card, ...]  # one card of each suit or family

    def face(self, card: Card, value: int) -> Face: ...


class Computer(Protocol):
    def chance(self, public: PublicView, hand: SeatView) -> float:
        """Of winning the hand, from 0 to 1, a tie counting as its share."""

    def best_locks(self, public: PublicView, hand: SeatView) -> tuple[int, ...]: ...

    def own_move(self, public: PublicView, hand: SeatView) -> Move | None:
        """Its choice among the game's own offers."""


class VariantFile(Protocol):
    """A dataclass that declares the keys of the game's variant files."""

    def variant(self, id: str) -> Variant: ...


class Ruleset(NamedTuple):
    rules: type[Variant]
    file: type[VariantFile]
    built_in: Mapping[str, Path]  # its variant files, by id
    words: Words
    art: Art
    computer: Computer
