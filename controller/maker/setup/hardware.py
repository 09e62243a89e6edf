"""Learning one seat's display, board, pad and cards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.maker.patterns import pattern
from controller.maker.remedies import cause, remedy
from controller.maker.setup.asking import GaveUp, Maker
from controller.maker.setup.cards import NOT_HEARD, Pad, learn_cards
from controller.maker.setup.numerals import Numerals
from controller.maker.setup.probing import Devices
from controller.maker.site import Gesture
from controller.maker.watch import SHOW_SECONDS, Watch, running
from controller.numerals import NUMERALS
from hardware.drivers.reader_pad import ReaderPad
from hardware.drivers.seat_link import SeatLink

Keys = dict[str, Any]

BOARD_READERS = 4
PANELS = ("eink", "led")
DISPLAYS = {
    "hand": "one live card, which shows the whole hand",
    "cards": "a live card for each place",
    "eink": "a seat board with four e-ink panels",
    "led": "a seat board with four LED displays",
    "none": "no board: the player's phone shows the cards",
}
PLACES = {"5": "for every game", "4": "enough where no hand has five cards"}
PADS = {
    "board": "four readers wired to the seat board",
    "slots": "a reader for each card, plugged into the Pi",
    "tap": "one reader, which seats may share",
    "none": "no pad: cards are locked on the phone",
}
LIVE_PADS = {"board": "a Pico with four readers", "none": "no pad: a card's own button locks it"}
NO_PRESS = (
    "Check the button's two wires against `sabacc plans`, and that this seat's board is plugged "
    "in. Any of its six buttons will do."
)


def learn_hardware(
    maker: Maker,
    seat: int,
    devices: Devices,
    free: Devices,
    like: Keys,
    numerals: Callable[[int], Numerals] | None,
    *,
    shared_tap: bool,
    free_cards: int,
) -> Keys:
    """The seat's keys in table.toml. `like` is the seat whose answers are the likeliest.

    `numerals` finds so many live cards. It is None if the table has none.
    """
    terminal = maker.terminal
    display = _ask_display(maker, devices, free, like, free_cards if numerals else None)
    keys: Keys = {"display": display}
    panel = display in PANELS
    places = MIN_PLACES if panel else MAX_PLACES
    if display == "cards":
        places = _ask_places(maker, like, five_fit=free_cards >= MAX_PLACES)
    board = numerals(1) if numerals and display == "hand" else None
    if board:
        board.press()
        keys["live_cards"] = board.chosen
    live = numerals(places) if numerals and display == "cards" else None
    if panel:
        keys |= _board_keys(maker, devices, _pressed_board(maker, seat, devices, display))
    least = places if live else MIN_PLACES
    offered = {
        "board": panel or bool((live or board) and devices.boards),
        "slots": len(devices.readers) >= least,
        "tap": bool(devices.readers),
    }
    hints = [  # the likeliest first
        ("slots", len(free.readers) >= least),
        ("tap", free.readers),
        ("board", panel or ((live or board) and free.boards)),
        ("tap", shared_tap and offered["tap"]),
    ]
    meanings = PADS | (LIVE_PADS if live or board else {})
    pads = {pad: meaning for pad, meaning in meanings.items() if offered.get(pad, True)}
    usual = _usual(like.get("pad"), [pad for pad, likely in hints if likely])
    keys["pad"] = terminal.choose("Which stasis pad has it?", pads, usual)
    if keys["pad"] == "slots" and len(devices.readers) < places:
        places = MIN_PLACES
    elif not (panel or live) and keys["pad"] != "none":
        five_fit = keys["pad"] != "slots" or len(free.readers) >= MAX_PLACES
        places = _ask_places(maker, like, five_fit=five_fit)
    keys["places"] = places if places != MIN_PLACES else None
    if not panel and keys["pad"] == "board":
        keys |= _board_keys(maker, devices, _touched_board(maker, seat, devices))
    if keys["pad"] != "none":
        keys |= _learn_pad(maker, seat, keys | {"readers": devices.readers}, places, live)
    if live:
        while len(live.chosen) < places:
            live.press()
        keys["live_cards"] = live.chosen
    if display == "eink":
        keys["fast_ink"] = _fast_ink_is_clean(maker, seat, keys["board"]) or None
    return keys


@contextmanager
def running_pad(maker: Maker, keys: Keys) -> Iterator[Pad]:
    """The pad of the seat that has these keys."""
    watch = Watch()
    if keys["pad"] == "board":
        display = keys["display"] if keys["display"] in PANELS else "none"
        link = _link(maker, keys["board"], display, watch, pad=True)
        with running([link]):
            _await_board_readers(maker, watch)
            yield Pad(link, watch, BOARD_READERS, tap=False)
        return
    # All the readers are run as one pad, so that only one antenna is ever energised.
    readers = keys["readers"]
    driver = ReaderPad(readers, watch)
    with running([driver]):
        Watch.wait(lambda: watch.reported)
        for fault in (faults := watch.faults()):
            maker.terminal.mark("note", f"{fault.path} {cause(fault)}.", remedy(fault))
        if len(faults) == len(readers):
            raise GaveUp
        yield Pad(driver, watch, len(readers), tap=keys["pad"] == "tap")


def _link(
    maker: Maker, path: str, display: str, watch: Watch, *, pad: bool, fast_ink: bool = False
) -> SeatLink:
    settings = maker.firmware.for_boards
    return SeatLink(
        path, display, watch, pad=pad, board_id=None, fast_ink=fast_ink, settings=settings
    )


def _ask_display(
    maker: Maker, devices: Devices, free: Devices, like: Keys, cards: int | None
) -> str:
    """`cards` is how many live cards are free, if the table has any."""
    live = cards is not None
    offered = {"hand": live, "cards": live} | dict.fromkeys(PANELS, bool(devices.boards))
    displays = {kind: meaning for kind, meaning in DISPLAYS.items() if offered.get(kind, True)}
    if len(displays) == 1:
        return "none"
    # More boards than there can be seats are meant for a card each.
    kinds = ["cards", "hand"] if (cards or 0) >= MAX_SEATS else ["hand", "cards"]
    likely = [*(kinds if live else ()), *(PANELS if free.boards else ())]
    usual = _usual(like.get("display") or maker.site.likely_display, likely)
    return maker.terminal.choose("What shows this seat's cards?", displays, usual)


def _ask_places(maker: Maker, like: Keys, *, five_fit: bool) -> int:
    """Five wherever they fit, unless the table's like seats have four."""
    five = five_fit and (like.get("places") == MAX_PLACES or like.get("display") in PANELS)
    usual = str(MAX_PLACES if five else MIN_PLACES)
    return int(maker.terminal.choose("How many cards has this seat?", PLACES, usual))


def _board_keys(maker: Maker, devices: Devices, path: str) -> Keys:
    board_id = devices.boards[path].board_id
    maker.terminal.mark("ok", f"Its board is {board_id}.")
    return {"board": path, "board_id": board_id}


def _usual(last: object, likely: list[str]) -> str:
    return str(last) if last in likely else next(iter(likely), "none")


def _pressed_board(maker: Maker, seat: int, devices: Devices, display: str) -> str:
    watches = {path: Watch() for path in devices.boards}
    with running(_link(maker, p, display, w, pad=False) for p, w in watches.items()):
        Watch.wait(lambda: all(watch.reported for watch in watches.values()))
        for path, watch in watches.items():
            for fault in watch.faults("board"):
                maker.terminal.mark("note", f"{path} {cause(fault)}.", remedy(fault))
        maker.request(
            f"Press OK at seat {seat}.",
            Gesture("press", "ok", seat),
            lambda: any(watch.presses for watch in watches.values()),
            NO_PRESS,
        )
    return next(path for path, watch in watches.items() if watch.presses)


def _touched_board(maker: Maker, seat: int, devices: Devices) -> str:
    """A Pico with readers only has no button to press, so it is known by a card laid on it."""
    if len(devices.boards) == 1:
        return next(iter(devices.boards))
    watches = {path: Watch() for path in devices.boards}
    with running(_link(maker, p, "none", w, pad=True) for p, w in watches.items()):
        with maker.terminal.working("Listening to the readers"):
            Watch.wait(lambda: all(w.pad_settled(BOARD_READERS) for w in watches.values()))
        for watch in watches.values():
            watch.arrivals.clear()
        path = maker.request(
            f"Lay any card on seat {seat}'s pad.",
            Gesture("place", "1", seat),
            lambda: [path for path, watch in watches.items() if watch.arrivals],
            NOT_HEARD,
        )[0]
        maker.terminal.instruct("Take it off again.")
        maker.site.do(Gesture("lift", "1", seat))
        Watch.wait(lambda: not watches[path].tags(), maker.site.patience)
    return path


def _await_board_readers(maker: Maker, watch: Watch) -> None:
    Watch.wait(lambda: watch.pad_settled(BOARD_READERS))
    while faults := watch.faults("pad"):
        numerals = ", ".join(NUMERALS[each.number - 1] for each in faults if each.number)
        maker.retry(
            f"No answer from the board's reader {numerals}.", remedy(faults[0], on_board=True)
        )
        Watch.wait(lambda: not watch.faults("pad"), 3)


def _learn_pad(maker: Maker, seat: int, keys: Keys, places: int, live: Numerals | None) -> Keys:
    if live:
        maker.terminal.say("To give a place to another card, press a button on that card first.")
    with running_pad(maker, keys) as pad:
        laid = learn_cards(maker, seat, pad, places, live)
    learnt = {"cards": [card.uid for card in laid]}
    if keys["pad"] != "board":
        used = laid[:1] if pad.tap else laid
        learnt["readers"] = [keys["readers"][card.antenna] for card in used]
    return learnt


def _fast_ink_is_clean(maker: Maker, seat: int, path: str) -> bool:
    """The pattern follows its own negative, so that any ghost shows."""
    terminal, watch = maker.terminal, Watch()
    terminal.say("Fast ink changes the cards in under 2 seconds, not 3, but not every panel can.")
    link = _link(maker, path, "eink", watch, pad=False, fast_ink=True)
    with running([link]):
        for edition, inverted in enumerate((True, False), 1):
            pictures = [pattern("eink", seat, place, inverted=inverted) for place in (1, 2, 3, 4)]
            link.show(edition, [(each, edition) for each in pictures])
            with terminal.working(f"Drawing a pattern at seat {seat} with fast ink"):
                Watch.wait(lambda: watch.edition == edition or watch.faults(), SHOW_SECONDS)  # noqa: B023
            if watch.edition != edition or watch.faults():
                advice = "`sabacc doctor` says what is wrong. The seat keeps the slow refresh."
                terminal.mark("note", "The pattern was not drawn.", advice)
                return False
        terminal.instruct("Look at all four panels: black on white, with no grey and no ghost.")
        return terminal.confirm("Is the pattern clean?", default=False)
