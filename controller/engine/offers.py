"""What a seat may do now.

Each move has a `may`, which gives its offers or refuses, and a `do`, which is handed the offer that
was taken. Buttons, pages and computer players all work from offers, so "may I?" and "do it" cannot
disagree.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from controller.engine.commands import Move
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import Card

SHARED = ("call", "raise", "fold", "sit_out", "sit_in")


class Offer(NamedTuple):
    action: str  # one of SHARED, or the game's own
    move: Move  # ready to be made: the least raise, or with no card chosen
    cost: int = 0
    # What the player still has to choose:
    amounts: tuple[int, ...] = ()  # of a raise: the least, the size of the pot, and the most
    counts: tuple[int, ...] = ()  # of a move with cards: how many may be chosen
    secret_counts: tuple[int, ...] = ()  # and the counts that only some hands may choose
    choices: tuple[Any, ...] = ()  # one of these offers, such as one for each rival
    # What it is about:
    card: Card | None = None  # the top of the pile that it would take
    token: str = ""  # a thing of the game's own that it would use
    target: int = 0  # the seat that it is aimed at
    reveals: bool = False  # it shows cards, so only someone who sees them may make it

    @property
    def key(self) -> str:
        """Tells it from the seat's other offers."""
        return "-".join(str(part) for part in (self.action, self.token, self.target) if part)

    @property
    def complete(self) -> tuple["Offer", ...]:
        """Its choices or, if it has none, itself."""
        return self.choices or (self,)

    def takes(self, count: int) -> bool:
        """Whether it can be made with so many cards chosen."""
        return count in (self.counts or (0,))


class Offers(tuple[Offer, ...]):
    def get(self, key: str | None) -> Offer | None:
        return next((each for top in self for each in (top, *top.choices) if each.key == key), None)

    @property
    def own(self) -> tuple[Offer, ...]:
        """The game's own moves, the one that does least first."""
        return tuple(offer for offer in self if offer.action not in SHARED)

    @property
    def with_cards(self) -> Offer | None:
        return next((offer for offer in self if offer.counts), None)


class Action(NamedTuple):
    may: Callable[[Game, Player], Offer | list[Offer]]
    do: Callable[[Draft, Player, Any, Offer], None]


Actions = Mapping[type[Move], Action]
