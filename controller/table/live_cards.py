"""Which live card is at which place, which are in contact, and what each holder is choosing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from controller.config.table import SeatConfig
from controller.engine.commands import Command
from controller.engine.play import offers
from controller.engine.refusal import Message, Refused
from controller.engine.state import Game
from controller.journal.saved import Saved, TableState
from controller.orders import Lock, Select, SwapCard
from controller.table import custody
from controller.table.config_changes import live_cards_of, still_standing
from controller.table.inputs import CardHeard, CardPressed
from controller.table.pairing import Phones
from controller.table.tags import ChipCard
from controller.table.transactions import Transaction
from controller.views.card_controls import (
    ROCKER,
    Choice,
    choices,
    may_lock,
    may_mark,
    pushed,
    rocked,
)
from controller.views.private import CardView
from controller.views.public import Fault, PublicView
from hardware.drivers.reports import FaultKind

CHOICE_LASTS = 20.0  # after the last press
JOINING = 60.0  # after a restart, a card that works may take this long to be heard again
SQUEEZE = 0.2  # controls that close within this of each other were not pressed in turn


class Choosing(NamedTuple):
    card: str
    choice: Choice
    moment: object  # what the holder knew when choosing
    pressed_at: float


class LiveCards:
    def __init__(self, seats: Sequence[SeatConfig], phones: Phones, *, waits: bool) -> None:
        self._seats = seats
        self._phones = phones
        self._squeeze = SQUEEZE * waits
        self._listed = live_cards_of(seats)
        self._heard: dict[str, CardHeard] = {}
        self._choosing: dict[int, Choosing] = {}  # by seat
        self._placed: dict[str, ChipCard] = {}
        self._joining_until: float | None = None
        self._joining = True
        self.moved = False  # table.toml has given a card to another seat in mid-hand

    def follow(self, saved: Saved, moved_seats: frozenset[int], now: float) -> None:
        game, state = saved.game, saved.state
        self._joining_until = self._joining_until or now + JOINING
        was, stand_ins = state.from_file.live_cards, state.stand_ins
        held_at = was | {stand_ins[card]: seat for card, seat in was.items() if card in stand_ins}
        wanted = {c: at for c, at in self._wanted(state).items() if at[0] <= len(game.players)}
        self._placed = {
            card: (seat, place)
            for card, (seat, place) in wanted.items()
            if seat not in moved_seats and held_at.get(card, seat) == seat
        }
        self.moved = self._placed != wanted
        self._joining = now < self._joining_until and not self._placed.keys() <= self._heard.keys()
        self._choosing = {
            seat: choosing
            for seat, choosing in self._choosing.items()
            if choosing.card in self.working()
            and choosing.moment == _moment(game, state, seat)
            and now < choosing.pressed_at + CHOICE_LASTS
        }

    def deadline(self) -> float | None:
        ends = [choosing.pressed_at + CHOICE_LASTS for choosing in self._choosing.values()]
        if self._joining and self._joining_until:
            ends.append(self._joining_until)
        return min(ends, default=None)

    def hear(self, heard: CardHeard) -> None:
        self._heard[heard.card] = heard

    def working(self) -> dict[str, ChipCard]:
        """The cards at a place that show what they are sent."""
        return {card: at for card, at in self._placed.items() if not self._fault(card)}

    def views(self) -> dict[str, CardView]:
        shown = {choosing.card: choosing.choice for choosing in self._choosing.values()}
        return {card: CardView(*at, shown.get(card)) for card, at in self._placed.items()}

    def spares(self, state: TableState) -> tuple[str, ...]:
        wanted = self._wanted(state)
        return tuple(card for card in sorted(self._heard.keys() - wanted) if not self._fault(card))

    def replaceable(self, game: Game) -> tuple[ChipCard, ...]:
        """A card that works stays with its player until the hand is over."""
        return tuple(
            (seat, place)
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
            yield Fault(seat, "card", Message(f"card_{kind}", {"seats": (seat,), "places": these}))

    def swap(self, change: Transaction, order: SwapCard) -> None:
        at = order.seat, order.place
        if at not in self._placed.values():
            raise Refused("no_chip_card", malformed=True)
        if order.card not in self.spares(change.state):
            raise Refused("not_a_spare_card")
        if at not in self.replaceable(change.game):
            raise Refused("card_works")
        if not any(self._lost(card) for card, place in self._placed.items() if place == at):
            custody.refit(change, *at, "card")
            custody.refit(change, *at, "tag")
        kit = self._seats[order.seat - 1]
        listed = kit.live_cards[order.place - 1]
        change.set_state(stand_ins=_standing_in(change.state.stand_ins, listed, order.card))
        if kit.cards and (tag := self._tag(order.card)):
            change.set_state(
                spares=_standing_in(change.state.spares, kit.cards[order.place - 1], tag)
            )
        change.note(order.seat, "card_swapped")

    def press(
        self, change: Transaction, view: PublicView, press: CardPressed, now: float
    ) -> Command | None:
        """What the press orders, if anything. The table in `card_controls` is the plan."""
        number, place = self._placed.get(press.card, (0, 0))
        if not 0 < number <= len(view.seats) or change.player(number).bot:
            return None
        seat, control = view.seat(number), press.control
        before = self._choosing.get(number)
        choice, in_turn = None, False
        if before and before.card == press.card:
            choice, in_turn = before.choice, now >= before.pressed_at + self._squeeze
            del self._choosing[number]
        if press.held:
            return None
        if control in ROCKER:
            among = choices(view, seat, custody.for_displays(change, number).offers)
            self._show(change, press, rocked(among, choice, ROCKER[control], view.rules.ante), now)
        elif control == "push" and not choice:
            self._phones.prove(change, number, place, now)
        elif control == "push" and choice and in_turn and not choice.asked:
            self._show(change, press, pushed(choice), now)
        elif control == "menu" and choice and choice.asked:
            return choice.move if in_turn else None
        elif control == "menu" and may_mark(seat, place):
            return Select(number, place, place not in seat.selected)
        elif control == "exit" and not choice and may_lock(view, seat, place):
            return Lock(number, place, not seat.locked[place - 1])
        return None

    def _show(
        self, change: Transaction, press: CardPressed, choice: Choice | None, now: float
    ) -> None:
        if choice:
            seat = choice.move.seat
            moment = _moment(change.game, change.state, seat)
            self._choosing[seat] = Choosing(press.card, choice, moment, now)

    def _wanted(self, state: TableState) -> dict[str, ChipCard]:
        """Where table.toml and the dealer's swaps put each card."""
        stand_ins = still_standing(state.stand_ins, self._listed)
        return {
            stand_ins.get(card, card): (seat, place)
            for seat, kit in enumerate(self._seats, 1)
            for place, card in enumerate(kit.live_cards, 1)
        }

    def _fault(self, card: str) -> FaultKind | None:
        return self._heard[card].fault if card in self._heard else FaultKind.MISSING

    def _lost(self, card: str) -> bool:
        return bool(self._fault(card)) and (card in self._heard or not self._joining)

    def _tag(self, card: str) -> str | None:
        for kit in self._seats:
            if card in kit.live_cards and kit.cards:
                return kit.cards[kit.live_cards.index(card)]
        return self._heard[card].tag


def _moment(game: Game, state: TableState, seat: int) -> object:
    player = game.player(seat)
    marked = state.selected if game.turn == seat else ()
    return game.deals, game.pulses, player.tenure, offers(game, seat), marked, state.paused


def _standing_in(stand_ins: dict[str, str], listed: str, spare: str) -> dict[str, str]:
    others = {lost: other for lost, other in stand_ins.items() if other != spare}
    return {lost: other for lost, other in (others | {listed: spare}).items() if lost != other}
