"""The shift tokens: their ids, who holds which, and what those played have left in force.

All of it is public.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from controller.engine.events import Entry, Event, SeatEvent
from controller.engine.state import Game, HandState, Player, PlayerState
from controller.engine.variant import Card
from controller.games.kessel.hands import Terms


class Token(StrEnum):
    FREE_DRAW = "free-draw"
    REFUND = "refund"
    EXTRA_REFUND = "extra-refund"
    EMBEZZLEMENT = "embezzlement"
    GENERAL_TARIFF = "general-tariff"
    TARGET_TARIFF = "target-tariff"
    GENERAL_AUDIT = "general-audit"
    TARGET_AUDIT = "target-audit"
    IMMUNITY = "immunity"
    EXHAUSTION = "exhaustion"
    DIRECT_TRANSACTION = "direct-transaction"
    EMBARGO = "embargo"
    MAJOR_FRAUD = "major-fraud"
    MARKDOWN = "markdown"
    COOK_THE_BOOKS = "cook-the-books"
    PRIME_SABACC = "prime-sabacc"


REFUNDS = {Token.REFUND: 2, Token.EXTRA_REFUND: 3}
TAXES = {
    Token.GENERAL_TARIFF: 1,
    Token.TARGET_TARIFF: 2,
    Token.GENERAL_AUDIT: 2,
    Token.TARGET_AUDIT: 3,
}
AUDITS = (Token.GENERAL_AUDIT, Token.TARGET_AUDIT)
ON_CARDS = (Token.EXHAUSTION, Token.DIRECT_TRANSACTION)
AIMED = (Token.TARGET_TARIFF, Token.TARGET_AUDIT, *ON_CARDS, Token.EMBARGO)  # at one rival
HOSTILE = (*AIMED, Token.EMBEZZLEMENT, Token.GENERAL_TARIFF, Token.GENERAL_AUDIT)
TERMS = {Token(name.replace("_", "-")): name for name in Terms._fields}


def with_term(terms: Terms, token: Token, value: Any) -> Terms:
    return terms._replace(**{TERMS[token]: value})


def tokens_in(terms: Terms) -> list[Token]:
    return [token for token, value in zip(TERMS, terms, strict=True) if value]


@dataclass(frozen=True)
class TokenPlayed(SeatEvent):
    token: Token
    round: int
    target: int | None = None  # the seat that it was aimed at,
    rival: str = ""  # and who sat there
    amounts: tuple[tuple[str, int], ...] = ()  # whose credits it moved, and how many
    discards: tuple[Card, ...] = ()
    game: Literal["kessel"] = "kessel"


@dataclass(frozen=True)
class PrimeChosen(SeatEvent):
    value: int
    game: Literal["kessel"] = "kessel"


@dataclass(frozen=True)
class TokensDecided(Event):
    """Without these, the hand would have had other winners."""

    tokens: tuple[Token, ...]
    game: Literal["kessel"] = "kessel"

    decisive = True


@dataclass(frozen=True)
class TokensVoided(Entry):
    """What tokens took from a player in a void hand or, if negative, brought them."""

    amount: int
    game: Literal["kessel"] = "kessel"

    @property
    def change(self) -> int:
        return self.amount


@dataclass(frozen=True)
class Holding(PlayerState):
    """A player's tokens, and what a void hand would give back."""

    game: Literal["kessel"] = "kessel"
    tokens: tuple[Token, ...] = ()
    at_the_deal: tuple[Token, ...] = ()
    paid: int = 0  # in this hand: stakes and tokens' taxes, less refunds


class InForce(NamedTuple):
    """What the tokens of this hand have done."""

    played: tuple[TokenPlayed, ...] = ()
    fresh: bool = False  # no other seat has moved since the latest
    terms: Terms = Terms()
    dice: tuple[int, ...] = ()  # rolled for the latest, until one is chosen
    standing: tuple[int, ...] = ()  # the seats whose latest turn was a stand
    embargoed: int | None = None


@dataclass(repr=False)
class TokenHand(HandState):
    game: Literal["kessel"] = "kessel"
    in_force: InForce = field(default_factory=InForce)


class OpenSeat(NamedTuple):
    tokens: tuple[Token, ...] = ()
    stake: int = 0
    standing: bool = False
    immune: bool = False
    playing: Token | None = None  # played in the turn that the seat is now taking


def in_force(game: Game) -> InForce:
    return game.hand.in_force if isinstance(game.hand, TokenHand) else InForce()


def enforce(game: Game, **changes: Any) -> None:
    if isinstance(game.hand, TokenHand):
        game.hand.in_force = game.hand.in_force._replace(**changes)


def holding(player: Player) -> Holding:
    return player.own if isinstance(player.own, Holding) else Holding()


def note_paid(player: Player, amount: int) -> None:
    if isinstance(player.own, Holding):
        player.own = replace(player.own, paid=player.own.paid + amount)


def playing(game: Game, seat: int) -> Token | None:
    """The token that the seat has played in the turn that it is now taking."""
    for latest in in_force(game).played[-1:]:
        if (latest.seat, latest.round) == (seat, game.round) and game.turn == seat:
            return latest.token
    return None


def is_immune(game: Game, player: Player) -> bool:
    # The round of the latest turn that the player has begun.
    begun = game.round - (not player.acted and game.turn != player.seat)
    return game.awaits == "moves" and any(
        (each.token, each.seat, each.round) == (Token.IMMUNITY, player.seat, begun)
        for each in in_force(game).played
    )
