"""What the engine asks of a game as it is played. A game's one class extends `Rules`."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self, cast

from controller.engine.cards import shift
from controller.engine.events import HandEnding
from controller.engine.offers import Actions
from controller.engine.state import Draft, Game, HandState, OnlyCards, Player
from controller.engine.variant import Card, Variant


class Rules(Variant):
    actions: ClassVar[Actions]  # the game's own moves, the one that does least first

    def new_hand(self) -> HandState:
        """The whole deck, gathered."""
        return OnlyCards(self.deck)

    @abstractmethod
    def deal(self, draft: Draft, players: Sequence[Player]) -> None: ...

    def last_round(self, game: Game) -> int:
        """As the hand now stands."""
        return 1

    def pulse(self, draft: Draft, unheard: tuple[int, ...]) -> None:
        """What the dealer's Pulse does. If the game has a stage for it, it then ends that stage."""
        shift(draft, unheard)

    @abstractmethod
    def showdown(self, draft: Draft) -> None:
        """Reveal, pay and end the hand."""

    def hand_ended(self, draft: Draft, how: HandEnding) -> None:
        """However it ended, void included. The result has not been recorded yet."""

    def as_played(self, game: Game) -> Self:
        """Itself, with whatever in this hand changes how cards are judged, such as a target."""
        return self

    def counted(self, game: Game, player: Player) -> list[Card]:
        """Those of a player's cards that make up the worth that they are shown. It may be none."""
        return list(player.held.values())

    # A hand may leave its pot on the table, for the next to be played for.

    def replayers(self, game: Game) -> list[Player]:
        """Those who would play for it. With none, the next hand is an ordinary one."""
        return []

    def begin_replay(self, draft: Draft, players: Sequence[Player]) -> None:
        """In place of the antes."""

    def settle_pot(self, draft: Draft) -> None:
        """Pay out any pot that was left, since there will be no replay."""

    # What the room sees. Nothing else of the game's own state is shown to anybody.

    def top_discards(self, game: Game) -> tuple[Card | None, ...]:
        """The top of each face-up pile. None is a pile with no card."""
        return ()

    def open_table(self, game: Game) -> Any:
        """Becomes `PublicView.own`. It must be immutable."""

    def open_seat(self, game: Game, player: Player) -> Any:
        """Becomes `PublicSeat.own`. It must be immutable."""


def rules_of(game: Game) -> Rules:
    return cast(Rules, game.variant)
