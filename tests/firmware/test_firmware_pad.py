import pytest

from hardware.drivers.reports import DeviceFault, DeviceFaults, FaultKind, PadReading, Slot
from hardware.virtual import pn532_spi
from hardware.virtual.antennas import PHONE
from hardware.virtual.pn532 import Fault
from tests.support.rig import UID

EMPTY, UNKNOWN, HELD = Slot((), True), Slot((), False), Slot((UID,), True)


@pytest.fixture
def rig(build):
    return build(pad=True).connect()


def lay(rig, antenna, uid=UID):
    rig.antennas.put(uid, antenna)
    rig.until(lambda: uid in rig.reports.slots()[antenna].tags)


def test_one_read_finds_a_card_and_eight_misses_lose_it(rig):
    lay(rig, 2)
    assert rig.reports.slots() == (EMPTY, EMPTY, HELD, EMPTY)
    assert rig.antennas.hits[2] == 1
    rig.antennas.take(UID)
    rig.until(lambda: rig.reports.slots()[2] == EMPTY)
    assert rig.antennas.empty_run[2] == 8


def test_uids_of_four_seven_and_ten_bytes_are_read(rig):
    uids = ["DEADBEEF", UID, "0102030405060708090A"]
    for antenna, uid in enumerate(uids):
        lay(rig, antenna, uid)
    assert [slot.tags for slot in rig.reports.slots()[:3]] == [(uid,) for uid in uids]


def test_a_card_stays_listed_under_the_cards_dropped_on_it(rig):
    for uid in (UID, "11223344", "55667788"):
        lay(rig, 0, uid)
    rig.run(1)
    assert rig.reports.slots()[0].tags == (UID, "11223344", "55667788")


def test_a_phone_hides_no_card_and_proves_no_slot(rig):
    lay(rig, 0)
    rig.antennas.put(PHONE, 0)
    rig.antennas.put("08000001", 1)
    rig.run(1.2)
    assert UID in rig.reports.slots()[0].tags and len(rig.reports.slots()[0].tags) <= 9
    assert rig.reports.slots()[1].tags == ("08000001",)  # a card may keep such a UID
    rig.antennas.put(PHONE, 2)
    rig.run(1.2)
    assert (rig.session.miss_counts[2], rig.reports.faults()) == ((0, 0), ())


def test_any_preamble_is_accepted(rig):
    for antenna, preamble in enumerate([b"", bytes(2), bytes(20), b"\xff\x55\x00"]):
        rig.chips[antenna].preamble = preamble
        lay(rig, antenna, f"{antenna:08X}")
    assert not any(reported.faults for reported in rig.reports.of(DeviceFaults))


def test_a_resting_card_that_is_sometimes_missed_is_counted_and_not_reported(rig):
    lay(rig, 0)
    rig.antennas.miss_rate = 0.2
    readings = len(rig.reports.of(PadReading))
    rig.run(3)
    assert len(rig.reports.of(PadReading)) == readings
    (missed, heard), *others = rig.session.miss_counts
    assert 0.05 < missed / (missed + heard) < 0.4
    assert others == [(0, 0)] * 3


def test_a_scan_reads_a_card_once_and_an_unproven_empty_slot_six_times_all_begun_after_it(rig):
    lay(rig, 1)
    rig.until(lambda: any(chip.due() for chip in rig.chips))  # a poll has just begun
    under_way = [bool(chip.due()) for chip in rig.chips]
    before = list(rig.antennas.reads)
    number = rig.scan()
    rig.until(lambda: rig.reports.answer(number))
    reads = [
        now - then - old
        for now, then, old in zip(rig.antennas.reads, before, under_way, strict=True)
    ]
    assert reads == [6, 1, 6, 6]
    assert rig.reports.answer(number).slots == (EMPTY, HELD, EMPTY, EMPTY)


def test_a_proven_pad_reads_an_empty_slot_twice(rig):
    rig.session.miss_counts = ((0, 1000),) * 4
    before, number = sum(rig.antennas.reads), rig.scan()
    rig.until(lambda: rig.reports.answer(number))
    assert sum(rig.antennas.reads) - before in (8, 9)  # one may have been under way


def test_a_card_set_down_at_any_moment_before_a_scan_is_in_its_answer(rig):
    for n in range(8):
        rig.run(0.007 * n)
        uid = f"{n:08X}"
        rig.antennas.put(uid, n % 4)
        number = rig.scan()
        rig.until(lambda number=number: rig.reports.answer(number))
        assert uid in rig.reports.answer(number).slots[n % 4].tags
        rig.antennas.take(uid)


def test_readers_that_sleep_through_their_first_command_still_start(build, monkeypatch):
    monkeypatch.setattr(pn532_spi, "WAKE_SECONDS", 0.03)
    rig = build(pad=True).connect()
    lay(rig, 0)
    assert rig.reports.faults() == ()
    assert [chip.rejected.pop() for chip in rig.chips] == ["command while asleep"] * 4


def test_a_hung_reader_is_reset_and_its_slot_is_unknown_meanwhile(rig):
    lay(rig, 1)
    rig.until(lambda: rig.chips[1].due())  # with its field on
    rig.chips[1].fault = Fault.HUNG
    rig.until(lambda: rig.reports.slots()[1] == UNKNOWN)
    assert rig.until(lambda: rig.reports.slots()[1] == HELD) < 2
    assert rig.reports.faults() == ()


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault is not Fault.HUNG])
def test_a_failing_reader_is_named_and_holds_scans_while_the_rest_work(rig, fault):
    lay(rig, 0)
    rig.reports.clear()
    rig.chips[0].fault = fault
    rig.until(lambda: rig.reports.faults())
    number = rig.scan()
    lay(rig, 3, "DEADBEEF")
    rig.run(0.8)
    assert rig.reports.faults() == (DeviceFault("pad", FaultKind.SILENT, number=1),)
    assert rig.reports.slots()[:3] == (UNKNOWN, EMPTY, EMPTY)
    assert rig.reports.answer(number) is None
    rig.chips[0].fault = None
    assert rig.until(lambda: rig.reports.slots()[0] == HELD) < 2
    assert EMPTY not in [reading.slots[0] for reading in rig.reports.of(PadReading)]


def test_a_pad_with_no_working_reader_names_all_four(rig):
    for chip in rig.chips:
        chip.fault = Fault.SILENT
    rig.run(2)
    assert [fault.number for fault in rig.reports.faults()] == [1, 2, 3, 4]
    assert rig.reports.slots() == (UNKNOWN,) * 4


def test_damaged_frames_lose_no_change(rig):
    rig.reports.clear()
    rig.damage_rate = 0.4
    for _ in range(3):
        rig.antennas.put(UID, 0)
        rig.run(0.1)
        rig.antennas.take(UID)
        rig.run(0.55)
    rig.damage_rate = 0
    rig.run(0.5)
    assert [reading.slots[0] for reading in rig.reports.of(PadReading)] == [HELD, EMPTY] * 3


def test_a_new_session_learns_at_once_what_lies_on_the_pad(rig):
    lay(rig, 2)
    rig.reports.clear()
    hits = rig.antennas.hits[2]
    assert rig.connect().reports.slots() == (EMPTY, EMPTY, HELD, EMPTY)
    assert rig.antennas.hits[2] <= hits + 1


def test_a_pico_with_readers_only_reads_its_pad_and_is_sent_no_face(build):
    rig = build(display="none", pad=True).connect()
    rig.show(None, None, None, None)
    rig.antennas.put(UID, 2)
    rig.until(lambda: rig.session.slots[2].tags == (UID,))
    assert b" show " not in rig.sent
    assert rig.reports.faults() == ()
