"""The table's end of the cards' link, over real TLS on loopback, with cards played by the test."""

import errno
import socket
import ssl
import zlib
from contextlib import ExitStack, closing, suppress
from random import Random

import pytest

from firmware import card_wire as wire
from hardware.drivers.card_link import CardLink, Enrolment, EnrolmentError, Pane
from hardware.drivers.card_link.link import FIRST_WORD_MS, HELLO_MS, MOST_STRANGERS, SWEEP_MS
from hardware.drivers.card_link.session import LATE_PRESS_MS, OVERDUE_MS, UNCONFIRMED_MS
from hardware.drivers.reports import DeviceFaults, FacesShown, FaultKind, Press
from tests.support.waiting import until

ANNS, BOBS = "A0A1A2A3A4A5", "B0B1B2B3B4B5"


def picture(seed):
    return Random(seed).randbytes(wire.PICTURE_BYTES)


BACK, LOST, ACE, IDIOT = map(picture, range(4))


class Card:
    """It does its TLS in memory, so that `recording` is what a listener would have."""

    def __init__(self, stream, certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(cadata=certificate)
        self.stream, self.recording = stream, b""
        self._in, self._out = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._in, self._out, server_hostname=wire.SERVER_NAME)
        self._decoder, self._messages = wire.Decoder(wire.FROM_TABLE), []
        self._carry(self._tls.do_handshake)

    def say(self, message):
        self._carry(lambda: self._tls.write(message))

    def hear(self):
        while not self._messages:
            self._messages += self._decoder.feed(self._carry(lambda: self._tls.read(16384)))
        return self._messages.pop(0)

    def news(self, clock=0):
        """Everything that the table had to say before it answered a beat."""
        self.say(wire.beat(clock, -60))
        return list(iter(self.hear, (wire.ALIVE, ())))

    def pictures(self):
        return [fields for kind, fields in self.news() if kind == wire.PICTURE]

    def confirm(self, number, worked=True):
        self.say(wire.encode(wire.SHOWN, number, worked))

    def _carry(self, step):
        while True:
            with suppress(ssl.SSLWantReadError):
                result = step()
                self._flush()
                return result
            self._flush()
            if not (data := self.stream.recv(65536)):
                raise ConnectionResetError
            self.recording += data
            self._in.write(data)

    def _flush(self):
        if data := self._out.read():
            self.recording += data
            self.stream.sendall(data)


class Table:
    def __init__(self, folder, opened):
        self.enrolment = Enrolment(folder)
        self.secrets = {card: self.enrolment.enrol(card) for card in (ANNS, BOBS)}
        self.now, self.reports, self._opened = 0, [], opened
        self.link = CardLink(self.enrolment, "127.0.0.1", 0, self._note, clock=lambda: self.now)
        opened.callback(self.link.close)
        self.link.start()

    def _note(self, card_id, report):
        self.reports.append((card_id, report))

    def dial(self, address="127.0.0.1"):
        stream = socket.create_connection(("127.0.0.1", self.link.port), 20, (address, 0))
        stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._opened.enter_context(stream)

    def stranger(self):
        return Card(self.dial(), self.enrolment.certificate())

    def card(self, card_id=ANNS, secret=None):
        card = self.stranger()
        card.say(wire.hello(card_id, secret or self.secrets[card_id]))
        return card

    def seated(self, card_id=ANNS):
        card = self.card(card_id)
        card.news()
        return card

    def wait(self, ms):
        """Each answer to a seeker takes a turn of the link's loop, so three span a whole sweep."""
        self.now += ms
        for _ in range(3):
            assert self.seek(wire.seek(self.enrolment.certificate()))

    def seek(self, *questions):
        with socket.socket(type=socket.SOCK_DGRAM) as seeker:
            seeker.settimeout(20)
            for question in questions:
                seeker.sendto(question, ("127.0.0.1", self.link.port))
            return seeker.recv(100)

    def told(self, kind, card_id=ANNS):
        return [said for who, said in self.reports if who == card_id and isinstance(said, kind)]

    def fault(self, card_id=ANNS):
        faults = until(lambda: self.told(DeviceFaults, card_id))[-1].faults
        return faults[0].kind if faults else None


@pytest.fixture
def table(tmp_path):
    with ExitStack() as opened:
        yield Table(tmp_path, opened)


def hung_up(stream):
    with suppress(ConnectionResetError):
        while stream.recv(65536):
            pass
    return True  # or the socket's timeout has failed the test


def refused(card, why=wire.UNKNOWN_CARD):
    assert card.hear() == (wire.REFUSED, (why,))
    with pytest.raises(ConnectionResetError):
        card.hear()
    return True


def test_a_recording_holds_no_face_and_no_secret(table):
    card = table.seated()
    table.link.show(ANNS, 1, ACE, "ace")
    assert [pixels for *_, pixels in card.pictures()] == [ACE]
    secret = bytes.fromhex(table.secrets[ANNS])
    for hidden in (ACE, secret, table.secrets[ANNS].encode(), ANNS.encode()):
        assert not any(hidden[at : at + 8] in card.recording for at in range(len(hidden) - 7))


def test_a_blank_face_and_a_busy_one_are_recorded_alike(table):
    card, lengths = table.seated(), set()
    for edition, pixels in enumerate([bytes(4736), b"\xff" * 4736, ACE, IDIOT]):
        card.recording = b""
        table.link.show(ANNS, edition, pixels, edition)
        assert card.hear()[1][2] == pixels
        card.confirm(edition + 1)
        lengths.add(len(card.recording))
        assert len(zlib.compress(card.recording)) > wire.PICTURE_BYTES
    assert len(lengths) == 1


def test_no_card_gets_anothers_face(table):
    rng, ids = Random(1), [f"C{number}" for number in range(8)]
    table.secrets |= {card_id: table.enrolment.enrol(card_id) for card_id in ids}
    cards = {card_id: table.seated(card_id) for card_id in ids}
    for edition in range(15):
        for card_id in rng.sample(ids, len(ids)):
            table.link.show(card_id, edition, picture(f"{card_id} {edition}"), edition)
        returning = rng.choice(ids)  # on a descriptor that another card may have had
        cards[returning].stream.close()
        cards[returning] = table.card(returning)
        for card_id, card in cards.items():
            assert [got for *_, got in card.pictures()] == [picture(f"{card_id} {edition}")]


def test_a_wrong_secret_is_refused_and_leaves_the_real_card_be(table):
    table.link.show(ANNS, 1, ACE, "ace")
    real = table.seated()
    assert refused(table.card(ANNS, "00" * 32))
    assert refused(table.card(ANNS, table.secrets[BOBS]))
    assert refused(table.card(ANNS, table.enrolment.digests()[ANNS]))
    assert refused(table.card("C0FFEE", table.secrets[ANNS]))
    assert (real.news(), table.fault()) == ([], None)


@pytest.mark.parametrize("revoke", [Enrolment.revoke, Enrolment.enrol])
def test_a_revoked_card_is_put_out_and_stays_out(table, tmp_path, revoke):
    card, other = table.seated(), table.seated(BOBS)
    revoke(Enrolment(tmp_path), ANNS)
    table.link.show(ANNS, 1, ACE, "ace")  # at once, before any sweep
    assert refused(card)
    assert refused(table.card())
    assert (other.news(), table.link.connected()) == ([], {BOBS})


def test_a_card_refuses_another_tables_certificate(table, tmp_path):
    with pytest.raises(ssl.SSLCertVerificationError):
        Card(table.dial(), Enrolment(tmp_path / "other").certificate())


def test_a_card_with_other_firmware_is_named(table):
    card = table.stranger()
    card.say(wire.encode(wire.HELLO, 9, bytes.fromhex(table.secrets[ANNS]), ANNS.encode()))
    assert refused(card, wire.WRONG_VERSION)
    until(lambda: table.fault() is FaultKind.WRONG_VERSION)


def test_a_card_is_given_the_backs_and_shows_one_until_it_has_a_face(table):
    table.link.set_back(BACK, LOST)
    assert table.card().news() == [(wire.PICTURE, (1, 1, BACK)), (wire.BACKS, (BACK, LOST))]
    assert (table.link.signal(ANNS), table.link.signal(BOBS)) == (-60, None)


def test_a_new_face_flashes_a_new_caption_does_not_and_a_locked_card_is_left_alone(table):
    card, sent = table.seated(), []
    for edition, shown in enumerate([(ACE, 1), (IDIOT, 1), (IDIOT, 1), (IDIOT, 2)], 1):
        table.link.show(ANNS, edition, *shown)
        for number, face, _ in card.pictures():
            sent.append((edition, face))
            assert FacesShown(edition) not in table.told(FacesShown)
            card.confirm(number)
        card.news()
        assert table.told(FacesShown)[-1] == FacesShown(edition)
    assert sent == [(1, 1), (2, 1), (4, 2)]


def test_an_edition_is_not_shown_while_its_picture_is_still_being_drawn(table):
    card = table.seated()
    for edition, pixels in enumerate([ACE, IDIOT, IDIOT], 1):
        table.link.show(ANNS, edition, pixels, pixels)
        card.news()
    assert table.told(FacesShown) == []
    card.confirm(2)
    card.news()
    assert table.told(FacesShown) == [FacesShown(3)]


def test_a_failed_panel_is_stale_until_it_shows_something(table):
    table.link.show(ANNS, 1, ACE, "ace")
    card = table.seated()
    card.confirm(1, worked=False)
    assert (card.news(), table.fault(), table.told(FacesShown)) == ([], FaultKind.STALE, [])
    card.confirm(1)
    assert (card.news(), table.fault(), table.told(FacesShown)) == ([], None, [FacesShown(1)])


def beat_for(table, card, ms):
    for _ in range(ms // wire.BEAT_MS + 1):
        table.now += wire.BEAT_MS
        card.news(table.now)


def test_a_card_that_beats_but_never_confirms_is_stale_until_it_does(table):
    card = table.seated()
    beat_for(table, card, UNCONFIRMED_MS)  # nothing is asked of it yet
    table.link.show(ANNS, 1, ACE, "ace")
    card.news()
    beat_for(table, card, UNCONFIRMED_MS - wire.BEAT_MS)
    assert table.fault() is None
    beat_for(table, card, 0)
    assert table.fault() is FaultKind.STALE
    again = table.seated()  # a new connection proves nothing about its panel
    assert table.fault() is FaultKind.STALE
    again.confirm(1)
    assert (again.news(), table.fault(), table.told(FacesShown)) == ([], None, [FacesShown(1)])


def test_a_card_that_is_always_one_caption_behind_is_healthy_and_confirms_once(table):
    table.link.show(ANNS, 1, ACE, "ace")
    card = table.seated()
    for number in range(1, 9):
        table.link.show(ANNS, 1, picture(f"caption {number}"), "ace")
        beat_for(table, card, 0)
        card.confirm(number)
    card.news()
    assert (table.fault(), table.told(FacesShown)) == (None, [FacesShown(1)])


def test_a_press_that_was_held_up_does_not_act(table):
    card = table.seated()
    table.now += LATE_PRESS_MS + 500
    card.say(wire.press(499, "exit", True) + wire.beat(499, -60) + wire.press(500, "push", True))
    card.news(500)
    assert table.told(Press) == [Press("push", held=True)]


def test_a_press_names_the_picture_that_it_was_made_on_even_if_the_next_looks_the_same(table):
    card = table.seated()
    for label in ("call 5?", "call 5 again?"):
        table.link.show(ANNS, 1, ACE, "ace", label=label)
        card.news()
    for number in (1, 2, wire.NO_PICTURE, 3):
        card.say(wire.press(0, "push", False, number))
    card.news()
    assert [press.seen for press in table.told(Press)] == ["call 5?", "call 5 again?", None, None]


@pytest.mark.parametrize(
    ("windows", "why"),
    [
        ([(row, 1, 0, 1) for row in range(6)], "at most 5"),
        ([(290, 7, 0, 1)], "not inside"),
        ([(0, 1, 8, 9)], "not inside"),
        ([(0, 0, 0, 1)], "not inside"),
        ([(0, 10, 0, 4), (9, 10, 3, 4)], "overlap"),
    ],
)
def test_panes_that_do_not_fit_are_refused(table, windows, why):
    with pytest.raises(ValueError, match=why):
        table.link.show(ANNS, 1, ACE, "hand", [Pane(window, 0) for window in windows])


def test_a_silent_card_is_missing_and_sooner_if_a_pulse_waits_for_it(table):
    waited_for, _idle = table.seated(), table.seated(BOBS)
    table.link.show(ANNS, 1, ACE, "ace")
    waited_for.hear()
    table.wait(OVERDUE_MS + 1)
    assert (table.fault(ANNS), table.fault(BOBS)) == (FaultKind.MISSING, None)
    table.wait(wire.LOST_MS - OVERDUE_MS)
    assert (table.fault(BOBS), table.link.connected()) == (FaultKind.MISSING, set())


def test_a_returning_card_replaces_its_half_open_connection(table):
    table.link.show(ANNS, 1, ACE, "ace")
    old = table.seated()
    assert table.card().pictures() == [(1, 1, ACE)]
    assert hung_up(old.stream) and table.fault() is None


def test_a_card_that_reads_nothing_holds_up_no_other_and_then_skips_to_the_latest(table):
    table.link._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # soon full
    deaf, other = table.seated(), table.seated(BOBS)
    deaf.stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    for edition, pixels in enumerate([ACE] * 100 + [IDIOT]):
        table.link.show(ANNS, edition, pixels, edition)
        assert other.news() == []
    *earlier, latest = [pixels for *_, pixels in deaf.pictures()]
    assert latest == IDIOT and len(earlier) < 100


@pytest.mark.parametrize(
    "nonsense", [b"\x7f", wire.hello(BOBS, "00" * 32), wire.encode(wire.PRESS, 0, 9, 0, 0)]
)
def test_nonsense_ends_that_connection_alone(table, nonsense):
    card, other = table.seated(), table.seated(BOBS)
    card.say(nonsense)
    assert hung_up(card.stream) and other.news() == []


def test_strangers_are_put_out(table):
    browser, silent, stalled, rude = table.dial(), table.dial(), table.stranger(), table.stranger()
    browser.sendall(b"GET / HTTP/1.0\r\n\r\n")
    rude.say(wire.press(0, "push", True))
    assert hung_up(browser) and hung_up(rude.stream)
    table.wait(FIRST_WORD_MS + 1)
    assert hung_up(silent)
    table.wait(HELLO_MS - FIRST_WORD_MS)
    assert hung_up(stalled.stream) and table.told(Press) == []


def test_a_flood_crowds_out_neither_a_seated_card_nor_one_that_is_joining(table):
    seated, joining = table.seated(), table.stranger()
    flood = [table.dial("127.0.0.2") for _ in range(2 * MOST_STRANGERS)]
    for stream in flood[MOST_STRANGERS + 1 :: 2]:
        stream.sendall(b"\x16\x03\x01")  # a handshake that never goes on
    assert all(map(hung_up, flood[: MOST_STRANGERS + 1]))
    joining.say(wire.hello(BOBS, table.secrets[BOBS]))
    assert (seated.news(), joining.news(), table.link.connected()) == ([], [], {ANNS, BOBS})


def test_a_flood_from_many_addresses_spares_a_card_where_it_was_last_seen(table):
    table.seated().stream.close()
    returning = table.stranger()
    flood = [table.dial(f"127.0.1.{number + 1}") for number in range(MOST_STRANGERS + 1)]
    assert all(map(hung_up, flood[:2]))
    returning.say(wire.hello(ANNS, table.secrets[ANNS]))
    assert returning.news() == []


def test_only_the_table_that_is_sought_answers(table):
    ours = table.enrolment.certificate()
    with socket.socket(type=socket.SOCK_DGRAM) as seeker:
        for question in (wire.seek(b"another"), wire.found(ours), wire.seek(ours) + b"!", b""):
            seeker.sendto(question, ("127.0.0.1", table.link.port))
        assert table.seek(wire.seek(ours)) == wire.found(ours)
        seeker.setblocking(False)
        with pytest.raises(BlockingIOError):
            seeker.recv(100)


def test_closing_sends_the_cards_to_sleep(table):
    card = table.seated()
    table.link.close()
    assert (card.hear(), table.fault()) == ((wire.BYE, ()), None)


def test_a_taken_port_is_an_error(table):
    second = CardLink(table.enrolment, "127.0.0.1", table.link.port, print)
    with closing(second), pytest.raises(OSError, match=f"Errno {errno.EADDRINUSE}"):
        second.start()


def test_enrolment_keeps_no_secret_and_only_its_owner_can_read_it(tmp_path):
    enrolment = Enrolment(tmp_path)
    secret, certificate = enrolment.enrol(ANNS), enrolment.certificate()
    assert Enrolment(tmp_path).certificate() == certificate
    for path in [enrolment.folder, *enrolment.folder.iterdir()]:
        assert not path.stat().st_mode & 0o077
        assert path.is_dir() or secret not in path.read_text()


def test_a_tag_is_on_one_card_and_outlasts_a_new_secret(tmp_path):
    enrolment = Enrolment(tmp_path)
    for card_id in (ANNS, BOBS):
        enrolment.enrol(card_id)
        enrolment.set_tag(card_id, "04AA")
    enrolment.enrol(BOBS)
    assert enrolment.cards() == {ANNS: None, BOBS: "04AA"}
    with pytest.raises(EnrolmentError, match="not enrolled"):
        enrolment.set_tag("C0FFEE", "04AA")
    with pytest.raises(EnrolmentError, match="not a card's id"):
        enrolment.enrol("../x")


def test_a_damaged_list_is_not_overwritten_and_stops_no_game(table):
    card, listed = table.seated(), table.enrolment.folder / "enrolled.json"
    listed.write_text("{")
    with pytest.raises(EnrolmentError, match=r"enrolled\.json is missing or damaged"):
        table.enrolment.enrol("C0FFEE")
    table.wait(SWEEP_MS)
    assert (listed.read_text(), card.news(), table.card(BOBS).news()) == ("{", [], [])
