from types import SimpleNamespace

from controller.devices import drivers
from controller.table.waits import LONGEST_REFRESH
from controller.words.messages import word
from hardware.drivers.reports import DeviceFault, DeviceFaults, FacesShown, FaultKind


def test_a_board_that_never_confirms_its_faces_is_named_and_not_waited_for(evening, monkeypatch):
    table, sent = evening(seats=2, pad="none", display=["led", "none"]), []
    table.slow_displays = True
    monkeypatch.setattr(drivers, "time", SimpleNamespace(monotonic=lambda: table.now))
    fitted = drivers.Drivers(sent.append)
    fitted.fit(table.config, None)  # none is started, so the board says only what the test does
    fitted._watched.clear()
    board = fitted._links[1][2]

    def after(seconds):
        fitted.show(table.views)
        fitted.look_for_stuck()
        table.wait(seconds)
        fitted.look_for_stuck()
        while sent:
            table.send(sent.pop(0))
        return [word(fault.message) for fault in table.wall.faults]

    table.press("next")
    assert after(LONGEST_REFRESH - 1) == []
    assert after(2) == ["Seat 1's set of displays: may be showing an old card. Check its wires."]
    table.press("pulse")
    assert (table.wall.pulses, table.wall.can_pulse) == (1, True)
    board.report(FacesShown(table.views.editions[1]))
    assert after(2 * LONGEST_REFRESH) == []
    table.press("pulse")
    board.report(DeviceFaults((DeviceFault("board", FaultKind.MISSING),)))
    assert after(2 * LONGEST_REFRESH) == ["Seat 1's board: not connected. Check its cable."]
    fitted.close()
