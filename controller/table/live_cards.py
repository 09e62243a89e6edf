"""Which live card is at which place, which are in contact, and which stands in for which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from controller.config.table import SeatConfig
from controller.engine.commands import Command
from controller.engine.refusal import Message, Refused
from controller.engine.state import Game
from controller.journal.saved import Saved, TableState
from controller.orders import SwapCard
from controller.table import boards, custody
from controller.table.card_presses import CardPresses
from controller.table.config_changes import live_cards_of, still_standing
from controller.table.inputs import CardHeard, CardPressed
from controller.table.pairing import Phones
from controller.table.tags import ChipCard
from controller.table.transactions import Transaction
from controller.views.hand_controls import SIT
from controller.views.private import WHOLE_HAND, CardView
from controller.views.public import Fault, PublicView
from hardware.drivers.reports import FaultKind

JOINING = 60.0  # after a restart, a card that works may take this long to be heard again


class LiveCards:
    def __init__(self, seats: Sequence[SeatConfig], phones: Phones, *, waits: bool) -> None:
        self._seats = seats
        self._phones = phones
        self._presses = CardPresses(phones, waits=waits)
        self._listed = live_cards_of(seats)
        self._heard: dict[str, CardHeard] = {}
        self._placed: dict[str, ChipCard] = {}
        self._have_sat: set[str] = set()  # since the table started
        self._blind: set[int] = set()  # by seat
        self._joining_until: float | None = None
        self._joining = True
        self.moved = False  # table.toml has given a card to another seat in mid-hand

    def follow(self, saved: Saved, moved_seats: frozenset[int], now: float) -> None:
        game, state = saved.game, saved.state
        self._joining_until = self._joining_until or now + JOINING
        was, stand_ins = state.from_file.live_cards, state.stand_ins
        held_at = was | {stand_ins[card]: seat for card, seat in was.items() if card in stand_ins}
        held_at |= {c: by.seat for c, by in state.boards.items() if c not in self._listed}
        wanted = {c: at for c, at in self._wanted(state).items() if at[0] <= len(game.players)}
        self._placed = {
            card: (seat, place)
            for card, (seat, place) in wanted.items()
            if seat not in moved_seats and held_at.get(card, seat) == seat
        }
        self.moved = self._placed != wanted
        self._joining = now < self._joining_until and not self._placed.keys() <= self._heard.keys()
        self._have_sat |= self.working().keys()
        hands = {card: seat for card, (seat, at) in self._placed.items() if at == WHOLE_HAND}
        self._blind = {seat for seat in hands.values() if custody.refitted(saved, seat, "card")}
        self._phones.lost_boards = {seat for card, seat in hands.items() if self._lost(card)}
        self._presses.follow(saved, self.working(), now)

    def deadline(self) -> float | None:
        ends = self._presses.deadlines()
        if self._joining and self._joining_until:
            ends.append(self._joining_until)
        return min(ends, default=None)

    def hear(self, heard: CardHeard) -> None:
        self._heard[heard.card] = heard

    def working(self) -> dict[str, ChipCard]:
        """The cards at a place that show what they are sent."""
        return {card: at for card, at in self._placed.items() if not self._fault(card)}

    def views(self) -> dict[str, CardView]:
        return {
            card: replace(self._presses.view(card, seat, place), blind=seat in self._blind)
            for card, (seat, place) in self._placed.items()
        }

    def spares(self, state: TableState) -> tuple[str, ...]:
        wanted = self._wanted(state)
        return tuple(card for card in sorted(self._heard.keys() - wanted) if not self._fault(card))

    def sits_down(self, state: TableState, given: CardHeard | CardPressed, *, party: bool) -> bool:
        """Whether this gives a seat to a card that has none.

        At a party, coming into contact does. But a card waits to be pressed if the dealer has
        freed it or table.toml lists it, and while another is lost, since it may be the spare.
        """
        if given.card not in self.spares(state):
            return False
        if isinstance(given, CardPressed):
            hands = all(place == WHOLE_HAND for _, place in self._placed.values())
            return hands and given.control == SIT and not given.held
        known = self._have_sat | state.from_file.live_cards.keys()
        return party and given.card not in known and not self._phones.lost_boards

    def replaceable(self, game: Game) -> tuple[ChipCard, ...]:
        """A card that works stays with its player until the hand is over."""
        return tuple(
            (seat, place or 1)
            for card, (seat, place) in self._placed.items()
            if self._lost(card) or not (game.in_hand and game.player(seat).cards)
        )

    def faults(self, game: Game) -> Iterator[Fault]:
        places: dict[tuple[int, FaultKind], tuple[int, ...]] = {}
        for card, (seat, place) in self._placed.items():
            player = game.player(seat)
            if (kind := self._fault(card)) and player.seated and not player.bot:
                places[seat, kind] = (*places.get((seat, kind), ()), place)
        for (seat, kind), these in places.items():
            message = Message(f"card_{kind}", {"seats": (seat,), "places": these})
            if these == (WHOLE_HAND,):
                code = "hand_missing" if kind == FaultKind.MISSING else message.code
                message = Message(code, {"seats": (seat,), "device": "card"})
            yield Fault(seat, "card", message)

    def swap(self, change: Transaction, order: SwapCard) -> None:
        seat, there = order.seat, {at: card for card, at in self._placed.items()}
        place = WHOLE_HAND if (seat, WHOLE_HAND) in there else order.place
        if not (old := there.get((seat, place))):
            raise Refused("no_chip_card", malformed=True)
        if order.card not in self.spares(change.state):
            raise Refused("not_a_spare_card")
        if (seat, place or 1) not in self.replaceable(change.game):
            raise Refused("card_works")
        if not self._lost(old) and place == WHOLE_HAND:
            custody.refit_board(change, seat)
        elif not self._lost(old):
            custody.refit(change, seat, place, "card")
            custody.refit(change, seat, place, "tag")
        if seat not in self._listed.values():
            boards.hand_over(change, seat, order.card)
        else:
            self._stand_in(change, self._seats[seat - 1], place, order.card)
        change.note(seat, "card_swapped")

    def press(
        self, change: Transaction, view: PublicView, press: CardPressed, now: float
    ) -> Command | None:
        """What the press orders, if anything."""
        seat, place = self._placed.get(press.card, (0, 0))
        if not 0 < seat <= len(view.seats) or change.player(seat).bot:
            return None
        card = self._presses.view(press.card, seat, place)
        return self._presses.press(change, view, card, press, now)

    def _stand_in(self, change: Transaction, kit: SeatConfig, place: int, spare: str) -> None:
        """One card's tag goes with it. A whole hand's chip cards are apart from its board."""
        listed = kit.live_cards[(place or 1) - 1]
        change.set_state(stand_ins=_standing_in(change.state.stand_ins, listed, spare))
        if kit.cards and place != WHOLE_HAND and (tag := self._tag(spare)):
            change.set_state(spares=_standing_in(change.state.spares, kit.cards[place - 1], tag))

    def _wanted(self, state: TableState) -> dict[str, ChipCard]:
        """Where table.toml, the dealer's swaps and their own players put the cards."""
        stand_ins = still_standing(state.stand_ins, self._listed)
        listed = {
            stand_ins.get(card, card): (seat, WHOLE_HAND if kit.has_hand_board else place)
            for seat, kit in enumerate(self._seats, 1)
            for place, card in enumerate(kit.live_cards, 1)
        }
        return listed | {
            card: (holder.seat, WHOLE_HAND)
            for card, holder in state.boards.items()
            if card not in listed and holder.seat not in self._listed.values()
        }

    def _fault(self, card: str) -> FaultKind | None:
        return self._heard[card].fault if card in self._heard else FaultKind.MISSING

    def _lost(self, card: str) -> bool:
        return bool(self._fault(card)) and (card in self._heard or not self._joining)

    def _tag(self, card: str) -> str | None:
        for kit in self._seats:
            if card in kit.live_cards and kit.cards and not kit.has_hand_board:
                return kit.cards[kit.live_cards.index(card)]
        return self._heard[card].tag


def _standing_in(stand_ins: dict[str, str], listed: str, spare: str) -> dict[str, str]:
    others = {lost: other for lost, other in stand_ins.items() if other != spare}
    return {lost: other for lost, other in (others | {listed: spare}).items() if lost != other}
