"""What only one seat, one phone or the dealer may see."""

from dataclasses import dataclass, field
from typing import Literal

from controller.engine.offers import Offers
from controller.engine.variant import Card, Variant, Worth
from controller.views.card_controls import Choice
from controller.views.public import PublicView

# Why a phone lost its seat or its request, when that was not its own choice.
Dropped = Literal["replaced", "revoked", "seat_changed", "expired", "crowded", "declined"]
SPARE_DIGITS = 4  # a spare live card goes by the end of its id
WHOLE_HAND = 0  # the place of a live card that shows them all


@dataclass(frozen=True)
class SeatView:
    seat: int
    cards: tuple[Card | None, ...]  # an entry a place, or none when the seat holds no hand
    draws: tuple[int, ...]  # so that a card which comes up the same still refreshes
    worth: Worth | None
    offers: Offers
    values: tuple[int, ...] = ()  # that make up the worth

    @property
    def held(self) -> list[Card]:
        return [card for card in self.cards if card]


@dataclass(frozen=True)
class PhoneView:
    """A phone that is paired, or has asked to be."""

    seat: int
    status: Literal["proving", "waiting", "failed", "paired"]
    sequence: tuple[int, ...] = ()  # the buttons or chip cards that prove the seat
    proved: int = 0  # how much of the sequence is done
    request: int = 0  # the number by which the dealer knows a waiting phone
    hand: SeatView | None = None  # only when paired
    blind: bool = False  # approved by the dealer, so without cards until the next deal
    may_lock: bool = False  # the seat has no pad, so the phone sets its locks
    may_vouch: bool = False  # for another player's new phone
    name: str = ""  # under which it waits to join a closed table
    ahead: bool | None = None  # whether it checks or stands in advance; None if it cannot


@dataclass(frozen=True)
class CardView:
    """A live card at a seat. Its faces are that seat's `SeatView`'s."""

    seat: int
    place: int  # or WHOLE_HAND
    choice: Choice | None = None
    question: int | None = None  # numbers each asking, so that a yes answers what was seen
    # Only on a board that shows the whole hand:
    cursor: int = 0  # the place that the controls point at, if any
    pairing: bool = False  # the controls enter a phone's sequence
    phone_asks: bool = False  # a phone is waiting for its sequence
    blind: bool = False  # it is not yet its holder's: see `controller.table.custody`


@dataclass(frozen=True)
class DealerView:
    """What the console needs besides the public view. It holds no card."""

    variants: tuple[Variant, ...]
    can_undo: bool
    waiting_phones: tuple[tuple[int, int], ...]  # request number, seat
    spare_tags: tuple[tuple[int | None, str], ...]  # the pad's seat (None if shared), UID
    lockable: tuple[int, ...]  # seats whose locks the dealer may set by hand
    spare_cards: tuple[str, ...] = ()  # live cards that are in contact and at no place
    replaceable: tuple[tuple[int, int], ...] = ()  # the seats and places that a spare may take
    roster: tuple[str, ...] = ()  # who has played at this table, the latest first
    newcomers: tuple[tuple[int, str], ...] = ()  # at a closed table: request number, name


@dataclass(frozen=True)
class BenchCard:
    """A live card of the virtual table, as it is now."""

    face: Card | None
    pixels: bytes
    flashing: bool
    in_range: bool
    charged: bool
    hand: tuple[Card | None, ...] = ()  # each place's face, if it is held sideways
    flashing_places: tuple[int, ...] = ()


@dataclass(frozen=True)
class BenchSeat:
    """A seat of the virtual table, as its displays, lights and cables are now."""

    seat: int
    pad: str
    display: str
    faces: tuple[Card | None, ...]
    pixels: tuple[bytes, ...]
    refreshing: tuple[bool, ...]
    lights: tuple[tuple[int, int, int], ...]
    lying: tuple[bool, ...]
    plugged: dict[str, bool]
    live_cards: tuple[BenchCard, ...] = ()
    spare_tag: bool = False  # it lies on this seat's pad


@dataclass(frozen=True)
class Views:
    public: PublicView
    seats: tuple[SeatView, ...]  # for the seat's own displays, or its computer player
    phones: dict[str, PhoneView]  # by the digest of the phone's secret
    dealer: DealerView
    blank: frozenset[int]  # seats whose displays must not show their cards
    edition: int  # rises whenever any display's faces change
    editions: dict[int | str, int]  # in which each board (by seat) and live card last changed
    guests: dict[str, str] = field(default_factory=dict)  # by digest: the name last played under
    dropped: dict[str, Dropped] = field(default_factory=dict)  # by digest, as `phones`
    cards: dict[str, CardView] = field(default_factory=dict)  # by id; no other card gets a face

    @property
    def whole_hands(self) -> bool:
        """Whether no seat has a live card for each place, so that a spare is a hand's board."""
        return all(card.place == WHOLE_HAND for card in self.cards.values())
