"""What is wrong with a device, and what to do about it."""

from collections.abc import Callable

from controller.engine.refusal import Message
from controller.language import _, ngettext, numerals
from controller.numerals import NUMERALS

FAULTS: dict[str, Callable[[], str]] = {
    "device_missing": lambda: _("%(what)s: not connected. Check its cable."),
    "device_denied": lambda: _("%(what)s: no permission to open it. Run sabacc doctor."),
    "device_busy": lambda: _("%(what)s: in use by another program. Close that program."),
    "device_silent": lambda: _("%(what)s: not answering. Unplug it and plug it in again."),
    "device_garbled": lambda: _("%(what)s: sending noise. Check its cable and its power."),
    "device_stuck": lambda: _("%(what)s: stuck. Restart the table; the hand will resume."),
    "device_no_gpio": lambda: _(
        "%(what)s: no GPIO. Use the dealer console, and run sabacc doctor."
    ),
    "device_wrong_board": lambda: _(
        "%(what)s: this is another board, so it gets no cards. Run sabacc setup for this seat."
    ),
    "device_wrong_version": lambda: _("%(what)s: wrong firmware version. Run sabacc flash."),
    "device_stale": lambda: _("%(what)s: may be showing an old card. Check its wires."),
    "device_held_down": lambda: _(
        "%(what)s: a button stays pressed. Check that it is wired to be open at rest."
    ),
    "card_missing": lambda: _(
        "%(what)s: flat or out of contact. Do not trust the picture. "
        "The console can swap in a spare."
    ),
    "hand_missing": lambda: _(
        "%(what)s: flat or out of contact. Do not trust the picture. "
        "Play on a phone or the console, or swap in a spare."
    ),
    "card_stale": lambda: _(
        "%(what)s: not refreshing. Do not trust the picture. The console can swap in a spare."
    ),
    "card_wrong_version": lambda: _(
        "%(what)s: wrong firmware version. Do not trust the picture. Run sabacc flash --cards."
    ),
    "unknown_tag": lambda: _("%(what)s: an unknown tag (%(uid)s) locks nothing."),
    "phone_on_pad": lambda: _("%(what)s: a phone or a bank card lies on it. Take it off."),
    "wrong_pad": lambda: _("%(what)s: card %(card)s of seat %(owner)s locks nothing here."),
}


def word_fault(message: Message) -> str:
    args = message.args
    what = _device(str(args.get("device", "pad")), args.get("seats"), args.get("number"))
    if places := args.get("places"):
        what = ngettext(
            "Seat %(seat)s's card %(cards)s", "Seat %(seat)s's cards %(cards)s", len(places)
        ) % {"seat": args["seats"][0], "cards": numerals(places)}
    place = args.get("place")
    card = NUMERALS[place - 1] if isinstance(place, int) else ""
    return FAULTS[message.code]() % {**args, "what": what, "card": card}


def _device(device: str, seats: object, number: object) -> str:
    if not isinstance(seats, tuple) or not seats:
        others = {"buttons": _("The dealer's buttons"), "computer": _("The computer players")}
        return others.get(device) or _("The card displays")
    if len(seats) > 1:
        return _("The shared pad")
    if not isinstance(number, int) or not number:
        names = {"pad": _("Seat %(seat)s's pad"), "display": _("Seat %(seat)s's set of displays")}
        return (names.get(device) or _("Seat %(seat)s's board")) % {"seat": seats[0]}
    if device == "pad":
        return _("Seat %(seat)s's pad, reader %(number)s") % {"seat": seats[0], "number": number}
    return _("Seat %(seat)s's display %(card)s") % {"seat": seats[0], "card": NUMERALS[number - 1]}


def word_lapse(seats: tuple[int, ...]) -> str:
    return ngettext(
        "No pulse: the pad of seat %(seats)s did not answer. "
        "Press Pulse again to go ahead with the locks shown.",
        "No pulse: the pads of seats %(seats)s did not answer. "
        "Press Pulse again to go ahead with the locks shown.",
        len(seats),
    ) % {"seats": ", ".join(map(str, seats))}
