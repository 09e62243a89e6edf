"""Learning a seat's chip cards, and which antenna is which slot, as the cards are set down."""

import time
from collections.abc import Collection
from typing import NamedTuple, Protocol

from controller.maker.setup.asking import Maker
from controller.maker.setup.numerals import Numerals
from controller.maker.site import Gesture
from controller.maker.watch import ANSWER_SECONDS, Watch
from controller.numerals import NUMERALS

LEAD_TO_DECIDE = 5
NOT_HEARD = (
    "Lift the card, count to three and lay it flat on the antenna. It must be an NTAG213 or "
    "NTAG215 card, and metal near the antenna deafens it."
)
TOUCH = "Touch {} to the reader, and take it away."
LAY_ANYWHERE = "Lay {} on any slot."
RANDOM_UID = (
    "That makes up a new UID every time, as phones and passports do.",
    "Use a plain NTAG213 or NTAG215 card.",
)
SAME_UID = (
    "Use another card. If this is another, the two are copies, which the table cannot tell apart."
)


class PadDriver(Protocol):
    def scan(self, number: int) -> None: ...
    def miss_counts(self) -> tuple[tuple[int, int], ...]: ...


class Laid(NamedTuple):
    uid: str
    antenna: int


class Pad(NamedTuple):
    """A seat's pad, running."""

    driver: PadDriver
    watch: Watch
    antennas: int
    tap: bool


def learn_cards(
    maker: Maker, seat: int, pad: Pad, places: int, live: Numerals | None
) -> list[Laid]:
    terminal, watch = maker.terminal, pad.watch
    _listen(maker, pad)
    laid: list[Laid] = []
    lying: list[Gesture] = []
    misplaced: set[str] = set()
    while len(laid) < places:
        numeral = NUMERALS[len(laid)]
        # A board has four readers, so a fifth card has no slot of its own.
        any_slot = pad.tap or len(laid) >= pad.antennas
        if any_slot:
            _clear(maker, lying)
        card = _next_card(maker, seat, pad, laid, misplaced, live, any_slot=any_slot)
        card = card._replace(antenna=_loudest(card, pad.driver, watch))
        watch.forget(card.uid)
        if _is_random(card.uid):
            maker.retry(*RANDOM_UID)
        elif card.uid in dict(laid):
            maker.retry(_known(card.uid, laid), SAME_UID)
        elif not any_slot and card.antenna in [earlier.antenna for earlier in laid]:
            misplaced.add(card.uid)
            maker.retry(
                "That slot has been learnt already.",
                f"Lift the card. Each slot has a reader of its own, and next is slot {numeral}.",
            )
        elif live and live.doubt(card.uid):
            maker.retry("That was the wrong card.", f"Lift it, and find the one with {numeral}.")
        else:
            laid.append(card)
            terminal.mark("ok", f"Card {numeral} is {card.uid}.")
            picture = live.keep() if live else b""
            if not pad.tap:
                lying.append(Gesture("lift", str(len(laid)), seat, picture))
    _clear(maker, lying)
    return laid


def learn_spare(maker: Maker, seat: int, pad: Pad, picture: bytes, taken: Collection[str]) -> str:
    """The tag of the live card that shows this picture."""
    _listen(maker, pad)
    while True:
        uid, _ = maker.request(
            (TOUCH if pad.tap else LAY_ANYWHERE).format("the card that shows Spare"),
            Gesture("place", "1", seat, picture),
            lambda: pad.watch.arrivals[:],
            NOT_HEARD,
        )[0]
        pad.watch.forget(uid)
        if not pad.tap:
            _clear(maker, [Gesture("lift", "1", seat, picture)])
        if _is_random(uid):
            maker.retry(*RANDOM_UID)
        elif uid in taken:
            maker.retry(f"That is another card's tag, {uid}.", SAME_UID)
        else:
            return uid


def _listen(maker: Maker, pad: Pad) -> None:
    terminal, watch = maker.terminal, pad.watch
    with terminal.working("Listening to the readers"):
        Watch.wait(lambda: watch.pad_settled(pad.antennas), maker.site.patience)
    if watch.tags():
        terminal.mark("note", "A card that lies on a reader already counts once it is laid anew.")
    watch.arrivals.clear()


def _clear(maker: Maker, lying: list[Gesture]) -> None:
    if lying:
        maker.terminal.instruct(f"Take the {'cards' if len(lying) > 1 else 'card'} off the pad.")
    while lying:
        maker.site.do(lying.pop(0))


def _is_random(uid: str) -> bool:
    return len(uid) == 8 and uid.startswith("08")


def _next_card(
    maker: Maker,
    seat: int,
    pad: Pad,
    laid: list[Laid],
    misplaced: set[str],
    live: Numerals | None,
    *,
    any_slot: bool,
) -> Laid:
    watch, tap = pad.watch, pad.tap

    def new() -> list[Laid]:
        learnt = dict(laid)
        # A card that slides from the wrong slot to the right one never leaves the pad.
        moved = [
            (uid, antenna)
            for antenna, slot in enumerate(watch.slots)
            for uid in misplaced.intersection(slot.tags)
            if antenna not in learnt.values()
        ]
        return [Laid(*each) for each in watch.arrivals + moved if tap or each[0] not in learnt]

    def twin() -> tuple[str, str] | None:
        """Asked only once the wait is over, as a free slot may hear its neighbour's card."""
        learnt = dict(laid)
        for antenna, slot in enumerate(watch.slots):
            for uid in slot.tags:
                if uid in learnt and antenna not in learnt.values():
                    return _known(uid, laid), SAME_UID
        return None

    numeral = NUMERALS[len(laid)]
    how = TOUCH if tap else LAY_ANYWHERE if any_slot else "Lay {} on slot {}, and leave it."
    if live:
        return live.lay(how, 1 if any_slot else len(laid) + 1, new, NOT_HEARD, twin)
    return maker.request(
        how.format(f"seat {seat}'s card {numeral}", numeral),
        Gesture("place", str(len(laid) + 1), seat),
        new,
        NOT_HEARD,
        twin,
    )[0]


def _known(uid: str, laid: list[Laid]) -> str:
    numeral = NUMERALS[[card.uid for card in laid].index(uid)]
    return f"That card has the same UID as card {numeral}, {uid}."


def _loudest(card: Laid, pad: PadDriver, watch: Watch) -> int:
    """A neighbouring antenna may hear the card too, and even first, but not as often."""
    before = [heard for _, heard in pad.miss_counts()]
    deadline = time.monotonic() + ANSWER_SECONDS
    scans = 0
    while True:
        pad.scan(number := (watch.scan or 0) + 1)
        # A pad with a dead reader answers no scan, but goes on reading the others.
        Watch.wait(lambda: watch.scan == number, 0.5 if watch.faults() else ANSWER_SECONDS)
        scans += 1
        hits = {
            antenna: heard - before[antenna]
            for antenna, (_, heard) in enumerate(pad.miss_counts())
            if card.uid in watch.slots[antenna].tags
        }
        best = sorted(hits.values(), reverse=True)
        sure = scans > 1 and (len(best) <= 1 or best[0] - best[1] >= LEAD_TO_DECIDE)
        if sure or time.monotonic() > deadline:
            return max(hits, key=hits.__getitem__, default=card.antenna)
