"""Hands and eyes at the virtual table. It reaches the daemon through the virtual devices.

The one exception is a seat board's button at a seat of live cards, which has no such device. It is
handed to the loop, so that one script plays at either kind of seat.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from controller.config.table import Config
from controller.devices import faces
from controller.devices.drivers import DEALERS_BOX
from controller.engine.variant import Card
from controller.faces.hand import PLACE_WINDOWS
from controller.faces.live import without_caption
from controller.table import inputs
from controller.table.loop import Loop
from controller.table.waits import LONGEST_REFRESH
from controller.views.card_controls import may_lock
from controller.views.feed import Follower
from controller.views.private import BenchCard, BenchSeat, Views
from firmware.clock import HOLD_MS
from hardware.virtual.seat import tag_uid
from hardware.virtual.table import VirtualCard, VirtualSeat, VirtualTable

LOOSE_TAG = tag_uid(0xFF, 2)  # the spare that is in no sleeve
PATIENCE = 10.0
REBOOT_SECONDS = 10.0  # long enough for every card to give the table up


class SentInputs:
    """What the drivers have told the loop, by which a gesture is known to have been noticed."""

    def __init__(self) -> None:
        self.presses: Counter[int | str | None] = Counter()  # by seat, or by live card
        self.tags: dict[int, set[str]] = {}
        self.known_pads: set[int] = set()
        self.displayed: dict[int | str, int] = {}
        self.working_cards: set[str] = set()
        self.faulty: dict[str, set[str]] = {}  # the faulty devices of each source yet heard from
        self._news = threading.Condition()

    def note(self, given: inputs.Input) -> None:
        with self._news:
            match given:
                case inputs.Pressed(source) | inputs.CardPressed(source):
                    self.presses[source] += 1
                case inputs.PadRead(seats, reading):
                    tags = {tag for slot in reading.slots for tag in slot.tags}
                    self.tags |= dict.fromkeys(seats, tags)
                    self.known_pads -= {*seats}
                    if all(slot.known for slot in reading.slots):
                        self.known_pads |= {*seats}
                case inputs.Displayed(display, edition) | inputs.CardShown(display, edition):
                    self.displayed[display] = edition
                case inputs.CardHeard(card, None):
                    self.working_cards.add(card)
                case inputs.CardHeard(card):
                    self.working_cards.discard(card)
                case inputs.FaultsChanged(driver, faults):
                    self.faulty[driver] = {fault.device for fault in faults}
            self._news.notify_all()

    def wait(self, noticed: Callable[[], bool], timeout: float) -> None:
        with self._news:
            self._news.wait_for(noticed, timeout)


class Bench:
    """A `card` is a place's number, or "spare": the live card or the tag that no seat has."""

    def __init__(
        self, table: VirtualTable, config: Config, loop: Loop, computers: Follower, *, fast: bool
    ) -> None:
        self.heard = SentInputs()
        self._table = table
        self._kits = dict(enumerate(config.seats, 1))
        self._loop = loop
        self._computers = computers
        self._fast = fast
        self._known: dict[bytes, Card] = {}
        self._known_decks: list[object] = []
        self._held_tags = {hand.number: self._tags(hand) for hand in table.seats if hand.live_cards}
        loop.listeners.append(lambda *change: self._follow_swaps())

    def wait_until_ready(self) -> None:
        self._notice(
            lambda: (
                all(map(self._cables_noticed, self._table.seats))
                and all(map(self._contact_noticed, self._table.live_cards()))
                and DEALERS_BOX in self.heard.faulty
            )
        )

    def press(
        self,
        button: str,
        seat: int | None = None,
        hold_ms: int | None = None,
        card: int | None = None,
    ) -> None:
        before, hand = self.heard.presses[seat], self._table.seat(seat) if seat else None
        if card:
            self._work(self._live_card(seat, card), button, hold_ms)
        elif hand and hand.live_cards:
            self._press_as_on_a_board(hand, button, hold_ms)
        else:
            (hand or self._table).press(button, hold_ms)
            if not hand or hand.plugged("board"):
                self._notice(lambda: self.heard.presses[seat] > before)

    def place(self, seat: int, card: int | str) -> None:
        hand = self._table.seat(seat)
        if (hand.kit.display, hand.kit.pad) == ("hand", "none") and isinstance(card, int):
            self._lock_by_controls(hand, card, on=True)
            return
        tag = self._tag(hand, card)
        self._clear_away(tag)
        if hand.kit.pad == "tap":
            hand.tap_tag(tag)
        else:
            hand.place_tag(tag, hand.free_slot(card if isinstance(card, int) else 1))
        self._notice(lambda: self._tag_noticed(hand, tag))

    def lift(self, seat: int, card: int | str) -> None:
        hand = self._table.seat(seat)
        if (hand.kit.display, hand.kit.pad) == ("hand", "none") and isinstance(card, int):
            self._lock_by_controls(hand, card, on=False)
            return
        tag = self._tag(hand, card)
        hand.lift_tag(tag)
        self._notice(lambda: self._tag_noticed(hand, tag))

    def unplug(self, seat: int | None, device: str, card: int | str | None = None) -> None:
        """A live card goes out of range, and its battery flat."""
        if card:
            live = self._live_card(seat, card)
            (live.flatten if device == "battery" else live.unplug)()
            self._notice(lambda: self._contact_noticed(live))
        else:
            hand = self._table.seat(seat or 0)
            hand.unplug(device)
            self._notice(lambda: self._cables_noticed(hand))

    def plug(self, seat: int | None, device: str, card: int | str | None = None) -> None:
        if card:
            live = self._live_card(seat, card)
            (live.charge if device == "battery" else live.plug)()
            if live.asleep():
                live.press("push")
            self._notice(lambda: self._contact_noticed(live))
        else:
            hand = self._table.seat(seat or 0)
            hand.plug(device)
            self._notice(lambda: self._cables_noticed(hand))

    def reboot(self) -> None:
        if not self._table.spare_card:
            raise ValueError("Only a table with live cards has a router.")
        self._table.router.reboot(None if self._fast else REBOOT_SECONDS)

    def rebooting(self) -> bool:
        return time.monotonic() < self._table.router.back_at

    def lamp(self) -> bool:
        return self._table.lamp()

    def seats(self) -> list[BenchSeat]:
        self._learn_deck(self._loop.feed.latest)
        return [self._look(seat) for seat in self._kits]

    def spare(self) -> BenchCard | None:
        return next(map(self._look_at_card, self._spares()), None)

    def settled(self, *, captions: bool = True) -> bool:
        """Without `captions`, a live card need only have the right face."""
        displayed = dict(self.heard.displayed)
        self._loop.catch_up()
        views = self._loop.feed.latest
        if views.public.pulse == "pending" or self.rebooting():
            return False
        boards = all(
            _confirmed(seen.seat, displayed, views)
            and not any(seen.refreshing)
            and seen.faces == faces.displayed_cards(views, seen.seat, len(seen.faces))
            for seen in self.seats()
            if seen.plugged.get("board") and not seen.live_cards
        )
        wanted = faces.live_pictures(views)
        return boards and all(
            self._card_settled(card, wanted, captions)
            and (_confirmed(card.id, displayed, views) or not (captions and _reachable(card)))
            for card in self._table.live_cards()
        )

    def _card_settled(
        self, card: VirtualCard, wanted: Mapping[str, faces.LivePicture], captions: bool
    ) -> bool:
        if not _reachable(card):
            seen = self._look_at_card(card)
            return card.flat() or not (card.refreshing() or seen.face or any(seen.hand))
        if card.id not in wanted or card.id not in self.heard.working_cards or card.flashing():
            return False
        shown, (pixels, _, panes, _) = card.pixels(), wanted[card.id]
        if captions:
            return shown == pixels and card.at_rest()
        if panes:
            return all(window.read(shown) == window.read(pixels) for window in PLACE_WINDOWS)
        return without_caption(shown) == without_caption(pixels)

    def _work(self, card: VirtualCard, control: str, hold_ms: int | None) -> None:
        before, at = self.heard.presses[card.id], self._loop.feed.latest.cards.get(card.id)
        if self._fast and at and at.question:  # with no waits, the ink is never behind
            self._await_picture(card)
        card.press(control, hold_ms)
        if _reachable(card) and card.in_contact():
            self._notice(lambda: self.heard.presses[card.id] > before)

    def _await_picture(self, card: VirtualCard) -> None:
        """A card reports only new faces, so its glass has to be watched for new words."""
        give_up = time.monotonic() + PATIENCE
        while _reachable(card) and time.monotonic() < give_up:
            if self._card_settled(card, faces.live_pictures(self._loop.feed.latest), captions=True):
                return
            time.sleep(0.002)

    def _lock_by_controls(self, hand: VirtualSeat, place: int, *, on: bool) -> None:
        """As the player would: leave any move, rock to the card, and press Exit."""
        _check_place(hand, place)
        board = self._live_card(hand.number, 1)
        for _ in range(len(hand.places) + 2):
            views = self._loop.feed.latest
            at, seat = views.cards.get(board.id), views.public.seat(hand.number)
            if not at or seat.locked[place - 1] == on or not may_lock(views.public, seat, place):
                return
            leave = "push" if at.pairing else "exit" if at.choice else None
            self._work(board, leave or ("exit" if at.cursor == place else "up"), None)
            if at.cursor == place:
                return

    def _press_as_on_a_board(self, hand: VirtualSeat, button: str, hold_ms: int | None) -> None:
        if button.isdigit() and hand.kit.display == "hand":
            _check_place(hand, int(button))
        elif button.isdigit():
            self._live_card(hand.number, int(button))
        if any(map(_reachable, self._live_cards(hand))):
            held = button == "fold" and (hold_ms or 0) >= HOLD_MS
            self._loop.send(inputs.Pressed(hand.number, button, held))
            self._notice(lambda: True)

    def _live_cards(self, hand: VirtualSeat) -> list[VirtualCard]:
        """A spare is in the player's hand as soon as the dealer has swapped it in."""
        by_id = {card.id: card for card in self._table.live_cards()}
        placed = {
            at.place or 1: by_id[card]
            for card, at in self._loop.feed.latest.cards.items()
            if at.seat == hand.number
        }
        return [placed.get(place, card) for place, card in enumerate(hand.live_cards, 1)]

    def _spares(self) -> list[VirtualCard]:
        held = [card for hand in self._table.seats for card in self._live_cards(hand)]
        return [card for card in self._table.live_cards() if card not in held]

    def _live_card(self, seat: int | None, card: int | str) -> VirtualCard:
        cards = self._live_cards(self._table.seat(seat)) if seat else self._spares()
        number = card if isinstance(card, int) else 1
        if number > len(cards):
            raise ValueError(f"{f'Seat {seat}' if seat else 'The table'} has no live card {card}.")
        return cards[number - 1]

    def _tags(self, hand: VirtualSeat) -> list[str]:
        sleeved = self._live_cards(hand) if hand.kit.display == "cards" else []
        return [card.tag for card in sleeved if card.tag] or list(hand.cards)

    def _tag(self, hand: VirtualSeat, card: int | str) -> str:
        if not hand.cards:
            raise ValueError(f"Seat {hand.number} has no pad.")
        if isinstance(card, str):
            return LOOSE_TAG
        _check_place(hand, card)
        return self._tags(hand)[card - 1]

    def _clear_away(self, tag: str) -> None:
        """A tag lies on one pad at a time."""
        for hand in self._table.seats:
            if hand.holds(tag):
                hand.lift_tag(tag)

    def _follow_swaps(self) -> None:
        """A spare is laid where the card that it replaces lay, so that the lock stays with it."""
        for seat, before in self._held_tags.items():
            hand = self._table.seat(seat)
            tags = self._held_tags[seat] = self._tags(hand)
            for place, (old, new) in enumerate(zip(before, tags, strict=True), 1):
                if old != new and hand.holds(old):
                    hand.lift_tag(old)  # it takes eight missed reads to free a lock
                    hand.place_tag(new, hand.free_slot(place))

    def _look(self, seat: int) -> BenchSeat:
        kit, hand = self._kits[seat], self._table.seat(seat)
        pixels = hand.pixels() if kit.has_panel else ()
        cards = tuple(map(self._look_at_card, self._live_cards(hand)))
        shown = [card.face for card in cards] or list(map(self._known.get, pixels))
        if kit.has_hand_board:
            shown = list(cards[0].hand[: kit.places])
        return BenchSeat(
            seat=seat,
            pad=kit.pad,
            display=kit.display,
            faces=tuple(shown) or (None,) * kit.places,
            pixels=pixels,
            refreshing=hand.refreshing() if kit.has_panel else (),
            lights=hand.lights() if kit.has_panel else (),
            lying=tuple(map(hand.holds, self._tags(hand))) or hand.lying(),
            plugged={device: hand.plugged(device) for device in hand.devices},
            live_cards=cards,
            spare_tag=hand.holds(LOOSE_TAG),
        )

    def _look_at_card(self, card: VirtualCard) -> BenchCard:
        pixels = card.pixels()
        views, face = self._loop.feed.latest, self._known.get(without_caption(pixels))
        seen = BenchCard(face, pixels, card.flashing(), card.plugged(), not card.flat())
        if not faces.is_sideways(views, card.id):
            return seen
        hand = faces.hand_in(pixels, views.public.variant, views.public.language)
        flashing = (at for at, window in enumerate(PLACE_WINDOWS, 1) if card.flashing(window))
        return replace(seen, hand=hand, flashing_places=tuple(flashing))

    def _learn_deck(self, views: Views) -> None:
        deck = views.public.variant, views.public.language
        if deck not in self._known_decks:
            displays = {kit.display for kit in self._kits.values() if kit.has_panel}
            for display in displays:
                self._known |= faces.deck(display, *deck)
            if not views.whole_hands:
                self._known |= faces.live_deck(*deck)
            self._known_decks.append(deck)

    def _notice(self, noticed: Callable[[], bool]) -> None:
        self.heard.wait(noticed, PATIENCE)
        self._loop.catch_up()
        feed = self._loop.feed
        views = feed.latest
        while views.public.pulse == "pending" and views.public.countdown is None:
            seen, views = views, feed.wait(views, PATIENCE)
            if views is seen:
                break
        if self._fast:  # with no waits, the next gesture may follow at once, and a seed repeats
            self._computers.catch_up(PATIENCE)
            # Any less patience than the table's own, and the next gesture would find it settling.
            self.heard.wait(lambda: self._displays_show(feed.latest), LONGEST_REFRESH)
            self._loop.catch_up()

    def _displays_show(self, views: Views) -> bool:
        displays: list[int | str] = [
            hand.number
            for hand in self._table.seats
            if self._kits[hand.number].has_panel and not self._faulty(hand, "board")
        ]
        displays += [
            card.id
            for card in self._table.live_cards()
            if _reachable(card) and card.id in self.heard.working_cards
        ]
        return all(_confirmed(display, self.heard.displayed, views) for display in displays)

    def _tag_noticed(self, hand: VirtualSeat, tag: str) -> bool:
        heard = tag in self.heard.tags.get(hand.number, ())
        return heard == hand.holds(tag) or not hand.pad_works()

    def _contact_noticed(self, card: VirtualCard) -> bool:
        return (card.id in self.heard.working_cards) == _reachable(card)

    def _cables_noticed(self, hand: VirtualSeat) -> bool:
        # A board that is out says nothing of its pad.
        mute = hand.kit.pad == "board" and not hand.plugged("board")
        devices = ["board"] if mute else hand.devices
        told = all(self._faulty(hand, device) == (not hand.plugged(device)) for device in devices)
        return told and (hand.number in self.heard.known_pads or not hand.pad_works())

    def _faulty(self, hand: VirtualSeat, device: str) -> bool | None:
        """None until its driver has reported."""
        source = hand.readers[0] if device == "pad" and hand.readers else hand.board or ""
        faulty = self.heard.faulty.get(source)
        return None if faulty is None else device in faulty


def _check_place(hand: VirtualSeat, place: int) -> None:
    if place not in hand.places:
        raise ValueError(f"There is no card {place}. Choose from 1 to {len(hand.places)}.")


def _confirmed(display: int | str, displayed: Mapping[int | str, int], views: Views) -> bool:
    return displayed.get(display, 0) >= views.editions.get(display, 0)


def _reachable(card: VirtualCard) -> bool:
    return card.plugged() and not card.flat()
