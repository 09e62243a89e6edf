"""What the whole room may see. No field here can hold a card that has not been shown."""

from dataclasses import dataclass
from typing import Any, Literal

from controller.engine.events import Ending, Event, HandEnded, Moved, Shown
from controller.engine.house import HouseRules
from controller.engine.offers import Offers
from controller.engine.refusal import Message
from controller.engine.state import BETWEEN_HANDS, NextStep, Standing
from controller.engine.variant import Awaits, Card, Stage, Variant

PulseState = Literal["idle", "pending", "held"]


@dataclass(frozen=True)
class Fault:
    seat: int | None
    device: str  # such as "pad", "board" or "journal"; docs/api.md lists them all
    message: Message


@dataclass(frozen=True)
class Notice:
    """A passing line for the wall, such as why a press did nothing."""

    number: int  # tells a repeat from the one before
    message: Message
    refusal: bool


@dataclass(frozen=True)
class Pot:
    amount: int
    seats: tuple[int, ...]  # who can win it


@dataclass(frozen=True)
class Finish:
    """One player's result in a match that is over."""

    place: int
    seat: int
    name: str
    score: int
    credits: int
    net: int  # credits won less credits lost, in play
    champion: bool


@dataclass(frozen=True)
class PublicSeat:
    seat: int
    name: str
    seated: bool
    bot: bool
    sitting_out: bool
    score: int
    credits: int
    net: int  # won less lost in this match's play
    played: bool  # a hand of this match
    filled: tuple[bool, ...]  # which of its places hold a card
    folded: bool
    all_in: bool
    bet: int
    locked: tuple[bool, ...]
    shown: Shown | None
    gained: int
    won: int
    offers: Offers  # as anyone could work them out, without seeing the cards
    # What a game may put in the open.
    fixed: tuple[int, ...] = ()  # the cards that can be neither locked nor freed now
    face_up: tuple[Card | None, ...] = ()  # an entry a place
    moved: Moved | None = None  # in this round
    tie_cards: tuple[Card, ...] = ()
    dice: tuple[int, ...] = ()  # two for each card that was rolled for
    place: int = 0  # among the shown hands, from the best. Equal hands share a place
    own: Any = None  # see `Rules.open_seat`
    # What the table adds to the game.
    selected: tuple[int, ...] = ()  # places chosen for the move that OK would make
    dialled: int | None = None  # the raise that OK would make; None while OK checks or calls
    option: str | None = None  # the key of the offer that OK would take, if not the first that fits
    page: int = 0  # of the moves that I to IV choose among
    has_buttons: bool = False
    has_live_cards: bool = False
    has_hand_board: bool = False  # its one live card shows the whole hand
    pad: str = "none"  # or "slots", "tap", "board"
    paired: bool = False

    @property
    def holding(self) -> bool:
        return any(self.filled)

    @property
    def needs_phone(self) -> bool:
        """Whether someone would be dealt cards here, and have nothing to see them on."""
        sees = self.bot or self.paired or self.has_buttons or self.has_live_cards
        return self.seated and not (sees or self.sitting_out)

    @property
    def places(self) -> range:
        return range(1, len(self.filled) + 1)


@dataclass(frozen=True)
class PublicView:
    token: str  # names this moment, so that an order can say what its sender saw
    phase: str
    awaits: Awaits
    course: tuple[Stage, ...]  # the stages of a round, and then the showdown
    stage: int  # which of them it has reached
    variant: Variant
    rules: HouseRules  # in force
    house: HouseRules  # as last chosen, before any game has overruled them
    coming: tuple[Variant, HouseRules] | None  # chosen, with the rules that will be in force
    changing_game: bool  # so that they wait for the next match
    match: int
    hand: int
    closed: bool
    replay: bool
    last_hand: bool
    turn: int | None
    next_step: NextStep | None
    pulses: int
    round: int
    last_round: int  # as the hand now stands
    hand_limit: int
    dice: tuple[int, ...]
    discards: tuple[Card | None, ...]  # the top of each face-up pile
    sabacc_pot: int
    pot: int
    pots: tuple[Pot, ...]  # the main pot and the side pots, once an all-in has divided it
    result: HandEnded | None
    winners: tuple[int, ...]  # of the hand, or of the match once it is over, if they are seated
    ending: Ending | None  # why the match is over, or why Next would end it
    seats: tuple[PublicSeat, ...]
    chart: tuple[tuple[int, ...], ...]
    standings: tuple[Standing, ...]
    podium: tuple[Finish, ...]  # best first, with those who have left
    own: Any  # see `Rules.open_table`
    # What the table adds to the game.
    configured: bool = True  # false until there is a table.toml
    has_dealer_box: bool = True  # without one, the dealer has only the console
    language: str = "en"
    paused: bool = False
    party: bool = False
    closed_to_guests: bool = False
    evening_over: bool = False
    auto_dealer: bool = False
    unattended: bool = False  # the automatic dealer waits for a person
    seconds_left: int | None = None  # on the turn clock, once they are few
    blind_phones: tuple[tuple[int, int], ...] = ()  # request number and seat, for another to vouch
    pulse: PulseState = "idle"
    countdown: int | None = None  # whole seconds of warning left
    held_by: tuple[int, ...] = ()  # seats whose pads hold the pulse
    settling: bool = False  # Pulse and Next wait: see `controller.table.waits`
    can_pulse: bool = False
    faults: tuple[Fault, ...] = ()
    notice: Notice | None = None
    log: tuple[Event, ...] = ()  # the latest events of this hand, oldest first

    @property
    def in_hand(self) -> bool:
        return self.phase not in BETWEEN_HANDS

    @property
    def pulse_may_come(self) -> bool:
        limit = self.rules.pulses_per_hand
        return not self.result and (limit is None or self.pulses < limit)

    @property
    def choosing_by_locks(self) -> bool:
        return self.awaits == "moves" and self.variant.chooses_by_locks

    @property
    def locks_matter(self) -> bool:
        return self.pulse_may_come or self.choosing_by_locks

    @property
    def pulses_at_will(self) -> bool:
        return self.variant.pulses_at_will(self.rules)

    @property
    def champions(self) -> list[str]:
        return [finish.name for finish in self.podium if finish.champion]

    @property
    def shown(self) -> list[Shown]:
        return [seat.shown for seat in self.seats if seat.shown]

    @property
    def tie_cards(self) -> dict[int, tuple[Card, ...]]:
        return {seat.seat: seat.tie_cards for seat in self.seats}

    def seat(self, number: int) -> PublicSeat:
        return self.seats[number - 1]

    def rivals(self, number: int) -> list[PublicSeat]:
        return [seat for seat in self.seats if seat.holding and seat.seat != number]
