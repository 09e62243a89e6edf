"""The whole game at one moment. The journal stores it by field name."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from controller.game.cards import DECK, Card
from controller.game.events import HandEnded, Shown
from controller.game.rules import HouseRules, Variant


class Phase(StrEnum):
    LOBBY = "lobby"
    BETTING = "betting"
    EXCHANGE = "exchange"
    READY = "ready"
    SHOWDOWN = "showdown"
    MATCH_OVER = "match_over"


@dataclass(frozen=True)
class Player:
    seat: int
    name: str = ""
    seated: bool = False
    bot: bool = False
    tenure: int = 0  # rises whenever the seat changes hands
    sitting_out: bool = False
    score: int = 0
    credits: int = 0
    dealt_in: bool = False
    folded: bool = False
    cards: tuple[Card, ...] = ()  # empty unless the player holds a hand
    draws: tuple[int, ...] = (0, 0, 0, 0)  # rises for a place each time it is refilled
    locks: tuple[int, ...] = ()  # places in stasis, earliest placed first
    bet: int = 0  # in this betting round
    staked: int = 0  # in this hand, the round's bet included
    all_in: bool = False
    exchanged: int | None = None
    shown: Shown | None = None
    gained: int = 0  # points from the hand just ended, the ten included
    won: int = 0  # credits from the hand just ended
    tie_yes: bool = False


@dataclass(frozen=True)
class Standing:
    """One player's evening."""

    name: str
    matches: int
    wins: int
    score: int


@dataclass(frozen=True)
class Game:
    variant: Variant
    rules: HouseRules
    players: tuple[Player, ...]  # one for every seat, taken or not
    coming: tuple[Variant, HouseRules] | None = None  # chosen for the next deal
    phase: Phase = Phase.LOBBY
    step: int = 0  # rises with every command but SetLocks, and never falls
    deals: int = 0  # rises with every deal, and never falls
    match: int = 1
    hand: int = 0
    turn: int | None = None
    pulses: int = 0
    pot: int = 0  # everything on the felt, the round's bets and a carried pot included
    stock: tuple[Card, ...] = DECK
    discards: tuple[Card, ...] = ()
    closed: bool = False  # no betting in this hand, by house rule or by demand
    replay: bool = False  # this hand replays a tie
    last_hand: bool = False
    result: HandEnded | None = None  # from the end of a hand until the next deal
    champions: tuple[int, ...] = ()  # who won the match, once it is over
    chart: tuple[tuple[int, ...], ...] = ()  # every seat's score after each recent hand
    standings: tuple[Standing, ...] = ()

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    @property
    def in_hand(self) -> bool:
        return self.phase in (Phase.BETTING, Phase.EXCHANGE, Phase.READY)


@dataclass(frozen=True)
class Moves:
    """What one seat may do now."""

    call: int | None = None  # what it costs; 0 is a check
    raise_to: tuple[int, int] | None = None  # the least and the most
    pot_raise: int | None = None  # a raise of the size of the pot, within those bounds
    fold: bool = False
    exchange: tuple[int, ...] = ()  # the counts allowed
    show: bool = False
    tie: Literal["rejoin", "closed"] | None = None
    rejoin_cost: int = 0
    sit_out: bool = False
    sit_in: bool = False


# What the dealer's Next would do.
NextStep = Literal["deal", "replay", "end_betting", "showdown", "end_match", "new_match"]
