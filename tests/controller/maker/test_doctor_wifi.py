import pytest

from controller.maker.doctor.wifi import check_power_saving
from tests.support.scratch_root import add_program, add_radio


@pytest.mark.parametrize(
    ("state", "mark", "told"),
    [("off", "ok", "is off"), ("on", "note", "may lag"), (None, "note", "not checked")],
)
def test_power_saving_is_checked_on_each_radio_in_use(tmp_path, state, mark, told):
    add_radio(tmp_path, "wlan0", "up")
    add_radio(tmp_path, "wlan1", "down")
    if state:
        add_program(iw := tmp_path / "usr/sbin/iw")
        asked = '[ "$*" = "dev wlan0 get power_save" ]'
        iw.write_text(f"#!/bin/sh\n{asked} && echo 'Power save: {state}'\n")
    [finding] = check_power_saving(tmp_path)
    assert finding.mark == mark and told in finding.text and "wlan0" in finding.text


def test_a_computer_on_a_cable_hears_nothing_of_it(tmp_path):
    (tmp_path / "sys/class/net/eth0").mkdir(parents=True)
    assert not list(check_power_saving(tmp_path))
