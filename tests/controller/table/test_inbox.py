from concurrent.futures import Future

from controller.engine.commands import Next
from controller.orders import Order
from controller.table.inbox import MOST_WAITING, Inbox, Job
from controller.table.inputs import CardHeard, CardPressed, CardShown, PadRead, Pressed
from hardware.drivers.reports import FaultKind, PadReading, Slot

FIDGET = CardPressed("A1", "exit")


def served(*items):
    inbox = Inbox()
    for item in items:
        inbox.put(item)
    return list(iter(lambda: inbox.take(0), None))


def test_everyone_else_waits_for_one_press_of_a_flood_and_the_flood_is_cut_short():
    others = [Job(Order(Next()), Future()), Pressed(None, "pulse"), CardPressed("A2", "up")]
    assert served(*[FIDGET] * 1000, *others) == [FIDGET, *others, *[FIDGET] * (MOST_WAITING - 1)]


def test_a_phone_with_many_orders_does_not_hold_up_the_console():
    phone = [Job(Order(Next(), phone="a"), Future()) for _ in range(30)]
    console = Job(Order(Next()), Future())
    assert served(*phone, console) == [phone[0], console, *phone[1:]]


def test_a_full_queue_keeps_how_its_device_stands_now():
    flapping = [CardHeard("A1", None), CardHeard("A1", FaultKind.MISSING)] * 500
    taken = served(*[FIDGET] * 100, *flapping, CardShown("A1", 1), CardShown("A1", 2))
    assert taken[MOST_WAITING:] == [flapping[-1], CardShown("A1", 2)]


def test_a_flickering_pad_loses_neither_its_last_reading_nor_its_answer_to_a_scan():
    flicker = [PadRead((1,), PadReading((Slot((f"{n}",), True),))) for n in range(200)]
    answer = PadRead((1,), PadReading((), scan=7))
    taken = served(*flicker[:100], answer, *flicker[100:])
    assert taken[MOST_WAITING - 1 :] == [answer, flicker[-1]]


def test_catching_up_waits_for_all_that_came_before_and_nothing_after():
    inbox, catching_up = Inbox(), Job(None, Future())
    for item in (FIDGET, FIDGET, FIDGET, catching_up, *[FIDGET] * 5):
        inbox.put(item)
    assert [inbox.take(0) for _ in range(4)] == [FIDGET, FIDGET, FIDGET, catching_up]
