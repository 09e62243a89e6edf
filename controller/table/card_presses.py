"""Presses on live cards, and what each holder is in the middle of choosing.

The tables in `controller.views.card_controls` and `hand_controls` are the plan. Ink is slow, so
every press counts at once, whatever the glass shows. The one exception is the yes to a move, which
counts only if the glass was showing that very question.
"""

from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from controller.engine.commands import Command
from controller.engine.play import offers
from controller.journal.saved import Saved
from controller.orders import Lock, Select
from controller.table import custody
from controller.table.inputs import CardPressed
from controller.table.pairing import Phones
from controller.table.transactions import Transaction
from controller.views.card_controls import (
    ROCKER,
    Choice,
    choices,
    marked_first,
    may_lock,
    may_mark,
    pushed,
    rocked,
)
from controller.views.hand_controls import SEQUENCE_CONTROLS, meanings, pointed
from controller.views.private import WHOLE_HAND, CardView
from controller.views.public import PublicView

CHOICE_LASTS = 20.0  # after the last press
SQUEEZE = 0.2  # controls that close within this of each other were not pressed in turn


class Choosing(NamedTuple):
    card: str
    choice: Choice | None  # None while a phone's sequence is being entered
    moment: object  # what the holder knew when choosing
    pressed_at: float
    question: int | None


class CardPresses:
    def __init__(self, phones: Phones, *, waits: bool) -> None:
        self._phones = phones
        self._squeeze = SQUEEZE * waits
        self._choosing: dict[int, Choosing] = {}  # by seat
        self._cursors: dict[int, int] = {}  # by seat
        self._questions = count(1)
        self._deals = 0

    def follow(self, saved: Saved, working: Collection[str], now: float) -> None:
        self._choosing = {
            seat: choosing
            for seat, choosing in self._choosing.items()
            if choosing.card in working
            and choosing.moment == _moment(saved, seat, choosing.choice)
            and now < choosing.pressed_at + CHOICE_LASTS
        }
        if saved.game.deals != self._deals:
            self._deals, self._cursors = saved.game.deals, {}

    def deadlines(self) -> list[float]:
        return [choosing.pressed_at + CHOICE_LASTS for choosing in self._choosing.values()]

    def view(self, card: str, seat: int, place: int) -> CardView:
        choosing = self._choosing.get(seat)
        own = choosing if choosing and choosing.card == card else None
        choice, question = (own.choice, own.question) if own else (None, None)
        if place != WHOLE_HAND:
            return CardView(seat, place, choice, question)
        return CardView(
            *(seat, place, choice, question),
            cursor=self._cursors.get(seat, 0),
            pairing=bool(own and not choice),
            phone_asks=seat in self._phones.proving(),
        )

    def press(
        self, change: Transaction, view: PublicView, card: CardView, press: CardPressed, now: float
    ) -> Command | None:
        """What the press orders, if anything."""
        if press.held:
            if card.choice or card.pairing:
                del self._choosing[card.seat]
            return None
        if card.place == WHOLE_HAND:
            return self._on_a_hand(change, view, card, press, now)
        return self._on_one_card(change, view, card, press, now)

    def _on_one_card(
        self, change: Transaction, view: PublicView, card: CardView, press: CardPressed, now: float
    ) -> Command | None:
        number, place, choice, control = card.seat, card.place, card.choice, press.control
        seat, before = view.seat(number), self._choosing.pop(number) if choice else None
        in_turn = before and now >= before.pressed_at + self._squeeze
        if control in ROCKER:
            among = choices(view, seat, custody.for_displays(change, number).offers)
            if shown := rocked(among, choice, ROCKER[control], view.rules.ante):
                self._show(change, card, press, shown, now)
        elif control == "push" and not choice:
            self._phones.prove(change, number, place, now)
        elif control == "push" and choice and in_turn and not choice.asked:
            self._show(change, card, press, pushed(choice), now)
        elif control == "menu" and choice and choice.asked:
            return self._confirm(change, card, press, now) if in_turn else None
        elif control == "menu" and may_mark(seat, place):
            return Select(number, place, place not in seat.selected)
        elif control == "exit" and not choice and may_lock(view, seat, place):
            return Lock(number, place, not seat.locked[place - 1])
        return None

    def _on_a_hand(
        self, change: Transaction, view: PublicView, card: CardView, press: CardPressed, now: float
    ) -> Command | None:
        number, seat, control = card.seat, view.seat(card.seat), press.control
        offered = custody.for_displays(change, number).offers
        match does := meanings(view, card, offered).get(control):
            case "point":
                self._cursors[number] = pointed(view, seat, card.cursor, control)
            case "mark" | "unmark":
                return Select(number, card.cursor, does == "mark")
            case "lock" | "free":
                return Lock(number, card.cursor, does == "lock")
            case "moves" | "next" | "amount":
                among = marked_first(choices(view, seat, offered), seat)
                shown = rocked(among, card.choice, ROCKER.get(control, 1), view.rules.ante)
                self._show(change, card, press, shown, now)
            case "choose" if card.choice:
                self._show(change, card, press, pushed(card.choice), now)
            case "yes":
                return self._confirm(change, card, press, now)
            case "no" | "back":
                del self._choosing[number]
            case "pair":
                self._show(change, card, press, None, now)
            case "numeral":
                self._show(change, card, press, None, now)  # a success ends it, by its moment
                self._phones.prove(change, number, SEQUENCE_CONTROLS.index(control) + 1, now)
        return None

    def _confirm(
        self, change: Transaction, card: CardView, press: CardPressed, now: float
    ) -> Command | None:
        """A yes that comes before the ink leaves the question standing."""
        assert card.choice
        if press.seen != card.question:
            self._show(change, card, press, card.choice, now)
            return None
        self._choosing.pop(card.seat, None)
        return card.choice.move

    def _show(
        self,
        change: Transaction,
        card: CardView,
        press: CardPressed,
        choice: Choice | None,
        now: float,
    ) -> None:
        question = None
        if choice and choice.asked:
            question = card.question if choice == card.choice else next(self._questions)
        moment = _moment(change, card.seat, choice)
        self._choosing[card.seat] = Choosing(press.card, choice, moment, now, question)
        self._cursors.pop(card.seat, None)


def _moment(at: Saved | Transaction, seat: int, choice: Choice | None) -> object:
    game, state, tenure = at.game, at.state, at.game.player(seat).tenure
    if not choice:
        return tenure, state.pairings.get(seat)
    marked = state.selected if game.turn == seat else ()
    return game.deals, game.pulses, tenure, offers(game, seat), marked, state.paused
