import pytest

from controller.devices.drivers import Source
from controller.engine.commands import SetLocks
from controller.engine.refusal import Refused
from controller.orders import BindTag
from controller.table.inputs import PadRead
from controller.words.messages import word
from hardware.drivers.reports import DeviceFault, DeviceFaults, FaultKind, PadReading, Slot
from tests.support.evening import uid

SPARE = "04FFEEDDCCBBAA"
EMPTY, UNKNOWN = Slot((), True), Slot((), False)


def test_a_card_left_on_a_slot_starts_the_next_hand_locked(evening):
    table = evening()
    table.place(1, 3)
    table.press("next")
    assert table.locked(1) == [3]


def test_any_slot_locks_the_card_that_lies_on_it(evening):
    table = evening()
    table.place(1, 1, tag=uid(1, 4))
    assert table.locked(1) == [4]


def test_an_unknown_slot_keeps_its_lock_while_the_others_work(evening):
    table = evening()
    table.place(1, 1)
    table.place(1, 2)
    table.send(PadRead((1,), PadReading((UNKNOWN, EMPTY, EMPTY, EMPTY))))
    assert table.locked(1) == [1]


@pytest.mark.parametrize(("tag", "told"), [(SPARE, SPARE), (uid(2, 3), "III of seat 2")])
def test_a_stranger_locks_nothing_and_is_reported(evening, tag, told):
    table = evening()
    table.place(1, 1, tag=tag)
    (fault,) = table.wall.faults
    assert (table.locked(1), table.locked(2)) == ([], [])
    assert (fault.seat, fault.device) == (1, "pad")
    assert told in word(fault.message)
    table.lift(1, 1)
    assert not table.wall.faults


def test_under_a_lock_limit_the_earliest_placed_count(evening):
    table = evening(lock_limit=2)
    for card in (4, 2, 1, 3):
        table.place(1, card)
    assert table.locked(1) == [2, 4]
    table.lift(1, 4)
    assert table.locked(1) == [1, 2]


def test_a_tap_locks_another_frees_and_the_deal_frees_all(evening):
    table = evening(pad="tap")
    table.press("next")
    for seat, card in [(1, 1), (2, 2), (1, 3), (1, 1)]:
        table.tap(seat, card)
    assert (table.locked(1), table.locked(2)) == ([3], [2])
    table.stand_pat()
    table.press("next", "next")
    assert (table.locked(1), table.locked(2)) == ([], [])


def test_a_tag_found_on_reconnection_is_no_tap(evening):
    table = evening(pad="tap")
    table.read_tap_pad(UNKNOWN)
    table.read_tap_pad(Slot((uid(1, 1),), False))
    table.read_tap_pad(Slot((uid(1, 1),), True))
    assert table.locked(1) == []


def test_a_tag_resting_on_the_tap_pad_through_the_deal_is_no_tap(evening):
    table = evening(pad="tap")
    resting = Slot((uid(1, 1),), True)
    table.read_tap_pad(resting)
    table.press("next")
    table.read_tap_pad(resting)
    assert table.locked(1) == []


def test_a_tap_past_the_limit_says_so(evening):
    table = evening(pad="tap", lock_limit=1)
    table.tap(1, 1)
    table.tap(1, 2)
    assert (table.locked(1), table.notice) == ([1], "lock_limit")


def test_a_stranger_tapped_is_reported_after_it_has_gone(evening):
    table = evening(pad="tap")
    table.tap(1, 1, tag=SPARE)
    assert table.notice == "unknown_tag"


def test_a_spare_stands_in_for_a_lost_card_until_that_is_found(evening):
    table = evening()
    table.press("next")
    table.place(1, 1, tag=SPARE)
    assert table.views.dealer.spare_tags == ((1, SPARE),)
    table.order(BindTag(1, 2, SPARE))
    table.restart()
    assert (table.locked(1), table.wall.faults) == ([2], ())
    table.lift(1, 1)
    table.place(1, 2)
    assert table.locked(1) == []
    table.order(BindTag(1, 2, uid(1, 2)))
    assert table.locked(1) == [2]


def test_another_seats_card_is_no_spare(evening):
    table = evening()
    table.place(1, 1, tag=uid(2, 1))
    with pytest.raises(Refused, match="not_a_spare"):
        table.order(BindTag(1, 1, uid(2, 1)))


def phone_readings():
    uids = [f"08{n:06X}" for n in range(20)]
    return [Slot(tuple(uids[max(0, n - 8) : n]), True) for n in range(1, 20)]


def test_a_phone_is_one_steady_fault_and_no_spare(evening):
    table = evening()
    table.place(1, 1, tag=SPARE)
    table.lift(1, 1)
    seen = []
    for slot in phone_readings():
        table.send(PadRead((1,), PadReading((slot, EMPTY, EMPTY, slot))))
        seen.append(table.views)
    assert all(views == seen[0] for views in seen)
    assert ["a phone" in word(fault.message) for fault in table.wall.faults] == [True]
    assert table.views.dealer.spare_tags == ((1, SPARE),)


def test_a_phone_on_the_tap_pad_is_announced_once(evening):
    table = evening(pad="tap")
    notices = set()
    for slot in phone_readings():
        table.read_tap_pad(slot)
        notices.add(table.wall.notice.number)
    assert (len(notices), table.notice) == (1, "phone_on_pad")


def test_a_chip_card_whose_uid_looks_like_a_phones_still_locks(evening, monkeypatch):
    monkeypatch.setattr("tests.support.evening.uid", lambda seat, card: f"0800{seat:02}{card:02}")
    table = evening()
    table.place(1, 2)
    assert (table.locked(1), table.wall.faults) == ([2], ())


@pytest.mark.parametrize("restart", [False, True])
def test_locks_set_by_hand_end_with_the_hand(evening, restart):
    table = evening()
    table.press("next")
    table.place(2, 4)
    table.unplug(1)
    table.order(SetLocks(1, (2, 3)))
    table.stand_pat()
    if restart:
        table.restart()
    table.press("next")
    assert table.locked(1) == [2, 3]
    table.press("next")
    assert (table.locked(1), table.locked(2)) == ([], [4])


def test_a_card_heard_by_a_reader_that_has_just_come_back_stays_locked_at_the_deal(evening):
    table = evening()
    table.send(PadRead((1,), PadReading((Slot((uid(1, 1),), False), UNKNOWN, UNKNOWN, UNKNOWN))))
    table.press("next")
    assert table.locked(1) == [1]


@pytest.mark.parametrize(
    ("device", "numbers", "named"),
    [("pad", [3], "pad, reader 3"), ("pad", [1, 2, 3, 4], "pad"), ("display", [1, 2], "displays")],
)
def test_a_device_is_one_fault_and_its_paths_are_only_logged(
    evening, caplog, device, numbers, named
):
    table = evening()
    source = Source("source", device, (2,), table.send)
    faults = tuple(DeviceFault(device, FaultKind.MISSING, f"/dev/tty{n}", n) for n in numbers)
    for count in range(len(faults)):
        source.report(DeviceFaults(faults[: count + 1]))
    (fault,) = table.wall.faults
    assert word(fault.message).endswith(f"{named}: not connected. Check its cable.")
    assert [caplog.text.count(fault.path) for fault in faults] == [1] * len(faults)
