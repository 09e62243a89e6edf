"""The conversation, from the first question to the saved file."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property, partial

from controller.config.errors import ConfigError
from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.maker.live_cards import WAKE, LiveCards
from controller.maker.patterns import card_pattern
from controller.maker.service import enrolling
from controller.maker.setup.asking import GaveUp, Maker
from controller.maker.setup.buttons import describe_pins, learn_pins
from controller.maker.setup.cards import learn_spare
from controller.maker.setup.config_file import ConfigFile
from controller.maker.setup.hardware import Keys, learn_hardware, running_pad
from controller.maker.setup.numerals import Numerals
from controller.maker.setup.probing import Devices, find_devices
from controller.maker.setup.seats import (
    ask_name,
    describe_seat,
    free_cards,
    has_tap_pad,
    is_computer,
    is_listed,
    is_wired,
    likeliest_kit,
    renumbering,
    rivals,
    tags,
    unclaimed,
    usual_name,
)
from controller.maker.site import HEADER
from controller.maker.terminal import counted
from controller.maker.watch import Watch, running
from hardware.drivers.card_link import Enrolment

KINDS = {
    "wired": "live cards, a seat board or a pad",
    "phone": "no hardware: the player uses a phone",
    "computer": "a computer player",
}
BARE: Keys = {"pad": "none", "display": "none", "places": MAX_PLACES}


class Guide:
    def __init__(self, maker: Maker, file: ConfigFile) -> None:
        self._maker = maker
        self._terminal = maker.terminal
        self._file = file
        self._found: Devices | None = None  # once the ports have been probed
        self._cleanup = ExitStack()
        self._enrolment = Enrolment(file.path.parent)

    def run(self, only_seat: int | None = None) -> None:
        """Raises ConfigError if what it ends with is no table."""
        self._open()
        count = len(self._file.seats())
        if only_seat and only_seat > count + 1:
            raise ConfigError(
                f"There is no seat {only_seat} yet. The next to add is `--seat {count + 1}`."
            )
        if not only_seat or not self._dealer_is_known():
            self._dealer()
        with enrolling(self._file.path.parent), self._cleanup:
            if only_seat:
                self._seat(only_seat, may_end=False)
            else:
                self._every_seat()
                self._spares()
        self._finish()

    def _open(self) -> None:
        file, terminal = self._file, self._terminal
        terminal.say("Each step is saved as you finish it, so Ctrl-C is safe at any time.")
        if file.unfinished.exists() and terminal.confirm("Carry on from the unfinished setup?"):
            file.load(file.unfinished)
        elif file.path.exists():
            file.load(file.path)
            if problem := file.problem():
                terminal.mark("note", problem, "The file is replaced only once it is right.")

    def _dealer_is_known(self) -> bool:
        """A table that has seats and no pins has no buttons."""
        return bool(self._file.pins() or self._file.seats())

    def _dealer(self) -> None:
        self._terminal.heading("The dealer's buttons")
        pins = self._file.pins()
        if self._dealer_is_known():
            self._terminal.say(f"Now: {describe_pins(pins)}.")
            if self._terminal.confirm("Keep that?"):
                return
        self._file.set_pins(learn_pins(self._maker, pins))
        self._file.save()

    def _every_seat(self) -> None:
        number = 1
        while number <= MAX_SEATS:
            kind = self._seat(number, may_end=True)
            if kind == "done":
                return
            # The next seat takes a removed one's number. One given up on is asked about again.
            if kind != "remove":
                number = min(number, len(self._file.seats())) + 1

    def _seat(self, number: int, *, may_end: bool) -> str:
        """Returns the maker's choice."""
        terminal, file = self._terminal, self._file
        seats = file.seats()
        terminal.heading(f"Seat {number}")
        old = seats[number - 1] if number <= len(seats) else None
        if old is not None:
            terminal.say(f"Now: {describe_seat(old)}.")
            if may_end and terminal.confirm("Keep that?"):
                return "keep"
        may_end = may_end and old is None and number > 1
        kinds = dict(KINDS)
        if has_tap_pad(file, number):
            kinds["wired"] = "chip cards on the shared tap pad, or hardware of its own"
        if may_end:
            kinds["done"] = "no more seats"
        if old is not None and len(seats) > 1:
            kinds["remove"] = "none: take it off the table"
        likely = self._likely_next(number) if may_end else self._likely(number, old)
        kind = terminal.choose("What kind of seat is it?", kinds, likely)
        if kind == "remove":
            return kind if self._remove(number) else "keep"
        if kind != "done":
            self._set_up(number, kind, old)
        return kind

    def _set_up(self, number: int, kind: str, old: Keys | None) -> None:
        terminal, file = self._terminal, self._file
        computer = kind == "computer"
        name = ask_name(file, number, usual_name(file, number, computer=computer))
        try:
            hardware = self._hardware(number) if kind == "wired" else BARE
        except GaveUp:
            terminal.mark("note", f"Seat {number} is {'unchanged' if old else 'not added'}.")
            return
        file.set_seat(number, {"name": name, "bot": computer or None, **hardware})
        file.save()
        terminal.mark("ok", f"Seat {number}: {describe_seat(file.seats()[number - 1])}.")

    def _remove(self, number: int) -> bool:
        terminal, file = self._terminal, self._file
        seat = file.seats()[number - 1]
        terminal.mark("note", renumbering(file, number))
        if not terminal.confirm(f"Remove seat {number}, {seat['name']}?", default=False):
            terminal.mark("note", f"Seat {number} is unchanged.")
            return False
        file.remove_seat(number)
        file.save()
        spares = " Its live cards are spares now." if seat.get("live_cards") else ""
        terminal.mark("ok", f"{seat['name']}'s seat is removed.{spares}")
        if len(file.seats()) == 1:
            terminal.mark("note", "A game takes two players.", "`sabacc setup --seat 2` adds one.")
        return True

    def _likely(self, number: int, old: Keys | None) -> str:
        """The kind of a seat that there is to be."""
        if (old and is_wired(old)) or has_tap_pad(self._file, number) or self._has_spare(number):
            return "wired"
        if not self._file.seats():
            return "wired"  # which says why, if it finds nothing
        return "computer" if old and is_computer(old) else "phone"

    def _likely_next(self, number: int) -> str:
        """The kind of a further seat, if there is likely to be one."""
        like = likeliest_kit(self._file, number)
        shares = (like.get("pad"), like.get("display")) == ("tap", "none")
        if like and self._has_spare(number):
            return "wired"
        if number == 2:
            self._terminal.say("A game takes two players, so add one more seat.")
        if shares and number <= self._maker.site.likely_seats:
            return "wired"
        return "computer" if number == 2 else "done"

    def _has_spare(self, number: int) -> bool:
        """Whether there seems to be hardware that no other seat has. No port is opened to see."""
        like = likeliest_kit(self._file, number)
        cards = MAX_PLACES if like.get("places") == MAX_PLACES else MIN_PLACES
        if like.get("display", "hand") == "hand":
            cards = 1
        if len(self._free_cards(number)) >= cards + self._maker.site.likely_spares:
            return True
        ports = [port.path for port in self._maker.site.ports() if port.description != HEADER]
        return unclaimed(self._found or Devices(ports), self._file, number) != Devices()

    def _devices(self, number: int) -> Devices:
        if self._has_cards() and not self._maker.site.ports():
            return Devices()  # live cards need none
        if not self._found:
            enough = has_tap_pad(self._file, number) and not self._has_spare(number)
            found = find_devices(self._maker, partial(is_listed, self._file), enough=enough)
            self._found = found if found != Devices() or self._has_cards() else None
        return self._found or Devices()

    def _has_cards(self) -> bool:
        return bool(self._maker.site.card_ids(self._enrolment))

    def _free_cards(self, number: int = 0) -> list[str]:
        return free_cards(self._maker.site.card_ids(self._enrolment), self._file, number)

    @cached_property
    def _cards(self) -> LiveCards:
        cards = LiveCards(self._enrolment, self._maker.site, self._file.card_port())
        try:
            self._cleanup.enter_context(running([cards]))
        except OSError as error:
            self._terminal.mark("note", *cards.start_failure(error))
            raise GaveUp from None
        cards.link.set_options(self._file.firmware().for_cards)
        enrolled = self._enrolment.cards().keys()
        self._terminal.instruct(WAKE)
        with self._terminal.working("Waiting for the live cards"):
            Watch.wait(lambda: enrolled <= cards.link.connected())
        count = counted(len(enrolled), "live card")
        self._terminal.say(f"In contact so far: {len(cards.link.connected())} of {count}.")
        return cards

    def _numerals(self, number: int, places: int) -> Numerals:
        cards = self._cards
        free = self._free_cards(number)
        if len(free) < places:
            problem = (
                f"The seat needs {counted(places, 'live card')}, and only {len(free)} are free."
            )
            self._terminal.mark("note", problem, "Run `sabacc flash --cards` for more.")
            raise GaveUp
        return Numerals(self._maker, cards, number, free, places)

    def _spares(self) -> None:
        """A spare's tag lets it lock as soon as the console puts it in a lost card's place."""
        pads = [
            (number, vars(seat))
            for number, seat in enumerate(self._file.valid_seats(), 1)
            if seat.live_cards[1:] and seat.pad != "none"
        ]
        if not pads or not (spares := self._free_cards()):
            return
        terminal, known = self._terminal, self._enrolment.cards()
        number, keys = pads[0]
        new = [card for card in spares if not known.get(card)]
        terminal.heading("Spares")
        terminal.say(f"{counted(len(spares), 'spare card')}, {len(new)} with no tag yet.")
        question = f"Learn their tags{'' if new else ' again'}, on seat {number}'s pad?"
        if not terminal.confirm(question, default=bool(new)):
            return
        with suppress(GaveUp), running_pad(self._with_settings(), keys) as pad:
            taken = tags(self._file) | {known.get(card) or "" for card in spares if new}
            for card in new or spares:
                if card not in self._cards.link.connected():
                    terminal.mark("note", f"Spare {card} is not in contact.", self._cards.advice())
                    continue
                self._cards.show(card, picture := card_pattern("Spare", "", card))
                uid = learn_spare(self._maker, number, pad, picture, taken)
                self._enrolment.set_tag(card, uid)
                taken.add(uid)
                self._cards.show(card, card_pattern("Done", "", card))
                terminal.mark("ok", f"Spare {card} has the tag {uid}.")

    def _with_settings(self) -> Maker:
        """Read only when hardware needs them, so that a mistake there stops nothing else."""
        return replace(self._maker, firmware=self._file.firmware())

    def _hardware(self, number: int) -> Keys:
        file, maker = self._file, self._with_settings()
        devices = self._devices(number)
        numerals = partial(self._numerals, number) if self._has_cards() else None
        if devices == Devices() and not numerals:
            raise GaveUp
        free = unclaimed(devices, file, number)
        like = likeliest_kit(file, number) or {"places": maker.site.likely_places}
        shared = has_tap_pad(file, number)
        keys = learn_hardware(
            maker,
            number,
            devices,
            free,
            like,
            numerals,
            shared_tap=shared,
            free_cards=len(self._free_cards(number)),
        )
        others = rivals(file, number, keys)
        for other in others:
            self._terminal.mark("note", f"Some of these cards or devices are seat {other}'s.")
            question = f"Take them, and leave seat {other} to a phone until it is set up again?"
            if not self._terminal.confirm(question, default=False):
                raise GaveUp
        for other in others:
            file.set_seat(other, BARE)
        sleeved = keys["live_cards"] if keys["display"] == "cards" else ()
        for card, uid in zip(sleeved, keys.get("cards", ()), strict=False):
            self._enrolment.set_tag(card, uid)
        return keys

    def _finish(self) -> None:
        file, terminal = self._file, self._terminal
        file.save()
        if problem := file.problem():
            raise ConfigError(
                f"{problem}\nYour answers are kept in {file.unfinished}. Mend this there if "
                "setup cannot, then run `sabacc setup` again."
            )
        terminal.heading("The table")
        terminal.mark("", f"Dealer: {describe_pins(file.pins())}")
        for number, seat in enumerate(file.seats(), 1):
            terminal.mark(f"{number}.", describe_seat(seat))
        terminal.mark("ok", f"Saved in {file.path}")
        if file.backed_up:
            terminal.aside(f"The file as it was before is {file.backup.name}.")
