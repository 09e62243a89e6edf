import pytest

from firmware.presence import Presence, scan_reads


@pytest.mark.parametrize(("one_in", "reads"), [(10_000, 2), (100, 3), (20, 4), (11, 5), (2, 6)])
def test_a_scan_reads_more_often_the_more_its_pad_has_missed(one_in, reads):
    slot = Presence()
    for read in range(1, 2000):
        slot.read("04AA" if read % one_in else None)
    assert scan_reads([Presence(), slot]) == reads
