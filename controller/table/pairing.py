"""A phone earns a seat by having a random sequence entered at it, or by the dealer's word.

At a party it may also take a free seat, where there is nobody's hand to see.
"""

from dataclasses import dataclass, replace
from random import SystemRandom

from controller.engine.commands import MoveSeat
from controller.engine.events import Vouched
from controller.engine.limits import MAX_SEATS, MIN_PLACES
from controller.engine.names import is_unnamed, likeness
from controller.engine.refusal import Refused
from controller.journal.saved import Holder, Pairing, Saved
from controller.orders import ApprovePhone, AskToPair, DeclinePhone, Join, Order, Unpair, Vouch
from controller.table import custody
from controller.table.free_seats import take_free_seat
from controller.table.transactions import Transaction
from controller.views.build import seat_view
from controller.views.private import Dropped, PhoneView

# 2,916 sequences, and one wrong step ends the attempt: ordinary play will not enter a guest's.
SEQUENCE_LENGTH = 7
EXPIRES_AFTER = 180.0
REQUESTS_A_SEAT = 3
TYPING_GAP = 3.0  # after a wrong step, presses this close together are the rest of the sequence
DROPS_REMEMBERED = 32
GUESTS_REMEMBERED = 64
NEWCOMER = 0  # the seat in a request to join a closed table


@dataclass
class Request:
    number: int
    seat: int
    expires: float
    tenure: int | None = None
    sequence: tuple[int, ...] = ()  # empty while it waits for the dealer
    proved: int = 0
    failed: bool = False
    heard: int = 0  # steps, right or wrong
    heard_at: float = 0.0
    locks: tuple[int, ...] = ()  # the seat's, before the first step
    name: str = ""  # a newcomer's


class Phones:
    def __init__(self) -> None:
        self._requests: dict[str, Request] = {}
        self._asked = 0
        self.dropped: dict[str, Dropped] = {}
        self.lost_boards: set[int] = set()  # the seats whose only live card is out of contact

    def obey(self, change: Transaction, order: Order, now: float) -> None:
        match order.command:
            case AskToPair(seat, by_dealer) if order.phone:
                self._ask(change, order.phone, seat, now, by_dealer=by_dealer)
            case Join(name) if order.phone:
                self._join(change, order.phone, name, now)
            case ApprovePhone(request):
                self._approve(change, request)
            case DeclinePhone(request):
                self._dismiss(self._asking(request), "declined")
            case Vouch(seat, request):
                _vouch(change, seat, request)
            case Unpair() if order.phone:
                self._withdraw(change, order.phone)
            case Unpair(seat):
                if pairing := change.state.pairings.get(seat):
                    self._dismiss(pairing.phone, "revoked")
                revoke(change, seat)

    def _ask(
        self, change: Transaction, phone: str, seat: int, now: float, *, by_dealer: bool
    ) -> None:
        player = change.player(seat)
        if not player.seated or player.bot:
            raise Refused("not_pairable")
        request = self._request(change, phone, seat, now)
        request.tenure = player.tenure
        if not by_dealer:
            request.sequence = _sequence({each.sequence for each in self._requests.values()})

    def _join(self, change: Transaction, phone: str, name: str, now: float) -> None:
        if not change.party:
            raise Refused("join_at_seat")
        if any(pairing.phone == phone for pairing in change.state.pairings.values()):
            return  # from a second tab
        name = next((each for each in change.game.roster if likeness(each) == likeness(name)), name)
        if change.state.closed_to_guests:
            take_free_seat(change.rehearsal(), name)
            self._request(change, phone, NEWCOMER, now).name = name
        else:
            self._seat(change, phone, name)

    def _seat(self, change: Transaction, phone: str, name: str) -> None:
        seat_guest(change, phone, name)
        self._requests.pop(phone, None)
        self.dropped.pop(phone, None)

    def _request(self, change: Transaction, phone: str, seat: int, now: float) -> Request:
        self._withdraw(change, phone)
        rivals = [other for other, request in self._requests.items() if request.seat == seat]
        if len(rivals) >= (MAX_SEATS if seat == NEWCOMER else REQUESTS_A_SEAT):
            self._dismiss(min(rivals, key=self._progress), "crowded")
        # An approved phone's number outlives a restart, and must not be given out again.
        self._asked = 1 + max([self._asked, *(p.request for p in change.state.pairings.values())])
        self._requests[phone] = Request(self._asked, seat, now + EXPIRES_AFTER)
        return self._requests[phone]

    def _withdraw(self, change: Transaction, phone: str) -> None:
        self._requests.pop(phone, None)
        self.dropped.pop(phone, None)
        for seat, pairing in change.state.pairings.items():
            if pairing.phone == phone:
                revoke(change, seat)

    def prove(self, change: Transaction, seat: int, place: int | None, now: float) -> list[Request]:
        """Hear a button or chip card at a seat. Returns the requests that it was meant for."""
        meant = []
        for phone, request in list(self._requests.items()):
            typing = request.heard < len(request.sequence) and not (
                request.failed and now > request.heard_at + TYPING_GAP
            )
            if request.seat != seat or not typing:
                continue
            if place or request.heard:
                meant.append(request)
            if not request.heard:
                request.locks = change.player(seat).locks
            request.failed |= request.sequence[request.heard] != place
            request.proved += not request.failed
            request.heard = request.heard + 1 if place else len(request.sequence)
            request.heard_at = now
            if request.proved == len(request.sequence):
                if custody.refitted(change, seat):
                    self._pair(change, phone, from_deal=change.game.deals + 1)
                    change.note(seat, "phone_approved")
                else:
                    self._pair(change, phone, from_deal=0)
                    change.note(seat, "phone_paired")
        return meant

    def _asking(self, number: int) -> str:
        """The phone that waits for the dealer under this number."""
        for phone, request in self._requests.items():
            if request.number == number and not request.sequence:
                return phone
        raise Refused("request_gone")

    def _approve(self, change: Transaction, number: int) -> None:
        request = self._requests[phone := self._asking(number)]
        if request.name:
            self._seat(change, phone, request.name)
            return
        seat = request.seat
        at_once = seat in self.lost_boards and not custody.refitted(change, seat)
        self._pair(change, phone, from_deal=0 if at_once else change.game.deals + 1)
        change.note(seat, "phone_stands_in" if at_once else "phone_approved")

    def expire(self, change: Transaction, now: float) -> None:
        """Requests end with time, and with pairings and boards when the seat changes hands."""
        tenures = {player.seat: player.tenure for player in change.game.players if player.seated}
        for phone, request in list(self._requests.items()):
            if tenures.get(request.seat) != request.tenure:
                self._dismiss(phone, "seat_changed")
            elif now >= request.expires:
                self._dismiss(phone, "expired")
        for seat, pairing in change.state.pairings.items():
            if tenures.get(seat) != pairing.tenure:
                _drop(change, seat)
                self._dismiss(pairing.phone, "seat_changed")
            elif change.party:
                _remember_guest(change, pairing.phone, change.player(seat).name)
        boards = change.state.boards.items()
        change.set_state(boards={c: by for c, by in boards if tenures.get(by.seat) == by.tenure})

    def proving(self) -> set[int]:
        """The seats at which a phone is waiting for its sequence."""
        return {r.seat for r in self._requests.values() if r.sequence and not r.failed}

    def deadline(self) -> float | None:
        return min((request.expires for request in self._requests.values()), default=None)

    def waiting(self) -> tuple[tuple[int, int], ...]:
        asking = self._requests.values()
        return tuple((r.number, r.seat) for r in asking if not (r.sequence or r.name))

    def newcomers(self) -> tuple[tuple[int, str], ...]:
        return tuple((r.number, r.name) for r in self._requests.values() if r.name)

    def views(self, saved: Saved, padless: set[int]) -> dict[str, PhoneView]:
        views = {phone: _request_view(request) for phone, request in self._requests.items()}
        for seat, pairing in saved.state.pairings.items():
            blind = not custody.phone_sees(saved, seat)
            hand = seat_view(saved.game, seat, blind=blind)
            views[pairing.phone] = PhoneView(
                seat,
                "paired",
                request=pairing.request,
                hand=hand,
                blind=blind,
                may_lock=seat in padless,
                may_vouch=_may_vouch(saved, seat),
            )
        return views

    def _progress(self, phone: str) -> tuple[bool, int]:
        request = self._requests[phone]
        return not request.failed, request.proved

    def _pair(self, change: Transaction, phone: str, from_deal: int) -> None:
        request = self._requests.pop(phone)
        number = 0 if request.sequence else request.number
        pairing = Pairing(phone, change.player(request.seat).tenure, from_deal, number)
        if earlier := change.state.pairings.get(request.seat):
            self._dismiss(earlier.phone, "replaced")
        change.set_state(pairings=change.state.pairings | {request.seat: pairing})

    def _dismiss(self, phone: str, why: Dropped) -> None:
        self._requests.pop(phone, None)
        self.dropped = dict([*self.dropped.items(), (phone, why)][-DROPS_REMEMBERED:])


def seat_guest(change: Transaction, phone: str, name: str) -> None:
    seat = take_free_seat(change, name)
    others = {at: each for at, each in change.state.pairings.items() if each.phone != phone}
    pairing = Pairing(phone, change.player(seat).tenure, from_deal=0)
    change.set_state(pairings=others | {seat: pairing})


def blind_phones(at: Saved | Transaction) -> tuple[tuple[int, int], ...]:
    """The number and seat of each approved phone whose player holds cards that it cannot show."""
    return tuple(
        (pairing.request, seat)
        for seat, pairing in at.state.pairings.items()
        if pairing.request and not custody.phone_sees(at, seat)
        if at.game.in_hand and at.game.player(seat).cards
    )


def _may_vouch(at: Saved | Transaction, seat: int) -> bool:
    """Only by a phone that was here for the deal, so that the dealer cannot bring a second one."""
    return at.game.player(seat).dealt_in and custody.phone_sees(at, seat)


def _vouch(change: Transaction, witness: int, number: int) -> None:
    if not (seat := dict(blind_phones(change)).get(number)):
        raise Refused("request_gone")
    if not _may_vouch(change, witness):
        raise Refused("cannot_vouch")
    pairings = change.state.pairings
    change.set_state(pairings=pairings | {seat: replace(pairings[seat], from_deal=0)})
    change.events.append(Vouched(seat, change.player(seat).name, change.player(witness).name))


def _remember_guest(change: Transaction, phone: str, name: str) -> None:
    if change.state.guests.get(phone) != name and not is_unnamed(name):
        others = [each for each in change.state.guests.items() if each[0] != phone]
        change.set_state(guests=dict([*others, (phone, name)][-GUESTS_REMEMBERED:]))


def revoke(change: Transaction, seat: int) -> None:
    if seat not in change.state.pairings:
        raise Refused("no_phone")
    _drop(change, seat)
    change.note(seat, "phone_unpaired")


def move_with_phone(change: Transaction, move: MoveSeat) -> None:
    """The two players' phones go with them, and so do the boards that they sat down with."""
    change.play(move)
    moved, pairings = {move.seat: move.to, move.to: move.seat}, {}
    for seat, pairing in change.state.pairings.items():
        if to := moved.get(seat):
            pairing = replace(pairing, tenure=change.player(to).tenure)
        pairings[to or seat] = pairing
    boards = {
        card: Holder(to, change.player(to).tenure) if (to := moved.get(holder.seat)) else holder
        for card, holder in change.state.boards.items()
    }
    change.set_state(pairings=pairings, boards=boards)


def _drop(change: Transaction, seat: int) -> None:
    change.set_state(pairings={s: p for s, p in change.state.pairings.items() if s != seat})


def _sequence(taken: set[tuple[int, ...]]) -> tuple[int, ...]:
    """No place twice running, since a card cannot be set down where it lies."""
    choose, places = SystemRandom().choice, range(1, MIN_PLACES + 1)
    while True:
        sequence = [choose(places)]
        while len(sequence) < SEQUENCE_LENGTH:
            sequence.append(choose([place for place in places if place != sequence[-1]]))
        if tuple(sequence) not in taken:
            return tuple(sequence)


def _request_view(request: Request) -> PhoneView:
    if request.failed:
        return PhoneView(request.seat, "failed")
    if not request.sequence:
        return PhoneView(request.seat, "waiting", request=request.number, name=request.name)
    return PhoneView(request.seat, "proving", request.sequence, request.proved)
