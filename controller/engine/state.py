"""The whole game at one moment. The journal stores it by field name.

Only `play` writes to a Game or a Player, and only to a copy that nobody else has yet: a state
that has been handed out never changes. Hidden cards are kept out of `repr`, and so out of logs.
"""

from dataclasses import dataclass, field
from random import Random
from typing import Literal, TypeVar

from controller.engine.events import Ending, Entry, Event, HandEnded, Moved, Shown
from controller.engine.house import HouseRules, StoredRules
from controller.engine.limits import MIN_PLACES
from controller.engine.stored import OfAGame
from controller.engine.variant import Awaits, Card, Phase, Variant

BETWEEN_MATCHES = (Phase.LOBBY, Phase.MATCH_OVER)
BETWEEN_HANDS = (*BETWEEN_MATCHES, Phase.SHOWDOWN)

# What the dealer's Next would do.
NextStep = Literal["deal", "replay", "end_betting", "showdown", "end_match", "new_match"]

T = TypeVar("T")


def shallow(original: T) -> T:
    """As `copy.copy`, which would take a third of all the rules' time."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


@dataclass(frozen=True)
class MatchState(OfAGame):
    """A game's subclass holds what it must remember from one hand to the next."""

    game: str


@dataclass(frozen=True)
class PlayerState(OfAGame):
    """The same for one player. It goes with them when they move or leave."""

    game: str


@dataclass
class Player:
    seat: int
    name: str = ""
    seated: bool = False
    bot: bool = False
    tenure: int = 0  # rises whenever the seat changes hands
    sitting_out: bool = False
    score: int = 0
    credits: int = 0
    net: int = 0  # credits won less credits lost, in this match's play
    played: bool = False  # a hand of this match
    champion: bool = False  # of the match that is over
    dealt_in: bool = False
    folded: bool = False
    # An entry a place, None where it is empty. No entries at all unless holding a hand.
    cards: tuple[Card | None, ...] = field(default=(), repr=False)
    draws: tuple[int, ...] = (0,) * MIN_PLACES  # rises for a place each time it is refilled
    locks: tuple[int, ...] = ()  # places in stasis, earliest placed first
    unasked: tuple[int, ...] = ()  # those of them that someone other than the holder locked
    fixed: tuple[int, ...] = ()  # places that the game holds locked or free, whatever the pad says
    bet: int = 0  # in this betting round
    acted: bool = False  # in this stage of the hand
    staked: int = 0  # in this hand, the round's bet included
    all_in: bool = False
    shown: Shown | None = None
    gained: int = 0  # points from the hand just ended, the winner's included
    won: int = 0  # credits from the hand just ended; negative if it was taxed
    own: PlayerState | None = None  # none until the game has something to remember
    fee: int = 0  # paid to be dealt into this replay, which is no stake
    face_up: tuple[int, ...] = ()  # places whose cards the room may see
    moved: Moved | None = None  # in this round
    sabacc_ante: int = 0  # in this hand
    dice: tuple[int, ...] = ()  # rolled for this hand's cards at the showdown

    @property
    def places(self) -> range:
        return range(1, len(self.draws) + 1)

    @property
    def held(self) -> dict[int, Card]:
        """The cards, by place."""
        return {place: card for place, card in enumerate(self.cards, 1) if card}

    def locks_given(self, wanted: tuple[int, ...]) -> tuple[int, ...]:
        """The locks that it would have if it asked for these: a fixed card stays as it is."""
        fixed = self.held.keys() & self.fixed
        stay = [place for place in self.locks if place in fixed]
        return (*stay, *(place for place in wanted if place not in fixed))

    def enter(self, entry: Entry) -> None:
        change = entry.change
        self.credits += change
        if entry.in_play:
            self.net += change

    def absorb(self, earlier: "Player") -> None:
        """Take over what the same person had before they left, under this name or another."""
        if not self.played and not self.dealt_in:
            self.credits, self.own = earlier.credits, earlier.own
        self.score, self.net = self.score + earlier.score, self.net + earlier.net
        self.played |= earlier.played
        self.champion |= earlier.champion


@dataclass(repr=False)
class HandState(OfAGame):
    """The cards that nobody holds. A game's subclass adds whatever else lasts for one hand."""

    stock: tuple[Card, ...]
    discards: tuple[Card, ...] = ()  # face down
    game: str = ""
    pile: tuple[Card, ...] = ()  # face-up discards, the top one last
    tie_cards: tuple[tuple[int, Card], ...] = ()  # drawn to break a tie, each with its seat


@dataclass(repr=False)
class OnlyCards(HandState):
    """For a game whose hand has nothing else to remember."""

    game: Literal[""] = ""


@dataclass(frozen=True)
class Standing:
    """One player's evening."""

    name: str
    matches: int
    wins: int
    score: int


@dataclass
class Game:
    variant: Variant
    rules: StoredRules  # in force: the house's, but for what the game settles for itself
    players: tuple[Player, ...]  # one for every seat, taken or not
    hand: HandState = field(repr=False)
    coming: tuple[Variant, StoredRules] | None = None  # chosen, and not yet in force
    coming_waits: bool = False  # for the next match, even if the game is the same
    house: StoredRules | None = None  # the rules as they were chosen, where that differs
    own: MatchState | None = None  # none until the game has something to remember
    phase: str = Phase.LOBBY
    awaits: Awaits = "next"
    step: int = 0  # rises with every command but SetLocks, and never falls
    deals: int = 0  # rises with every deal, and never falls
    match: int = 1
    hand_number: int = 0
    round: int = 1
    stage: int = 0  # where the hand is in its round
    order: tuple[int, ...] = ()  # the seats dealt in, from the first to act
    turn: int | None = None
    pulses: int = 0
    pot: int = 0  # everything on the felt, the round's bets and a carried pot included
    sabacc_pot: int = 0
    dice: tuple[int, ...] = ()  # as last rolled in this hand
    carried: int = 0  # the pot as it was before this hand's ante
    least_raise: int = 0  # the last full bet or raise of this round, and at least the ante
    forfeits: tuple[int, ...] = ()  # the stakes of players removed during this hand
    closed: bool = False  # no betting in this hand, by house rule or by demand
    replay: bool = False  # this hand is for the pot that the last one left
    last_hand: bool = False
    last_hand_played: bool = False
    result: HandEnded | None = None  # from the end of a hand until the next deal
    ended: Ending | None = None  # why the match is over
    departed: tuple[Player, ...] = ()  # those who have left this match, with their results
    roster: tuple[str, ...] = ()  # who has played at this table, the latest first
    chart: tuple[tuple[int, ...], ...] = ()  # what wins the match, by seat, after each recent hand
    standings: tuple[Standing, ...] = ()
    undo: tuple["Earlier", ...] = field(default=(), repr=False, compare=False)  # never stored

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    @property
    def in_hand(self) -> bool:
        return self.phase not in BETWEEN_HANDS

    @property
    def voided(self) -> bool:
        return self.result is not None and self.result.how == "void"

    @property
    def chosen(self) -> tuple[Variant, HouseRules]:
        return self.coming or (self.variant, self.house or self.rules)

    @property
    def changing_game(self) -> bool:
        """Then what was chosen waits for the next match."""
        waits = self.coming_waits or self.chosen[0].game != self.variant.game
        return waits and self.phase != Phase.LOBBY

    @property
    def next_rules(self) -> HouseRules:
        """Those of this match's next deal."""
        if self.coming is None or self.changing_game:
            return self.rules
        return self.coming[0].in_force(self.coming[1])

    @property
    def hand_limit(self) -> int:
        """The most cards in a hand: no more than the smallest seat that was dealt in can show."""
        players = map(self.player, self.order) if self.order else self.seated()
        return min([max(self.variant.hand_sizes), *(len(player.places) for player in players)])

    def holders(self) -> list[Player]:
        """Those who hold cards, in playing order."""
        return [player for seat in self.order if (player := self.players[seat - 1]).cards]

    def seated(self) -> list[Player]:
        return [player for player in self.players if player.seated]

    def everyone(self) -> list[Player]:
        """All who have a part in this match, at the table or not."""
        return [*self.seated(), *self.departed]

    def copy(self) -> "Game":
        """Every other field is immutable, so the copy shares nothing that could be written to."""
        game = shallow(self)
        game.players, game.hand = tuple(map(shallow, self.players)), shallow(self.hand)
        game.departed = self.departed and tuple(map(shallow, self.departed))
        return game


@dataclass
class Earlier:
    """A state that Undo can go back to, and what led on from it."""

    game: Game
    what: str  # the class name of the command
    events: tuple[Event, ...]


class Draft:
    """A private copy of the game. A refusal throws it away, and so changes nothing."""

    def __init__(self, game: Game, rng: Random) -> None:
        self.game = game.copy()
        self.rng = rng
        self.events: list[Event] = []
        self.record = self.events.append

    def post(self, player: Player, entry: Entry) -> None:
        """The only way in which a player's credits change during a match."""
        player.enter(entry)
        self.record(entry)
