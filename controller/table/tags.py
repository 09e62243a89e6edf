"""What lies on each pad, and which place each tag stands for.

A tag stands for the place at which table.toml enrols it, unless the dealer has bound a spare in its
stead. A tag that has been replaced goes on standing for its place until it is lifted off the pad,
so that a card which is shown as locked stays so.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from controller.config.table import SeatConfig
from controller.engine.refusal import Message, Refused
from controller.engine.state import Game
from controller.journal.saved import Saved, TableState
from controller.orders import BindTag
from controller.table import custody
from controller.table.notices import Faults
from controller.table.transactions import Transaction
from controller.views.public import Fault
from firmware.seat.pins import PAD_CS
from firmware.seat.presence import is_random
from hardware.drivers.reports import PadReading, Slot

ChipCard = tuple[int, int]  # seat, place
SPARES_REMEMBERED = 6
PHONE = "phone"  # stands for every UID that a phone makes up


UNHEARD = Slot((), known=False)


class PadTags:
    """A tag leaves only by a slot's clean misses. A slot that is unknown keeps what it had."""

    def __init__(self, antennas: int, trusted: Iterable[str] = ()) -> None:
        self._slots: Sequence[Slot] = [UNHEARD] * antennas
        self._heard: list[set[str]] = [set() for _ in range(antennas)]
        # Locks from before a restart, or set by hand: no one knows which slot they lie on.
        self._trusted = list(trusted)
        self.tags = list(self._trusted)  # earliest placed first
        self.new: list[str] = []  # those that the last reading added

    def read(self, slots: Sequence[Slot]) -> list[str]:
        """Take in a reading, and return the tags that were just set down."""
        arrivals: list[str] = []
        tap = len(slots) == 1  # a tap counts only on an antenna that was known to be empty
        for heard, before, slot in zip(self._heard, self._slots, slots, strict=True):
            if slot.known:
                heard.clear()
            heard.update(slot.tags)
            if before.known and slot.known and not (tap and before.tags):
                arrivals += [tag for tag in slot.tags if tag not in [*self.tags, *arrivals]]
        self._slots = slots
        if all(slot.known for slot in slots):
            self._trusted = []
        self._trusted = [tag for tag in self._trusted if not self._hears(tag)]
        self._list_tags()
        return arrivals

    def set_by_hand(self, tags: Iterable[str]) -> None:
        """The dealer's word replaces what the unknown slots had, but not what is heard now."""
        for heard, slot in zip(self._heard, self._slots, strict=True):
            heard.intersection_update(slot.tags)
        self._trusted = list(tags)
        self._list_tags()

    def _hears(self, tag: str) -> bool:
        return any(tag in heard for heard in self._heard)

    def _list_tags(self) -> None:
        lying = [*self._trusted, *(tag for heard in self._heard for tag in sorted(heard))]
        self.new = [tag for tag in lying if tag not in self.tags]
        self.tags = list(dict.fromkeys([*(tag for tag in self.tags if tag in lying), *lying]))


class Tags:
    def __init__(self, seats: Sequence[SeatConfig], saved: Saved) -> None:
        self._seats = dict(enumerate(seats, 1))
        self._enrolled = {
            uid: (seat, place)
            for seat, config in self._seats.items()
            for place, uid in enumerate(config.cards, 1)
        }
        self.displaced: frozenset[int] = frozenset()
        self._pads: dict[tuple[int, ...], PadTags] = {}
        self._lying = {  # what each tag on a pad stood for, when last read
            uid: self._enrolled[enrolled]
            for uid, enrolled in saved.state.unlifted.items()
            if enrolled in self._enrolled
        }
        self._strays: deque[tuple[int | None, str]] = deque(maxlen=SPARES_REMEMBERED)
        for seat in self._seats:
            if self.kind(seat) in ("slots", "board"):
                locks = saved.game.player(seat).locks if seat <= len(saved.game.players) else ()
                antennas = len(self._seats[seat].readers or PAD_CS)
                self._pads[(seat,)] = PadTags(antennas, self._uids(saved.state, seat, locks))

    def kind(self, seat: int) -> str:
        return self._seats[seat].pad if seat in self._seats.keys() - self.displaced else "none"

    def resting(self, game: Game) -> list[int]:
        """The seats whose locks are whatever lies on their pads. The others lock by command."""
        return [
            player.seat
            for player in game.players
            if not player.bot and self.kind(player.seat) in ("slots", "board")
        ]

    def read(
        self, state: TableState, seats: tuple[int, ...], reading: PadReading
    ) -> list[ChipCard]:
        """Take in a reading, and return the pad's own chip cards that were just set down."""
        pad = self._pads.setdefault(seats, PadTags(len(reading.slots)))
        cards = self._cards(state)
        arrivals = pad.read([self._name_phones(slot, cards) for slot in reading.slots])
        for uid in pad.new:
            stray = (_only(seats), uid)
            if uid not in cards and uid != PHONE and stray not in self._strays:
                self._strays.append(stray)
        return [cards[uid] for uid in arrivals if uid in cards and cards[uid][0] in seats]

    def note_unlifted(self, change: Transaction) -> None:
        standing = self._standing(change.state)
        cards = self._lying | standing
        tags = (uid for pad in self._pads.values() for uid in pad.tags)
        self._lying = {uid: cards[uid] for uid in tags if uid in cards}
        unlifted = {
            uid: self._seats[seat].cards[place - 1]
            for uid, (seat, place) in self._lying.items()
            if uid not in standing
        }
        change.set_state(unlifted=unlifted)

    def lying(self, state: TableState, seat: int) -> list[int]:
        """The seat's places whose tags lie on its pad, earliest placed first."""
        cards = self._cards(state)
        lying = [cards[uid] for uid in self._pads[(seat,)].tags if uid in cards]
        return [place for owner, place in lying if owner == seat]

    def trust(self, state: TableState, seat: int, places: Sequence[int]) -> None:
        """Take the dealer's word for what lies on a pad that cannot tell."""
        self._pads[(seat,)].set_by_hand(self._uids(state, seat, places))

    def trust_nothing(self) -> None:
        for pad in self._pads.values():
            pad.set_by_hand(())

    def padless(self, game: Game) -> set[int]:
        return {player.seat for player in game.players if self.kind(player.seat) == "none"}

    def dead(self, faults: Faults) -> set[int]:
        """The seats whose pads are known not to work."""
        return faults.seats("pad") | {s for s in faults.seats("board") if self.kind(s) == "board"}

    def bind(self, change: Transaction, order: BindTag) -> None:
        change.player(order.seat)
        if self.kind(order.seat) == "none" or order.place > len(self._seats[order.seat].cards):
            raise Refused("no_chip_card", malformed=True)
        if all(uid != order.uid for _, uid in self.spare_tags(change.state)):
            raise Refused("not_a_spare")
        lost = self._seats[order.seat].cards[order.place - 1]
        if order.uid in self._enrolled and order.uid != lost:
            raise Refused("not_a_spare")
        spares = change.state.spares | {lost: order.uid}
        change.set_state(spares={card: uid for card, uid in spares.items() if card != uid})
        custody.refit(change, order.seat, order.place, "tag")
        change.note(order.seat, "tag_bound")

    def spare_tags(self, state: TableState) -> tuple[tuple[int | None, str], ...]:
        cards = self._cards(state)
        return tuple(stray for stray in reversed(self._strays) if stray[1] not in cards)

    def strangers(self, state: TableState, on: tuple[int, ...] | None = None) -> Iterator[Fault]:
        """The first tag that locks nothing, of each pad's, or of those just set `on` one."""
        cards = self._cards(state)
        for seats in [on] if on else self._pads:
            pad = self._pads[seats]
            for uid in pad.new if on else pad.tags:
                if uid == PHONE:
                    yield _fault(seats, "phone_on_pad")
                elif uid not in cards:
                    yield _fault(seats, "unknown_tag", uid=uid)
                elif cards[uid][0] not in seats:
                    yield _fault(seats, "wrong_pad", owner=cards[uid][0], place=cards[uid][1])
                else:
                    continue
                break

    def _name_phones(self, slot: Slot, cards: dict[str, ChipCard]) -> Slot:
        ours = cards.keys() | self._enrolled.keys()  # a chip card may have such a UID for good
        tags = (PHONE if is_random(uid) and uid not in ours else uid for uid in slot.tags)
        return Slot(tuple(dict.fromkeys(tags)), slot.known)

    def _cards(self, state: TableState) -> dict[str, ChipCard]:
        """A tag that has been replaced goes on locking its place until it is lifted."""
        return self._lying | self._standing(state)

    def _standing(self, state: TableState) -> dict[str, ChipCard]:
        return {self._stand_in(state, uid): card for uid, card in self._enrolled.items()}

    def _stand_in(self, state: TableState, uid: str) -> str:
        spare = state.spares.get(uid, uid)
        claimed = spare in self._enrolled and spare not in state.spares  # by table.toml, since
        return uid if claimed else spare

    def _uids(self, state: TableState, seat: int, places: Sequence[int]) -> list[str]:
        cards = self._cards(state)
        return [uid for place in places for uid, card in cards.items() if card == (seat, place)]


def _only(seats: tuple[int, ...]) -> int | None:
    return seats[0] if len(seats) == 1 else None


def _fault(seats: tuple[int, ...], code: str, **args: str | int) -> Fault:
    return Fault(_only(seats), "pad", Message(code, {"seats": seats, **args}))
