"""One conversation with a board, from `begin` until either end loses the other. No I/O."""

from collections.abc import Callable, Mapping

from firmware.seat.channel import Channel
from firmware.seat.pins import BUTTONS
from firmware.seat.presence import scan_reads
from firmware.seat.settings import DEFAULTS
from firmware.seat.wire import FROM_HOST
from hardware.drivers.reports import (
    DeviceFault,
    FacesShown,
    FaultKind,
    Light,
    PadReading,
    Press,
    Reporter,
    Slot,
)
from hardware.drivers.seat_link.wanted import Edition, Uploads, Wanted, pack

UNKNOWN_PAD = (Slot((), False),) * 4
NO_COUNTS = ((0, 0),) * 4
LONGEST_SCAN_MS = 3000  # by then the pulse has lapsed


class Session:
    def __init__(
        self,
        name: str,
        display: str,
        pad: bool,
        wanted: Wanted,
        report: Reporter,
        report_faults: Callable[[list[DeviceFault]], None],
        *,
        fast_ink: bool = False,
        settings: Mapping[str, int | str] = DEFAULTS,
    ) -> None:
        self.channel = Channel(FROM_HOST, name)
        self.begun = False
        self.lost = False
        self.slots: tuple[Slot, ...] = UNKNOWN_PAD
        self.miss_counts: tuple[tuple[int, int], ...] = NO_COUNTS
        self._pad = pad
        self._has_displays = display != "none"
        self._wanted = wanted
        self._report = report
        self._report_faults = report_faults
        self._uploads = Uploads()
        self._dead: set[int] = set()
        self._stale: list[int] = []
        # What the board has been told. A scan from before this session goes unanswered.
        self._scan = wanted.scan
        self._scanning_until = 0
        self._lights: tuple[Light, ...] = (Light.OFF,) * 4
        self._deck: tuple[bytes, ...] = ()
        self._edition: Edition | None = None
        self._shows = 0
        self._request = ""
        self._confirmed = True
        options = (["fast"] if fast_ink else []) + _to_send(settings, display, pad)
        self.channel.send(["begin", display, "pad" if pad else "nopad", *options])

    def output(self, now: int) -> bytes:
        # Orders wait while the link is behind, so that only the newest of each kind is sent.
        if len(self.channel.backlog) < 4:
            self._pass_on_wishes(now)
        # Hold uploads back during a scan, which they slow. A dead reader's scan would never end.
        scanning = now < self._scanning_until and not self._dead
        at_leisure = self._confirmed and not self._wanted.pulsing
        if not (scanning or self.channel.backlog) and (upload := self._uploads.take(at_leisure)):
            self.channel.send(upload)
        return self.channel.output(now)

    def take(self, frame: list[str], now: int) -> bool:
        """Say whether the frame was part of this session."""
        if frame == ["lost", self.channel.session]:
            self.lost = self.begun  # until then it only means that `begin` must be repeated
        if frame[0] != self.channel.session:
            return False
        if not self.begun:
            self.begun = True
            self._tell_faults()
        if message := self.channel.receive(frame, now):
            self._heed(message)
        return True

    def _pass_on_wishes(self, now: int) -> None:
        wanted = self._wanted
        if (scan := wanted.scan) and scan is not self._scan:
            self._scan = scan
            self._scanning_until = now + LONGEST_SCAN_MS
            self.channel.send(["scan", str(scan.number), str(scan_reads(self.miss_counts))])
        if (lights := wanted.lights) != self._lights:
            self._lights = lights
            self.channel.send(["light", *lights])
        if self._has_displays:
            self._pass_on_faces()
        elif (edition := wanted.edition) and edition != self._edition:
            self._edition = edition
            self._report(FacesShown(edition.number))  # so that nothing waits for it

    def _pass_on_faces(self) -> None:
        wanted = self._wanted
        if (edition := wanted.edition) and edition != self._edition:
            self._edition, self._confirmed = edition, False
            self._shows += 1
            # A refresh can outlast the session that asked for it, and be confirmed in the next.
            self._request = f"{self.channel.session}.{self._shows}"
            self.channel.send(["show", self._request, *edition.tags()])
        if (deck := wanted.deck) is not self._deck:
            self._deck = deck
            self._uploads.stock(deck)

    def _heed(self, message: list[str]) -> None:
        match message:
            case "press" | "hold" as verb, button if any(button in row for row in BUTTONS):
                self._report(Press(button, held=verb == "hold"))
            case "slot", "0" | "1" | "2" | "3" as antenna, state, *tags if self._pad:
                self._slot_changed(int(antenna), state, tuple(tags))
            case "scanned", number if self._scan and number == str(self._scan.number):
                self._scanning_until = 0
                self._report(PadReading(self.slots, self._scan.number))
            case "shown", request, *tags if request == self._request and len(tags) == 4:
                self._confirm(tags)
            case "need", *names if self._edition:
                faces = dict.fromkeys(pack(each[0]) for each in self._edition.pictures if each)
                self._uploads.needed(face for face in faces if face.name in names)
            case "lack", *names:
                self._uploads.lacked(names)
            case "beat", *counts:
                pairs = [count.partition("/")[::2] for count in counts]
                if len(pairs) == 4 and all(a.isdigit() and b.isdigit() for a, b in pairs):
                    self.miss_counts = tuple((int(a), int(b)) for a, b in pairs)

    def _slot_changed(self, antenna: int, state: str, tags: tuple[str, ...]) -> None:
        slot = Slot(tags, state == "known")
        if slot != self.slots[antenna]:
            self.slots = (*self.slots[:antenna], slot, *self.slots[antenna + 1 :])
            self._report(PadReading(self.slots))
        if (state == "dead") != (antenna in self._dead):
            self._dead ^= {antenna}
            self._tell_faults()

    def _confirm(self, tags: list[str]) -> None:
        if self._edition:
            self._stale = [n for n, tag in enumerate(self._edition.tags()) if tags[n] != tag]
            self._tell_faults()
            if not self._confirmed:
                self._confirmed = True
                self._report(FacesShown(self._edition.number))

    def _tell_faults(self) -> None:
        readers = [DeviceFault("pad", FaultKind.SILENT, number=n + 1) for n in sorted(self._dead)]
        displays = [DeviceFault("display", FaultKind.STALE, number=n + 1) for n in self._stale]
        self._report_faults(readers + displays)


def _to_send(settings: Mapping[str, int | str], display: str, pad: bool) -> list[str]:
    """The settings that differ from the defaults, and are for a part that this board has."""
    fitted = {display: True, "reader": pad, "light": display != "none"}
    return [
        f"{name}={int(value) if isinstance(value, bool) else value}"
        for name, value in settings.items()
        if value != DEFAULTS[name] and fitted.get(name.partition("_")[0])
    ]
