"""Which live card is which: one shows a numeral, and the maker lays it on the pad or presses it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from controller.maker.live_cards import LiveCards, numerals_of
from controller.maker.patterns import card_pattern
from controller.maker.setup.asking import Instead, Maker
from controller.maker.site import Gesture
from controller.maker.watch import Watch

T = TypeVar("T")


class Numerals:
    """Gives one seat its cards, place by place."""

    def __init__(
        self, maker: Maker, cards: LiveCards, seat: int, free: Sequence[str], count: int
    ) -> None:
        """`free` are the cards that no other seat has, the likeliest first."""
        self._numerals = numerals_of(count)
        self.chosen: list[str] = []
        self._maker = maker
        self._cards = cards
        self._seat = seat
        self._free = free
        self._enrolled = cards.enrolment.cards()
        self._showing: str | None = None
        for card in free:  # an attempt that was given up may have left a numeral on it
            self._show_free(card)

    def press(self) -> None:
        """With no pad, the next place is for whichever card is pressed."""
        numeral, picture = self._show_next()
        self._forget_presses()
        self._move_to(
            self._maker.request(
                f"Press a button on {self._wanted()}, or on another to use that one.",
                Gesture("press", "push", self._seat, picture),
                self._pressed,
                self._cards.advice(),
            )[0]
        )
        self._maker.terminal.mark(
            "ok", f"{f'Card {numeral}' if numeral else 'Its card'} is {self._showing}."
        )
        self.keep()

    def lay(
        self, how: str, slot: int, laid: Callable[[], list[T]], remedy: str, instead: Instead
    ) -> T:
        """Ask for the card that shows the next numeral. A press on another moves the numeral."""
        while True:
            numeral, picture = self._show_next()
            self._forget_presses()
            self._maker.request(
                how.format(self._wanted(), numeral),
                Gesture("place", str(slot), self._seat, picture),
                lambda: laid() or set(self._pressed()) - {self._showing},
                remedy,
                instead,
            )
            if others := [card for card in self._pressed() if card != self._showing]:
                self._move_to(others[0])
                self._maker.terminal.mark("note", f"{others[0]} was pressed, and shows it now.")
            elif found := laid():
                return found[0]

    def doubt(self, uid: str) -> bool:
        """Whether the wrong card was laid. That would lock one card and shift the other."""
        owners = [card for card, tag in self._enrolled.items() if tag == uid]
        if owners in ([], [self._showing]):
            return False
        self._maker.terminal.mark("note", f"That tag was on another card, {owners[0]}.")
        return not self._maker.terminal.confirm(f"Is it now on {self._wanted()}?", default=False)

    def keep(self) -> bytes:
        """The card that shows the numeral has its place. Returns what it goes on showing."""
        assert self._showing
        picture = self._picture()
        self.chosen.append(self._showing)
        self._showing = None
        return picture

    def _show_next(self) -> tuple[str, bytes]:
        while self._showing not in self._cards.link.connected():
            with self._maker.terminal.working("Waiting for a free live card"):
                awake = Watch.wait(self._awake, self._maker.site.patience)
            if awake:
                self._move_to(awake[0])
            else:
                self._maker.retry("No free live card is in contact.", self._cards.advice())
        return self._numeral(), self._picture()

    def _move_to(self, card: str) -> None:
        if self._showing and self._showing != card:
            self._show_free(self._showing)
        self._showing = card
        self._cards.show(card, self._picture())

    def _show_free(self, card: str) -> None:
        self._cards.show(card, card_pattern("Free", "", card))

    def _wanted(self) -> str:
        card, numeral = f'the card that shows "Seat {self._seat}"', self._numeral()
        return f"{card} and {numeral}" if numeral else card

    def _numeral(self) -> str:
        return self._numerals[len(self.chosen)]

    def _picture(self) -> bytes:
        return card_pattern(f"Seat {self._seat}", self._numeral(), self._showing or "")

    def _awake(self) -> list[str]:
        awake = self._cards.link.connected().difference(self.chosen)
        return [card for card in self._free if card in awake]

    def _pressed(self) -> list[str]:
        others = (card for card in self._enrolled if card not in self.chosen)
        return [card for card in others if self._cards.watch(card).presses]

    def _forget_presses(self) -> None:
        for card in self._enrolled:
            self._cards.watch(card).presses.clear()
